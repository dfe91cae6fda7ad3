/**
 * What Sluice asks of a database, and the parts of the answer that are the same on every engine. Each package below
 * holds all that differs for one engine.
 */
@NullMarked
package dev.sluice.engine;

import org.jspecify.annotations.NullMarked;
