/**
 * The tools, resources and prompts by which a client looks around a database and reads it. They see the catalog
 * only through the guard.
 */
@NullMarked
package dev.sluice.explore;

import org.jspecify.annotations.NullMarked;
