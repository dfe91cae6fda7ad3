package dev.sluice.change;

import dev.sluice.connection.Database;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.tool.ToolFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Attempt} of a change that this node has claimed. */
final class ChangeAttempt implements Attempt {
    private final Change change;
    private final ChangeLedger ledger;
    private final Archive archive;
    private volatile @Nullable String progress;
    private volatile @Nullable String cancelledBy;
    private volatile Runnable interrupt = () -> {};
    private volatile boolean committing;
    private boolean atomic = true;

    ChangeAttempt(Change change, ChangeLedger ledger, Archive archive) {
        this.change = change;
        this.ledger = ledger;
        this.archive = archive;
        this.cancelledBy = change.execution().cancelledBy();
    }

    @Override
    public String changeId() {
        return change.id();
    }

    @Override
    public String clientName() {
        return change.clientName();
    }

    @Override
    public Optional<Duration> timeLimit() {
        return change.isUnattended() ? Optional.of(Database.TIME_LIMIT) : Optional.empty();
    }

    @Override
    public boolean isBackupWaived() {
        return change.execution().terms().waiver() != null;
    }

    @Override
    public Duration longestBlock() {
        return change.execution().terms().longestBlock();
    }

    @Override
    public Archive archive() {
        return archive;
    }

    /** Once something may have been written, stopping would only leave it half done. */
    @Override
    public void progress(String text) {
        progress = text;
        if (cancelledBy != null && !committing) {
            throw new ToolFailure(ToolFailure.Code.CONFLICT, "The change was cancelled.");
        }
    }

    @Override
    public void onCancel(Runnable stop) {
        interrupt = stop;
    }

    @Override
    public void committing(String receipt, boolean allOrNothing) {
        atomic &= allOrNothing;
        ledger.committing(change.id(), receipt);
        committing = true;
    }

    /** Tells the other nodes that this one is still at work, and acts on a cancellation. */
    void renew() {
        ledger.renew(change.id(), progress)
                .filter(unused -> cancelledBy == null)
                .ifPresent(person -> {
                    cancelledBy = person;
                    interrupt.run();
                });
    }

    boolean mayHaveWritten() {
        return committing;
    }

    /** What a failure says of the change. */
    Consumer<Change> after(ToolFailure failure) {
        String cause = cancelledBy == null ? failure.getMessage() : "A reviewer cancelled it.";
        if (!committing) {
            return failed -> failed.fail(cause.contains("othing") ? cause : cause + " Nothing was applied.");
        }
        // A connection that breaks or falls silent may have carried the commit first.
        if (failure.code() == ToolFailure.Code.UNAVAILABLE || failure.code() == ToolFailure.Code.TIMEOUT) {
            return doubted -> doubted.doubt(Instant.now(), cause);
        }
        return atomic ? failed -> failed.fail(cause) : failed -> failed.failUnknown(cause);
    }
}
