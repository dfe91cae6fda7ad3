package dev.sluice.change;

import dev.sluice.guard.WriteKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change in a list.
 *
 * @param sql cut, with an ellipsis, after 8,000 characters
 */
public record ChangeLine(
        String id,
        Instant createdAt,
        String connection,
        String client,
        @Nullable String clientReason,
        WriteKind kind,
        String summary,
        String sql,
        ChangeStatus status,
        Instant expiresAt,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable Long rowsAffected,
        boolean undone,
        long backupBytes,
        @Nullable Instant backupUntil) {}
