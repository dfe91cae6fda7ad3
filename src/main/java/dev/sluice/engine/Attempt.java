package dev.sluice.engine;

import java.time.Duration;
import java.util.Optional;

/** The one run of a change: its limits, its files, and its line to Sluice's store. */
public interface Attempt {
    /** Thrown, with nothing written, by a change that runs unattended and turns out to be destructive. It then waits. */
    final class NeedsApproval extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Preview preview;

        public NeedsApproval(Preview preview) {
            super(null, null, true, false);
            this.preview = preview;
        }

        public Preview preview() {
            return preview;
        }
    }

    String changeId();

    /** Who proposed it, for an engine that labels its work. */
    String clientName();

    /** The limit on a change that no person approved. One that a person did has none. */
    Optional<Duration> timeLimit();

    boolean isBackupWaived();

    /** How long the backup may keep other writers waiting. */
    Duration longestBlock();

    Archive archive();

    /** Tells the reviewer how far it is, and throws if they have cancelled. It is cheap enough for every batch. */
    void progress(String text);

    /** Sets what interrupts the statement now running. Another thread calls it. */
    void onCancel(Runnable interrupt);

    /**
     * Must return before anything can last. Until then a failure or a crash is recorded as having written nothing. It
     * throws if the change was cancelled or given up for dead. A later call replaces the receipt.
     *
     * @param receipt whatever {@link Writer#outcome} and undo will need; only its author reads it
     * @param atomic whether an error from the database, from here on, means that nothing was written
     */
    void committing(String receipt, boolean atomic);
}
