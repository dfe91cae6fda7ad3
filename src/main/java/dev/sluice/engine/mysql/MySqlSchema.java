package dev.sluice.engine.mysql;

import dev.sluice.catalog.Check;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationDraft;
import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine;
import dev.sluice.engine.Queries;
import dev.sluice.guard.Tokens;
import dev.sluice.tool.ToolFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one database from {@code information_schema}, with no joins between its large tables: MariaDB's are slow. */
final class MySqlSchema {
    private static final Pattern OTHER_LEXING = Pattern.compile("\\b(" + MySqlEngine.OTHER_LEXING + ")\\b");
    private static final Pattern BARE_DEFAULT = Pattern.compile("(\\w*int|decimal|float|double|bit|year)\\b.*");

    @FunctionalInterface
    private interface PartHandler {
        void handle(RelationDraft relation, ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final String schema;
    private final boolean mariaDb;
    private final Map<String, RelationDraft> drafts = new TreeMap<>();

    MySqlSchema(Connection connection, String schema) throws SQLException {
        this.connection = connection;
        this.schema = schema;
        this.mariaDb = connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }

    List<Relation> relations() throws SQLException {
        loadTables();
        loadChecks();
        loadColumns();
        loadIndexes();
        loadForeignKeys();
        forEachPart(
                "SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = ?",
                (relation, row) -> relation.definition = Objects.requireNonNullElse(row.getString(2), ""));
        forEachPart("""
                SELECT DISTINCT table_name, concat_ws(',', partition_expression, subpartition_expression)
                FROM information_schema.partitions WHERE table_schema = ? AND partition_expression IS NOT NULL""", (relation, row) -> relation.arrangedBy.add(row.getString(2)));
        return drafts.values().stream().map(RelationDraft::finish).toList();
    }

    List<Routine> routines() throws SQLException {
        List<Routine> routines = new ArrayList<>();
        for (String name : Queries.texts(
                connection,
                "SELECT routine_name FROM information_schema.routines WHERE routine_schema = ? AND routine_type = 'FUNCTION'",
                schema)) {
            String body = body(name);
            Routine.Trust trust = body.isEmpty() ? Routine.Trust.UNSAFE : Routine.Trust.BY_SOURCE;
            routines.add(new Routine(schema, name, trust, body, Routine.DotCall.NOTHING));
        }
        return routines;
    }

    /** From SHOW CREATE, since {@code information_schema} drops the escapes of strings. Empty if it cannot be read. */
    private String body(String function) throws SQLException {
        List<String> sources = new ArrayList<>();
        Queries.forEach(
                connection,
                "SHOW CREATE FUNCTION " + MySqlEngine.DIALECT.quote(new RelationName(schema, function)),
                row -> {
                    if (row.getString(3) != null
                            && !OTHER_LEXING.matcher(row.getString(2)).find()) {
                        sources.add(row.getString(3));
                    }
                });
        try {
            Tokens tokens = Tokens.of(MySqlEngine.DIALECT, String.join("", sources));
            int start = tokens.find(tokens.all(), Set.of("RETURN", "BEGIN", "IF", "CASE", "WHILE", "LOOP", "REPEAT"));
            return tokens.text(new Tokens.Range(start, tokens.size()));
        } catch (ToolFailure unreadable) {
            return "";
        }
    }

    private void loadTables() throws SQLException {
        List<String> transactional =
                Queries.texts(connection, "SELECT engine FROM information_schema.engines WHERE transactions = 'YES'");
        Queries.forEach(connection, """
                SELECT table_name, table_type, engine, table_rows, table_comment
                FROM information_schema.tables WHERE table_schema = ? AND table_type <> 'SEQUENCE'""", List.of(schema), row -> {
            boolean view = row.getString(2).equals("VIEW");
            RelationDraft draft = new RelationDraft(
                    new RelationName(schema, row.getString(1)), view ? Relation.Kind.VIEW : Relation.Kind.TABLE);
            if (!view) {
                draft.transactional = transactional.contains(row.getString(3));
                draft.rowEstimate = row.getString(4) == null ? null : row.getLong(4);
                draft.comment = orNull(row.getString(5));
            }
            drafts.put(row.getString(1), draft);
        });
    }

    private void loadChecks() throws SQLException {
        String sql = mariaDb
                ? "SELECT table_name, constraint_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema = ?"
                : """
                  SELECT table_name, constraint_name, check_clause FROM information_schema.check_constraints
                  JOIN information_schema.table_constraints USING (constraint_schema, constraint_name)
                  WHERE constraint_schema = ? AND constraint_type = 'CHECK'""";
        forEachPart(
                sql,
                (relation, row) ->
                        relation.checks.add(new Check(row.getString(2), "CHECK (" + row.getString(3) + ")")));
    }

    private void loadColumns() throws SQLException {
        forEachPart("""
                SELECT table_name, column_name, column_type, is_nullable, column_default, generation_expression, extra,
                       column_comment, column_key
                FROM information_schema.columns WHERE table_schema = ? ORDER BY ordinal_position""", (relation, row) -> {
            String name = row.getString(2);
            // MariaDB's JSON is text with this check.
            boolean json = relation.checks.remove(
                    new Check(name, "CHECK (json_valid(" + MySqlEngine.DIALECT.quote(name) + "))"));
            relation.columns.add(new Column(
                    name,
                    json ? "json" : row.getString(3),
                    row.getString(4).equals("YES"),
                    defaultValue(row.getString(5), row.getString(3), row.getString(7)),
                    orNull(row.getString(6)),
                    row.getString(7).contains("auto_increment"),
                    orNull(row.getString(8))));
            // Also marks the unique key that InnoDB stores rows by when there is no primary key.
            if (row.getString(9).equals("PRI") && !relation.kind.isView()) {
                relation.arrangedBy.add(name);
            }
        });
    }

    /** MariaDB gives an expression, and MySQL a constant's bare value. */
    private @Nullable String defaultValue(@Nullable String stored, String type, String extra) {
        if (stored == null || (mariaDb && stored.equals("NULL"))) {
            return null;
        }
        boolean isSql = mariaDb
                || extra.contains("DEFAULT_GENERATED")
                || BARE_DEFAULT.matcher(type).matches();
        return isSql ? stored : MySqlDialect.literal(stored);
    }

    private void loadIndexes() throws SQLException {
        Map<List<String>, List<String>> keys = new HashMap<>();
        forEachPart(
                """
                SELECT table_name, index_name, non_unique, %s FROM information_schema.statistics
                WHERE table_schema = ? ORDER BY index_name, seq_in_index""".formatted(
                                mariaDb
                                        ? "column_name, ignored = 'NO'"
                                        : "coalesce(column_name, expression), is_visible = 'YES'"),
                (relation, row) -> {
                    String name = row.getString(2);
                    List<String> parts =
                            keys.computeIfAbsent(List.of(row.getString(1), name), unused -> new ArrayList<>());
                    if (parts.isEmpty()) {
                        relation.indexes.add(
                                new Index(name, parts, List.of(), !row.getBoolean(3), null, row.getBoolean(5)));
                    }
                    parts.add(row.getString(4));
                    if (name.equals("PRIMARY")) {
                        relation.primaryKey.add(row.getString(4));
                    }
                });
    }

    private void loadForeignKeys() throws SQLException {
        Map<List<String>, ForeignKey> keys = new LinkedHashMap<>();
        forEachPart("""
                SELECT table_name, constraint_name, unique_constraint_schema, referenced_table_name, delete_rule, update_rule
                FROM information_schema.referential_constraints WHERE constraint_schema = ? ORDER BY constraint_name""", (relation, row) -> {
            ForeignKey key = new ForeignKey(
                    row.getString(2),
                    new ArrayList<>(),
                    new RelationName(Objects.requireNonNullElse(row.getString(3), schema), row.getString(4)),
                    new ArrayList<>(),
                    ForeignKey.Action.of(row.getString(5)),
                    ForeignKey.Action.of(row.getString(6)));
            keys.put(List.of(row.getString(1), key.name()), key);
            relation.foreignKeys.add(key);
        });
        if (keys.isEmpty()) {
            return;
        }
        forEachPart("""
                SELECT table_name, constraint_name, column_name, referenced_column_name FROM information_schema.key_column_usage
                WHERE table_schema = ? AND referenced_column_name IS NOT NULL ORDER BY ordinal_position""", (relation, row) -> {
            ForeignKey key = keys.get(List.of(row.getString(1), row.getString(2)));
            if (key != null) {
                key.columns().add(row.getString(3));
                key.targetColumns().add(row.getString(4));
            }
        });
    }

    /** Runs a query that takes the schema, and whose first column is a table's name. */
    private void forEachPart(String sql, PartHandler handler) throws SQLException {
        Queries.forEach(connection, sql, List.of(schema), row -> {
            RelationDraft relation = drafts.get(row.getString(1));
            if (relation != null) {
                handler.handle(relation, row);
            }
        });
    }

    private static @Nullable String orNull(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
