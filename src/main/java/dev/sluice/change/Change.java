package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.Preview;
import dev.sluice.guard.WriteKind;
import dev.sluice.store.Ids;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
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
 * claimed by one node, once, and is then applied or fails. The store and the target share no transaction, so the node
 * leaves a receipt here before anything can last. A claim that lapses without one wrote nothing; with one, the target
 * is asked. Either way the change never runs again.
 */
@Entity
@Table(name = "changes")
public class Change {
    @Id
    private String id;

    /** The AI client's, or for an undo the person's. */
    @Column(name = "client_id")
    private String clientId;

    @Column(name = "client_name")
    private String clientName;

    /** The person behind the client's OAuth token; otherwise empty. */
    private String subject;

    @Embedded
    private Approvals approvals;

    @Column(name = "client_reason")
    private @Nullable String clientReason;

    @Column(name = "connection_id")
    private String connectionId;

    @Column(name = "connection_name")
    private String connectionName;

    /** Where the connection led when the change was proposed. */
    private String target;

    /** The same for the same request on the same connection. */
    private String fingerprint;

    @Column(name = "submitted_sql")
    private String submittedSql;

    /** What the reviewer sees, and what runs. */
    @Column(name = "checked_sql")
    private String checkedSql;

    private String summary;

    @Enumerated(EnumType.STRING)
    private WriteKind kind;

    @Enumerated(EnumType.STRING)
    private ChangeStatus status;

    @Column(name = "created_at")
    private Instant createdAt;

    @Column(name = "expires_at")
    private Instant expiresAt;

    @Column(name = "decided_at")
    private @Nullable Instant decidedAt;

    /** Null for a change that the connection's level let run. */
    @Column(name = "decided_by")
    private @Nullable String decidedBy;

    @Column(name = "rejection_reason")
    private @Nullable String rejectionReason;

    @Embedded
    private Execution execution;

    @Column(name = "rows_affected")
    private @Nullable Long rowsAffected;

    private @Nullable String error;

    @Column(name = "outcome_unknown")
    private boolean outcomeUnknown;

    @Column(name = "undo_of")
    private @Nullable String undoOf;

    @Column(name = "undone_by")
    private @Nullable String undoneBy;

    @Column(name = "backup_bytes")
    private long backupBytes;

    /** When its files are removed; null once they are. */
    @Column(name = "backup_until")
    private @Nullable Instant backupUntil;

    protected Change() {}

    Change(Proposal proposal, Preview preview, Instant now, Duration expiry) {
        id = Ids.next();
        clientId = proposal.proposerId();
        clientName = proposal.proposer().name();
        subject = proposal.subject();
        approvals = new Approvals();
        clientReason = proposal.reason();
        connectionId = proposal.connection().id();
        connectionName = proposal.connection().name();
        target = proposal.connection().settings().url().toString();
        fingerprint = proposal.fingerprint();
        checkedSql = storable(preview.sql());
        submittedSql = storable(proposal.request().arguments().path("sql").asString(checkedSql));
        summary = storable(preview.summary());
        kind = preview.kind();
        undoOf = proposal.request().undoOf();
        status = ChangeStatus.PENDING;
        execution = new Execution();
        createdAt = now;
        expiresAt = now.plus(expiry);
    }

    /** Approves and claims it in one step, for a level that needs no person. */
    void runUnattended(Instant now, Instant until, Instant keptUntil) {
        status = ChangeStatus.APPROVED;
        decidedAt = now;
        claim(until, keptUntil);
    }

    /** The first of two approvals leaves it pending. */
    void approve(Person reviewer, Terms terms, Instant now) {
        requirePending(now);
        execution.agree(approvals.firstId() == null ? terms : Approvals.joint(execution.terms(), terms));
        if (approvals.awaitFirstOfTwo()) {
            approvals.beginWith(reviewer);
        } else {
            decide(ChangeStatus.APPROVED, reviewer, now);
        }
    }

    void reject(Person reviewer, String reason, Instant now) {
        decide(ChangeStatus.REJECTED, reviewer, now);
        rejectionReason = reason.isEmpty() ? null : reason;
    }

    void cancel(Person reviewer) {
        if (status != ChangeStatus.APPROVED) {
            throw conflict("Only a change that is being applied can be cancelled", status);
        }
        execution.cancel(reviewer.name());
    }

    /** Ends a change that has waited too long for a decision, or whose node stopped before it wrote. Says whether it did. */
    boolean lapse(Instant now) {
        if (status == ChangeStatus.PENDING && !now.isBefore(expiresAt)) {
            status = ChangeStatus.EXPIRED;
            decidedAt = now;
            return true;
        }
        if (status == ChangeStatus.APPROVED && execution.lapsedBefore(now) && !execution.mayHaveWritten()) {
            fail("Sluice stopped before it had written anything. Nothing was applied; propose it again.");
            return true;
        }
        return false;
    }

