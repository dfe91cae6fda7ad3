/**
 * What a database holds, as immutable records that are the same for every engine. The engines fill them; the guard
 * and the tools read them.
 */
@NullMarked
package dev.sluice.catalog;

import org.jspecify.annotations.NullMarked;
