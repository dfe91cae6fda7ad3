/** The pages of WordPress dry runs: starting one, watching it, and reading its report. */
@NullMarked
package dev.sluice.console.wordpress;

import org.jspecify.annotations.NullMarked;
