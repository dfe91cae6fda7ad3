/**
 * What Sluice takes from an OpenID provider: people who sign on to the console, and the access tokens of AI apps. Nimbus
 * speaks the protocols.
 */
@NullMarked
package dev.sluice.access.openid;

import org.jspecify.annotations.NullMarked;
