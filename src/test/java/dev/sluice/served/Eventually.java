package dev.sluice.served;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Waits for something that happens in the background. */
public final class Eventually {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Eventually() {}

    /** Repeats assertions until they hold. */
    public static void holds(Runnable assertions) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw notYet;
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }
}
