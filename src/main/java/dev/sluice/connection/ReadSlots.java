package dev.sluice.connection;

import dev.sluice.engine.Engine;
import dev.sluice.tool.ToolFailure;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Limits the reads that run on one connection. Callers queue while the queue moves; once it stands still, all but a few
 * are turned away at once, so that a slow database holds few of the server's threads.
 */
final class ReadSlots {
    private static final long LONGEST_WAIT = TimeUnit.SECONDS.toNanos(3);
    private static final long STANDSTILL = TimeUnit.MILLISECONDS.toNanos(500);
    private static final int WAITERS_AT_STANDSTILL = 4;

    private final Semaphore slots = new Semaphore(Engine.READ_SLOTS, true);
    private volatile long lastMovement = System.nanoTime();

    <T> T run(Supplier<T> read) {
        acquire();
        lastMovement = System.nanoTime();
        try {
            return read.get();
        } finally {
            slots.release();
        }
    }

    private void acquire() {
        boolean stalled =
                System.nanoTime() - lastMovement > STANDSTILL && slots.getQueueLength() >= WAITERS_AT_STANDSTILL;
        try {
            if (slots.tryAcquire(stalled ? 0 : LONGEST_WAIT, TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw new ToolFailure(
                ToolFailure.Code.BUSY,
                "The connection is busy with " + Engine.READ_SLOTS + " other reads. Try again in a few seconds.");
    }
}
