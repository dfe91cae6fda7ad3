/**
 * The HTTP API for people's scripts. It takes user tokens, never client tokens.
 */
@NullMarked
package dev.sluice.api;

import org.jspecify.annotations.NullMarked;
