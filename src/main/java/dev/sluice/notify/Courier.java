package dev.sluice.notify;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Sends what is due. Each webhook gets a thread from no pool, so a receiver that hangs holds up nothing else. */
@ApplicationScoped
public class Courier {
    private static final Logger LOG = Logger.getLogger(Courier.class.getName());

    @Inject
    private Outbox outbox;

    @Resource
    private ManagedThreadFactory threads;

    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    /** Returns at once. */
    public void sendDue() {
        for (String webhookId : outbox.dueWebhooks()) {
            Thread sender = threads.newThread(() -> drain(webhookId));
            sender.setDaemon(true);
            sender.start();
        }
    }

    private void drain(String webhookId) {
        if (!busy.add(webhookId)) {
            return;
        }
        try {
            for (Optional<Claim> next = outbox.claim(webhookId); next.isPresent(); next = outbox.claim(webhookId)) {
                send(next.get());
            }
        } catch (RuntimeException failure) {
            LOG.log(Level.WARNING, "Cannot send notices; trying again soon", failure);
        } finally {
            busy.remove(webhookId);
        }
    }

    private void send(Claim claim) {
        Delivery.Failure failure = claim.delivery().sendTo(claim.webhook()).orElse(null);
        if (failure == null) {
            outbox.delivered(claim);
            return;
        }
        LOG.warning("The webhook " + claim.webhook().name() + " did not take a notice: " + failure.cause());
        if (failure.pause() == null) {
            outbox.refused(claim, failure.cause());
        } else {
            outbox.postpone(claim, failure.pause(), failure.cause());
        }
    }
}
