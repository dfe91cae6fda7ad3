/**
 * The target databases: how they are stored, who may open which, and each one's pools and catalog cache.
 */
@NullMarked
package dev.sluice.connection;

import org.jspecify.annotations.NullMarked;
