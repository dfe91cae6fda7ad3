package dev.sluice.engine.postgres;

import dev.sluice.engine.Cells;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** How PostgreSQL's text for a value becomes JSON. Nothing is parsed into a Java type, so nothing can shift. */
enum PostgresValue {
    BOOLEAN,
    INTEGER,
    FLOATING,
    BINARY,
    JSON,
    /** A date with a time, or a time with a zone. */
    MOMENT,
    TEXT;

    static PostgresValue of(String builtInType) {
        return switch (builtInType) {
            case "bool" -> BOOLEAN;
            case "int2", "int4", "int8", "oid" -> INTEGER;
            case "float4", "float8" -> FLOATING;
            case "bytea" -> BINARY;
            case "json", "jsonb" -> JSON;
            case "timestamp", "timestamptz", "timetz" -> MOMENT;
            default -> TEXT;
        };
    }

    void write(byte[] printed, Cells cells) {
        switch (this) {
            case BOOLEAN -> cells.bool(printed[0] == 't');
            case INTEGER -> cells.integer(ascii(printed));
            case FLOATING -> cells.floating(ascii(printed));
            case BINARY -> cells.binary(HexFormat.of().parseHex(ascii(printed), 2, printed.length));
            case JSON -> cells.json(printed);
            case MOMENT -> cells.text(iso(ascii(printed)));
            case TEXT -> cells.text(printed);
        }
    }

    /** Infinity and years before the common era have no ISO form that PostgreSQL takes back, so they stay as printed. */
    private static String iso(String printed) {
        if (!Character.isDigit(printed.charAt(printed.length() - 1))) {
            return printed;
        }
        String moment = printed.replace(' ', 'T');
        if (moment.endsWith("+00")) {
            return moment.substring(0, moment.length() - 3) + "Z";
        }
        char sign = moment.charAt(moment.length() - 3);
        return sign == '+' || sign == '-' ? moment + ":00" : moment;
    }

    private static String ascii(byte[] printed) {
        return new String(printed, StandardCharsets.ISO_8859_1);
    }
}
