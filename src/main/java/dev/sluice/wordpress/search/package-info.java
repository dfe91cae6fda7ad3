/**
 * Search and replace over an install's tables: the dry run, the real run and its undo, as plain Java on a JDBC session.
 */
@NullMarked
package dev.sluice.wordpress.search;

import org.jspecify.annotations.NullMarked;
