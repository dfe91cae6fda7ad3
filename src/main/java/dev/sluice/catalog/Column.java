package dev.sluice.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table or view, or one field of a column.
 *
 * @param type as the engine would declare it, such as {@code numeric(10,2)}
 * @param defaultValue an SQL expression
 * @param generatedFrom the expression of a generated column
 * @param autoIncrement whether the engine numbers new rows in it
 * @param fields those of a STRUCT, or of an ARRAY of them
 */
public record Column(
        String name,
        String type,
        boolean nullable,
        @Nullable String defaultValue,
        @Nullable String generatedFrom,
        boolean autoIncrement,
        @Nullable String comment,
        List<Column> fields) {

    public Column(
            String name,
            String type,
            boolean nullable,
            @Nullable String defaultValue,
            @Nullable String generatedFrom,
            boolean autoIncrement,
            @Nullable String comment) {
        this(name, type, nullable, defaultValue, generatedFrom, autoIncrement, comment, List.of());
    }

    /** Some columns, each followed by its fields at every depth, which are named by their paths. */
    public static List<Column> flattened(List<Column> columns) {
        List<Column> flat = new ArrayList<>(columns.size());
        for (Column column : columns) {
            flat.add(column);
            if (!column.fields.isEmpty()) {
                flattened(column.fields).forEach(field -> flat.add(field.named(column.name + "." + field.name)));
            }
        }
        return flat;
    }

    public boolean isArray() {
        return type.startsWith("ARRAY<");
    }

    /** The same STRUCT, or ARRAY of them, with these fields. A default would spell out the old ones. */
    public Column withFields(List<Column> next) {
        String struct = next.stream()
                .map(field -> field.name + " " + field.type)
                .collect(Collectors.joining(", ", "STRUCT<", ">"));
        String nextType = isArray() ? "ARRAY<" + struct + ">" : struct;
        boolean same = fields.isEmpty() || fields.equals(next);
        return new Column(
                name,
                nextType,
                nullable,
                same ? defaultValue : null,
                generatedFrom,
                autoIncrement,
                comment,
                List.copyOf(next));
    }

    private Column named(String path) {
        return new Column(path, type, nullable, defaultValue, generatedFrom, autoIncrement, comment, fields);
    }
}
