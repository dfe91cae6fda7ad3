package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.access.PublicAddress;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.audit.AuditTrail;
import dev.sluice.backup.Backups;
import dev.sluice.config.Role;
import dev.sluice.connection.Connections;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Preview;
import dev.sluice.store.Ids;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
    private AuditTrail trail;

    @Inject
    private Actions actions;

    @Inject
    private Backups backups;

    @Inject
    private Connections connections;

    @Inject
    private PublicAddress address;

    /** Those older than the change {@code before}, on one connection or, if it is empty, on all. */
    public Listing<Review> page(List<ChangeStatus> statuses, String connection, @Nullable String before, int limit) {
        Change last = before == null
                ? null
                : queries.find(before)
                        .orElseThrow(() -> ToolFailure.invalid("'before' is the 'next' of the page before."));
        return Listing.of(
                queries.page(statuses, connection, last, limit + 1), limit, change -> change.review(address.base()));
    }

    /** Whether the person may reject, stop and undo the change. */
    public boolean decides(Person person, String id) {
        return person.decidesOn(queries.get(id).connectionId());
    }

    /** Why someone who {@link #decides} on the change still may not approve it. */
    public Optional<String> obstacle(Person reviewer, String id) {
        return queries.obstacle(queries.get(id), reviewer).map(ToolFailure::getMessage);
    }

    public Review find(String id) {
        return queries.get(id).review(address.base());
    }

    /** What the change was found to do when it was proposed, with hidden columns masked. */
    public Preview preview(String id) {
        return queries.plan(id).preview().withoutBasis();
    }

    /** A pending change's preview read afresh, hidden values and all. The store never holds those. */
    public Preview reveal(Person reviewer, String id) {
        return audited(reviewer, Role.APPROVER, "reveal", id, () -> {
            Change change = queries.get(id);
            if (change.status() != ChangeStatus.PENDING) {
                throw Change.conflict("Hidden values are shown only while a change is pending", change.status());
            }
            Preview preview = actions.preview(
                    connection(change).database(), queries.plan(id).request());
            note(reviewer, "reveal", change);
            return preview.withoutBasis();
        });
    }

    public Review approve(Person reviewer, String id) {
        return approve(reviewer, id, Terms.USUAL);
    }

    /**
     * Returns once the approval is stored. If it is the last one needed, the change is applied in the background. Only an
     * admin can waive its backup.
     */
    public Review approve(Person reviewer, String id, Terms terms) {
        String waiver = terms.waiver();
        if (waiver != null && checked(waiver).isEmpty()) {
            throw ToolFailure.invalid("Give the reason for waiving the backup.");
        }
        if (terms.longestBlock().toSeconds() < 1 || terms.longestBlock().toHours() > 24) {
            throw ToolFailure.invalid("The longest wait for writers is from 1 second to 24 hours.");
        }
        Review approved = audited(
                reviewer,
                waiver == null ? Role.APPROVER : Role.ADMIN,
                "approve",
                id,
                () -> ledger.approve(id, reviewer, terms));
        if (approved.change().status() == ChangeStatus.APPROVED) {
            applier.apply(id);
        }
        return approved;
    }

    /** The reason, which may be empty, goes to the AI client. */
    public Review reject(Person reviewer, String id, String reason) {
        String words = checked(reason);
        Review rejected = audited(
                reviewer,
                Role.APPROVER,
                "reject",
                id,
                () -> ledger.decide(id, reviewer, "reject", change -> change.reject(reviewer, words, Instant.now())));
        waiters.wake(rejected.change());
        return rejected;
    }

    /** Asks the node that is applying a change to stop. If it has committed by then, it stays applied. */
    public Review cancel(Person reviewer, String id) {
        return audited(
                reviewer,
                Role.APPROVER,
                "cancel",
                id,
                () -> ledger.decide(id, reviewer, "cancel", change -> change.cancel(reviewer)));
    }

    /** Proposes the change that reverses an applied one. */
    public Review undo(Person reviewer, String id) {
        return audited(reviewer, Role.APPROVER, "undo", id, () -> {
            Change change = queries.get(id);
            if (change.status() != ChangeStatus.APPLIED) {
                throw Change.conflict("Only an applied change can be undone", change.status());
            }
            Preview.Undo outlook = preview(id).undo();
            if (!outlook.possible()) {
                throw new ToolFailure(ToolFailure.Code.CONFLICT, outlook.description());
            }
            return stageReversal(reviewer, change, false);
        });
    }

    /** Proposes to restore the tables of a change's backup as copies, beside the present ones. */
    public Review restore(Person reviewer, String id) {
        return audited(reviewer, Role.APPROVER, "restore", id, () -> stageReversal(reviewer, queries.get(id), true));
    }

    /** Whether there are tables to download or restore, and not only row images. */
    public boolean hasBackup(String id) {
        return Ids.isWellFormed(id) && backups.of(id).has(Archive.TABLES);
    }

    /** The backup's file. It holds hidden columns too, so only an admin may have it. */
    public Path download(Person admin, String id) {
        return audited(admin, Role.ADMIN, "download", id, () -> {
            Change change = queries.get(id);
            if (!hasBackup(id)) {
                throw ToolFailure.notFound("This change has no backup, or it is no longer kept.");
            }
            note(admin, "download", change);
            return backups.of(id).file(Archive.TABLES);
        });
    }

    static String checked(String reason) {
        if (reason.length() > LONGEST_REASON || reason.indexOf('\0') >= 0) {
            throw ToolFailure.invalid("A reason is text of at most " + LONGEST_REASON + " characters.");
        }
        return reason.strip();
    }

    private Review stageReversal(Person reviewer, Change change, boolean copies) {
        OpenConnection connection = connection(change);
        Request original = queries.plan(change.id()).request();
        Request request = new Request(
                original.copies() ? SqlAction.NAME : original.action(),
                Json.MAPPER.createObjectNode(),
                change.id(),
                copies);
        Proposal proposal = new Proposal(reviewer.id(), "", Actor.user(reviewer.name()), connection, request, null);
        Preview preview = actions.preview(connection.database(), request);
        Change reversal = new Change(proposal, preview, Instant.now(), connections.changeExpiry());
        return ledger.stage(reversal, new ChangePlan(reversal.id(), request, preview), proposal.proposer())
                .review(address.base());
    }

    private OpenConnection connection(Change change) {
        return connections
                .withId(change.connectionId())
                .filter(change::leadsTo)
                .orElseThrow(() -> new ToolFailure(
                        ToolFailure.Code.CONFLICT,
                        "The change's connection has been removed, or leads to another database now."));
    }

    /** Committed before the hidden data leaves. */
    private void note(Person person, String step, Change change) {
        trail.append(List.of(ChangeLedger.entry(change.review(address.base()), Actor.user(person.name()), step, null)));
    }

    private <T> T audited(Person reviewer, Role needed, String step, String id, Supplier<T> decision) {
        try {
            if (!reviewer.has(needed)) {
                throw ToolFailure.refused(
                        needed == Role.ADMIN
                                ? "Only an admin can do that."
                                : "Only an approver or an admin can do that.");
            }
            if (reviewer.limit() != null && !decides(reviewer, id)) {
                throw ToolFailure.refused("You are not an approver for this change's connection.");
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
