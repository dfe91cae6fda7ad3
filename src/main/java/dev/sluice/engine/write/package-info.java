/**
 * Previews, row images, backups and undo for the engines behind a JDBC driver. What differs between them is behind
 * {@link dev.sluice.engine.write.Mechanics}.
 */
@NullMarked
package dev.sluice.engine.write;

import org.jspecify.annotations.NullMarked;
