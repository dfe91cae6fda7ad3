package dev.sluice.engine.sqlite;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationDraft;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads the schema table and the pragmas. Each is a call within the process, so nothing is gained by batching. */
final class SqliteCatalog {
    private static final String MAIN = "main";
    /** SQLite keeps no count, so a table is counted this far. Past it, ANALYZE's figure stands, if there is one. */
    private static final int MOST_ROWS_COUNTED = 100_000;

    private final Connection connection;
    private final Map<String, RelationDraft> drafts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> statements = new HashMap<>();
    private final Set<String> withoutRowId = new HashSet<>();
    private final Set<String> system = new HashSet<>(Set.of(
            "sqlite_master", "sqlite_temp_master", "sqlite_temp_schema", "sqlite_dbpage", "sqlite_stmt", "dbstat"));

    private SqliteCatalog(Connection connection) {
        this.connection = connection;
    }

    static Catalog load(Connection connection) throws SQLException {
        // One snapshot. The pool ends the transaction.
        connection.setAutoCommit(false);
        return new SqliteCatalog(connection).load();
    }

    private Catalog load() throws SQLException {
        Queries.forEach(
                connection,
                "SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL AND type <> 'trigger'",
                row -> statements.put(row.getString(1), row.getString(2)));
        system.addAll(Queries.texts(connection, "SELECT 'pragma_' || name FROM pragma_pragma_list"));
        Queries.forEach(
                connection,
                "SELECT name, type, wr FROM pragma_table_list WHERE schema = 'main'",
                row -> addRelation(row.getString(1), row.getString(2), row.getBoolean(3)));
        for (RelationDraft draft : drafts.values()) {
            describe(draft, new SqliteDefinition(statements.getOrDefault(draft.name.name(), "")));
        }
        for (RelationDraft draft : drafts.values()) {
            addForeignKeys(draft);
        }
        List<Relation> relations =
                drafts.values().stream().map(RelationDraft::finish).toList();
        return new Catalog(
                new Catalog.Naming(List.of(MAIN), List.of(MAIN), Set.of(), Set.copyOf(system), true),
                relations,
                List.of(),
                List.of());
    }

    private void addRelation(String name, String type, boolean clustered) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        // A shadow table holds the innards of a search index.
        if (type.equals("shadow") || lowerCase.startsWith("sqlite_")) {
            system.add(lowerCase);
            return;
        }
        system.remove(lowerCase);
        Relation.Kind kind = switch (type) {
            case "view" -> Relation.Kind.VIEW;
            case "virtual" -> Relation.Kind.VIRTUAL_TABLE;
            default -> Relation.Kind.TABLE;
        };
        drafts.put(name, new RelationDraft(new RelationName(MAIN, name), kind));
        if (clustered) {
            withoutRowId.add(name);
        }
    }

    private void describe(RelationDraft draft, SqliteDefinition definition) throws SQLException {
        if (draft.kind == Relation.Kind.TABLE) {
            addColumns(draft, definition);
            addIndexes(draft);
            draft.checks.addAll(definition.checks());
            countRows(draft);
            return;
        }
        draft.definition = draft.kind.isView() ? definition.viewQuery() : definition.text();
        try {
            addColumns(draft, definition);
        } catch (SQLException broken) {
            // A view of a dropped table, or a module that this build lacks. Querying it gives the engine's error.
            draft.columns.clear();
        }
    }

    private void addColumns(RelationDraft draft, SqliteDefinition definition) throws SQLException {
        String table = draft.name.name();
        draft.primaryKey.addAll(
                Queries.texts(connection, "SELECT name FROM pragma_table_xinfo(?) WHERE pk > 0 ORDER BY pk", table));
        Queries.forEach(
                connection,
                "SELECT cid, name, type, \"notnull\", dflt_value, pk, hidden FROM pragma_table_xinfo(?) WHERE hidden <> 1",
                List.of(table),
                row -> {
                    boolean isRowId = row.getInt(6) > 0
                            && draft.primaryKey.size() == 1
                            && row.getString(3).equalsIgnoreCase("integer")
                            && !withoutRowId.contains(table);
                    String generatedFrom = row.getInt(7) > 1 ? definition.generatedFrom(row.getInt(1)) : null;
                    draft.columns.add(new Column(
                            row.getString(2),
                            row.getString(3),
                            !row.getBoolean(4) && !isRowId,
                            row.getString(5),
                            generatedFrom,
                            isRowId,
                            null));
                    if (isRowId || (row.getInt(6) > 0 && withoutRowId.contains(table))) {
                        draft.arrangedBy.add(row.getString(2));
                    }
                });
    }

    private void addIndexes(RelationDraft draft) throws SQLException {
        Queries.forEach(
                connection,
                "SELECT name, \"unique\" FROM pragma_index_list(?) ORDER BY name",
                List.of(draft.name.name()),
                index -> {
                    String name = index.getString(1);
                    SqliteDefinition definition = new SqliteDefinition(statements.getOrDefault(name, ""));
                    List<String> keys = new ArrayList<>();
                    Queries.forEach(
                            connection,
                            "SELECT seqno, name FROM pragma_index_info(?) ORDER BY seqno",
                            List.of(name),
                            key -> keys.add(
                                    key.getString(2) != null ? key.getString(2) : definition.key(key.getInt(1))));
                    draft.indexes.add(
                            new Index(name, keys, List.of(), index.getBoolean(2), definition.predicate(), true));
                });
    }

    private void addForeignKeys(RelationDraft draft) throws SQLException {
        Queries.forEach(
                connection,
                "SELECT seq, \"table\", \"from\", \"to\", on_delete, on_update FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq",
                List.of(draft.name.name()),
                row -> {
                    RelationDraft target = drafts.get(row.getString(2));
                    int position = row.getInt(1);
                    if (position == 0) {
                        draft.foreignKeys.add(new ForeignKey(
                                "",
                                new ArrayList<>(),
                                target == null ? new RelationName(MAIN, row.getString(2)) : target.name,
                                new ArrayList<>(),
                                ForeignKey.Action.of(row.getString(5)),
                                ForeignKey.Action.of(row.getString(6))));
                    }
                    ForeignKey key = draft.foreignKeys.get(draft.foreignKeys.size() - 1);
                    key.columns().add(row.getString(3));
                    // A key that names no columns refers to the primary key.
                    if (row.getString(4) != null) {
                        key.targetColumns().add(row.getString(4));
                    } else if (target != null && position < target.primaryKey.size()) {
                        key.targetColumns().add(target.primaryKey.get(position));
                    }
                });
    }

    private void countRows(RelationDraft draft) throws SQLException {
        String sql = "SELECT count(*) FROM (SELECT 1 FROM " + SqliteEngine.DIALECT.quote(draft.name) + " LIMIT "
                + MOST_ROWS_COUNTED + ")";
        long counted = Long.parseLong(Queries.texts(connection, sql).get(0));
        if (counted < MOST_ROWS_COUNTED) {
            draft.rowEstimate = counted;
        } else if (statements.containsKey("sqlite_stat1")) {
            Queries.forEach(
                    connection,
                    "SELECT CAST(stat AS INTEGER) FROM sqlite_stat1 WHERE tbl = ? ORDER BY 1 DESC LIMIT 1",
                    List.of(draft.name.name()),
                    row -> draft.rowEstimate = row.getLong(1));
        }
    }
}
