package dev.sluice.change;

import dev.sluice.guard.WriteKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which changes to find. Empty text, or null, matches all.
 *
 * @param text found in the id, the summary, the statement, the reasons or the names, in any letter case
 * @param until the first instant of proposal that is left out
 */
public record ChangeFilter(
        Shelf shelf,
        String text,
        String connection,
        @Nullable ChangeStatus status,
        @Nullable WriteKind kind,
        @Nullable Instant from,
        @Nullable Instant until) {
    public enum Shelf {
        WAITING,
        DECIDED,
        /** Those whose backup or row images are still kept. */
        BACKED_UP
    }
}
