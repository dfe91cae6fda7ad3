package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.config.Role;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a connection hides, and which views and functions an admin has vouched for. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class GuardAdmin {
    @Inject
    private ConnectionEdits edits;

    /** The catalog with nothing left out, even while a mistyped rule closes the connection. */
    public Visibility look(Person by, String id) {
        by.require(Role.ADMIN);
        return edits.look(id);
    }

    /** Adds a rule as it was typed, unless it names a column that does not exist, which would close the connection. */
    public void addRule(Person by, String id, String text) {
        by.require(Role.ADMIN);
        HiddenRule rule = Entries.checked(() -> HiddenRule.parse(text));
        ConnectionSettings settings = edits.open(id).settings();
        Optional<Visibility> trial =
                Probe.lookIfUp(settings.withGuard(hiding(settings.guard(), List.of(rule), List.of())));
        if (trial.isPresent() && trial.get().mistypedRules().contains(rule)) {
            throw ToolFailure.invalid("No column matches " + Names.quoted(rule.toString())
                    + ". Check the spelling, or use * as a wildcard.");
        }
        changeRules(by, id, List.of(rule), List.of());
    }

    public void changeRules(Person by, String id, List<HiddenRule> added, List<HiddenRule> removed) {
        by.require(Role.ADMIN);
        edit(by, id, "hide_columns", "hide " + added + ", show " + removed, guard -> hiding(guard, added, removed));
    }

    /** Opens a view in the one form that the admin read, with some of its own columns hidden. */
    public void acceptView(Person by, String id, GuardSettings.ReviewedView review, List<HiddenRule> hidden) {
        by.require(Role.ADMIN);
        if (edits.look(id).blockedViews().stream()
                .noneMatch(view -> view.name().toString().equals(review.view())
                        && view.definitionHash().equals(review.definitionHash()))) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT, "The view has changed since this page showed it. Read it again.");
        }
        edit(
                by,
                id,
                "accept_view",
                review.view() + " as " + review.definitionHash() + ", hide " + hidden,
                guard -> reviewing(hiding(guard, hidden, List.of()), review.view(), List.of(review)));
    }

    public void withdrawView(Person by, String id, String view) {
        by.require(Role.ADMIN);
        edit(by, id, "withdraw_view", view, guard -> reviewing(guard, view, List.of()));
    }

    public void allowFunction(Person by, String id, String function, boolean allowed) {
        by.require(Role.ADMIN);
        String name = Entries.name(function);
        edit(
                by,
                id,
                allowed ? "allow_function" : "block_function",
                name,
                guard -> with(
                        guard,
                        guard.hidden(),
                        Entries.replacing(guard.allowedFunctions(), name::equals, allowed ? List.of(name) : List.of()),
                        guard.reviewedViews()));
    }

    private void edit(Person by, String id, String action, String detail, UnaryOperator<GuardSettings> change) {
        edits.edit(by, id, action, detail, settings -> settings.withGuard(change.apply(settings.guard())));
    }

    private static GuardSettings hiding(GuardSettings guard, List<HiddenRule> added, List<HiddenRule> removed) {
        return with(
                guard,
                Entries.replacing(guard.hidden(), removed::contains, added),
                guard.allowedFunctions(),
                guard.reviewedViews());
    }

    private static GuardSettings reviewing(GuardSettings guard, String view, List<GuardSettings.ReviewedView> added) {
        return with(
                guard,
                guard.hidden(),
                guard.allowedFunctions(),
                Entries.replacing(guard.reviewedViews(), review -> review.view().equals(view), added));
    }

    private static GuardSettings with(
            GuardSettings guard,
            List<HiddenRule> hidden,
            List<String> functions,
            List<GuardSettings.ReviewedView> views) {
        return new GuardSettings(
                hidden, guard.hideSecrets(), guard.restrictToUserObjects(), functions, views, guard.schemas());
    }
}
