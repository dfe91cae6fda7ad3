package dev.sluice.connection;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.Settings;
import dev.sluice.store.Installation;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The databases that this node has open, and who may use which. Only {@link #reload} touches the store. It is no EJB
 * because every read asks it twice, and it needs nothing that the container would do on each call.
 */
@ApplicationScoped
public class Connections {
    /** Long enough for a call that began on the old settings to reach its time limit. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    @PersistenceContext
    private EntityManager store;

    @Resource
    private ManagedExecutorService executor;

    private final Map<Database, Instant> retired = new HashMap<>();
    private volatile Map<String, OpenConnection> byId = Map.of();
    private volatile Settings settings = Settings.DEFAULTS;

    /** Throws the same {@link ToolFailure} whether the connection is missing, off or not granted. */
    public Database open(Caller caller, String idOrName) {
        return find(caller, idOrName).database();
    }

    /** As {@link #open}, with the connection's id. */
    public OpenConnection find(Caller caller, String idOrName) {
        String wanted = idOrName.strip();
        for (OpenConnection connection : byId.values()) {
            if ((connection.name().equalsIgnoreCase(wanted) || connection.id().equals(wanted))
                    && isOffered(connection, caller)) {
                return connection;
            }
        }
        List<String> names = list(caller).stream().map(OpenConnection::name).toList();
        throw ToolFailure.notFound("There is no connection " + Names.quoted(wanted) + "."
                + Names.suggestion(wanted, names) + " list_connections shows those that you may use.");
    }

    /** The connections that a caller may use, by name. */
    public List<OpenConnection> list(Caller caller) {
        return byId.values().stream()
                .filter(connection -> isOffered(connection, caller))
                .toList();
    }

    /** Every connection, by name, for people. */
    public List<OpenConnection> all() {
        return List.copyOf(byId.values());
    }

    /** For what a person does, which no AI level limits. */
    public Optional<OpenConnection> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Settings settings() {
        return settings;
    }

    public int rowsReturned() {
        return settings.rowsReturned();
    }

    public Duration changeExpiry() {
        return settings.changeExpiry();
    }

    /** Replaces the snapshot with what the store holds. A database whose settings are the same stays open. */
    public synchronized void reload() {
        settings = Installation.of(store).settings();
        Map<String, OpenConnection> previous = new HashMap<>(byId);
        Map<String, OpenConnection> next = new LinkedHashMap<>();
        for (StoredConnection stored : NamedEntry.all(store, StoredConnection.class)) {
            ConnectionSettings wanted = stored.settings();
            OpenConnection open = previous.get(stored.id());
            if (open != null && open.settings().equals(wanted)) {
                previous.remove(stored.id());
                next.put(stored.id(), open);
            } else {
                next.put(stored.id(), new OpenConnection(stored.id(), new Database(wanted)));
            }
        }
        byId = Collections.unmodifiableMap(next);
        Instant now = Instant.now();
        previous.values().forEach(replaced -> retired.put(replaced.database(), now.plus(GRACE)));
        closeRetired(now);
    }

    /** Each on a thread of its own, so that a hung database delays no other. */
    public void refreshCatalogs() {
        for (OpenConnection connection : byId.values()) {
            if (connection.settings().level() != AiLevel.OFF) {
                executor.execute(connection.database()::refreshCatalog);
                connection.database().clusters().forEach(cluster -> executor.execute(cluster::refreshCatalog));
            }
        }
    }

    @PreDestroy
    synchronized void close() {
        byId.values().forEach(connection -> connection.database().close());
        closeRetired(Instant.MAX);
    }

    private void closeRetired(Instant now) {
        retired.entrySet().removeIf(entry -> {
            boolean due = entry.getValue().isBefore(now)
                    && (now.equals(Instant.MAX) || !entry.getKey().isChanging());
            if (due) {
                entry.getKey().close();
            }
            return due;
        });
    }

    private static boolean isOffered(OpenConnection connection, Caller caller) {
        return connection.settings().level() != AiLevel.OFF
                && caller.connectionIds().contains(connection.id());
    }
}