    /** Says whether the caller may run it. Only the first to ask may. */
    boolean claim(Instant until, Instant keptUntil) {
        if (status != ChangeStatus.APPROVED || execution.isClaimed()) {
            return false;
        }
        execution.hold(until, null);
        backupUntil = keptUntil;
        return true;
    }

    /** The last point at which a run can be stopped for certain. A node that was given up for dead stops here. */
    void committing(String receipt) {
        if (!execution.mayHaveWritten() && (status != ChangeStatus.APPROVED || execution.cancelledBy() != null)) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT, "The change was stopped before it committed. Nothing was applied.");
        }
        execution.committing(receipt);
    }

    /** It wrote nothing, and has turned out to need more care than it was given. */
    void reopen(Preview preview, Instant now, Duration expiry) {
        if (status == ChangeStatus.APPROVED) {
            status = ChangeStatus.PENDING;
            kind = preview.kind();
            execution = new Execution();
            approvals.clear();
            decidedAt = null;
            decidedBy = null;
            expiresAt = now.plus(expiry);
        }
    }

    /** Its node lost the target at the commit, so the target must be asked. */
    void doubt(Instant now, String cause) {
        if (status == ChangeStatus.APPROVED) {
            execution.hold(now, cause + " Finding out whether it was committed.");
        }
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
        settle(
                ChangeStatus.FAILED,
                cause + " All or part of the write may have lasted: check the data, and do not simply retry.",
                true);
    }

    void keptFiles(long bytes) {
        backupBytes = bytes;
    }

    void forgetFiles() {
        backupBytes = 0;
        backupUntil = null;
    }

    void undoneBy(String undoId) {
        undoneBy = undoId;
    }

    boolean leadsTo(OpenConnection connection) {
        return target.equals(connection.settings().url().toString());
    }

    ChangeView view(String baseUrl) {
        boolean pending = status == ChangeStatus.PENDING;
        return new ChangeView(
                id,
                status,
                summary,
                connectionName,
                pending ? reviewUrl(baseUrl) : null,
                pending ? expiresAt.truncatedTo(ChronoUnit.SECONDS) : null,
                pending ? approvals.missing() : null,
                rejectionReason,
                rowsAffected,
                error,
                outcomeUnknown ? "unknown" : null);
    }

    Review review(String baseUrl) {
        return new Review(
                view(baseUrl),
                clientName,
                clientReason,
                kind,
                submittedSql,
                checkedSql,
                createdAt,
                approvals.firstName(),
                decidedBy,
                decidedAt,
                execution.terms().waiver(),
                status == ChangeStatus.APPROVED ? execution.progress() : null,
                undoOf,
                undoneBy,
                backupBytes > 0 && backupUntil != null ? new Review.Kept(backupBytes, backupUntil) : null);
    }

    String reviewUrl(String baseUrl) {
        return baseUrl + "/console/change?id=" + id;
    }

    String id() {
        return id;
    }

    String clientName() {
        return clientName;
    }

    String clientId() {
        return clientId;
    }

    String subject() {
        return subject;
    }

    Approvals approvals() {
        return approvals;
    }

    Instant createdAt() {
        return createdAt;
    }

    String fingerprint() {
        return fingerprint;
    }

    String connectionId() {
        return connectionId;
    }

    String summary() {
        return summary;
    }

    ChangeStatus status() {
        return status;
    }

    Execution execution() {
        return execution;
    }

    boolean isUnattended() {
        return decidedBy == null;
    }

    void requirePending(Instant now) {
        if (status != ChangeStatus.PENDING || !now.isBefore(expiresAt)) {
            throw conflict(
                    "This change is no longer pending", status == ChangeStatus.PENDING ? ChangeStatus.EXPIRED : status);
        }
    }

    private void decide(ChangeStatus decision, Person reviewer, Instant now) {
        requirePending(now);
        status = decision;
        decidedBy = reviewer.name();
        decidedAt = now;
    }

    private void settle(ChangeStatus result, @Nullable String cause, boolean unknown) {
        status = result;
        error = cause == null ? null : storable(cause);
        outcomeUnknown = unknown;
    }

    static ToolFailure conflict(String what, ChangeStatus actual) {
        return new ToolFailure(ToolFailure.Code.CONFLICT, what + ": its status is " + actual.label() + ".");
    }

    /** A PostgreSQL store takes no NUL. What runs is the plan's copy, which JSON escapes. */
    private static String storable(String text) {
        return text.replace('\0', '\u2400');
    }
}
