/**
 * What happens when Sluice starts: the configuration file is applied, and a first start makes an admin and a demo. It also keeps the snapshots fresh.
 */
@NullMarked
package dev.sluice.startup;

import org.jspecify.annotations.NullMarked;
