package dev.sluice.change;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change as its AI client sees it.
 *
 * @param approvalsMissing how many more people must approve it, where the connection asks for two
 * @param reason the reviewer's reason for rejecting it
 * @param outcome {@code unknown} when a failed change may have been committed
 */
public record ChangeView(
        String changeId,
        ChangeStatus status,
        String summary,
        String connection,
        @Nullable String reviewUrl,
        @Nullable Instant expiresAt,
        @Nullable Integer approvalsMissing,
        @Nullable String reason,
        @Nullable Long rowsAffected,
        @Nullable String error,
        @Nullable String outcome) {}
