package dev.sluice.engine.bigquery;

import com.google.api.client.util.Data;
import dev.sluice.catalog.Column;
import dev.sluice.engine.Cells;
import dev.sluice.tool.ToolFailure;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values as the API sends them: every scalar as text, an array as a list of {@code {"v":…}}, and a struct or a row as
 * {@code {"f":[…]}} of those, by position.
 */
final class BigQueryValue {
    private static final Pattern MICROSECONDS = Pattern.compile("(?<=^|\\[|, )-?\\d+(?=$|[,)])");

    private BigQueryValue() {}

    /** The type of a column or of its elements, without its parameters. */
    static String baseType(Column column) {
        String type = column.type();
        int from = column.isArray() ? "ARRAY<".length() : 0;
        int end = from;
        while (end < type.length() && Character.isLetterOrDigit(type.charAt(end))) {
            end++;
        }
        return type.substring(from, end);
    }

    static void writeRow(List<Column> columns, Map<String, ?> row, Cells cells) {
        List<?> values = valuesOf(row, columns);
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            Object value = unwrapped(values.get(index));
            if (value != null && (column.isArray() || !column.fields().isEmpty())) {
                cells.nested(inner -> write(column, value, inner));
            } else {
                write(column, value, cells);
            }
        }
    }

    private static void write(Column column, @Nullable Object value, Cells cells) {
        if (value instanceof List<?> elements) {
            cells.startList();
            elements.forEach(element -> write(column, unwrapped(element), cells));
            cells.endList();
        } else if (value instanceof Map<?, ?> struct) {
            List<?> values = valuesOf(struct, column.fields());
            cells.startObject();
            for (int index = 0; index < values.size(); index++) {
                cells.field(column.fields().get(index).name());
                write(column.fields().get(index), unwrapped(values.get(index)), cells);
            }
            cells.endObject();
        } else if (value == null) {
            cells.nothing();
        } else {
            writeScalar(column, value.toString(), cells);
        }
    }

    private static void writeScalar(Column column, String text, Cells cells) {
        switch (baseType(column)) {
            case "INT64" -> cells.integer(text);
            case "FLOAT64" -> cells.floating(text);
            case "BOOL" -> cells.bool(Boolean.parseBoolean(text));
            case "BYTES" -> cells.binary(Base64.getDecoder().decode(text));
            case "JSON" -> cells.json(text.getBytes(StandardCharsets.UTF_8));
            case "TIMESTAMP", "RANGE" -> cells.text(withInstants(text));
            default -> cells.text(text);
        }
    }

    /** A timestamp comes as microseconds since 1970, alone or as the bound of a range. */
    private static String withInstants(String text) {
        return MICROSECONDS
                .matcher(text)
                .replaceAll(micros -> Instant.EPOCH
                        .plus(Long.parseLong(micros.group()), ChronoUnit.MICROS)
                        .toString());
    }

    /** Values have no names, so with one too many or too few, each could be shown as another's. */
    private static List<?> valuesOf(Map<?, ?> struct, List<Column> fields) {
        if (struct.get("f") instanceof List<?> values && values.size() == fields.size()) {
            return values;
        }
        throw new ToolFailure(ToolFailure.Code.BUSY, "The schema is changing under this query. Try again shortly.");
    }

    /** Google's parser gives a marker object for JSON's null. */
    private static @Nullable Object unwrapped(Object cell) {
        Object value = ((Map<?, ?>) cell).get("v");
        return Data.isNull(value) ? null : value;
    }
}
