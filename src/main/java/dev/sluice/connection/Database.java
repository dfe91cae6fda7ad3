package dev.sluice.connection;

import dev.sluice.config.ConnectionSettings;
import dev.sluice.engine.Caps;
import dev.sluice.engine.Engine;
import dev.sluice.engine.Rows;
import dev.sluice.engine.bigquery.BigQueryEngine;
import dev.sluice.engine.mysql.MySqlEngine;
import dev.sluice.engine.postgres.PostgresEngine;
import dev.sluice.engine.sqlite.SqliteEngine;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.Shield;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One target database behind its guard. It connects when first used, so making one never fails. */
public final class Database implements AutoCloseable {
    public static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    private static final Set<Code> MAY_BE_STALE = EnumSet.of(Code.NOT_FOUND, Code.REFUSED, Code.ENGINE);

    private final ConnectionSettings settings;
    private final Duration timeLimit;
    private final Engine engine;
    private final CatalogCache catalog;
    private final List<Database> clusters;
    private final ReadSlots slots = new ReadSlots();
    private final AtomicInteger changing = new AtomicInteger();

    public Database(ConnectionSettings settings) {
        this(settings, TIME_LIMIT);
    }

    public Database(ConnectionSettings settings, Duration timeLimit) {
        this(settings, timeLimit, null);
    }

    private Database(ConnectionSettings settings, Duration timeLimit, @Nullable CatalogCache primary) {
        this.settings = settings;
        this.timeLimit = timeLimit;
        this.engine = switch (settings.url().engine()) {
            case POSTGRESQL -> new PostgresEngine(settings.name(), settings.url(), timeLimit);
            case MYSQL -> new MySqlEngine(settings.name(), settings.url(), timeLimit);
            case SQLITE -> new SqliteEngine(settings.name(), settings.url(), timeLimit);
            case BIGQUERY -> new BigQueryEngine(settings, timeLimit);
        };
        this.catalog = new CatalogCache(settings, engine, primary);
        this.clusters = settings.clusters().stream()
                .map(cluster -> new Database(settings.at(cluster), timeLimit, catalog))
                .toList();
    }

    public ConnectionSettings settings() {
        return settings;
    }

    public Engine engine() {
        return engine;
    }

    /** Its further read endpoints. Each has pools and a catalog of its own, under the same guard. */
    public List<Database> clusters() {
        return clusters;
    }

    /** One of those or, by the connection's own name, this database. */
    public Optional<Database> cluster(String name) {
        return Stream.concat(Stream.of(this), clusters.stream())
                .filter(endpoint -> endpoint.settings.name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    public Duration timeLimit() {
        return timeLimit;
    }

    /** The catalog as it is now, at the cost of a query. */
    public Visibility confirmed() {
        return open(catalog.confirmed());
    }

    /** The same for an admin, who must see it while a mistyped rule closes it to clients. */
    public Visibility unchecked() {
        return catalog.confirmed();
    }

    /** Cheap, and safe to call from a timer every few seconds. */
    public void refreshCatalog() {
        catalog.refresh();
    }

    /** Answers from the cached catalog. If that fails and the catalog has since changed, it asks once more. */
    public <T> T inspect(Function<Visibility, T> question) {
        Visibility cached = catalog.last();
        try {
            return question.apply(open(cached));
        } catch (ToolFailure failure) {
            Visibility current = MAY_BE_STALE.contains(failure.code()) ? confirmedOr(failure) : cached;
            if (current == cached) {
                throw failure;
            }
            return question.apply(open(current));
        }
    }

    /** Runs the read that a check yields. The check is repeated if the catalog turns out to be out of date. */
    public Rows read(Function<Visibility, CheckedRead> check, Caps caps) {
        return slots.run(() -> inspect(visibility -> {
            CheckedRead cached = check.apply(visibility);
            CheckedRead read = cached.needsFreshCatalog() ? check.apply(confirmed()) : cached;
            return readIfCurrent(read, caps)
                    .or(() -> readIfCurrent(check.apply(open(catalog.reloaded())), caps))
                    .orElseThrow(() ->
                            new ToolFailure(Code.BUSY, "The schema is changing under this query. Try again shortly."));
        }));
    }

    /** Runs a read of Sluice's own within the connection's limit on concurrent reads. */
    public <T> T inReadSlot(Supplier<T> read) {
        return slots.run(read);
    }

    /** The statements that create a relation, which are yet to be redacted. */
    public String ddl(Shield shield) {
        return slots.run(() -> engine.ddl(shield));
    }

    /** Runs a change. The database stays open for it even if its settings are replaced, and its catalog is current after. */
    public long change(LongSupplier work) {
        changing.incrementAndGet();
        try {
            return work.getAsLong();
        } finally {
            changing.decrementAndGet();
            try {
                catalog.confirmed();
            } catch (ToolFailure logged) {
                // How the change went is what its caller must learn. The timer tries the catalog again.
            }
        }
    }

    boolean isChanging() {
        return changing.get() > 0;
    }

    @Override
    public void close() {
        clusters.forEach(Database::close);
        engine.close();
    }

    /** Nothing if a view or a result shows that the verdict rested on an old catalog. */
    private Optional<Rows> readIfCurrent(CheckedRead read, Caps caps) {
        if (!engine.areCurrent(read.reached())) {
            return Optional.empty();
        }
        Rows rows = engine.read(usesTellingIndex(read) ? read.avoidingIndexes() : read, caps);
        return rows.engineNames().stream().anyMatch(read::isSurprisedBy) ? Optional.empty() : Optional.of(rows);
    }

    private boolean usesTellingIndex(CheckedRead read) {
        try {
            return !read.tellingIndexes().isEmpty()
                    && read.tellingIndexes().stream().anyMatch(engine.planText(read)::contains);
        } catch (ToolFailure failure) {
            if (failure.code() != Code.ENGINE) {
                throw failure;
            }
            // The query will fail in the same way, and with the error's position in its own text.
            return true;
        }
    }

    private Visibility confirmedOr(ToolFailure original) {
        try {
            return catalog.confirmed();
        } catch (ToolFailure alsoFailed) {
            original.addSuppressed(alsoFailed);
            throw original;
        }
    }

    private Visibility open(Visibility visibility) {
        if (!visibility.mistypedRules().isEmpty()) {
            throw ToolFailure.refused("The connection '" + settings.name() + "' is closed, because one of its hidden"
                    + " columns does not exist and may be a typo. Ask an admin: the server log names it.");
        }
        return visibility;
    }
}
