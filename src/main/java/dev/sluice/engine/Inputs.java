package dev.sluice.engine;

import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads a value in the forms that {@link Cells} writes, for the engines to turn into SQL. */
public final class Inputs {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");
    private static final int LARGEST_SCALE = 2000;

    private Inputs() {}

    public static boolean isCut(JsonNode value) {
        return value.size() == 2
                && value.path("cut").isString()
                && value.path("bytes").isNumber();
    }

    public static Optional<byte[]> binary(JsonNode value) {
        if (value.size() != 1 || !value.path("base64").isString()) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    Base64.getDecoder().decode(value.get("base64").stringValue().replaceAll("\\s", "")));
        } catch (IllegalArgumentException malformed) {
            throw ToolFailure.invalid("its base64 is malformed");
        }
    }

    public static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    /** A scalar's spelling with every digit, or a list or object as JSON. */
    public static String text(JsonNode value) {
        if (value.isNumber() && Math.abs(value.decimalValue().scale()) < LARGEST_SCALE) {
            return value.decimalValue().toPlainString();
        }
        return value.isString() ? value.stringValue() : value.toString();
    }

    public static boolean isNumber(JsonNode value) {
        return NUMBER.matcher(text(value).strip()).matches();
    }

    /** Some engines would take any other text for zero. */
    public static String number(JsonNode value) {
        String text = text(value).strip();
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return text.equalsIgnoreCase("true") ? "1" : "0";
        }
        if (!isNumber(value)) {
            throw ToolFailure.invalid(Names.quoted(text) + " is not a number");
        }
        return text;
    }

    /** A string in standard SQL. */
    public static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
