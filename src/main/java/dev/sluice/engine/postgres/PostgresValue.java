package dev.sluice.engine.postgres;

import dev.sluice.engine.Cells;
import dev.sluice.engine.Inputs;
import dev.sluice.tool.ToolFailure;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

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

    static boolean isInteger(String declaredType) {
        return declaredType.equals("integer") || declaredType.equals("bigint") || declaredType.equals("smallint");
    }

    /** The way back: text in quotes, which the server reads as the column's type. */
    static String literal(String declaredType, JsonNode value) {
        String text = input(declaredType, value);
        if (text.indexOf('\0') >= 0) {
            throw ToolFailure.invalid("PostgreSQL cannot store the character NUL in text");
        }
        return isInteger(declaredType) && text.matches("-?\\d+") ? text : Inputs.quoted(text);
    }

    private static String input(String type, JsonNode value) {
        if (type.equals("json") || type.equals("jsonb")) {
            return value.toString();
        }
        if (value.isArray()) {
            String element = type.replace("[]", "");
            StringJoiner array = new StringJoiner(element.equals("box") ? ";" : ",", "{", "}");
            for (JsonNode item : value) {
                String text = item.isNull() ? "NULL" : input(element, item);
                boolean bare = item.isNull() || (item.isArray() && !element.startsWith("json"));
                array.add(bare ? text : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
            return array.toString();
        }
        Optional<byte[]> bytes = Inputs.binary(value);
        if (bytes.isEmpty() && type.equals("bytea")) {
            throw ToolFailure.invalid("binary data is written {\"base64\": \"…\"}");
        }
        return bytes.map(binary -> "\\x" + Inputs.hex(binary)).orElseGet(() -> Inputs.text(value));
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
