package dev.sluice.testing;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.EngineKind;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A new, empty database on a real engine, with a superuser account. Tests in one JVM share a server per engine. */
public final class TestDatabase {
    private static final Map<EngineKind, DatabaseServer> SERVERS = new ConcurrentHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final DatabaseUrl url;

    public TestDatabase(DatabaseUrl url) {
        this.url = url;
    }

    public static TestDatabase create(EngineKind engine) {
        if (engine == EngineKind.BIGQUERY) {
            throw noServer();
        }
        if (engine == EngineKind.SQLITE) {
            return sqlite();
        }
        return create(
                engine,
                SERVERS.computeIfAbsent(
                        engine,
                        unused ->
                                engine == EngineKind.POSTGRESQL ? DatabaseServer.postgres() : DatabaseServer.mysql()));
    }

    /** On a server of the test's own, which it may stop. */
    public static TestDatabase create(EngineKind engine, DatabaseServer server) {
        boolean postgres = engine == EngineKind.POSTGRESQL;
        String name = "db" + COUNT.incrementAndGet();
        String address = "127.0.0.1:" + server.port();
        String user = postgres ? "postgres" : "root";
        new TestDatabase(new DatabaseUrl(engine, address, postgres ? "postgres" : "", user, null, Map.of()))
                .run("CREATE DATABASE " + name);
        return new TestDatabase(new DatabaseUrl(engine, address, name, user, null, Map.of()));
    }

    private static IllegalArgumentException noServer() {
        return new IllegalArgumentException("BigQuery has no server to start: use @JdbcEngines, not @EnumSource");
    }

    private static TestDatabase sqlite() {
        try {
            Path file = Files.createTempFile("sluice", ".db");
            file.toFile().deleteOnExit();
            return new TestDatabase(new DatabaseUrl(EngineKind.SQLITE, "", file.toString(), null, null, Map.of()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public EngineKind engine() {
        return url.engine();
    }

    public DatabaseUrl url() {
        return url;
    }

    /** The URL as the configuration file takes it. */
    public String urlText() {
        return switch (engine()) {
            case POSTGRESQL -> "postgresql://" + url.user() + "@" + url.address() + "/" + url.database();
            case MYSQL -> "mysql://" + url.user() + "@" + url.address() + "/" + url.database();
            case BIGQUERY -> throw noServer();
            case SQLITE -> "sqlite:" + url.database();
        };
    }

    /** The schema that unqualified tables land in. */
    public String schema() {
        return switch (engine()) {
            case POSTGRESQL -> "public";
            case MYSQL -> url.database();
            case BIGQUERY -> throw noServer();
            case SQLITE -> "main";
        };
    }

    /** A connection named {@code test} at level {@code ask}, with the default guard and these hidden columns. */
    public ConnectionSettings hiding(String... rules) {
        List<HiddenRule> hidden = Arrays.stream(rules).map(HiddenRule::parse).toList();
        return settings(new GuardSettings(hidden, true, true, List.of(), List.of(), List.of()));
    }

    public ConnectionSettings settings(GuardSettings guard) {
        return new ConnectionSettings("test", url, AiLevel.ASK, guard);
    }

    /** A session that goes round Sluice. It takes several statements at once. */
    public Connection connect() throws SQLException {
        String server = "://" + url.address() + "/" + url.database() + "?user=" + url.user();
        return DriverManager.getConnection(
                switch (engine()) {
                    case POSTGRESQL -> "jdbc:postgresql" + server;
                    case MYSQL -> "jdbc:mysql" + server + "&allowMultiQueries=true&sslMode=DISABLED";
                    case BIGQUERY -> throw noServer();
                    case SQLITE ->
                        "jdbc:sqlite:" + url.database() + "?foreign_keys=true&synchronous=OFF&busy_timeout=10000";
                });
    }

    /** Runs scripts round Sluice. */
    public TestDatabase run(String... scripts) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String script : scripts) {
                if (engine() == EngineKind.SQLITE) {
                    // Only this call runs every statement of a script.
                    statement.executeUpdate(script);
                } else {
                    statement.execute(script);
                }
            }
            return this;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Runs a query round Sluice. Each row is its values, joined by {@code |}. */
    public List<String> rows(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(String.valueOf(result.getString(column)));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
