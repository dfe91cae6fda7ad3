package dev.sluice.engine.postgres;

import dev.sluice.engine.Caps;
import dev.sluice.engine.JdbcEngine;
import dev.sluice.engine.Queries;
import dev.sluice.engine.ResultColumn;
import dev.sluice.engine.RowWriter;
import dev.sluice.engine.Rows;
import dev.sluice.engine.ValueType;
import dev.sluice.guard.CheckedRead;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.jdbc.PgResultSet;

/** Reads in one round trip, inside a read-only transaction that is never committed. */
final class PostgresReader {
    @FunctionalInterface
    private interface ResultHandler<T> {
        T handle(ResultSet result) throws SQLException;
    }

    private final Map<Integer, PostgresType> types = new ConcurrentHashMap<>();

    Rows read(Connection connection, CheckedRead read, Caps caps) throws SQLException {
        return run(
                connection,
                read.sql(),
                RowWriter.rowsToFetch(read, caps),
                caps,
                result -> RowWriter.write(read, columns(connection, result), result, caps));
    }

    String planText(Connection connection, CheckedRead read) throws SQLException {
        return run(
                connection, "EXPLAIN " + read.sql(), 0, Caps.of(0), result -> String.join("\n", Queries.texts(result)));
    }

    /** For a result that was too large to fetch: the server cuts each large value, and sends its size. */
    Rows readCuttingOnServer(Connection connection, CheckedRead read, Caps caps) throws SQLException {
        List<ResultColumn> plain = run(
                connection,
                "SELECT * FROM (" + read.sql() + ") q LIMIT 0",
                1,
                caps,
                result -> columns(connection, result));
        List<ResultColumn> columns = new ArrayList<>();
        List<String> aliases = new ArrayList<>();
        List<String> values = new ArrayList<>();
        List<String> cuts = new ArrayList<>();
        for (ResultColumn column : plain) {
            String alias = "c" + aliases.size();
            aliases.add(alias);
            if (column.type() instanceof PostgresType type && type.unbounded()) {
                String whole = type.isBinary() ? alias : alias + "::text";
                String fits = "octet_length(" + whole + ") <= " + Caps.CELL_BYTES;
                columns.add(new ResultColumn(
                        column.name(), column.typeName(), orCut(type, plain.size() + cuts.size() + 1)));
                values.add("CASE WHEN " + fits + " THEN " + alias + " END");
                cuts.add("CASE WHEN NOT " + fits + " THEN substr(" + whole + ", 1, " + (Caps.CELL_BYTES + 1) + ") END");
                cuts.add("octet_length(" + whole + ")");
            } else {
                columns.add(column);
                values.add(alias);
            }
        }
        values.addAll(cuts);
        // OFFSET 0 keeps the planner from computing a value once for each use.
        String sql = "SELECT " + String.join(",", values) + " FROM (SELECT * FROM (" + read.sql() + ") q("
                + String.join(",", aliases) + ") OFFSET 0) q";
        int rowsThatFit = Math.max(1, ReplyLimit.BYTES / (Caps.CELL_BYTES * Math.max(1, cuts.size())));
        Caps fitting = new Caps(Math.min(caps.rows(), rowsThatFit), caps.timeLimit());
        return run(
                connection,
                sql,
                fitting.rows() + 1,
                fitting,
                result -> RowWriter.write(read, columns, result, fitting));
    }

    private static ValueType orCut(PostgresType type, int startColumn) {
        return (row, column, cells) -> {
            byte[] start = row.getBytes(startColumn);
            if (start == null) {
                type.write(row, column, cells);
            } else if (type.isBinary()) {
                cells.cutBinary(start, row.getLong(startColumn + 1));
            } else {
                cells.cutText(start, row.getLong(startColumn + 1));
            }
        };
    }

    private static <T> T run(Connection connection, String sql, int mostRows, Caps caps, ResultHandler<T> handler)
            throws SQLException {
        ReplyLimit.impose(connection);
        try (Statement statement = JdbcEngine.plainStatement(connection)) {
            statement.setMaxRows(mostRows);
            JdbcEngine.limitTime(statement, caps);
            try {
                statement.execute("BEGIN READ ONLY;" + sql + ";ROLLBACK");
            } catch (SQLException failure) {
                rollBack(statement, failure);
                throw failure;
            }
            statement.getMoreResults();
            return handler.handle(statement.getResultSet());
        }
    }

    /** After an error the server skips the rest, our ROLLBACK included. */
    private static void rollBack(Statement statement, SQLException failure) {
        try {
            statement.execute("ROLLBACK");
        } catch (SQLException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    /** Types are found by OID: asking the driver for their names costs it a query for each new table. */
    private List<ResultColumn> columns(Connection connection, ResultSet result) throws SQLException {
        PgResultSet driver = result.unwrap(PgResultSet.class);
        ResultSetMetaData description = result.getMetaData();
        List<ResultColumn> columns = new ArrayList<>(description.getColumnCount());
        for (int column = 1; column <= description.getColumnCount(); column++) {
            int oid = driver.getColumnOID(column);
            PostgresType type = types.get(oid);
            if (type == null) {
                type = PostgresType.load(connection, Integer.toUnsignedLong(oid));
                types.put(oid, type);
            }
            columns.add(new ResultColumn(description.getColumnLabel(column), type.name(), type));
        }
        return columns;
    }
}
