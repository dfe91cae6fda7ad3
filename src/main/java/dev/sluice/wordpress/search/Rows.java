package dev.sluice.wordpress.search;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and writes rows by key, many in one statement: a round trip costs more than a row does. */
final class Rows {
    /** A CASE tries its branches in turn, so a batch costs the square of its size. */
    static final int BATCH_ROWS = 200;
    /** Well within the smallest {@code max_allowed_packet} in use. */
    private static final int BATCH_BYTES = 1 << 20;

    private Rows() {}

    /** Splits rows into batches of a bounded number and size. A larger row has a batch to itself. */
    static <T> List<List<T>> batches(List<T> rows, ToLongFunction<T> size) {
        List<List<T>> batches = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int index = 0; index < rows.size(); index++) {
            long own = size.applyAsLong(rows.get(index));
            if (index > from && (index - from == BATCH_ROWS || bytes + own > BATCH_BYTES)) {
                batches.add(rows.subList(from, index));
                from = index;
                bytes = 0;
            }
            bytes += own;
        }
        if (from < rows.size()) {
            batches.add(rows.subList(from, rows.size()));
        }
        return batches;
    }

    /** The rows that exist, each with its values that are not null. */
    static Map<Key, Map<Field, byte[]>> read(
            Connection connection, Table table, List<Field> fields, List<Key> keys, boolean lock) throws SQLException {
        String sql = table.select(fields.stream().map(Field::quoted)) + " AND " + table.keyIn(keys.size())
                + (lock ? " FOR UPDATE" : "");
        Map<Key, Map<Field, byte[]>> rows = new LinkedHashMap<>();
        try (PreparedStatement statement = prepare(connection, sql, bound(keys));
                ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                Map<Field, byte[]> values = new HashMap<>();
                int index = table.key().size();
                for (Field field : fields) {
                    byte[] value = row.getBytes(++index);
                    if (value != null) {
                        values.put(field, value);
                    }
                }
                rows.put(Key.of(table.key(), row), values);
            }
        }
        return rows;
    }

    /** Writes edits that change the same columns. An edit that changes its key must come alone. */
    static void write(Connection connection, Table table, List<Edit> edits) throws SQLException {
        List<String> assignments = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        List<Field> fields = edits.get(0).fields();
        boolean alone = edits.size() == 1;
        boolean simple = table.key().size() == 1;
        String opening = simple ? "CASE " + table.key().get(0).quoted() : "CASE";
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            String branch = " WHEN " + (simple ? "?" : table.keyIs()) + " THEN " + field.parameter();
            assignments.add(field.quoted() + " = "
                    + (alone ? field.parameter() : opening + branch.repeat(edits.size()) + " END"));
            for (Edit edit : edits) {
                values.addAll(alone ? List.of() : edit.key().bound());
                values.add(edit.values().get(index).after());
            }
        }
        values.addAll(bound(edits.stream().map(Edit::key).toList()));
        String sql = Stream.concat(
                        assignments.stream(),
                        table.stamps().stream().map(stamp -> stamp.quoted() + " = " + stamp.quoted()))
                .collect(Collectors.joining(
                        ", ", "UPDATE " + table.quoted() + " SET ", " WHERE " + table.keyIn(edits.size())));
        try (PreparedStatement statement = prepare(connection, sql, values)) {
            statement.executeUpdate();
        }
    }

    static PreparedStatement prepare(Connection connection, String sql, List<Object> values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        int index = 0;
        for (Object value : values) {
            statement.setObject(++index, value);
        }
        return statement;
    }

    private static List<Object> bound(List<Key> keys) {
        return keys.stream().flatMap(key -> key.bound().stream()).toList();
    }
}
