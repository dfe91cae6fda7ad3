/**
 * The WordPress installs in a database, found by their tables, and their options. Every read here respects what the guard hides.
 */
@NullMarked
package dev.sluice.wordpress.site;

import org.jspecify.annotations.NullMarked;
