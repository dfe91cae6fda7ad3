package dev.sluice.engine.write;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.JdbcEngine;
import dev.sluice.engine.Queries;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One session of a target database, lent for a preview or a change, with that change's time limit and cancellation. */
public final class Session {
    @FunctionalInterface
    public interface Work<T> {
        T run(Session session) throws SQLException, IOException;
    }

    private final Connection connection;
    private final Mechanics mechanics;
    private final Visibility visibility;
    private final @Nullable Attempt attempt;
    private @Nullable Instant deadline;
    private boolean inTransaction;
    private boolean altered;
    private volatile @Nullable Statement running;

    Session(Connection connection, Mechanics mechanics, Visibility visibility, @Nullable Attempt attempt) {
        this.connection = connection;
        this.mechanics = mechanics;
        this.visibility = visibility;
        this.attempt = attempt;
        if (attempt != null) {
            attempt.onCancel(this::interrupt);
        }
    }

    /** For statements of the caller's own. Transactions are not the caller's to end. */
    public Connection connection() {
        return connection;
    }

    public Dialect dialect() {
        return visibility.dialect();
    }

    public String quote(RelationName name) {
        return dialect().quote(name);
    }

    /** Gives the number of rows that it changed or returned. */
    public long execute(String sql) throws SQLException {
        try (Statement statement = statement()) {
            if (!statement.execute(sql)) {
                return Math.max(0, statement.getLargeUpdateCount());
            }
            long count = 0;
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    count++;
                }
            }
            return count;
        }
    }

    public void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            execute(sql);
        }
    }

    /** Streams a result, so the handler must not use the session. */
    public void forEach(String sql, Queries.RowHandler handler) throws SQLException {
        try (Statement statement = statement()) {
            statement.setFetchSize(mechanics.streamingFetchSize());
            // Connector/J's executeQuery turns down an INSERT that returns rows.
            statement.execute(sql);
            try (ResultSet row = statement.getResultSet()) {
                while (row.next()) {
                    handler.handle(row);
                }
            }
        }
    }

    /** The first value of a query that has one row. */
    public long number(String sql) throws SQLException {
        long[] number = new long[1];
        forEach(sql, row -> number[0] = row.getLong(1));
        return number[0];
    }

    /** Every cell that is not null, of a query with bound values. */
    public List<String> texts(String sql, Object... values) throws SQLException {
        return Queries.texts(connection, sql, values);
    }

    /** Changes a setting. The session is then not used again. */
    public void set(String sql) throws SQLException {
        markAltered();
        execute(sql);
    }

    public void markAltered() {
        altered = true;
    }

    public void progress(String text) {
        if (attempt != null) {
            attempt.progress(text);
        }
    }

    Mechanics mechanics() {
        return mechanics;
    }

    Visibility visibility() {
        return visibility;
    }

    Catalog catalog() {
        return visibility.catalog();
    }

    /** Sets one limit for all that follows, or takes every limit off. */
    void limit(Optional<Duration> time) throws SQLException {
        deadline = time.map(Instant.now()::plus).orElse(null);
        if (deadline == null) {
            connection.setNetworkTimeout(Runnable::run, 0);
            mechanics.liftTimeLimit(this);
        }
    }

    void begin(boolean snapshot) throws SQLException {
        mechanics.begin(this, snapshot);
        inTransaction = true;
    }

    void beginLocked(List<Relation> tables, boolean acrossDdl, Map<String, RelationName> reading) throws SQLException {
        inTransaction = true;
        mechanics.beginLocked(this, tables, acrossDdl, reading);
    }

    void end(boolean commit) throws SQLException {
        deadline = null;
        if (inTransaction) {
            mechanics.end(this, commit);
            inTransaction = false;
        }
    }

    /** Rolls back what is open, and says whether the session is fit for other work. */
    boolean release() {
        running = null;
        try {
            end(false);
            return !altered && !connection.isClosed();
        } catch (SQLException broken) {
            return false;
        }
    }

    private Statement statement() throws SQLException {
        Duration left = deadline == null ? Duration.ZERO : Duration.between(Instant.now(), deadline);
        if (deadline != null && left.toMillis() <= 0) {
            throw new ToolFailure(ToolFailure.Code.TIMEOUT, "The change passed its time limit and was stopped.");
        }
        Statement statement = JdbcEngine.plainStatement(connection);
        mechanics.limit(statement, left);
        running = statement;
        return statement;
    }

    private void interrupt() {
        Statement statement = running;
        try {
            if (statement != null && !statement.isClosed()) {
                statement.cancel();
            }
        } catch (SQLException finished) {
            // The change still stops at its next step.
        }
    }
}
