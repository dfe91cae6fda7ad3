/**
 * Replaces text in one stored value, through every layer of serialization and escaping in it. It knows nothing of databases.
 */
@NullMarked
package dev.sluice.wordpress.replace;

import org.jspecify.annotations.NullMarked;
