/**
 * PHP's serialization format, read and written without instantiating anything. Its lengths count bytes, so a string here holds one byte in each char: see {@link dev.sluice.wordpress.php.Lengths}.
 */
@NullMarked
package dev.sluice.wordpress.php;

import org.jspecify.annotations.NullMarked;
