package dev.sluice.console;

import dev.sluice.change.Review;
import dev.sluice.change.Reviews;
import dev.sluice.config.Role;
import dev.sluice.tool.ToolFailure;
import jakarta.faces.view.ViewScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One change, and the decision on it. */
@Named
@ViewScoped
public class ChangePage implements Serializable {
    private static final long serialVersionUID = 1L;

    @Inject
    private Reviews reviews;

    @Inject
    private Visitor visitor;

    private String id = "";
    private String reason = "";
    private transient @Nullable Review review;

    public void load() {
        try {
            review = reviews.find(id);
        } catch (ToolFailure missing) {
            Pages.showError(missing.getMessage());
        }
    }

    public void approve() {
        decide(() -> reviews.approve(visitor.getPerson(), id));
    }

    public void reject() {
        decide(() -> reviews.reject(visitor.getPerson(), id, reason));
    }

    public boolean isApprover() {
        return visitor.getPerson().has(Role.APPROVER);
    }

    public @Nullable Review getReview() {
        return review;
    }

    public String getId() {
        return id;
    }

    public void setId(String id) {
        this.id = id;
    }

    public String getReason() {
        return reason;
    }

    public void setReason(String reason) {
        this.reason = reason;
    }

    private void decide(Runnable decision) {
        try {
            decision.run();
            Pages.redirect("/console/change?id=" + id);
        } catch (ToolFailure refusal) {
            Pages.showError(refusal.getMessage());
            load();
        }
    }
}
