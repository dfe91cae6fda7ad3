/**
 * The files in which changes keep what they overwrite: where they lie, how they are written safely, and their removal.
 * What goes in them is for each engine to say.
 */
@NullMarked
package dev.sluice.backup;

import org.jspecify.annotations.NullMarked;
