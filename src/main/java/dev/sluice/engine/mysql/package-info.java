/**
 * MySQL and MariaDB: their dialect, their catalog, their types and their streamed read. Nothing outside this
 * package knows how they differ.
 */
@NullMarked
package dev.sluice.engine.mysql;

import org.jspecify.annotations.NullMarked;
