package dev.sluice.change;

import dev.sluice.access.PublicAddress;
import dev.sluice.audit.Actor;
import dev.sluice.connection.Connections;
import dev.sluice.connection.OpenConnection;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.tool.Caller;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What an AI client can do with changes: propose one, and follow its own. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Proposals {
    private static final Duration RECENT = Duration.ofHours(24);
    private static final int MOST_LISTED = 100;

    @Inject
    private Connections connections;

    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeQueries queries;

    @Inject
    private ChangeWaiters waiters;

    @Inject
    private PublicAddress address;

    public ChangeView propose(Caller caller, String connectionName, String sql) {
        OpenConnection connection = connections.find(caller, connectionName);
        CheckedWrite write = WritePolicy.check(connection, sql);
        Change change = new Change(caller, connection, sql, write, Instant.now(), connections.changeExpiry());
        return ledger.propose(change, Actor.client(caller.name()));
    }

    /** Another client's change looks like one that does not exist. */
    public ChangeView status(Caller caller, String id) {
        return queries.find(id.strip())
                .filter(change -> change.clientId().equals(caller.clientId()))
                .orElseThrow(() -> ChangeQueries.notFound(id))
                .view(address.base());
    }

    public Listing<ChangeView> list(Caller caller) {
        List<Change> found = queries.ofClient(caller.clientId(), Instant.now().minus(RECENT), MOST_LISTED + 1);
        return Listing.of(found, MOST_LISTED, change -> change.view(address.base()));
    }

    /** Completes when the change is settled, or with where it stands when the time is up. */
    public CompletableFuture<ChangeView> await(Caller caller, String id, Duration timeout) {
        ChangeView now = status(caller, id);
        return (now.status().isSettled() || timeout.isZero())
                ? CompletableFuture.completedFuture(now)
                : waiters.add(now.changeId(), Instant.now().plus(timeout));
    }
}
