package dev.sluice.notify;

import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditTrail;
import dev.sluice.store.Ids;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Json;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The notices that wait in the store. Each webhook's go out in order, so only its oldest is ever tried. */
@Stateless
public class Outbox {
    private static final Duration LEASE = Delivery.PATIENCE.multipliedBy(3);
    private static final Duration LONGEST_WAIT = Duration.ofHours(24);
    private static final String OLDEST = "id = (SELECT min(id) FROM deliveries WHERE webhook_id = ?1)";

    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditTrail audit;

    /** Stores a notice for each webhook that wants it, in the transaction of the step that it reports. */
    @TransactionAttribute(TransactionAttributeType.MANDATORY)
    public void add(Notice notice) {
        for (StoredWebhook webhook : NamedEntry.all(store, StoredWebhook.class)) {
            if (webhook.settings().wants(notice.event(), notice.connection())) {
                query(
                                """
                        INSERT INTO deliveries (webhook_id, message_id, notice_json, tries, created_at, due_at)
                        VALUES (?1, ?2, ?3, 0, ?4, 0)""",
                                webhook.id(),
                                "msg_" + Ids.next(),
                                Json.MAPPER.writeValueAsString(notice),
                                notice.at().toEpochMilli())
                        .executeUpdate();
            }
        }
    }

    /** How many notices have not been delivered yet. */
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public long waiting() {
        return ((Number) query("SELECT count(*) FROM deliveries").getSingleResult()).longValue();
    }

    /** The ids of the webhooks whose oldest notice is due. */
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public List<String> dueWebhooks() {
        List<?> ids = query("""
                        SELECT webhook_id FROM deliveries
                        WHERE id IN (SELECT min(id) FROM deliveries GROUP BY webhook_id) AND due_at <= ?1""", System.currentTimeMillis()).getResultList();
        return ids.stream().map(String::valueOf).toList();
    }

    /** Takes a webhook's oldest notice for one try, if it is due. No other node tries it until the lease ends. */
    public Optional<Claim> claim(String webhookId) {
        long now = System.currentTimeMillis();
        List<?> claimed = query(
                        "UPDATE deliveries SET due_at = ?2, tries = tries + 1 WHERE " + OLDEST
                                + " AND due_at <= ?3 RETURNING message_id, notice_json, tries",
                        webhookId,
                        now + LEASE.toMillis(),
                        now)
                .getResultList();
        StoredWebhook webhook = store.find(StoredWebhook.class, webhookId);
        if (webhook == null) {
            query("DELETE FROM deliveries WHERE webhook_id = ?1", webhookId).executeUpdate();
            return Optional.empty();
        }
        return claimed.stream()
                .findAny()
                .map(Object[].class::cast)
                .map(row -> new Claim(
                        webhookId,
                        webhook.settings(),
                        new Delivery(
                                (String) row[0],
                                Json.MAPPER.readValue((String) row[1], Notice.class),
                                ((Number) row[2]).intValue())));
    }

    public void delivered(Claim claim) {
        query(
                        "DELETE FROM deliveries WHERE webhook_id = ?1 AND message_id = ?2",
                        claim.webhookId(),
                        claim.delivery().messageId())
                .executeUpdate();
    }

    public void refused(Claim claim, String cause) {
        delivered(claim);
        record(claim, "A notice was dropped: " + cause + ".");
    }

    /** Also drops what has waited too long, so that a dead receiver's notices do not pile up for good. */
    public void postpone(Claim claim, Duration pause, String cause) {
        Instant now = Instant.now();
        query(
                        "UPDATE deliveries SET due_at = ?3 WHERE webhook_id = ?1 AND message_id = ?2",
                        claim.webhookId(),
                        claim.delivery().messageId(),
                        now.plus(pause).toEpochMilli())
                .executeUpdate();
        int dropped = query(
                        "DELETE FROM deliveries WHERE webhook_id = ?1 AND created_at < ?2",
                        claim.webhookId(),
                        now.minus(LONGEST_WAIT).toEpochMilli())
                .executeUpdate();
        if (dropped > 0) {
            record(claim, "Notices dropped after 24 hours: " + dropped + ". At the last try " + cause + ".");
        }
    }

    private void record(Claim claim, String message) {
        Notice notice = claim.delivery().notice();
        audit.append(List.of(new AuditEntry(
                Instant.now(),
                Actor.SYSTEM,
                "notify",
                notice.connection(),
                notice.changeId(),
                "unavailable",
                claim.webhook().name(),
                message)));
    }

    private Query query(String sql, Object... values) {
        Query query = store.createNativeQuery(sql);
        for (int index = 0; index < values.length; index++) {
            query.setParameter(index + 1, values[index]);
        }
        return query;
    }
}
