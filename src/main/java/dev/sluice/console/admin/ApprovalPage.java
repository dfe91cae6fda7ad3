package dev.sluice.console.admin;

import dev.sluice.admin.ApprovalAdmin;
import dev.sluice.config.ApprovalRule;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;

/** What it takes to approve a connection's changes. */
@Named
@RequestScoped
public class ApprovalPage {
    @Inject
    private ApprovalAdmin admin;

    @Inject
    private ChosenConnection chosen;

    @Inject
    private Visitor visitor;

    private boolean twoApprovers;
    private boolean selfApproval;

    @PostConstruct
    void load() {
        if (chosen.getEntry() != null) {
            ApprovalRule rule = admin.rule(visitor.getPerson(), chosen.getId());
            twoApprovers = rule.approvers() == 2;
            selfApproval = rule.selfApproval();
        }
    }

    public void save() {
        ApprovalRule rule = new ApprovalRule(twoApprovers ? 2 : 1, selfApproval);
        Pages.perform(() -> admin.setRule(visitor.getPerson(), chosen.getId(), rule), chosen.tab("approval"), "Saved.");
    }

    public boolean isTwoApprovers() {
        return twoApprovers;
    }

    public void setTwoApprovers(boolean twoApprovers) {
        this.twoApprovers = twoApprovers;
    }

    public boolean isSelfApproval() {
        return selfApproval;
    }

    public void setSelfApproval(boolean selfApproval) {
        this.selfApproval = selfApproval;
    }
}
