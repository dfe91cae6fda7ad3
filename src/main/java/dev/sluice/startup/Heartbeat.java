package dev.sluice.startup;

import dev.sluice.access.Clients;
import dev.sluice.access.People;
import dev.sluice.access.openid.OpenId;
import dev.sluice.audit.AuditRetention;
import dev.sluice.change.ChangeSweeper;
import dev.sluice.connection.Connections;
import dev.sluice.notify.Courier;
import jakarta.annotation.Resource;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.Timeout;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.Logger;

/** This node's one timer. Each second it picks up what other nodes stored and acts on deadlines. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Heartbeat {
    private static final Logger LOG = Logger.getLogger(Heartbeat.class.getName());
    private static final long PERIOD_MILLIS = 1000;

    @Resource
    private TimerService timers;

    @Inject
    private Connections connections;

    @Inject
    private Clients clients;

    @Inject
    private People people;

    @Inject
    private ChangeSweeper changes;

    @Inject
    private OpenId openId;

    @Inject
    private Courier courier;

    @Inject
    private AuditRetention retention;

    private final AtomicLong beats = new AtomicLong();

    /** Loads the snapshots before the first beat: a sweep that saw no clients would fail approved changes. */
    public void start() {
        reload();
        timers.createIntervalTimer(PERIOD_MILLIS, PERIOD_MILLIS, new TimerConfig(null, false));
    }

    @Timeout
    void beat() {
        try {
            if (beats.getAndIncrement() % 2 == 0) {
                connections.refreshCatalogs();
            }
            reload();
            changes.sweep();
            courier.sendDue();
            int days = connections.settings().auditRetentionDays();
            if (days > 0) {
                retention.removeBefore(Instant.now().minus(Duration.ofDays(days)));
            }
        } catch (RuntimeException failure) {
            // Payara cancels a timer whose callback keeps throwing, and a store that is down comes back.
            LOG.log(Level.WARNING, "Cannot read the store: {0}", failure.toString());
        }
    }

    private void reload() {
        connections.reload();
        clients.reload();
        people.reload();
        openId.reload();
    }
}
