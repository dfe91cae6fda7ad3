package dev.sluice.engine.mysql;

import com.mysql.cj.jdbc.result.ResultSetMetaData;
import com.mysql.cj.result.Field;
import dev.sluice.catalog.Column;
import dev.sluice.engine.Caps;
import dev.sluice.engine.JdbcEngine;
import dev.sluice.engine.ResultColumn;
import dev.sluice.engine.RowWriter;
import dev.sluice.engine.Rows;
import dev.sluice.guard.CheckedRead;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Streams a result row by row, so that no more than one row is held at a time. */
final class MySqlReader {
    /** Reading this many rows that nobody wants is cheaper than opening a new session. */
    private static final int ROWS_WORTH_DRAINING = 2000;

    private MySqlReader() {}

    /** @param discard ends the session, which is the only way to stop a result that is being sent */
    static Rows read(Connection connection, CheckedRead read, Caps caps, Runnable discard) throws SQLException {
        List<Column> known = read.columns();
        boolean binaryProtocol = read.shape() == CheckedRead.Shape.QUERY
                && known.stream().anyMatch(column -> column.type().startsWith("float"));
        Statement statement =
                binaryProtocol ? connection.prepareStatement(read.sql()) : JdbcEngine.plainStatement(connection);
        boolean streaming = false;
        try {
            statement.setFetchSize(Integer.MIN_VALUE);
            // This sets sql_select_limit, which the query's own LIMIT overrides.
            statement.setMaxRows(RowWriter.rowsToFetch(read, caps));
            JdbcEngine.limitTime(statement, caps);
            if (statement instanceof PreparedStatement prepared) {
                prepared.execute();
            } else {
                statement.execute(read.sql());
            }
            streaming = true;
            ResultSet result = statement.getResultSet();
            Rows rows = RowWriter.write(read, columns(result, known, binaryProtocol), result, caps);
            streaming = rows.truncated() && !drain(result);
            return rows;
        } finally {
            if (streaming) {
                // Closing the statement would read every row that is left.
                connection.abort(Runnable::run);
                discard.run();
            } else {
                statement.close();
            }
        }
    }

    private static boolean drain(ResultSet result) {
        try {
            for (int row = 0; row < ROWS_WORTH_DRAINING; row++) {
                if (!result.next()) {
                    return true;
                }
            }
            return false;
        } catch (SQLException inUnwantedRow) {
            return false;
        }
    }

    private static List<ResultColumn> columns(ResultSet result, List<Column> known, boolean binaryProtocol)
            throws SQLException {
        List<ResultColumn> columns = new ArrayList<>();
        for (Field field : result.getMetaData().unwrap(ResultSetMetaData.class).getFields()) {
            // MariaDB sends a JSON column as text, so only the catalog can tell.
            boolean json = field.getMysqlType().name().endsWith("TEXT")
                    && known.stream()
                            .anyMatch(column -> column.type().equals("json")
                                    && column.name().equals(field.getOriginalName()));
            columns.add(
                    json
                            ? new ResultColumn(field.getName(), "json", MySqlValue.JSON)
                            : new ResultColumn(
                                    field.getName(),
                                    field.getMysqlType().getName().toLowerCase(Locale.ROOT),
                                    MySqlValue.of(field.getMysqlType(), binaryProtocol)));
        }
        return columns;
    }
}
