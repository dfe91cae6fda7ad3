package dev.sluice.engine.postgres;

import dev.sluice.engine.Caps;
import dev.sluice.engine.Cells;
import dev.sluice.engine.Queries;
import dev.sluice.engine.ValueType;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A type as a result names it. A domain reads as its base type, and an array as nested lists.
 *
 * @param delimiter between an array's elements, or 0 if it is not an array
 * @param unbounded whether a value can be of any size
 */
record PostgresType(String name, PostgresValue value, char delimiter, boolean unbounded) implements ValueType {
    private static final byte[] NULL = "NULL".getBytes(StandardCharsets.US_ASCII);

    static PostgresType load(Connection connection, long oid) throws SQLException {
        List<PostgresType> found = new ArrayList<>();
        Queries.forEach(connection, """
                SELECT typname, typbasetype::int8, CASE WHEN typoutput = 'array_out'::regproc THEN typelem::int8 ELSE 0 END,
                       typdelim, typlen < 0
                FROM pg_catalog.pg_type WHERE oid = ?::int8::oid""", List.of(oid), row -> found.add(of(connection, oid, row)));
        return found.isEmpty() ? new PostgresType("unknown", PostgresValue.TEXT, '\0', true) : found.get(0);
    }

    private static PostgresType of(Connection connection, long oid, ResultSet row) throws SQLException {
        if (row.getLong(2) != 0) {
            return load(connection, row.getLong(2));
        }
        if (row.getLong(3) != 0) {
            PostgresType element = load(connection, row.getLong(3));
            PostgresValue value = element.delimiter == 0 ? element.value : PostgresValue.TEXT;
            return new PostgresType(element.name + "[]", value, row.getString(4).charAt(0), true);
        }
        String name = row.getString(1);
        PostgresValue value = oid < PostgresCatalog.FIRST_USER_OID ? PostgresValue.of(name) : PostgresValue.TEXT;
        return new PostgresType(name, value, '\0', row.getBoolean(5));
    }

    boolean isBinary() {
        return value == PostgresValue.BINARY && delimiter == 0;
    }

    @Override
    public void write(ResultSet row, int column, Cells cells) throws SQLException {
        // For every type but bytea, the driver hands over the bytes that the server printed.
        byte[] bytes = row.getBytes(column);
        if (bytes == null) {
            cells.nothing();
        } else if (isBinary()) {
            cells.binary(bytes);
        } else if (delimiter == 0) {
            value.write(bytes, cells);
        } else if (bytes[0] != '{' || bytes.length > Caps.CELL_BYTES) {
            // An array that does not count from 1 starts with its bounds, which a list would lose.
            cells.text(bytes);
        } else {
            writeArray(bytes, cells);
        }
    }

    private void writeArray(byte[] printed, Cells cells) {
        int at = 0;
        while (at < printed.length) {
            byte unit = printed[at];
            if (unit == '{') {
                cells.startList();
            } else if (unit == '}') {
                cells.endList();
            } else if (unit != delimiter) {
                at = unit == '"' ? writeQuoted(printed, at, cells) : writeBare(printed, at, cells);
                continue;
            }
            at++;
        }
    }

    private int writeQuoted(byte[] printed, int quote, Cells cells) {
        ByteArrayOutputStream element = new ByteArrayOutputStream();
        int at = quote + 1;
        while (printed[at] != '"') {
            at += printed[at] == '\\' ? 1 : 0;
            element.write(printed[at++]);
        }
        value.write(element.toByteArray(), cells);
        return at + 1;
    }

    private int writeBare(byte[] printed, int start, Cells cells) {
        int end = start;
        while (printed[end] != delimiter && printed[end] != '}') {
            end++;
        }
        byte[] element = Arrays.copyOfRange(printed, start, end);
        if (Arrays.equals(element, NULL)) {
            cells.nothing();
        } else {
            value.write(element, cells);
        }
        return end;
    }
}
