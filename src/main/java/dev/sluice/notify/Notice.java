package dev.sluice.notify;

import dev.sluice.config.WebhookSettings.Event;
import java.time.Instant;

/**
 * All that a receiver learns of a change. It has no room for SQL, rows, errors or anyone's reasons, which can all hold
 * data, and a chat channel has more readers than the console.
 *
 * @param approvalsMissing how many more people must approve a pending change
 */
public record Notice(
        Event event,
        Instant at,
        String changeId,
        String connection,
        String client,
        String summary,
        String reviewUrl,
        int approvalsMissing,
        boolean outcomeUnknown) {

    String headline() {
        return switch (event) {
            case PENDING -> approvalsMissing > 1 ? "Waiting for two approvals" : "Waiting for approval";
            case APPLIED -> "Applied";
            case FAILED -> outcomeUnknown ? "Failed, and may have been committed" : "Failed";
            case EXPIRED -> "Expired with no decision";
        };
    }
}
