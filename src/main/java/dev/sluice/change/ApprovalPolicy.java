package dev.sluice.change;

import dev.sluice.access.ClientAccount;
import dev.sluice.access.Person;
import dev.sluice.access.UserAccount;
import dev.sluice.config.ApprovalRule;
import dev.sluice.connection.StoredConnection;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.util.Optional;

/** Who may approve a change. It reads the store and no snapshot, so a rule holds on every node once it is saved. */
record ApprovalPolicy(EntityManager store, Change change) {
    ApprovalRule rule() {
        StoredConnection connection = store.find(StoredConnection.class, change.connectionId());
        return connection == null ? ApprovalRule.DEFAULT : connection.approval();
    }

    /** Why an approver of the change's connection still may not approve it. */
    Optional<ToolFailure> obstacle(Person reviewer) {
        if (isProposedByTheirAi(reviewer) && !rule().selfApproval()) {
            return Optional.of(
                    ToolFailure.refused("Your own AI proposed this change, so someone else must approve it."));
        }
        return change.approvals().include(reviewer)
                ? Optional.of(new ToolFailure(
                        ToolFailure.Code.CONFLICT, "You have approved this change. It waits for a second approver."))
                : Optional.empty();
    }

    void approve(Person reviewer, Terms terms, Instant now) {
        change.requirePending(now);
        obstacle(reviewer).ifPresent(refusal -> {
            throw refusal;
        });
        Approvals approvals = change.approvals();
        approvals.needAtLeast(rule().approvers());
        // An approval lapses with its giver's right, as when a stolen account is removed.
        if (approvals.firstId() != null) {
            UserAccount first = store.find(UserAccount.class, approvals.firstId());
            if (first == null || !first.person().decidesOn(change.connectionId())) {
                approvals.clear();
            }
        }
        change.approve(reviewer, terms, now);
    }

    private boolean isProposedByTheirAi(Person reviewer) {
        ClientAccount client = store.find(ClientAccount.class, change.clientId());
        String owner = client == null ? null : client.owner();
        return change.subject().equals(reviewer.subject()) || (owner != null && reviewer.goesBy(owner));
    }
}
