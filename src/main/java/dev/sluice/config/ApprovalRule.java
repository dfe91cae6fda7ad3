package dev.sluice.config;

/**
 * What it takes to approve a change on one connection.
 *
 * @param approvers how many different people must approve it: one or two
 * @param selfApproval whether a person may approve what their own AI proposed
 */
public record ApprovalRule(int approvers, boolean selfApproval) {
    public static final ApprovalRule DEFAULT = new ApprovalRule(1, false);

    public ApprovalRule {
        if (approvers != 1 && approvers != 2) {
            throw new IllegalArgumentException("a change needs 1 or 2 approvers");
        }
    }
}
