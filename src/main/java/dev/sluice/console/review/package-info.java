/**
 * The pages where people decide on changes and look back at them: the queue, one change, the history and the backups.
 */
@NullMarked
package dev.sluice.console.review;

import org.jspecify.annotations.NullMarked;
