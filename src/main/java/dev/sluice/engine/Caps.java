package dev.sluice.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The limits of one read.
 *
 * @param timeLimit a limit below the connection's own, or null for that one
 */
public record Caps(int rows, @Nullable Duration timeLimit) {
    public static final int CELL_BYTES = 2 * 1024;
    public static final int ANSWER_BYTES = 256 * 1024;

    public static Caps of(int rows) {
        return new Caps(rows, null);
    }
}
