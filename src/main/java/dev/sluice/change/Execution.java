package dev.sluice.change;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far the one run of an approved change has come, and on what terms. */
@Embeddable
public class Execution {
    @Column(name = "backup_waiver")
    private @Nullable String waiver;

    @Column(name = "longest_block_seconds")
    private long longestBlockSeconds = Terms.USUAL.longestBlock().toSeconds();

    @Column(name = "claimed_until")
    private @Nullable Instant claimedUntil;

    private @Nullable String progress;

    @Column(name = "cancelled_by")
    private @Nullable String cancelledBy;

    /** Present from the moment at which something may have been written. */
    private @Nullable String receipt;

    Terms terms() {
        return new Terms(waiver, Duration.ofSeconds(longestBlockSeconds));
    }

    void agree(Terms terms) {
        waiver = terms.waiver();
        longestBlockSeconds = terms.longestBlock().toSeconds();
    }

    boolean isClaimed() {
        return claimedUntil != null;
    }

    boolean lapsedBefore(Instant time) {
        return claimedUntil != null && claimedUntil.isBefore(time);
    }

    void hold(Instant until, @Nullable String doing) {
        claimedUntil = until;
        progress = doing;
    }

    @Nullable
    String progress() {
        return progress;
    }

    void cancel(String person) {
        cancelledBy = person;
    }

    @Nullable
    String cancelledBy() {
        return cancelledBy;
    }

    void committing(String text) {
        receipt = text;
    }

    boolean mayHaveWritten() {
        return receipt != null;
    }

    String receipt() {
        return receipt == null ? "" : receipt;
    }
}
