/**
 * Writes, from a client's proposal through a person's decision to the one time they run. Every write takes this path.
 */
@NullMarked
package dev.sluice.change;

import org.jspecify.annotations.NullMarked;
