package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.connection.OpenConnection;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.store.Ids;
import dev.sluice.tool.Caller;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A proposed write and what became of it. A pending change is approved, is rejected or expires. An approved one is
 * claimed by one node, once, and is then applied or fails. The store and the target share no transaction, so when a
 * claim lapses nobody knows whether the write committed: the change fails, says so, and never runs again.
 */
@Entity
@Table(name = "changes")
public class Change {
    @Id
    private String id;

    @Column(name = "client_id")
    private String clientId;

    @Column(name = "client_name")
    private String clientName;

    @Column(name = "connection_id")
    private String connectionId;

    @Column(name = "connection_name")
    private String connectionName;

    /** Where the connection led when the change was proposed. */
    private String target;

    @Column(name = "submitted_sql")
    private String submittedSql;

    /** What the reviewer sees, and what runs. */
    @Column(name = "checked_sql")
    private String checkedSql;

    private String summary;

    @Enumerated(EnumType.STRING)
    private ChangeStatus status;

    @Column(name = "created_at")
    private Instant createdAt;

    @Column(name = "expires_at")
    private Instant expiresAt;

    @Column(name = "decided_at")
    private @Nullable Instant decidedAt;

    @Column(name = "decided_by")
    private @Nullable String decidedBy;

    @Column(name = "rejection_reason")
    private @Nullable String rejectionReason;

    @Column(name = "claimed_until")
    private @Nullable Instant claimedUntil;

    @Column(name = "rows_affected")
    private @Nullable Long rowsAffected;

    private @Nullable String error;

    @Column(name = "outcome_unknown")
    private boolean outcomeUnknown;

    protected Change() {}

    Change(Caller caller, OpenConnection connection, String sql, CheckedWrite write, Instant now, Duration expiry) {
        id = Ids.next();
        clientId = caller.clientId();
        clientName = caller.name();
        connectionId = connection.id();
        connectionName = connection.name();
        target = connection.settings().url().toString();
        submittedSql = sql;
        checkedSql = write.sql();
        summary = write.summary();
        status = ChangeStatus.PENDING;
        createdAt = now;
        expiresAt = now.plus(expiry);
    }

    void approve(Person reviewer, Instant now) {
        decide(ChangeStatus.APPROVED, reviewer, now);
    }

    void reject(Person reviewer, String reason, Instant now) {
        decide(ChangeStatus.REJECTED, reviewer, now);
        rejectionReason = reason.isEmpty() ? null : reason;
    }

    /** Ends a change that has waited too long for a decision, or for its node to report. Says whether it did. */
    boolean lapse(Instant now) {
        if (status == ChangeStatus.PENDING && !now.isBefore(expiresAt)) {
            status = ChangeStatus.EXPIRED;
            decidedAt = now;
            return true;
        }
        if (status == ChangeStatus.APPROVED && claimedUntil != null && now.isAfter(claimedUntil)) {
            failUnknown("Sluice stopped while it was applying this change.");
            return true;
        }
        return false;
    }

    /** Says whether the caller may run it. Only the first to ask may. */
    boolean claim(Instant until) {
        if (status != ChangeStatus.APPROVED || claimedUntil != null) {
            return false;
        }
        claimedUntil = until;
        return true;
    }

    /** A node that was only slow still knows best, so this and {@link #fail} replace an unknown outcome. */
    void applied(long rows) {
        settle(ChangeStatus.APPLIED, null, false);
        rowsAffected = rows;
    }

    /** Nothing was written. */
    void fail(String cause) {
        settle(ChangeStatus.FAILED, cause, false);
    }

    void failUnknown(String cause) {
        String warning = " The write may have been committed: check the data, and do not simply retry.";
        settle(ChangeStatus.FAILED, cause + warning, true);
    }

    /** Whether a statement, checked afresh, is the one that was reviewed and goes to the same database. */
    boolean isSameAs(OpenConnection connection, CheckedWrite write) {
        return target.equals(connection.settings().url().toString()) && checkedSql.equals(write.sql());
    }

    ChangeView view(String baseUrl) {
        boolean pending = status == ChangeStatus.PENDING;
        return new ChangeView(
                id,
                status,
                summary,
                connectionName,
                pending ? baseUrl + "/console/change?id=" + id : null,
                pending ? expiresAt.truncatedTo(ChronoUnit.SECONDS) : null,
                rejectionReason,
                rowsAffected,
                error,
                outcomeUnknown ? "unknown" : null);
    }

    Review review(String baseUrl) {
        return new Review(view(baseUrl), clientName, submittedSql, checkedSql, createdAt, decidedBy, decidedAt);
    }

    String id() {
        return id;
    }

    String clientId() {
        return clientId;
    }

    String connectionId() {
        return connectionId;
    }

    String submittedSql() {
        return submittedSql;
    }

    private void decide(ChangeStatus decision, Person reviewer, Instant now) {
        if (status != ChangeStatus.PENDING || !now.isBefore(expiresAt)) {
            ChangeStatus actual = status == ChangeStatus.PENDING ? ChangeStatus.EXPIRED : status;
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "This change is no longer pending: its status is " + actual.label() + ".");
        }
        status = decision;
        decidedBy = reviewer.name();
        decidedAt = now;
    }

    private void settle(ChangeStatus result, @Nullable String cause, boolean unknown) {
        status = result;
        error = cause;
        outcomeUnknown = unknown;
    }
}
