package dev.sluice.change;

import dev.sluice.access.PublicAddress;
import dev.sluice.audit.Actor;
import dev.sluice.connection.Connections;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.Preview;
import dev.sluice.tool.Caller;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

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

    @Inject
    private Actions actions;

    @Inject
    private ChangeApplier applier;

    /**
     * Previews a change, and then stages it or, where the level allows, runs it.
     *
     * @param action the name of a {@link ChangeAction}
     * @param reason why the client wants it, for the reviewer
     * @throws ToolFailure if it is refused, or ran and wrote nothing
     */
    public ChangeView propose(
            Caller caller, String connectionName, String action, JsonNode request, @Nullable String reason) {
        OpenConnection connection = connections.find(caller, connectionName);
        WritePolicy.requireWritable(connection);
        String why = reason == null || reason.isBlank() ? null : Reviews.checked(reason);
        Proposal proposal = new Proposal(
                caller.clientId(),
                caller.subjectOrEmpty(),
                Actor.client(caller.name()),
                connection,
                new Request(action, request, null, false),
                why);
        Optional<Change> twin = queries.waitingTwin(caller.clientId(), proposal.fingerprint());
        if (twin.isPresent()) {
            return twin.get().view(address.base());
        }
        Preview preview = actions.preview(connection.database(), proposal.request());
        Change change = new Change(proposal, preview, Instant.now(), connections.changeExpiry());
        ChangePlan plan = new ChangePlan(change.id(), proposal.request(), preview);
        if (!WritePolicy.runsUnattended(connection, preview)) {
            return ledger.stage(change, plan, proposal.proposer()).view(address.base());
        }
        ledger.start(change, plan, proposal.proposer());
        ChangeView result = applier.run(change);
        if (result.error() != null && result.outcome() == null) {
            throw new ToolFailure(ToolFailure.Code.ENGINE, result.error());
        }
        return result;
    }

    /** The change of another client, or of another person who uses the same one, looks like one that does not exist. */
    public ChangeView status(Caller caller, String id) {
        return queries.find(id.strip())
                .filter(change -> change.clientId().equals(caller.clientId())
                        && change.subject().equals(caller.subjectOrEmpty()))
                .orElseThrow(() -> ChangeQueries.notFound(id))
                .view(address.base());
    }

    public Listing<ChangeView> list(Caller caller) {
        List<Change> found = queries.ofCaller(caller, Instant.now().minus(RECENT), MOST_LISTED + 1);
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
