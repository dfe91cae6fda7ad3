package dev.sluice.wordpress.search;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Queries;
import dev.sluice.guard.Secrets;
import dev.sluice.guard.Shield;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Describes the tables of one schema for a search, with all that is hidden taken out. */
final class Tables {
    private final Visibility visibility;
    private final String schema;
    private final Map<String, Map<String, Field>> fields = new HashMap<>();
    private final Set<String> triggered;

    Tables(Connection connection, Visibility visibility, String schema) throws SQLException {
        this.visibility = visibility;
        this.schema = schema;
        Queries.forEach(
                connection,
                """
                SELECT table_name, column_name, data_type, character_set_name, character_maximum_length,
                       character_octet_length, extra
                FROM information_schema.columns WHERE table_schema = ?""",
                List.of(schema),
                row -> fields.computeIfAbsent(row.getString(1), unused -> new LinkedHashMap<>())
                        .put(
                                row.getString(2),
                                new Field(
                                        row.getString(2),
                                        visibility.dialect().quote(row.getString(2)),
                                        row.getString(3),
                                        row.getString(4),
                                        row.getLong(5),
                                        row.getLong(6),
                                        row.getString(7)
                                                .toLowerCase(Locale.ROOT)
                                                .contains("on update"))));
        triggered = Set.copyOf(Queries.texts(connection, """
                SELECT event_object_table FROM information_schema.triggers
                WHERE event_object_schema = ? AND event_manipulation = 'UPDATE'""", schema));
    }

    /** A table that was there when a change was proposed or applied. */
    Table named(String name) {
        return of(visibility
                .catalog()
                .find(new RelationName(schema, name))
                .filter(relation -> visibility.isOffered(schema) && visibility.isOpen(relation))
                .orElseThrow(() -> new ToolFailure(
                        ToolFailure.Code.CONFLICT, "The table " + name + " is gone, or no longer open to Sluice.")));
    }

    Table of(Relation relation) {
        Shield shield = visibility.shield(relation);
        Map<String, Field> all = fields.getOrDefault(relation.name().name(), Map.of());
        Map<String, Field> visible = new LinkedHashMap<>();
        for (Column column : shield.visibleColumns()) {
            Field field = all.get(column.name());
            if (field != null) {
                visible.put(column.name(), field);
            }
        }
        Secrets.Rows secrets = shield.secretRows();
        return new Table(
                relation,
                visibility.dialect().quote(relation.name()),
                key(relation, visible),
                visible.values().stream()
                        .filter(field -> field.isText() || field.isBinary() || field.isChoice())
                        .toList(),
                all.values().stream().filter(Field::stampsUpdates).toList(),
                secrets == null ? "TRUE" : secrets.allowing(visibility.dialect()),
                triggered.contains(relation.name().name()));
    }

    /** The primary key, or else a unique one over columns that are never null. */
    private static List<Field> key(Relation relation, Map<String, Field> visible) {
        return Stream.concat(
                        Stream.of(relation.primaryKey()),
                        relation.indexes().stream().filter(Index::unique).map(Index::keys))
                .filter(names -> !names.isEmpty()
                        && names.stream()
                                .allMatch(name -> visible.containsKey(name)
                                        && visible.get(name).canAddress()
                                        && relation.column(name)
                                                .filter(column -> !column.nullable() && column.generatedFrom() == null)
                                                .isPresent()))
                .findFirst()
                .orElse(List.of())
                .stream()
                .flatMap(name -> Stream.ofNullable(visible.get(name)))
                .toList();
    }
}
