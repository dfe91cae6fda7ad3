package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.store.Ids;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads changes outside any transaction, so that a look never holds the embedded store's one write lock. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeQueries {
    private static final List<ChangeStatus> OPEN = List.of(ChangeStatus.PENDING, ChangeStatus.APPROVED);

    @PersistenceContext
    private EntityManager store;

    static ToolFailure notFound(String id) {
        return ToolFailure.notFound("There is no change " + Names.quoted(id) + ".");
    }

    public Optional<Change> find(String id) {
        return Ids.isWellFormed(id) ? Optional.ofNullable(store.find(Change.class, id)) : Optional.empty();
    }

    public Change get(String id) {
        return find(id).orElseThrow(() -> notFound(id));
    }

    public ChangePlan plan(String id) {
        return Optional.ofNullable(Ids.isWellFormed(id) ? store.find(ChangePlan.class, id) : null)
                .orElseThrow(() -> notFound(id));
    }

    /** The same request from the same proposer, if it is still pending. */
    public Optional<Change> waitingTwin(String clientId, String fingerprint) {
        return waitingTwin(store, clientId, fingerprint);
    }

    static Optional<Change> waitingTwin(EntityManager store, String clientId, String fingerprint) {
        return store
                .createQuery("""
                    SELECT c FROM Change c
                    WHERE c.status = :pending AND c.expiresAt > :now AND c.clientId = :client AND c.fingerprint = :fingerprint""", Change.class)
                .setParameter("pending", ChangeStatus.PENDING)
                .setParameter("now", Instant.now())
                .setParameter("client", clientId)
                .setParameter("fingerprint", fingerprint)
                .getResultList()
                .stream()
                .findFirst();
    }

    static long pendingCount(EntityManager store, String clientId, String subject) {
        return store.createQuery(
                        "SELECT count(c) FROM Change c WHERE c.status = :pending AND c.clientId = :client AND c.subject = :subject",
                        Long.class)
                .setParameter("subject", subject)
                .setParameter("pending", ChangeStatus.PENDING)
                .setParameter("client", clientId)
                .getSingleResult();
    }

    /** Settled changes whose files are due to go, a few at a time. */
    public List<String> overdueFileIds(Instant now) {
        return store.createQuery(
                        "SELECT c.id FROM Change c WHERE c.backupUntil < :now AND c.status NOT IN :open", String.class)
                .setParameter("now", now)
                .setParameter("open", OPEN)
                .setMaxResults(20)
                .getResultList();
    }

    /** A caller's open changes and then those decided since a time, each newest first. */
    public List<Change> ofCaller(Caller caller, Instant since, int limit) {
        return store.createQuery("""
                        SELECT c FROM Change c
                        WHERE c.clientId = :client AND c.subject = :subject AND (c.status IN :open OR c.decidedAt > :since)
                        ORDER BY CASE WHEN c.decidedAt IS NULL THEN 0 ELSE 1 END, c.createdAt DESC""", Change.class)
                .setParameter("client", caller.clientId())
                .setParameter("subject", caller.subjectOrEmpty())
                .setParameter("open", OPEN)
                .setParameter("since", since)
                .setMaxResults(limit)
                .getResultList();
    }

    /**
     * Newest first, and by id within a millisecond, so that pages neither repeat nor miss a change.
     *
     * @param connection a name, or empty for all
     * @param before the last change of the page before
     */
    public List<Change> page(List<ChangeStatus> statuses, String connection, @Nullable Change before, int limit) {
        TypedQuery<Change> query = store.createQuery(
                        "SELECT c FROM Change c WHERE 1 = 1"
                                + (statuses.size() == ChangeStatus.values().length ? "" : " AND c.status IN :statuses")
                                + (connection.isEmpty() ? "" : " AND lower(c.connectionName) = lower(:connection)")
                                + (before == null
                                        ? ""
                                        : " AND c.createdAt <= :at AND (c.createdAt < :at OR c.id < :id)")
                                + " ORDER BY c.createdAt DESC, c.id DESC",
                        Change.class)
                .setMaxResults(limit);
        if (statuses.size() != ChangeStatus.values().length) {
            query.setParameter("statuses", statuses);
        }
        if (!connection.isEmpty()) {
            query.setParameter("connection", connection);
        }
        if (before != null) {
            query.setParameter("at", before.createdAt()).setParameter("id", before.id());
        }
        return query.getResultList();
    }

    /** Every status by its label, with those that no change has. */
    public Map<String, Long> countByStatus() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (ChangeStatus status : ChangeStatus.values()) {
            counts.put(status.label(), 0L);
        }
        store.createQuery("SELECT c.status, count(c.status) FROM Change c GROUP BY c.status", Object[].class)
                .getResultList()
                .forEach(row -> counts.put(((ChangeStatus) row[0]).label(), ((Number) row[1]).longValue()));
        return counts;
    }

    /** Why an approver of its connection still may not approve it. */
    public Optional<ToolFailure> obstacle(Change change, Person reviewer) {
        return new ApprovalPolicy(store, change).obstacle(reviewer);
    }

    public List<String> openIds() {
        return store.createQuery("SELECT c.id FROM Change c WHERE c.status IN :open", String.class)
                .setParameter("open", OPEN)
                .getResultList();
    }

    /** Changes past their deadline for a decision, or whose claim has run out. */
    public List<String> lapsedIds(Instant now) {
        return store.createQuery("""
                        SELECT c.id FROM Change c
                        WHERE (c.status = :pending AND c.expiresAt <= :now)
                           OR (c.status = :approved AND c.execution.claimedUntil < :now)""", String.class)
                .setParameter("pending", ChangeStatus.PENDING)
                .setParameter("approved", ChangeStatus.APPROVED)
                .setParameter("now", now)
                .getResultList();
    }

    /** Approved changes that no node has started, as after a stop between the two steps. */
    public List<String> unclaimedIds() {
        return store.createQuery(
                        "SELECT c.id FROM Change c WHERE c.status = :approved AND c.execution.claimedUntil IS NULL",
                        String.class)
                .setParameter("approved", ChangeStatus.APPROVED)
                .getResultList();
    }
}
