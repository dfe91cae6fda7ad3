package dev.sluice.engine.mysql;

import com.mysql.cj.MysqlType;
import dev.sluice.engine.Cells;
import dev.sluice.engine.ValueType;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;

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
