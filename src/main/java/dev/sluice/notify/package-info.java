/**
 * Webhooks that tell people about changes. A notice is stored with the step that it reports, and sent from there, so a
 * receiver can neither delay a change nor miss one while it is down.
 */
@NullMarked
package dev.sluice.notify;

import org.jspecify.annotations.NullMarked;
