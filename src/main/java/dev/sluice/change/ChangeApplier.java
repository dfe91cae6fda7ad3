package dev.sluice.change;

import dev.sluice.access.Clients;
import dev.sluice.backup.BackupDirectory;
import dev.sluice.backup.Backups;
import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.HiddenRule;
import dev.sluice.connection.Connections;
import dev.sluice.connection.Database;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs an approved change at most once: stores a claim, checks again, commits on the target, then stores the result. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeApplier {
    private static final Logger LOG = Logger.getLogger(ChangeApplier.class.getName());

    /** Within this, every node has read a connection's new settings. */
    private static final Duration SETTINGS_SPREAD = Duration.ofSeconds(2);

    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeQueries queries;

    @Inject
    private ChangeWaiters waiters;

    @Inject
    private Actions actions;

    @Inject
    private Backups backups;

    @Inject
    private Clients clients;

    @Inject
    private Connections connections;

    private final Set<String> taken = ConcurrentHashMap.newKeySet();
    private final Map<String, ChangeAttempt> running = new ConcurrentHashMap<>();

    /** Does nothing if the change is claimed already, so it is safe to ask twice. */
    @Asynchronous
    public void apply(String id) {
        // Each sweep asks again until the claim has committed. On a slow store, those would use up its connections.
        if (!taken.add(id)) {
            return;
        }
        try {
            ledger.claim(id).ifPresent(this::run);
        } finally {
            taken.remove(id);
        }
    }

    /** Runs a change that the caller has claimed. */
    public ChangeView run(Change change) {
        String id = change.id();
        BackupDirectory files = backups.of(id);
        ChangeAttempt attempt = new ChangeAttempt(change, ledger, files);
        Consumer<Change> result;
        running.put(id, attempt);
        try {
            long rows = write(change, attempt);
            result = applied -> applied.applied(rows);
        } catch (Attempt.NeedsApproval outgrown) {
            if (!attempt.mayHaveWritten()) {
                return ledger.reopen(id, outgrown.preview(), connections.changeExpiry());
            }
            result = failed -> failed.failUnknown("It changed far more rows than its preview showed.");
        } catch (ToolFailure failure) {
            result = attempt.after(failure);
        } catch (RuntimeException fault) {
            LOG.log(Level.SEVERE, "Applying change " + id + " failed", fault);
            result = attempt.after(new ToolFailure(
                    ToolFailure.Code.UNAVAILABLE, "Sluice met an internal error; its log has the cause."));
        } finally {
            running.remove(id);
        }
        ChangeView view = ledger.finish(id, files.bytes(), result);
        if (view.status().isSettled()) {
            waiters.wake(view);
        }
        return view;
    }

    public void renewClaims() {
        running.values().forEach(ChangeAttempt::renew);
    }

    private long write(Change change, ChangeAttempt attempt) {
        attempt.progress("Checking");
        ChangePlan plan = queries.plan(change.id());
        Request request = plan.request();
        Preview approved = plan.preview();
        OpenConnection connection = checkAgain(change, request, approved);
        if (!connection.settings().guard().followed().containsAll(approved.follows())) {
            hideFirst(change, connection, approved.follows());
            connection = checkAgain(change, request, approved);
        }
        Database database = connection.database();
        return database.change(() -> actions.apply(database, request, approved, attempt));
    }

    /** The client, its grant, the level and where the connection leads may all have changed since the proposal. */
    private OpenConnection checkAgain(Change change, Request request, Preview approved) {
        OpenConnection connection = connections
                .withId(change.connectionId())
                .orElseThrow(() -> ToolFailure.refused("The connection has been removed."));
        if (request.undoOf() == null) {
            Caller caller = clients.find(change.clientId())
                    .orElseThrow(() -> ToolFailure.refused("The client that proposed this change has been removed."));
            if (connections.list(caller).stream()
                            .noneMatch(granted -> granted.id().equals(connection.id()))
                    || caller.dataProductsOnly()) {
                throw ToolFailure.refused("The client may no longer use this connection.");
            }
            WritePolicy.requireWritable(connection);
        }
        if (!change.leadsTo(connection)
                || (change.isUnattended() && !WritePolicy.runsUnattended(connection, approved))) {
            throw ToolFailure.refused("The connection has changed since this was proposed. Propose it again.");
        }
        return connection;
    }

    private void hideFirst(Change change, OpenConnection connection, List<HiddenRule> columns) {
        Catalog catalog = connection.database().confirmed().catalog();
        ledger.follow(change.id(), columns);
        connections.reload();
        if (columns.stream()
                .anyMatch(rule -> catalog.find(new RelationName(rule.schema(), rule.table()))
                        .isEmpty())) {
            try {
                Thread.sleep(SETTINGS_SPREAD.toMillis());
            } catch (InterruptedException stopping) {
                Thread.currentThread().interrupt();
                throw new ToolFailure(ToolFailure.Code.BUSY, "Sluice is stopping.");
            }
        }
    }
}
