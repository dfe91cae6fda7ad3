package dev.sluice.wordpress.search;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The values that address one row: each a number, a String or {@link Bytes}. */
record Key(List<Object> values) {
    private static final int LONGEST_SHOWN = 200;

    /** A binary value that compares by its content. */
    record Bytes(String hex) {
        @Override
        public String toString() {
            return "0x" + hex;
        }
    }

    /** Never text, which the server would compare as a double, taking neighbouring keys for one. */
    static Number number(BigDecimal integer) {
        if (integer.precision() < 19) {
            return integer.longValue();
        }
        return integer;
    }

    /** From the first columns of a result. */
    static Key of(List<Field> fields, ResultSet row) throws SQLException {
        Object[] values = new Object[fields.size()];
        for (int index = 0; index < values.length; index++) {
            Object value = fields.get(index).keyValue(row, index + 1);
            values[index] =
                    value instanceof byte[] bytes ? new Bytes(HexFormat.of().formatHex(bytes)) : value;
        }
        return new Key(List.of(values));
    }

    /** As the driver takes them. */
    List<Object> bound() {
        List<Object> bound = new ArrayList<>(values);
        bound.replaceAll(value -> value instanceof Bytes bytes ? HexFormat.of().parseHex(bytes.hex()) : value);
        return bound;
    }

    String describe(List<Field> fields) {
        String text = IntStream.range(0, values.size())
                .mapToObj(index -> fields.get(index).name() + "=" + values.get(index))
                .collect(Collectors.joining(", "));
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "…" : text;
    }
}
