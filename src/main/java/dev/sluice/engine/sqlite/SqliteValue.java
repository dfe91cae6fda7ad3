package dev.sluice.engine.sqlite;

import dev.sluice.engine.Cells;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.ValueType;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** In SQLite a value has a type and a column has none, so each cell is written as what it is. */
enum SqliteValue implements ValueType {
    ANY,
    /** In a column declared as JSON, text that is JSON is embedded. */
    JSON;

    /** The way back. The column's affinity turns digits in quotes into a number. */
    static String literal(String declaredType, JsonNode value) {
        boolean json = declaredType.equalsIgnoreCase("json");
        Optional<byte[]> bytes = json ? Optional.empty() : Inputs.binary(value);
        if (bytes.isPresent()) {
            return "X'" + Inputs.hex(bytes.get()) + "'";
        }
        boolean textual = json || declaredType.matches("(?i).*(char|clob|text).*");
        if (!textual && (value.isNumber() || value.isBoolean())) {
            return value.isBoolean() ? Inputs.number(value) : value.toString();
        }
        String text = json ? value.toString() : Inputs.text(value);
        if (declaredType.matches("(?i).*(real|floa|doub).*") && text.matches("-?Infinity")) {
            return text.replace("Infinity", "9e999");
        }
        return text.indexOf('\0') < 0
                ? Inputs.quoted(text)
                : "CAST(X'" + Inputs.hex(text.getBytes(StandardCharsets.UTF_8)) + "' AS TEXT)";
    }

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
