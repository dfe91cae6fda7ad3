/**
 * SQLite: its dialect, its catalog and its untyped values. Nothing outside this package knows how it differs.
 */
@NullMarked
package dev.sluice.engine.sqlite;

import org.jspecify.annotations.NullMarked;
