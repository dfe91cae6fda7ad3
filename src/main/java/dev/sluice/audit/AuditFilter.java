package dev.sluice.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which entries to find. Empty text matches all.
 *
 * @param text found in any field, in any letter case
 * @param actorKind {@code client}, {@code user} or {@code system}
 * @param failuresOnly whether to leave out what went well
 * @param until the first instant that is left out
 */
public record AuditFilter(
        String text,
        String actorKind,
        String connection,
        boolean failuresOnly,
        @Nullable Instant from,
        @Nullable Instant until) {}
