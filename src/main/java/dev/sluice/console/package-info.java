/**
 * The pages where people sign in and review changes. Each bean translates for one page and leaves the rules to an EJB.
 */
@NullMarked
package dev.sluice.console;

import org.jspecify.annotations.NullMarked;
