package dev.sluice.engine;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.sluice.catalog.Relation;
import dev.sluice.guard.Checked;
import dev.sluice.guard.CheckedRead;
import dev.sluice.tool.ToolFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** What the engines behind a JDBC driver share: their pools, and the way from a driver's error to a client's. */
public abstract class JdbcEngine implements Engine {
    /** How long a statement waits for another session's lock. */
    protected static final Duration LOCK_WAIT = Duration.ofSeconds(5);

    private static final Duration CONNECT_WAIT = Duration.ofSeconds(5);
    private static final Logger LOG = Logger.getLogger(JdbcEngine.class.getName());

    /** Gets a session for as long as it runs, so nothing can leak one. */
    @FunctionalInterface
    public interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private final String name;
    private final Duration timeLimit;
    private final Map<Purpose, HikariDataSource> pools = new ConcurrentHashMap<>();
    private volatile boolean closed;
    private volatile @Nullable String connectFailure;

    /** @param name the connection's, for the log */
    protected JdbcEngine(String name, Duration timeLimit) {
        this.name = name;
        this.timeLimit = timeLimit;
    }

    /** Sets the driver, the URL and all that pins a new session's behaviour. */
    protected abstract void configure(HikariConfig pool, Purpose purpose);

    protected abstract EngineError classify(SQLException failure);

    protected abstract Rows read(Connection connection, CheckedRead read, Caps caps) throws SQLException;

    /** A view's definition as {@link #loadCatalog} would give it now; empty if the view is gone. */
    protected abstract String definition(Connection connection, Relation view) throws SQLException;

    @Override
    public Rows read(CheckedRead read, Caps caps) {
        return use(Purpose.READ, read, connection -> read(connection, read, caps));
    }

    @Override
    public boolean areCurrent(List<Relation> relations) {
        List<Relation> views =
                relations.stream().filter(relation -> relation.kind().isView()).toList();
        return views.isEmpty()
                || use(Purpose.READ, null, connection -> {
                    for (Relation view : views) {
                        if (!definition(connection, view).equals(view.definition())) {
                            return false;
                        }
                    }
                    return true;
                });
    }

    @Override
    public String planText(CheckedRead read) {
        return use(Purpose.READ, read, connection -> {
            try (Statement statement = plainStatement(connection);
                    ResultSet row = statement.executeQuery(dialect().explainPrefix() + read.sql())) {
                return String.join("\n", Queries.texts(row));
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        pools.values().forEach(HikariDataSource::close);
    }

    /** A statement whose text the driver leaves alone. */
    public static Statement plainStatement(Connection connection) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return statement;
    }

    public static void limitTime(Statement statement, Caps caps) throws SQLException {
        if (caps.timeLimit() != null) {
            statement.setQueryTimeout((int) Math.max(1, caps.timeLimit().toSeconds()));
        }
    }

    protected final Duration timeLimit() {
        return timeLimit;
    }

    /** Ends a session that is in no state to be used again. */
    public final void discard(Purpose purpose, Connection connection) {
        pool(purpose).evictConnection(connection);
    }

    /** Lends a session to some work. The statement is the client's that it runs, or null if the SQL is our own. */
    public final <T> T use(Purpose purpose, @Nullable Checked statement, Work<T> work) {
        try (Connection connection = connect(purpose)) {
            return work.run(connection);
        } catch (SQLException failure) {
            if (statement == null) {
                LOG.warning(() -> "Connection " + name + " could not be inspected: " + failure.getMessage());
            }
            throw classify(failure).toFailure(statement, timeLimit.toSeconds());
        }
    }

    private Connection connect(Purpose purpose) {
        try {
            Connection connection = pool(purpose).getConnection();
            if (connectFailure != null) {
                connectFailure = null;
                LOG.info(() -> "Connection " + name + " is reachable again");
            }
            return connection;
        } catch (SQLException failure) {
            // The driver's words can hold the address and the account, so only the log and admins get them.
            boolean news = connectFailure == null;
            connectFailure = String.valueOf((failure.getCause() == null ? failure : failure.getCause()).getMessage());
            if (news && !closed) {
                LOG.warning(() -> "Connection " + name + " is unreachable: "
                        + (failure.getCause() == null ? failure : failure.getCause()));
            }
            throw unavailable();
        }
    }

    @Override
    public Optional<String> connectFailure() {
        return Optional.ofNullable(connectFailure);
    }

    private HikariDataSource pool(Purpose purpose) {
        HikariDataSource pool = pools.get(purpose);
        if (pool == null) {
            pool = pools.computeIfAbsent(purpose, this::newPool);
        }
        if (closed) {
            pool.close();
            throw unavailable();
        }
        return pool;
    }

    private HikariDataSource newPool(Purpose purpose) {
        HikariConfig pool = new HikariConfig();
        pool.setPoolName("sluice-" + name + "-" + purpose);
        pool.setMaximumPoolSize(purpose.sessions());
        pool.setMinimumIdle(0);
        pool.setIdleTimeout(Duration.ofMinutes(2).toMillis());
        pool.setConnectionTimeout(CONNECT_WAIT.toMillis());
        pool.setValidationTimeout(CONNECT_WAIT.toMillis() / 2);
        pool.setInitializationFailTimeout(-1);
        configure(pool, purpose);
        return new HikariDataSource(pool);
    }

    private ToolFailure unavailable() {
        return new ToolFailure(
                ToolFailure.Code.UNAVAILABLE,
                "The database behind '" + name
                        + "' cannot be reached. Try again shortly; if it lasts, an admin will find the cause in the server log.");
    }
}
