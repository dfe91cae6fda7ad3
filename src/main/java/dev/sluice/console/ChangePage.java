package dev.sluice.console;

import dev.sluice.change.Review;
import dev.sluice.change.Reviews;
import dev.sluice.change.Terms;
import dev.sluice.config.Role;
import dev.sluice.engine.Preview;
import dev.sluice.engine.TableEffect;
import dev.sluice.tool.ToolFailure;
import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.faces.view.ViewScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One change: what it would do, the decision on it, and the way back. */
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
    private String waiver = "";
    private long longestBlockSeconds = Terms.USUAL.longestBlock().toSeconds();
    private transient @Nullable Review review;
    private transient @Nullable Preview preview;

    public void load() {
        Pages.attempt(() -> {
            review = reviews.find(id);
            preview = reviews.preview(id);
        });
    }

    public void approve() {
        Terms terms = new Terms(waiver.isBlank() ? null : waiver, Duration.ofSeconds(longestBlockSeconds));
        showAfter(() -> reviews.approve(visitor.getPerson(), id, terms));
    }

    public void reject() {
        showAfter(() -> reviews.reject(visitor.getPerson(), id, reason));
    }

    public void cancel() {
        showAfter(() -> reviews.cancel(visitor.getPerson(), id));
    }

    public void undo() {
        showAfter(() -> reviews.undo(visitor.getPerson(), id));
    }

    public void restore() {
        showAfter(() -> reviews.restore(visitor.getPerson(), id));
    }

    public void reveal() {
        Pages.attempt(() -> preview = reviews.reveal(visitor.getPerson(), id));
    }

    public void download() {
        Pages.attempt(() -> send(reviews.download(visitor.getPerson(), id)));
    }

    public boolean isApprover() {
        return visitor.getPerson().has(Role.APPROVER);
    }

    public boolean isAdmin() {
        return visitor.getPerson().has(Role.ADMIN);
    }

    public boolean isBackedUp() {
        return reviews.hasBackup(id);
    }

    public boolean isMasking() {
        return preview != null
                && preview.effects().stream()
                        .flatMap(effect -> effect.columns().stream())
                        .anyMatch(TableEffect.Heading::hidden);
    }

    /** The positions of the columns to show: of an update, only the key and those that change. */
    public List<Integer> shown(TableEffect effect) {
        return IntStream.range(0, effect.columns().size())
                .filter(index -> effect.columns().get(index).key()
                        || effect.samples().stream()
                                .anyMatch(sample ->
                                        sample.before() == null || sample.after() == null || changes(sample, index)))
                .boxed()
                .toList();
    }

    public boolean changes(TableEffect.Sample sample, int column) {
        return sample.before() != null
                && sample.after() != null
                && !sample.before().get(column).equals(sample.after().get(column));
    }

    public @Nullable Review getReview() {
        return review;
    }

    public @Nullable Preview getPreview() {
        return preview;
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

    public String getWaiver() {
        return waiver;
    }

    public void setWaiver(String waiver) {
        this.waiver = waiver;
    }

    public long getLongestBlockSeconds() {
        return longestBlockSeconds;
    }

    public void setLongestBlockSeconds(long seconds) {
        longestBlockSeconds = seconds;
    }

    private void showAfter(Supplier<Review> step) {
        try {
            Pages.redirect("/console/change?id=" + step.get().change().changeId());
        } catch (ToolFailure refusal) {
            Pages.showError(refusal.getMessage());
            load();
        }
    }

    private void send(Path backup) {
        FacesContext faces = FacesContext.getCurrentInstance();
        ExternalContext http = faces.getExternalContext();
        http.setResponseContentType("application/zip");
        http.setResponseHeader("Content-Disposition", "attachment; filename=sluice-" + id + ".zip");
        try {
            Files.copy(backup, http.getResponseOutputStream());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        faces.responseComplete();
    }
}
