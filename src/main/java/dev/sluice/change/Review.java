package dev.sluice.change;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.guard.WriteKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change as people see it: what its client sees, and more. Its {@link dev.sluice.engine.Preview} is read apart.
 *
 * @param client the AI client that proposed it, or the person who asked for an undo
 * @param clientReason why, in the client's words
 * @param sql what runs, which is the submitted statement as the guard rewrote it
 * @param firstApprover where two must approve
 * @param decidedBy null if the connection's level let it run
 * @param waiver why an admin let it run without a backup
 * @param progress what it is doing, while it is being applied
 * @param backup its files, while they are kept
 */
public record Review(
        @JsonUnwrapped ChangeView change,
        String client,
        @Nullable String clientReason,
        WriteKind kind,
        String submittedSql,
        String sql,
        Instant createdAt,
        @Nullable String firstApprover,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String waiver,
        @Nullable String progress,
        @Nullable String undoOf,
        @Nullable String undoneBy,
        @Nullable Kept backup) {
    public record Kept(long bytes, Instant until) {}
}
