package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.connection.Connections;
import dev.sluice.connection.Database;
import dev.sluice.connection.StoredConnection;
import dev.sluice.guard.Visibility;
import dev.sluice.store.NamedEntry;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.function.UnaryOperator;

/** Changes a connection's settings as the store has them at that moment, so that two admins lose nothing of each other's. */
@ApplicationScoped
public class ConnectionEdits {
    @Inject
    private Steps steps;

    @Inject
    private Connections connections;

    /** The database as this node holds it open. */
    Database open(String id) {
        return connections.withId(id).orElseThrow(Entries::missing).database();
    }

    Visibility look(String id) {
        Database database = open(id);
        return Probe.explained(database, database::unchecked);
    }

    void edit(Person by, String id, String action, String detail, UnaryOperator<ConnectionSettings> change) {
        steps.commit(by, store -> {
            StoredConnection stored = Entries.editable(store, StoredConnection.class, id);
            ConnectionSettings next = Entries.checked(() -> change.apply(stored.settings()));
            requireNamesApart(store, next, id);
            stored.configure(next);
            return new Step(action, stored.name(), detail);
        });
    }

    static void requireNamesApart(EntityManager store, ConnectionSettings settings, String ownId) {
        Entries.checked(() -> {
            NamedEntry.all(store, StoredConnection.class).stream()
                    .filter(other -> !other.id().equals(ownId))
                    .forEach(other -> settings.requireNamesApartFrom(other.settings()));
            return settings;
        });
    }
}
