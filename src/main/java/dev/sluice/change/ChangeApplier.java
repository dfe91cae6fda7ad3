package dev.sluice.change;

import dev.sluice.access.Clients;
import dev.sluice.connection.Connections;
import dev.sluice.connection.OpenConnection;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.tool.Caller;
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
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs an approved change at most once: stores a claim, commits on the target, then stores the result. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeApplier {
    private static final Logger LOG = Logger.getLogger(ChangeApplier.class.getName());
    private static final Duration LEASE = Duration.ofSeconds(30);

    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeWaiters waiters;

    @Inject
    private Clients clients;

    @Inject
    private Connections connections;

    private final Set<String> running = ConcurrentHashMap.newKeySet();

    /** Does nothing if the change is claimed already, so it is safe to ask twice. */
    @Asynchronous
    public void apply(String id) {
        ledger.claim(id, Instant.now().plus(LEASE)).ifPresent(change -> {
            running.add(id);
            try {
                waiters.wake(ledger.finish(id, run(change)));
            } finally {
                running.remove(id);
            }
        });
    }

    /** Tells the other nodes that this one is still at work. */
    public void renewClaims() {
        List<String> ids = List.copyOf(running);
        if (!ids.isEmpty()) {
            ledger.renewClaims(ids, Instant.now().plus(LEASE));
        }
    }

    private Consumer<Change> run(Change change) {
        boolean sent = false;
        try {
            LongSupplier write = checkAgain(change);
            sent = true;
            long rows = write.getAsLong();
            return result -> result.applied(rows);
        } catch (ToolFailure failure) {
            // A connection that breaks may have carried the commit first.
            return (sent && failure.code() == ToolFailure.Code.UNAVAILABLE)
                    ? result -> result.failUnknown(failure.getMessage())
                    : result -> result.fail(failure.getMessage());
        } catch (RuntimeException fault) {
            LOG.log(Level.SEVERE, "Applying change " + change.id() + " failed", fault);
            return result -> result.failUnknown("Sluice met an internal error; its log has the cause.");
        }
    }

    /** The client, its grant, the level and the guard's rules may all have changed since the proposal. */
    private LongSupplier checkAgain(Change change) {
        Caller caller = clients.find(change.clientId())
                .orElseThrow(() -> ToolFailure.refused("The client that proposed this change has been removed."));
        OpenConnection connection = connections.list(caller).stream()
                .filter(granted -> granted.id().equals(change.connectionId()))
                .findAny()
                .orElseThrow(() -> ToolFailure.refused("The client may no longer use this connection."));
        CheckedWrite write = WritePolicy.check(connection, change.submittedSql());
        if (!change.isSameAs(connection, write)) {
            throw ToolFailure.refused("The connection has changed since this was proposed. Propose it again.");
        }
        return () -> connection.database().apply(write);
    }
}
