/**
 * Data products: tables and views that an admin has published under a stable name, and the four tools that serve them.
 * They read through the same guard as every other tool, from a connection or one of its clusters.
 */
@NullMarked
package dev.sluice.product;

import org.jspecify.annotations.NullMarked;
