/**
 * Sluice's own database: where it is, its migrations, and the key that encrypts the credentials in it. The entities live with their features.
 */
@NullMarked
package dev.sluice.store;

import org.jspecify.annotations.NullMarked;
