package dev.sluice.change;

import dev.sluice.backup.Backups;
import dev.sluice.connection.Connections;
import dev.sluice.engine.Outcome;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Settles a change whose node stopped, or lost the target, after it had said that it was committing. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeRecovery {
    private static final Logger LOG = Logger.getLogger(ChangeRecovery.class.getName());

    /** How long a target that is down, or a session that lingers, is waited for. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeWaiters waiters;

    @Inject
    private Actions actions;

    @Inject
    private Backups backups;

    @Inject
    private Connections connections;

    private final Set<String> asking = ConcurrentHashMap.newKeySet();

    @Asynchronous
    public void settle(Change change) {
        if (!asking.add(change.id())) {
            return;
        }
        try {
            Outcome outcome = ask(change);
            if (outcome.state() != Outcome.State.RUNNING
                    || change.execution().lapsedBefore(Instant.now().minus(PATIENCE))) {
                ledger.recover(change.id(), backups.of(change.id()).bytes(), found -> record(found, outcome))
                        .ifPresent(waiters::wake);
            }
        } finally {
            asking.remove(change.id());
        }
    }

    private Outcome ask(Change change) {
        try {
            return connections
                    .withId(change.connectionId())
                    .filter(change::leadsTo)
                    .map(connection -> actions.outcome(connection.database(), change))
                    .orElse(Outcome.of(Outcome.State.UNKNOWN));
        } catch (ToolFailure failure) {
            boolean passing = failure.code() == ToolFailure.Code.UNAVAILABLE || failure.code() == ToolFailure.Code.BUSY;
            return Outcome.of(passing ? Outcome.State.RUNNING : Outcome.State.UNKNOWN);
        } catch (RuntimeException fault) {
            LOG.log(Level.SEVERE, "Settling change " + change.id() + " failed", fault);
            return Outcome.of(Outcome.State.UNKNOWN);
        }
    }

    private static void record(Change change, Outcome outcome) {
        switch (outcome.state()) {
            case COMMITTED -> change.applied(outcome.rows());
            case NOT_COMMITTED ->
                change.fail("It was interrupted, and the database shows that nothing was applied. Propose it again.");
            case RUNNING, UNKNOWN ->
                change.failUnknown("It was interrupted, and the database does not show how it ended.");
        }
    }
}
