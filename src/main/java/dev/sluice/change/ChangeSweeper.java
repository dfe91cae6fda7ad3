package dev.sluice.change;

import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Instant;

/** Moves changes on by the deadlines in the store, so that a restart loses none and any node can do it. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeSweeper {
    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeQueries queries;

    @Inject
    private ChangeApplier applier;

    @Inject
    private ChangeWaiters waiters;

    public void sweep() {
        applier.renewClaims();
        queries.lapsedIds(Instant.now()).forEach(ledger::lapse);
        queries.unclaimedIds().forEach(applier::apply);
        waiters.poll();
    }
}
