/**
 * The record of who did what. Tool calls are written in batches; a row about a change commits with the change.
 */
@NullMarked
package dev.sluice.audit;

import org.jspecify.annotations.NullMarked;
