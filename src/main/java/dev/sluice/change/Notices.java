package dev.sluice.change;

import dev.sluice.config.WebhookSettings.Event;
import dev.sluice.notify.Notice;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** What the webhooks are told when a change has taken a step. */
final class Notices {
    private Notices() {}

    static Optional<Notice> of(Review review, String reviewUrl) {
        ChangeView change = review.change();
        Optional<Event> event = switch (change.status()) {
            case PENDING -> Optional.of(Event.PENDING);
            case APPLIED -> Optional.of(Event.APPLIED);
            case FAILED -> Optional.of(Event.FAILED);
            case EXPIRED -> Optional.of(Event.EXPIRED);
            case APPROVED, REJECTED -> Optional.empty();
        };
        return event.map(reached -> new Notice(
                reached,
                Instant.now(),
                change.changeId(),
                change.connection(),
                review.client(),
                withoutValues(change.summary()),
                reviewUrl,
                Objects.requireNonNullElse(change.approvalsMissing(), 1),
                change.outcome() != null));
    }

    /** A summary quotes what its client sent, such as an option's name. That text may itself hold quotes. */
    static String withoutValues(String summary) {
        return summary.replaceFirst("(?s)['\"](?:.*['\"]|.*)", "…");
    }
}
