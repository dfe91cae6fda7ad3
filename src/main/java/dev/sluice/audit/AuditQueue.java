package dev.sluice.audit;

import dev.sluice.tool.ToolFailure;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Gathers entries into batches, so that a read waits for no commit. When it is full, callers wait; nothing is dropped. */
@ApplicationScoped
public class AuditQueue {
    private static final Logger LOG = Logger.getLogger(AuditQueue.class.getName());
    private static final int CAPACITY = 8192;
    private static final int GATHER_MILLIS = 100;
    private static final int RETRY_MILLIS = 1000;
    private static final int WAIT_SECONDS = 20;

    @Inject
    private AuditTrail trail;

    @Resource
    private ManagedScheduledExecutorService scheduler;

    private final BlockingQueue<AuditEntry> queue = new ArrayBlockingQueue<>(CAPACITY);
    private final List<AuditEntry> unwritten = new ArrayList<>();
    private final AtomicBoolean scheduled = new AtomicBoolean();

    /** Throws {@link ToolFailure} if no room comes free: an answer that cannot be recorded must not leave. */
    public void add(AuditEntry entry) {
        try {
            if (queue.offer(entry, WAIT_SECONDS, TimeUnit.SECONDS)) {
                schedule(GATHER_MILLIS);
                return;
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw new ToolFailure(ToolFailure.Code.UNAVAILABLE, "Sluice cannot write its audit trail. Try again later.");
    }

    /** Writes all that was added before this call. A batch that fails is kept for the next. */
    public synchronized void flush() {
        write();
        queue.drainTo(unwritten);
        write();
    }

    private void write() {
        if (!unwritten.isEmpty()) {
            trail.append(unwritten);
            unwritten.clear();
        }
    }

    private void schedule(int millis) {
        if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
            var unused = scheduler.schedule(this::flushOrRetry, millis, TimeUnit.MILLISECONDS);
        }
    }

    private void flushOrRetry() {
        int delay = GATHER_MILLIS;
        try {
            flush();
        } catch (RuntimeException failure) {
            LOG.log(Level.WARNING, "Cannot write the audit trail; trying again", failure);
            delay = RETRY_MILLIS;
        } finally {
            scheduled.set(false);
        }
        if (delay == RETRY_MILLIS || !queue.isEmpty()) {
            schedule(delay);
        }
    }
}
