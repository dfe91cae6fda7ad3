package dev.sluice.engine.bigquery;

import static dev.sluice.engine.bigquery.BigQueryDialect.string;

import dev.sluice.catalog.Column;
import dev.sluice.engine.Inputs;
import dev.sluice.guard.Lookup;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The SQL for each value that {@link BigQueryValue} writes. A dry run checks a literal, so a bad one is never staged. */
final class BigQueryLiterals {
    private static final Pattern SCALE = Pattern.compile(",(\\d+)\\)");

    private BigQueryLiterals() {}

    static String of(Column column, JsonNode value) {
        if (!column.isArray() || value.isNull()) {
            return element(column, value);
        }
        if (!value.isArray() || value.valueStream().anyMatch(JsonNode::isNull)) {
            throw ToolFailure.invalid("it must be a list, with no null in it");
        }
        return value.valueStream().map(each -> element(column, each)).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String element(Column column, JsonNode value) {
        if (value.isNull()) {
            return "NULL";
        }
        if (!column.fields().isEmpty()) {
            return struct(column, value);
        }
        String type = BigQueryValue.baseType(column);
        if (value.isContainer() && !type.equals("JSON") && !type.equals("BYTES")) {
            throw ToolFailure.invalid("it must be a single value, not a list or an object");
        }
        String text = Inputs.text(value);
        return switch (type) {
            case "STRING" -> string(text);
            case "BYTES" -> bytes(value);
            case "BOOL" -> bool(text.strip());
            case "INT64" -> integer(value);
            case "FLOAT64" -> floating(value);
            case "NUMERIC" -> "NUMERIC " + decimal(column, value, 9);
            case "BIGNUMERIC" -> "BIGNUMERIC " + decimal(column, value, 38);
            // The literal would round a number that it cannot hold, where this fails.
            case "JSON" -> "PARSE_JSON(" + string(value.toString()) + ")";
            case "GEOGRAPHY" -> "ST_GEOGFROMTEXT(" + string(text) + ")";
            case "INTERVAL" -> "CAST(" + string(text.strip()) + " AS INTERVAL)";
            case "RANGE" -> column.type().replaceAll("^ARRAY<(.*)>$", "$1") + " " + string(text.strip());
            default -> type + " " + string(text.strip());
        };
    }

    /** A struct's fields go by position, so each is written, and one that is left out is NULL. */
    private static String struct(Column column, JsonNode value) {
        if (!value.isObject()) {
            throw ToolFailure.invalid("a STRUCT is written as an object");
        }
        List<String> names = column.fields().stream().map(Column::name).toList();
        Map<String, JsonNode> given = new HashMap<>();
        value.forEachEntry((typed, field) -> {
            String name = Lookup.match(typed, names)
                    .orElseThrow(() -> ToolFailure.invalid("it has no field " + Names.quoted(typed)));
            if (given.put(name, field) != null) {
                throw ToolFailure.invalid("the field " + Names.quoted(name) + " is given twice");
            }
        });
        String fields = column.fields().stream()
                .map(field -> given.containsKey(field.name()) ? of(field, given.get(field.name())) : "NULL")
                .collect(Collectors.joining(", "));
        return structType(column) + "(" + fields + ")";
    }

    /** Spelled out, or a NULL field would be taken for an INT64. A type's parameters are not allowed here. */
    private static String structType(Column column) {
        return column.fields().stream()
                .map(field -> {
                    if (field.fields().isEmpty()) {
                        return field.type().replaceAll("\\([\\d,]+\\)", "");
                    }
                    return field.isArray() ? "ARRAY<" + structType(field) + ">" : structType(field);
                })
                .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }

    private static String bytes(JsonNode value) {
        if (value.isContainer() && Inputs.binary(value).isEmpty()) {
            throw ToolFailure.invalid("bytes are written as {\"base64\":…}");
        }
        byte[] bytes = Inputs.binary(value).orElseGet(() -> Inputs.text(value).getBytes(StandardCharsets.UTF_8));
        return "b'" + HexFormat.of().withPrefix("\\x").formatHex(bytes) + "'";
    }

    private static String bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> "TRUE";
            case "false", "0" -> "FALSE";
            default -> throw ToolFailure.invalid(Names.quoted(text) + " is not true or false");
        };
    }

    private static String integer(JsonNode value) {
        try {
            return Long.toString(new BigDecimal(Inputs.number(value)).longValueExact());
        } catch (ArithmeticException unfit) {
            throw ToolFailure.invalid("it is not a whole number of 64 bits");
        }
    }

    private static String floating(JsonNode value) {
        String text = Inputs.text(value).strip();
        if (text.matches("(?i)nan|[+-]?inf(inity)?")) {
            return "CAST(" + string(text) + " AS FLOAT64)";
        }
        double number = Double.parseDouble(Inputs.number(value));
        if (Double.isInfinite(number)) {
            throw ToolFailure.invalid("it is too large");
        }
        return Double.toString(number);
    }

    /** BigQuery would round digits away in silence. */
    private static String decimal(Column column, JsonNode value, int defaultScale) {
        Matcher declared = SCALE.matcher(column.type());
        int scale = declared.find() ? Integer.parseInt(declared.group(1)) : defaultScale;
        String number = Inputs.number(value);
        if (new BigDecimal(number).stripTrailingZeros().scale() > scale) {
            throw ToolFailure.invalid("it has more than " + scale + " digits after the point");
        }
        return string(number);
    }
}
