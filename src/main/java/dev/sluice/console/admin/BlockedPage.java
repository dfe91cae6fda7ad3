package dev.sluice.console.admin;

import dev.sluice.admin.GuardAdmin;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Visibility;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The views and functions that the guard blocks, and those that an admin has vouched for. */
@Named
@RequestScoped
public class BlockedPage {
    /** A blocked view, opened for reading. */
    public record Reading(Visibility.BlockedView view, String definition, List<SchemaTree.Leaf> columns) {}

    @Inject
    private GuardAdmin guard;

    @Inject
    private ChosenConnection chosen;

    @Inject
    private Visitor visitor;

    private @Nullable Dialect dialect;
    private List<Visibility.BlockedView> views = List.of();
    private @Nullable Reading reading;
    private List<Visibility.BlockedFunction> functions = List.of();
    private String typed = "";

    @PostConstruct
    void load() {
        chosen.look().ifPresent(visibility -> {
            dialect = visibility.dialect();
            views = visibility.blockedViews();
            functions = visibility.blockedFunctions();
            reading = views.stream()
                    .filter(view -> view.name().toString().equals(Pages.exactParameter("view")))
                    .findFirst()
                    .map(view -> new Reading(
                            view,
                            visibility.catalog().find(view.name()).orElseThrow().definition(),
                            new SchemaTree(visibility, chosen.guardSettings().hidden(), "").columnsOf(view.name())))
                    .orElse(null);
        });
    }

    /** Columns are hidden unless they were ticked, since one of them is why the view was blocked. */
    public void acceptView() {
        GuardSettings.ReviewedView review =
                new GuardSettings.ReviewedView(Pages.exactParameter("view"), Pages.parameter("hash"));
        List<HiddenRule> shown = SchemaTree.posted("show");
        List<HiddenRule> hidden = reading == null
                ? List.of()
                : reading.columns().stream()
                        .filter(leaf -> !leaf.hidden() && !shown.contains(leaf.rule()))
                        .map(SchemaTree.Leaf::rule)
                        .toList();
        if (shown.isEmpty()) {
            Pages.showError("Tick the columns that clients may see.");
        } else {
            perform(
                    () -> guard.acceptView(visitor.getPerson(), chosen.getId(), review, hidden),
                    "The view is open to clients.");
        }
    }

    public void withdrawView() {
        perform(
                () -> guard.withdrawView(visitor.getPerson(), chosen.getId(), Pages.exactParameter("item")),
                "The review is withdrawn.");
    }

    public void allow() {
        setAllowed(Pages.exactParameter("item"), true);
    }

    public void allowTyped() {
        setAllowed(typed, true);
    }

    public void block() {
        setAllowed(Pages.exactParameter("item"), false);
    }

    private void setAllowed(String function, boolean allowed) {
        perform(
                () -> guard.allowFunction(visitor.getPerson(), chosen.getId(), function, allowed),
                allowed ? "The function is allowed." : "The function is no longer allowed.");
    }

    public @Nullable Dialect getDialect() {
        return dialect;
    }

    public List<Visibility.BlockedView> getViews() {
        return views;
    }

    public @Nullable Reading getReading() {
        return reading;
    }

    public List<Visibility.BlockedFunction> getFunctions() {
        return functions;
    }

    public String getTyped() {
        return typed;
    }

    public void setTyped(String typed) {
        this.typed = typed;
    }

    private void perform(Runnable action, String notice) {
        Pages.perform(action, chosen.tab("blocked"), notice);
    }
}
