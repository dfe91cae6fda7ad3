/**
 * Who may come in: AI clients with tokens, and people with roles. A request is checked against a snapshot, never against the store.
 */
@NullMarked
package dev.sluice.access;

import org.jspecify.annotations.NullMarked;
