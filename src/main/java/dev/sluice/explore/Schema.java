package dev.sluice.explore;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.Redaction;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers about one database's structure, as JSON. All but the DDL come from the cached catalog. */
final class Schema {
    record SchemaEntry(
            String name, @JsonProperty("default") @Nullable Boolean isDefault) {}

    /** @param closed set on a relation that clients may not read; asking for it tells why */
    record TableEntry(
            String schema,
            String name,
            String kind,
            @Nullable Long rowEstimate,
            @Nullable String comment,
            @Nullable Boolean closed) {}

    /** @param column absent where the table's own name matched */
    record Match(String schema, String table, @Nullable String column, String type) {}

    record Outline(String schema, String name, String kind, List<String> columns) {}

    record Definition(String ddl) {}

    private final Database database;

    Schema(Database database) {
        this.database = database;
    }

    String schemas(Optional<String> cursor) {
        return database.inspect(visibility -> {
            String defaultSchema = new Lookup(visibility).defaultSchema().orElse("");
            return Page.of(
                    "schemas",
                    visibility.schemas(),
                    cursor,
                    name -> new SchemaEntry(name, name.equals(defaultSchema) ? true : null));
        });
    }

    /** Of one schema or, with none given, of all. */
    String tables(Optional<String> schema, Optional<String> cursor) {
        return database.inspect(visibility -> {
            Redaction redaction = new Redaction(visibility);
            List<Relation> relations = schema.map(typed -> visibility.relationsIn(new Lookup(visibility).schema(typed)))
                    .orElseGet(visibility::relations);
            return Page.of("tables", relations, cursor, relation -> {
                boolean open = visibility.isOpen(relation);
                return new TableEntry(
                        relation.name().schema(),
                        relation.name().name(),
                        relation.kind().label(),
                        open ? relation.rowEstimate() : null,
                        open ? redaction.comment(relation) : null,
                        open ? null : true);
            });
        });
    }

    String describe(Optional<String> schema, String table) {
        return database.inspect(visibility -> {
            Relation relation = new Lookup(visibility).relation(schema.orElse(null), table);
            return whole(TableDescription.of(new Redaction(visibility).visible(relation)));
        });
    }

    String ddl(Optional<String> schema, String table) {
        // The text comes from the database as it is now, so what to mask must be as fresh.
        String before = database.inspect(visibility ->
                database.ddl(visibility.shield(new Lookup(visibility).relation(schema.orElse(null), table))));
        Visibility current = database.confirmed();
        Relation relation = new Lookup(current).relation(schema.orElse(null), table);
        return whole(new Definition(new Redaction(current).ddl(relation, before)));
    }

    String search(String text, Optional<String> cursor) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        if (wanted.isEmpty()) {
            throw ToolFailure.invalid("Give part of a table's or a column's name, or use list_tables to see them all.");
        }
        return database.inspect(visibility -> {
            List<Match> tables = new ArrayList<>();
            List<Match> columns = new ArrayList<>();
            for (Relation relation : visibility.relations()) {
                String schema = relation.name().schema();
                String table = relation.name().name();
                if (contains(table, wanted)) {
                    tables.add(new Match(schema, table, null, relation.kind().label()));
                }
                for (Column column :
                        Column.flattened(visibility.shield(relation).visibleColumns())) {
                    if (contains(column.name(), wanted) && visibility.isOpen(relation)) {
                        columns.add(new Match(schema, table, column.name(), column.type()));
                    }
                }
            }
            tables.addAll(columns);
            return Page.of("matches", tables, cursor, match -> match);
        });
    }

    /** Every open table with its visible columns. */
    String outline(Optional<String> cursor) {
        return database.inspect(visibility -> Page.of(
                "tables",
                visibility.relations().stream().filter(visibility::isOpen).toList(),
                cursor,
                relation -> new Outline(
                        relation.name().schema(),
                        relation.name().name(),
                        relation.kind().label(),
                        visibility.shield(relation).visibleColumns().stream()
                                .map(column -> (column.name() + " " + column.type()).strip())
                                .toList())));
    }

    private static boolean contains(String name, String lowerCaseText) {
        return name.toLowerCase(Locale.ROOT).contains(lowerCaseText);
    }

    /** Half of a definition would mislead, so one that is too large is an error. */
    private static String whole(Object answer) {
        byte[] json = Json.MAPPER.writeValueAsBytes(answer);
        if (json.length > Caps.ANSWER_BYTES) {
            throw ToolFailure.invalid(
                    "The definition is larger than the 256 KB that an answer holds. Use search_schema to find its columns.");
        }
        return new String(json, StandardCharsets.UTF_8);
    }
}
