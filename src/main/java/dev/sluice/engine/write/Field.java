package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.guard.Dialect;
import java.util.List;
import java.util.stream.Collectors;

/** A column as a backup names it. */
public record Field(String name, String type, boolean generated) {
    static List<Field> of(Relation table) {
        return table.columns().stream()
                .map(column -> new Field(column.name(), column.type(), column.generatedFrom() != null))
                .toList();
    }

    public static String names(List<Field> fields, Dialect dialect) {
        return fields.stream().map(field -> dialect.quote(field.name())).collect(Collectors.joining(", "));
    }
}
