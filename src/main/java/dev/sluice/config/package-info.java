/**
 * Settings as parsed values: the environment, the YAML file and what a connection allows. Nothing here touches the
 * store or a database.
 */
@NullMarked
package dev.sluice.config;

import org.jspecify.annotations.NullMarked;
