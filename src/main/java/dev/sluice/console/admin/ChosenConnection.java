package dev.sluice.console.admin;

import dev.sluice.admin.ConnectionAdmin;
import dev.sluice.admin.ConnectionEntry;
import dev.sluice.admin.GuardAdmin;
import dev.sluice.config.GuardSettings;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The connection that a page's {@code id} names, which all its tabs share. */
@Named
@RequestScoped
public class ChosenConnection {
    @Inject
    private ConnectionAdmin connections;

    @Inject
    private GuardAdmin guard;

    @Inject
    private Visitor visitor;

    private @Nullable List<ConnectionEntry> all;
    private String id = "";
    private @Nullable ConnectionEntry entry;

    @PostConstruct
    void load() {
        id = Pages.parameter("id");
        if (!id.isEmpty()) {
            Pages.attempt(() -> entry = connections.find(visitor.getPerson(), id));
        }
    }

    public List<ConnectionEntry> getAll() {
        if (all == null) {
            all = connections.list(visitor.getPerson());
        }
        return all;
    }

    public boolean isLocked() {
        return entry != null && entry.fromFile();
    }

    public String getId() {
        return id;
    }

    public @Nullable ConnectionEntry getEntry() {
        return entry;
    }

    /** Nothing if the database cannot be read, which the page then says. */
    Optional<Visibility> look() {
        try {
            return entry == null ? Optional.empty() : Optional.of(guard.look(visitor.getPerson(), id));
        } catch (ToolFailure failure) {
            Pages.showError(failure.getMessage());
            return Optional.empty();
        }
    }

    GuardSettings guardSettings() {
        return entry == null ? GuardSettings.DEFAULTS : entry.settings().guard();
    }

    String tab(String page) {
        return "/console/admin/" + page + "?id=" + Pages.encoded(id);
    }
}
