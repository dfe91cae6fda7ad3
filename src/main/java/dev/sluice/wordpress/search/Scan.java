package dev.sluice.wordpress.search;

import dev.sluice.engine.Queries;
import dev.sluice.engine.Queries.RowHandler;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams the rows of a table that may hold a match. The server picks them, so the rest never cross the network. It
 * goes by ranges of the key, so that no statement runs long, however large the table and however rare the matches.
 */
final class Scan {
    private static final int ROWS_PER_RANGE = 20_000;

    @FunctionalInterface
    interface Pause {
        void after(long rows) throws SQLException;
    }

    private final Connection connection;
    private final String anchor;
    private final boolean ignoresCase;

    Scan(Connection connection, Search search) {
        this.connection = connection;
        anchor = search.replacer().anchor();
        ignoresCase = search.caseInsensitive();
    }

    /**
     * Gives the handler each row's key and then the columns asked for.
     *
     * @param pause is called before each range, when the session is free
     */
    void run(Table table, List<Field> searched, Stream<String> columns, Pause pause, RowHandler handler)
            throws SQLException {
        String query = table.select(columns)
                + (anchor.isEmpty()
                        ? ""
                        : searched.stream()
                                .map(field -> field.mayContain(anchor, ignoresCase))
                                .collect(Collectors.joining(" OR ", " AND (", ")")));
        Field first = table.key().stream().findFirst().filter(Field::isOrdered).orElse(null);
        Key from = null;
        long passed = 0;
        do {
            pause.after(passed);
            Key to = first == null ? null : endOfRange(table, first, from);
            StringBuilder sql = new StringBuilder(query);
            List<Object> values = new ArrayList<>();
            if (first != null) {
                bound(sql, values, first.quoted() + " > ?", from);
                bound(sql, values, first.quoted() + " <= ?", to);
                sql.append(" ORDER BY ").append(first.quoted());
            }
            stream(sql.toString(), values, handler);
            passed += ROWS_PER_RANGE;
            from = to;
        } while (from != null);
    }

    private @Nullable Key endOfRange(Table table, Field first, @Nullable Key from) throws SQLException {
        StringBuilder sql = new StringBuilder("SELECT " + first.quoted() + " FROM " + table.quoted() + " WHERE TRUE");
        List<Object> values = new ArrayList<>();
        bound(sql, values, first.quoted() + " > ?", from);
        sql.append(" ORDER BY ")
                .append(first.quoted())
                .append(" LIMIT 1 OFFSET ")
                .append(ROWS_PER_RANGE - 1);
        List<Key> end = new ArrayList<>();
        Queries.forEach(connection, sql.toString(), values, row -> end.add(Key.of(List.of(first), row)));
        return end.isEmpty() ? null : end.get(0);
    }

    private static void bound(StringBuilder sql, List<Object> values, String condition, @Nullable Key limit) {
        if (limit != null) {
            sql.append(" AND ").append(condition);
            values.addAll(limit.bound());
        }
    }

    private void stream(String sql, List<Object> values, RowHandler handler) throws SQLException {
        try (PreparedStatement statement = Rows.prepare(connection, sql, values)) {
            statement.setFetchSize(Integer.MIN_VALUE);
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    handler.handle(row);
                }
            }
        }
    }
}
