package dev.sluice.console.review;

import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditSearch;
import dev.sluice.audit.AuditTrail;
import dev.sluice.change.ChangeStatus;
import dev.sluice.change.Review;
import dev.sluice.change.Reviews;
import dev.sluice.change.Terms;
import dev.sluice.connection.Connections;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.engine.Preview;
import dev.sluice.engine.TableEffect;
import dev.sluice.guard.Dialect;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One change: what it would do, the decision on it, and what became of it. */
@Named
@RequestScoped
public class ChangePage {
    private static final String PAGE = "/console/change?id=";

    @Inject
    private Reviews reviews;

    @Inject
    private AuditSearch audit;

    @Inject
    private Connections connections;

    @Inject
    private Visitor visitor;

    private String id = "";
    private @Nullable Review review;
    private @Nullable Preview preview;
    private List<Diff> diffs = List.of();
    private @Nullable Dialect dialect;
    private @Nullable Confirmation confirmation;
    private List<AuditTrail.Row> steps = List.of();
    private boolean backedUp;
    private boolean decider;
    private @Nullable String obstacle;
    private boolean revealed;

    /** Hidden values live for this one request: neither the session nor the store holds them. */
    @PostConstruct
    void load() {
        id = Pages.parameter(FacesContext.getCurrentInstance().isPostback() ? "changeId" : "id");
        Pages.attempt(() -> {
            Review found = reviews.find(id);
            Preview stored = reviews.preview(id);
            String connection = found.change().connection();
            review = found;
            show(stored);
            confirmation = Confirmation.neededFor(stored, connection).orElse(null);
            dialect = connections.all().stream()
                    .filter(open -> open.name().equals(connection))
                    .map(open -> open.database().engine().dialect())
                    .findAny()
                    .orElse(null);
            steps = audit.ofChange(id);
            backedUp = reviews.hasBackup(id);
            decider = reviews.decides(visitor.getPerson(), id);
            obstacle = reviews.obstacle(visitor.getPerson(), id).orElse(null);
        });
    }

    public void approve() {
        decide(() -> {
            // A change that turned out to need more care waits again, with another preview and another deadline.
            Instant deadline = review == null ? null : review.change().expiresAt();
            if (deadline != null && !deadline.toString().equals(Pages.parameter("shown"))) {
                throw ToolFailure.invalid(
                        "The change has been previewed again since this page showed it. Read it again.");
            }
            if (confirmation != null && !confirmation.accepts(Pages.parameter("typed"))) {
                throw ToolFailure.invalid(
                        "This change can lose data. To approve it, type " + Names.quoted(confirmation.name()) + ".");
            }
            String waiver = Pages.parameter("waive").isEmpty() ? null : Pages.exactParameter("waiver");
            return reviews.approve(visitor.getPerson(), id, new Terms(waiver, longestBlock()));
        });
    }

    public void reject() {
        decide(() -> reviews.reject(visitor.getPerson(), id, Pages.exactParameter("reason")));
    }

    public void cancel() {
        decide(() -> reviews.cancel(visitor.getPerson(), id));
    }

    public void undo() {
        decide(() -> reviews.undo(visitor.getPerson(), id));
    }

    public void restore() {
        decide(() -> reviews.restore(visitor.getPerson(), id));
    }

    public void reveal() {
        Pages.attempt(() -> {
            show(reviews.reveal(visitor.getPerson(), id));
            revealed = true;
        });
    }

    /** How a step begins in the change's history. Its actor follows. */
    public String wordsFor(AuditEntry step) {
        return switch (step.action() + " " + step.outcome()) {
            case "propose pending" -> "Proposed by";
            case "propose approved" -> "Run without approval for";
            case "approve pending" -> "First of two approvals by";
            case "notify unavailable" -> "A webhook was not reached by";
            case "approve approved" -> "Approved by";
            case "reject rejected" -> "Rejected by";
            case "apply applied" -> "Applied by";
            case "apply failed" -> "Failed in";
            case "reveal pending" -> "Hidden values shown to";
            case "download applied", "download failed" -> "Backup downloaded by";
            default -> step.action() + " (" + step.outcome() + ") by";
        };
    }

    /** A box that scrolls could hide a statement's end behind blank lines, so only a long one does, and the page says so. */
    public long getLinesIfLong() {
        long lines = review == null ? 0 : review.sql().lines().count();
        return (review != null && (lines > 30 || review.sql().length() > 2500)) ? lines : 0;
    }

    public boolean isUndoable() {
        if (review == null || preview == null || !preview.undo().possible() || review.undoneBy() != null) {
            return false;
        }
        ChangeStatus status = review.change().status();
        // Some undos need no files, so having none tells something only once they would have been deleted.
        Instant decided = Objects.requireNonNullElse(review.decidedAt(), review.createdAt());
        boolean kept = review.backup() != null
                || decided.plus(connections.settings().backupRetention()).isAfter(Instant.now());
        return review.waiver() == null && (!status.isSettled() || (status == ChangeStatus.APPLIED && kept));
    }

    public boolean isMasked() {
        return !revealed
                && diffs.stream()
                        .anyMatch(diff -> !diff.rows().isEmpty()
                                && diff.headings().stream().anyMatch(TableEffect.Heading::hidden));
    }

    public long getCascadedRows() {
        return diffs.stream()
                .map(Diff::effect)
                .filter(TableEffect::cascade)
                .mapToLong(effect -> Objects.requireNonNullElse(effect.rows(), 0L))
                .sum();
    }

    public String getId() {
        return id;
    }

    public @Nullable Review getReview() {
        return review;
    }

    public @Nullable Preview getPreview() {
        return preview;
    }

    public List<Diff> getDiffs() {
        return diffs;
    }

    public @Nullable Dialect getDialect() {
        return dialect;
    }

    public @Nullable Confirmation getConfirmation() {
        return confirmation;
    }

    public List<AuditTrail.Row> getSteps() {
        return steps;
    }

    /** Whether the visitor is an approver for this change's connection. */
    public boolean isDecider() {
        return decider;
    }

    /** Why they still may not approve it. */
    public @Nullable String getObstacle() {
        return obstacle;
    }

    public boolean isBackedUp() {
        return backedUp;
    }

    public boolean isRevealed() {
        return revealed;
    }

    private void show(Preview shown) {
        preview = shown;
        diffs = shown.effects().stream().map(Diff::of).toList();
    }

    private static Duration longestBlock() {
        String seconds = Pages.parameter("block");
        if (!seconds.matches("\\d{0,9}")) {
            throw ToolFailure.invalid("Give the longest wait for writers as a whole number of seconds.");
        }
        return seconds.isEmpty() ? Terms.USUAL.longestBlock() : Duration.ofSeconds(Long.parseLong(seconds));
    }

    private void decide(Supplier<Review> decision) {
        Pages.attempt(() -> Pages.redirect(PAGE + decision.get().change().changeId()));
    }
}
