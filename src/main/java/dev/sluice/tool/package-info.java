/**
 * How a tool is declared, who calls it and how it fails. Schemas, argument checks and the reference page all come
 * from the one declaration.
 */
@NullMarked
package dev.sluice.tool;

import org.jspecify.annotations.NullMarked;
