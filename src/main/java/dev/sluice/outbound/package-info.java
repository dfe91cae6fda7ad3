/**
 * The HTTP calls that Sluice makes to an OpenID provider or a webhook. Each has a limit on its time and its size.
 */
@NullMarked
package dev.sluice.outbound;

import org.jspecify.annotations.NullMarked;
