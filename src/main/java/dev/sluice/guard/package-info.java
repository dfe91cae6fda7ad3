/**
 * Decides what a statement may do, and rewrites it so that hidden columns do not exist for it. Plain Java over one
 * exact lexer and a catalog snapshot: it never talks to a database.
 */
@NullMarked
package dev.sluice.guard;

import org.jspecify.annotations.NullMarked;
