package dev.sluice.store;

import dev.sluice.config.ConfigurationException;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.EngineKind;
import dev.sluice.config.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** Sluice's own database, migrated and known to match the secret key. */
public final class Store {
    /** The server's pool over {@link StoreDataSource}. */
    public static final String DATA_SOURCE = "java:app/jdbc/store";

    private static final int WAIT_SECONDS = 30;

    private static @Nullable Store current;

    private final DataSource source;
    private final Secrets secrets;

    private Store(DataSource source, Secrets secrets) {
        this.source = source;
        this.secrets = secrets;
    }

    /** Static, because the server opens its pool before any bean exists. */
    public static synchronized Store current() {
        if (current == null) {
            current = open(Environment.system());
        }
        return current;
    }

    /** Throws {@link ConfigurationException} if the store cannot be reached or migrated, or has another key. */
    public static Store open(Environment environment) {
        DatabaseUrl url = environment.storeUrl();
        boolean embedded = url.engine() == EngineKind.SQLITE;
        try {
            OwnerOnly.directory(environment.home());
            DataSource source = embedded ? sqlite(Path.of(url.database())) : postgresql(url);
            String identity = embedded ? "INTEGER PRIMARY KEY" : "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY";
            Flyway.configure(Store.class.getClassLoader())
                    .dataSource(source)
                    .placeholders(Map.of("identity", identity))
                    .failOnMissingLocations(true)
                    .load()
                    .migrate();
            try (Connection connection = source.getConnection()) {
                return new Store(source, Secrets.matching(connection, environment));
            }
        } catch (IOException | SQLException | FlywayException failure) {
            throw new ConfigurationException("Cannot open the store (" + url + ")", failure);
        }
    }

    public Secrets secrets() {
        return secrets;
    }

    Connection connect() throws SQLException {
        Connection connection = source.getConnection();
        return source instanceof SQLiteDataSource ? LazyTransactions.around(connection) : connection;
    }

    private static DataSource sqlite(Path file) throws IOException {
        OwnerOnly.file(file);
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(WAIT_SECONDS * 1000);
        config.enforceForeignKeys(true);
        // Otherwise the driver runs a query after every insert.
        config.setGetGeneratedKeys(false);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        return source;
    }

    private static DataSource postgresql(DatabaseUrl url) throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://" + url.address() + "/");
        source.setDatabaseName(url.database());
        source.setUser(url.user());
        source.setPassword(url.password());
        source.setApplicationName("Sluice store");
        source.setSocketTimeout(WAIT_SECONDS);
        source.setReWriteBatchedInserts(true);
        for (Map.Entry<String, String> option : url.options().entrySet()) {
            source.setProperty(option.getKey(), option.getValue());
        }
        return source;
    }
}
