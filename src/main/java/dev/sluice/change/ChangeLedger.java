package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.access.PublicAddress;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditTrail;
import dev.sluice.backup.Backups;
import dev.sluice.config.HiddenRule;
import dev.sluice.connection.StoredConnection;
import dev.sluice.engine.Preview;
import dev.sluice.notify.Outbox;
import dev.sluice.store.Ids;
import dev.sluice.store.Installation;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each step in a change's life, as one short transaction that holds the change's row and writes its audit entry. */
@Stateless
public class ChangeLedger {
    static final Duration LEASE = Duration.ofSeconds(30);

    private static final int MOST_PENDING = 100;

    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditTrail audit;

    @Inject
    private PublicAddress address;

    @Inject
    private Backups backups;

    @Inject
    private Outbox outbox;

    /** Stores a change that waits, unless its proposer already has the same one waiting. */
    public Change stage(Change change, ChangePlan plan, Actor proposer) {
        // Retries that arrive together take turns here.
        Installation.locked(store);
        return ChangeQueries.waitingTwin(store, change.clientId(), change.fingerprint())
                .orElseGet(() -> {
                    if (ChangeQueries.pendingCount(store, change.clientId(), change.subject()) >= MOST_PENDING) {
                        throw new ToolFailure(
                                ToolFailure.Code.BUSY,
                                "You have " + MOST_PENDING
                                        + " changes waiting, which is the limit. Ask the user to review them first.");
                    }
                    store.persist(change);
                    store.persist(plan);
                    record(change, proposer, "propose");
                    return change;
                });
    }

    /** Stores a change that runs at once, claimed by the caller. */
    public void start(Change change, ChangePlan plan, Actor proposer) {
        Instant now = Instant.now();
        change.runUnattended(now, now.plus(LEASE), now.plus(backups.retention()));
        store.persist(change);
        store.persist(plan);
        record(change, proposer, "propose");
    }

    public Review decide(String id, Person reviewer, String step, Consumer<Change> decision) {
        Change change = locked(id);
        decision.accept(change);
        return record(change, Actor.user(reviewer.name()), step);
    }

    public Review approve(String id, Person reviewer, Terms terms) {
        return decide(
                id,
                reviewer,
                "approve",
                change -> new ApprovalPolicy(store, change).approve(reviewer, terms, Instant.now()));
    }

    /** The change, if this call won the right to run it. */
    public Optional<Change> claim(String id) {
        Change change = locked(id);
        Instant now = Instant.now();
        return change.claim(now.plus(LEASE), now.plus(backups.retention())) ? Optional.of(change) : Optional.empty();
    }

    /** Renews a claim, and gives the name of anyone who has cancelled the change. */
    public Optional<String> renew(String id, @Nullable String progress) {
        Change change = locked(id);
        if (change.status() == ChangeStatus.APPROVED && change.execution().isClaimed()) {
            change.execution().hold(Instant.now().plus(LEASE), progress);
        }
        return Optional.ofNullable(change.execution().cancelledBy());
    }

    public void follow(String id, List<HiddenRule> columns) {
        Change change = locked(id);
        // Two changes must not each write back the other's old list.
        Installation.locked(store);
        store.find(StoredConnection.class, change.connectionId()).follow(columns);
        audit.append(List.of(entry(change.review(address.base()), Actor.SYSTEM, "hide", columns.toString())));
    }

    public void committing(String id, String receipt) {
        locked(id).committing(receipt);
    }

    public ChangeView finish(String id, long fileBytes, Consumer<Change> result) {
        Change change = locked(id);
        result.accept(change);
        change.keptFiles(fileBytes);
        Request request = store.find(ChangePlan.class, id).request();
        if (change.status() == ChangeStatus.APPLIED && request.undoOf() != null && !request.copies()) {
            locked(request.undoOf()).undoneBy(id);
        }
        return record(change, Actor.SYSTEM, "apply").change();
    }

    /** As {@link #finish}, unless its own node or another has settled it meanwhile. */
    public Optional<ChangeView> recover(String id, long fileBytes, Consumer<Change> result) {
        return locked(id).status() == ChangeStatus.APPROVED
                ? Optional.of(finish(id, fileBytes, result))
                : Optional.empty();
    }

    public ChangeView reopen(String id, Preview preview, Duration expiry) {
        Change change = locked(id);
        change.reopen(preview, Instant.now(), expiry);
        store.find(ChangePlan.class, id).replace(preview);
        return record(change, Actor.SYSTEM, "reopen").change();
    }

    public void lapse(String id, long fileBytes) {
        Change change = locked(id);
        if (change.lapse(Instant.now())) {
            change.keptFiles(fileBytes);
            record(change, Actor.SYSTEM, "lapse");
        }
    }

    public void forgetFiles(String id) {
        locked(id).forgetFiles();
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
        if (change.status() == ChangeStatus.PENDING) {
            change.approvals()
                    .needAtLeast(new ApprovalPolicy(store, change).rule().approvers());
        }
        store.flush();
        Review review = change.review(address.base());
        ChangeView view = review.change();
        String waiver = review.waiver() == null ? null : "The backup was waived: " + review.waiver();
        audit.append(List.of(entry(
                review,
                actor,
                step,
                view.error() != null ? view.error() : view.reason() != null ? view.reason() : waiver)));
        Notices.of(review, change.reviewUrl(address.base())).ifPresent(outbox::add);
        return review;
    }

    static AuditEntry entry(Review review, Actor actor, String step, @Nullable String message) {
        ChangeView view = review.change();
        return new AuditEntry(
                Instant.now(),
                actor,
                step,
                view.connection(),
                view.changeId(),
                view.status().label(),
                view.summary(),
                message);
    }
}
