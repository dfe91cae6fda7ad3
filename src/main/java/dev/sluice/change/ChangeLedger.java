package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.access.PublicAddress;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditTrail;
import dev.sluice.store.Ids;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Each step in a change's life, as one short transaction that holds the change's row and writes its audit entry. */
@Stateless
public class ChangeLedger {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditTrail audit;

    @Inject
    private PublicAddress address;

    public ChangeView propose(Change change, Actor client) {
        store.persist(change);
        return record(change, client, "propose").change();
    }

    public Review approve(String id, Person reviewer) {
        Change change = locked(id);
        change.approve(reviewer, Instant.now());
        return record(change, Actor.user(reviewer.name()), "approve");
    }

    public Review reject(String id, Person reviewer, String reason) {
        Change change = locked(id);
        change.reject(reviewer, reason, Instant.now());
        return record(change, Actor.user(reviewer.name()), "reject");
    }

    /** The change, if this call won the right to run it. */
    public Optional<Change> claim(String id, Instant until) {
        Change change = locked(id);
        return change.claim(until) ? Optional.of(change) : Optional.empty();
    }

    public void renewClaims(Collection<String> ids, Instant until) {
        store.createQuery("UPDATE Change c SET c.claimedUntil = :until WHERE c.id IN :ids")
                .setParameter("until", until)
                .setParameter("ids", ids)
                .executeUpdate();
    }

    public ChangeView finish(String id, Consumer<Change> result) {
        Change change = locked(id);
        result.accept(change);
        return record(change, Actor.SYSTEM, "apply").change();
    }

    public void lapse(String id) {
        Change change = locked(id);
        if (change.lapse(Instant.now())) {
            record(change, Actor.SYSTEM, "lapse");
        }
    }

    /** SQLite has no {@code FOR UPDATE}; an update that changes nothing locks the row in both stores. */
    private Change locked(String id) {
        boolean found = Ids.isWellFormed(id)
                && store.createNativeQuery("UPDATE changes SET status = status WHERE id = ?1")
                                .setParameter(1, id)
                                .executeUpdate()
                        == 1;
        if (!found) {
            throw ChangeQueries.notFound(id);
        }
        return store.find(Change.class, id);
    }

    private Review record(Change change, Actor actor, String step) {
        store.flush();
        Review review = change.review(address.base());
        ChangeView view = review.change();
        audit.append(List.of(new AuditEntry(
                Instant.now(),
                actor,
                step,
                view.connection(),
                view.changeId(),
                view.status().label(),
                view.summary(),
                view.error() == null ? view.reason() : view.error())));
        return review;
    }
}
