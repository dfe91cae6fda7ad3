/**
 * PostgreSQL: its dialect, its catalog, its types and its read in one round trip. Nothing outside this package
 * knows how it differs.
 */
@NullMarked
package dev.sluice.engine.postgres;

import org.jspecify.annotations.NullMarked;
