package dev.sluice.engine.mysql;

import com.mysql.cj.MysqlType;
import dev.sluice.engine.Cells;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.ValueType;
import dev.sluice.tool.ToolFailure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import tools.jackson.databind.JsonNode;

/** How MySQL's values become JSON. Dates are never parsed, so no zone shifts one and a zero date stays as it is. */
enum MySqlValue implements ValueType {
    INTEGER,
    BITS,
    /** A FLOAT in the binary protocol. As text, the server rounds it to six digits. */
    SINGLE,
    FLOATING,
    BINARY,
    JSON,
    /** A date, a time or both. */
    TEMPORAL,
    TEXT;

    /** With its sign and its point. Only a double has more digits. */
    private static final int LONGEST_DECIMAL = 67;

    static MySqlValue of(MysqlType type, boolean binaryProtocol) {
        return switch (type) {
            case TINYINT,
                    TINYINT_UNSIGNED,
                    SMALLINT,
                    SMALLINT_UNSIGNED,
                    MEDIUMINT,
                    MEDIUMINT_UNSIGNED,
                    INT,
                    INT_UNSIGNED,
                    BIGINT,
                    BIGINT_UNSIGNED,
                    YEAR,
                    BOOLEAN -> INTEGER;
            case BIT -> BITS;
            case FLOAT, FLOAT_UNSIGNED -> binaryProtocol ? SINGLE : FLOATING;
            case DOUBLE, DOUBLE_UNSIGNED -> FLOATING;
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB, GEOMETRY, VECTOR -> BINARY;
            case JSON -> JSON;
            case DATE, TIME, DATETIME, TIMESTAMP -> TEMPORAL;
            default -> TEXT;
        };
    }

    /** By the type as the catalog declares it. */
    static MySqlValue of(String declaredType) {
        return switch (declaredType.split("[( ]", 2)[0]) {
            case "tinyint", "smallint", "mediumint", "int", "bigint", "year" -> INTEGER;
            case "bit" -> BITS;
            case "float" -> SINGLE;
            case "double", "decimal" -> FLOATING;
            case "binary",
                    "varbinary",
                    "tinyblob",
                    "blob",
                    "mediumblob",
                    "longblob",
                    "vector",
                    "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> BINARY;
            case "json" -> JSON;
            case "date", "time", "datetime", "timestamp" -> TEMPORAL;
            default -> TEXT;
        };
    }

    /** The way back. Text is always quoted and a number never, since the server compares the two as floats. */
    String literal(JsonNode value) {
        return switch (this) {
            case INTEGER, BITS -> {
                BigDecimal number = new BigDecimal(Inputs.number(value));
                if (number.stripTrailingZeros().scale() > 0) {
                    throw ToolFailure.invalid(number + " is not a whole number");
                }
                yield number.toBigInteger().toString();
            }
            // The largest float, as it is printed, is a little more than the largest float.
            case SINGLE -> {
                String number = Inputs.number(value);
                yield Math.abs(Float.parseFloat(number)) == Float.MAX_VALUE
                        ? Double.toString(Float.parseFloat(number))
                        : number;
            }
            case FLOATING ->
                Inputs.number(value).length() > LONGEST_DECIMAL
                        ? Double.toString(Double.parseDouble(Inputs.number(value)))
                        : Inputs.number(value);
            case JSON -> MySqlDialect.literal(value.toString());
            case TEMPORAL -> MySqlDialect.literal(Inputs.text(value).replace('T', ' '));
            case BINARY, TEXT ->
                Inputs.binary(value)
                        .map(bytes -> "X'" + Inputs.hex(bytes) + "'")
                        .orElseGet(
                                () -> MySqlDialect.literal(Inputs.text(value)).replace("\0", "\\0"));
        };
    }

    @Override
    public void write(ResultSet row, int column, Cells cells) throws SQLException {
        byte[] bytes = row.getBytes(column);
        if (bytes == null) {
            cells.nothing();
            return;
        }
        switch (this) {
            case INTEGER -> cells.integer(row.getString(column));
            case BITS -> cells.integer(new BigInteger(1, bytes).toString());
            case SINGLE -> cells.floating(Float.toString(row.getFloat(column)));
            case FLOATING -> cells.floating(Double.toString(row.getDouble(column)));
            case BINARY -> cells.binary(bytes);
            case JSON -> cells.jsonOrText(bytes);
            case TEMPORAL -> cells.text(row.getString(column).replace(' ', 'T'));
            case TEXT -> cells.text(bytes);
        }
    }
}
