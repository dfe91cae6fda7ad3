package dev.sluice.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The limits of one read.
 *
 * @param timeLimit a limit below the connection's own, or null for that one
 * @param client who is reading, for an engine that labels its work; empty if Sluice itself is
 * @param spending what the call has been billed so far
 */
public record Caps(int rows, @Nullable Duration timeLimit, String client, Spending spending) {
    public static final int CELL_BYTES = 2 * 1024;
    public static final int ANSWER_BYTES = 256 * 1024;

    public Caps(int rows, @Nullable Duration timeLimit) {
        this(rows, timeLimit, "", new Spending());
    }

    public Caps by(String clientName) {
        return new Caps(rows, timeLimit, clientName, spending);
    }

    public static Caps of(int rows) {
        return new Caps(rows, null);
    }
}
