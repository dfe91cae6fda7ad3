package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.Role;
import dev.sluice.connection.StoredConnection;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;

/** Adds, tests, edits and removes connections. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ConnectionAdmin {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    @Inject
    private ConnectionEdits edits;

    @Inject
    private AuditQueue audit;

    public List<ConnectionEntry> list(Person by) {
        by.require(Role.ADMIN);
        return NamedEntry.all(store, StoredConnection.class).stream()
                .map(ConnectionEntry::of)
                .toList();
    }

    public ConnectionEntry find(Person by, String id) {
        by.require(Role.ADMIN);
        return ConnectionEntry.of(Entries.find(store, StoredConnection.class, id));
    }

    /**
     * Connects, and counts the tables and views that clients would be offered.
     *
     * @param id empty for a connection that is not stored yet
     */
    public int test(Person by, String id, ConnectionDraft draft) {
        by.require(Role.ADMIN);
        ConnectionEntry entry = id.isEmpty() ? null : find(by, id);
        ConnectionSettings stored = entry == null ? null : entry.settings();
        ConnectionSettings settings = (entry != null && entry.fromFile()) ? entry.settings() : draft.over(stored);
        Step step = new Step("test_connection", settings.name(), ConnectionEntry.addressOf(settings.url()));
        try {
            int offered = Probe.look(settings).relations().size();
            audit.add(step.entry(by, "ok", null));
            return offered;
        } catch (ToolFailure failure) {
            audit.add(step.entry(by, AuditEntry.outcomeOf(failure), null));
            throw failure;
        }
    }

    public String add(Person by, ConnectionDraft draft) {
        by.require(Role.ADMIN);
        ConnectionSettings settings = draft.over(null);
        Probe.lookIfUp(settings);
        StoredConnection stored = new StoredConnection(settings.name(), false);
        stored.configure(settings);
        steps.commit(by, locked -> {
            ConnectionEdits.requireNamesApart(locked, settings, stored.id());
            locked.persist(stored);
            return new Step("add_connection", settings.name(), describe(settings));
        });
        return stored.id();
    }

    public void update(Person by, String id, ConnectionDraft draft) {
        by.require(Role.ADMIN);
        ConnectionSettings before =
                Entries.editable(store, StoredConnection.class, id).settings();
        ConnectionSettings after = draft.over(before);
        boolean moved = !after.url().equals(before.url());
        if (moved) {
            Probe.lookIfUp(after);
        }
        edits.edit(by, id, "update_connection", describe(after) + (moved ? ", new URL or password" : ""), draft::over);
    }

    public void remove(Person by, String id) {
        by.require(Role.ADMIN);
        steps.commit(by, locked -> {
            StoredConnection stored = Entries.editable(locked, StoredConnection.class, id);
            locked.remove(stored);
            return new Step(
                    "remove_connection",
                    stored.name(),
                    ConnectionEntry.of(stored).address());
        });
    }

    private static String describe(ConnectionSettings settings) {
        GuardSettings guard = settings.guard();
        return ConnectionEntry.addressOf(settings.url()) + ": level "
                + settings.level().label() + ", hideSecrets "
                + guard.hideSecrets() + ", restrictToUserObjects " + guard.restrictToUserObjects() + ", schemas "
                + guard.schemas() + (settings.bigQuery() == null ? "" : ", " + settings.bigQuery());
    }
}
