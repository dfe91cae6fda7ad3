/**
 * The pages under {@code /console/admin}. A bean lives for one request: it reads its entry again each time, and a button
 * names what it acts on, so that a page left open cannot act on the wrong row.
 */
@NullMarked
package dev.sluice.console.admin;

import org.jspecify.annotations.NullMarked;
