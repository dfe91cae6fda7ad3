package dev.sluice.change;

import dev.sluice.backup.Backups;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Instant;
import java.util.logging.Logger;

/** Moves changes on by the deadlines in the store, so that a restart loses none and any node can do it. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeSweeper {
    private static final Logger LOG = Logger.getLogger(ChangeSweeper.class.getName());

    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeQueries queries;

    @Inject
    private ChangeApplier applier;

    @Inject
    private ChangeWaiters waiters;

    @Inject
    private ChangeRecovery recovery;

    @Inject
    private Backups backups;

    public void sweep() {
        applier.renewClaims();
        queries.lapsedIds(Instant.now()).forEach(this::lapse);
        queries.unclaimedIds().forEach(applier::apply);
        waiters.poll();
        queries.overdueFileIds(Instant.now()).forEach(this::removeFiles);
    }

    private void lapse(String id) {
        Change change = queries.get(id);
        if (change.execution().mayHaveWritten()) {
            recovery.settle(change);
        } else {
            ledger.lapse(id, backups.of(id).bytes());
        }
    }

    /** Files that will not go are left to an admin, so that they hold up no others. */
    private void removeFiles(String id) {
        try {
            backups.of(id).delete();
        } catch (IOException failure) {
            LOG.warning(() -> "The backup of change " + id + " is past its time, and cannot be removed: " + failure);
        }
        ledger.forgetFiles(id);
    }
}
