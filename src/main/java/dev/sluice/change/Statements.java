package dev.sluice.change;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.Keys;
import dev.sluice.engine.Writer;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.Shield;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Writes the SQL of the tools that take a table and values. Every error here is raised before anything is staged. */
final class Statements {
    static final int MOST_ROWS = 1000;

    private final Visibility visibility;
    private final Writer writer;
    private final JsonNode request;
    private final Relation table;
    private final Shield shield;
    private final String quoted;

    Statements(Visibility visibility, Writer writer, JsonNode request) {
        this.visibility = visibility;
        this.writer = writer;
        this.request = request;
        String schema = request.path("schema").stringValue(null);
        String name = request.path("table").asString();
        Lookup lookup = new Lookup(visibility);
        // A view that is closed to reading can still be dropped.
        this.table = request.path("tool").asString().equals("drop_object")
                ? lookup.anyRelation(schema, name)
                : lookup.relation(schema, name);
        this.shield = visibility.shield(table);
        this.quoted = visibility.dialect().quote(table.name());
    }

    String sql() {
        return switch (request.path("tool").asString()) {
            case "insert_rows" -> insert();
            case "update_rows" -> "UPDATE " + quoted + "\nSET " + assignments() + "\nWHERE " + condition(keys());
            case "delete_rows" -> "DELETE FROM " + quoted + "\nWHERE " + condition(keys());
            case "truncate_table" -> {
                if (table.kind().isView()) {
                    throw ToolFailure.invalid(table.name() + " is a view, and has no rows of its own. Name a table.");
                }
                yield writer.truncate(quoted);
            }
            default -> drop();
        };
    }

    /** Each key that was given, once, as literals. */
    List<List<String>> keys() {
        List<String> key = table.primaryKey();
        if (key.isEmpty() || key.stream().anyMatch(shield::hides)) {
            throw ToolFailure.invalid(
                    table.name() + " has no primary key that you can use, so its rows cannot be addressed."
                            + " Use execute_sql with a WHERE.");
        }
        Set<List<String>> keys = new LinkedHashSet<>();
        for (JsonNode given : rows("keys")) {
            Map<String, String> literals = literals(given);
            if (!literals.keySet().equals(Set.copyOf(key)) || literals.containsValue("NULL")) {
                throw ToolFailure.invalid("Each key must give a value for exactly the primary key of " + table.name()
                        + ": " + String.join(", ", key) + ".");
            }
            keys.add(key.stream()
                    .map(column -> Objects.requireNonNull(literals.get(column)))
                    .toList());
        }
        return List.copyOf(keys);
    }

    String condition(List<List<String>> keys) {
        return Keys.condition(visibility.dialect(), table.primaryKey(), keys);
    }

    Relation table() {
        return table;
    }

    private String insert() {
        List<Map<String, String>> rows =
                rows("rows").stream().map(this::literals).toList();
        List<Column> given = shield.visibleColumns().stream()
                .filter(column -> rows.stream().anyMatch(row -> row.containsKey(column.name())))
                .toList();
        List<Column> columns = given.isEmpty() ? shield.visibleColumns().subList(0, 1) : given;
        StringJoiner values = new StringJoiner(",\n       ");
        for (Map<String, String> row : rows) {
            values.add(columns.stream()
                    .map(column -> row.getOrDefault(column.name(), writer.defaultOf(column)))
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        String names = columns.stream()
                .map(column -> visibility.dialect().quote(column.name()))
                .collect(Collectors.joining(", "));
        return "INSERT INTO " + quoted + " (" + names + ")\nVALUES " + values;
    }

    private String assignments() {
        Map<String, String> literals = literals(request.path("values"));
        if (literals.isEmpty()) {
            throw ToolFailure.invalid("'values' is empty. Give at least one column and its new value.");
        }
        return literals.entrySet().stream()
                .map(value -> visibility.dialect().quote(value.getKey()) + " = " + value.getValue())
                .collect(Collectors.joining(", "));
    }

    private String drop() {
        String actual = table.kind().isView() ? "view" : "table";
        String kind = request.path("kind").asString(actual).strip();
        if (!kind.equalsIgnoreCase(actual)
                && !kind.equalsIgnoreCase(table.kind().label())) {
            throw ToolFailure.invalid(table.name() + " is a " + actual + ", and 'kind' says " + Names.quoted(kind)
                    + ". Check which you mean.");
        }
        return writer.drop(table, quoted);
    }

    private List<JsonNode> rows(String argument) {
        JsonNode rows = request.path(argument);
        if (rows.isEmpty() || rows.size() > MOST_ROWS) {
            throw ToolFailure.invalid("'" + argument + "' takes from 1 to 1,000 objects, and has " + rows.size() + ".");
        }
        return rows.valueStream().toList();
    }

    /** A hidden column gets the same words as one that does not exist. */
    private Map<String, String> literals(JsonNode row) {
        List<String> visible =
                shield.visibleColumns().stream().map(Column::name).toList();
        Map<String, String> literals = new LinkedHashMap<>();
        row.forEachEntry((typed, value) -> {
            Column column = Lookup.match(typed, visible)
                    .flatMap(table::column)
                    .orElseThrow(() -> ToolFailure.notFound(table.name() + " has no column " + Names.quoted(typed) + "."
                            + Names.suggestion(typed, visible) + " describe_table lists its columns."));
            if (literals.put(column.name(), literal(column, value)) != null) {
                throw ToolFailure.invalid(
                        "The column " + Names.quoted(column.name()) + " is given twice in one object.");
            }
        });
        return literals;
    }

    private String literal(Column column, JsonNode value) {
        String about = "The value for " + Names.quoted(column.name());
        if (Inputs.isCut(value)) {
            throw ToolFailure.invalid(
                    about + " is a cut cell, and writing it would lose the rest. Leave the column out, or"
                            + " change it in place with execute_sql.");
        }
        if (shield.hidesInside(column.name()) && !column.fields().isEmpty()) {
            throw ToolFailure.refused(Names.quoted(column.name()) + " cannot be written whole. Leave it out, or set"
                    + " its fields one by one with execute_sql.");
        }
        if (column.generatedFrom() != null && !table.primaryKey().contains(column.name())) {
            throw ToolFailure.invalid("The database computes " + Names.quoted(column.name()) + ". Leave it out.");
        }
        try {
            return value.isNull() ? "NULL" : writer.literal(column, value);
        } catch (ToolFailure unfit) {
            throw ToolFailure.invalid(about + " does not fit " + column.type() + ": "
                    + unfit.getMessage().replaceFirst("\\.$", "") + ".");
        }
    }
}
