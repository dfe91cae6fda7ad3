package dev.sluice.engine.sqlite;

import dev.sluice.engine.Cells;
import dev.sluice.engine.ValueType;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;

/** In SQLite a value has a type and a column has none, so each cell is written as what it is. */
enum SqliteValue implements ValueType {
    ANY,
    /** In a column declared as JSON, text that is JSON is embedded. */
    JSON;

    @Override
    public void write(ResultSet row, int column, Cells cells) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof String text && this == JSON) {
            cells.jsonOrText(text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof String text) {
            cells.text(text);
        } else if (value instanceof Double number) {
            cells.floating(number.toString());
        } else if (value instanceof Number number) {
            cells.integer(number.longValue());
        } else if (value instanceof byte[] bytes) {
            cells.binary(bytes);
        } else {
            cells.nothing();
        }
    }
}
