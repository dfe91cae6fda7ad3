/**
 * The WordPress tools for MySQL and MariaDB: finding installs, reading and changing options, and search and replace. Writes go through the one change path.
 */
@NullMarked
package dev.sluice.wordpress;

import org.jspecify.annotations.NullMarked;
