package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.access.PublicAddress;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.config.Role;
import dev.sluice.store.Ids;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** What people can do with changes, from the console and the API alike. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Reviews {
    private static final int LONGEST_REASON = 2000;

    @Inject
    private ChangeLedger ledger;

    @Inject
    private ChangeQueries queries;

    @Inject
    private ChangeApplier applier;

    @Inject
    private ChangeWaiters waiters;

    @Inject
    private AuditQueue audit;

    @Inject
    private PublicAddress address;

    public Listing<Review> newest(List<ChangeStatus> statuses, int limit) {
        return Listing.of(queries.newest(statuses, limit + 1), limit, change -> change.review(address.base()));
    }

    public Review find(String id) {
        return queries.find(id).orElseThrow(() -> ChangeQueries.notFound(id)).review(address.base());
    }

    /** Returns once the approval is stored. The change is applied in the background. */
    public Review approve(Person reviewer, String id) {
        Review approved = decide(reviewer, "approve", id, () -> ledger.approve(id, reviewer));
        applier.apply(id);
        return approved;
    }

    /** The reason, which may be empty, goes to the AI client. */
    public Review reject(Person reviewer, String id, String reason) {
        if (reason.length() > LONGEST_REASON || reason.indexOf('\0') >= 0) {
            throw ToolFailure.invalid("A reason is text of at most " + LONGEST_REASON + " characters.");
        }
        Review rejected = decide(reviewer, "reject", id, () -> ledger.reject(id, reviewer, reason.strip()));
        waiters.wake(rejected.change());
        return rejected;
    }

    private Review decide(Person reviewer, String step, String id, Supplier<Review> decision) {
        try {
            if (!reviewer.has(Role.APPROVER)) {
                throw ToolFailure.refused("Only an approver or an admin can decide on a change.");
            }
            return decision.get();
        } catch (ToolFailure refusal) {
            audit.add(new AuditEntry(
                    Instant.now(),
                    Actor.user(reviewer.name()),
                    step,
                    null,
                    Ids.isWellFormed(id) ? id : null,
                    AuditEntry.outcomeOf(refusal),
                    null,
                    refusal.getMessage()));
            throw refusal;
        }
    }
}
