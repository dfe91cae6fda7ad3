package dev.sluice.engine.sqlite;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Inputs;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Queries;
import dev.sluice.engine.write.Definition;
import dev.sluice.engine.write.Field;
import dev.sluice.engine.write.Mechanics;
import dev.sluice.engine.write.Session;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.WriteShape;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.sqlite.SQLiteErrorCode;
import tools.jackson.databind.JsonNode;

/** Writing to SQLite, which has one writer at a time and so needs no other lock. */
final class SqliteMechanics implements Mechanics {
    /** Saved where no column stands for it, since search indexes and applications refer to it. */
    private static final String ROW_ID = "_rowid_";

    private static final Pattern REPLACES = Pattern.compile("(?i)\\bON\\s+CONFLICT\\s+REPLACE\\b");

    @Override
    public String literal(Column column, JsonNode value) {
        return SqliteValue.literal(column.type(), value);
    }

    @Override
    public String defaultOf(Column column) {
        return column.defaultValue() == null ? "NULL" : column.defaultValue();
    }

    @Override
    public String truncate(String quotedTable) {
        return "DELETE FROM " + quotedTable;
    }

    /** quote() stops at a NUL. */
    @Override
    public String literalOf(String expression, String type) {
        return """
            CASE WHEN typeof(%1$s) = 'text' AND instr(%1$s, char(0)) THEN 'CAST(' || quote(CAST(%1$s AS BLOB)) || ' AS TEXT)'
            ELSE quote(%1$s) END""".formatted(expression);
    }

    @Override
    public byte[] wellFormed(byte[] literal) {
        if (Arrays.equals(new String(literal, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8), literal)) {
            return literal;
        }
        String text = new String(literal, 1, literal.length - 2, StandardCharsets.ISO_8859_1).replace("''", "'");
        return ("CAST(X'" + Inputs.hex(text.getBytes(StandardCharsets.ISO_8859_1)) + "' AS TEXT)")
                .getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String forUpdate() {
        return "";
    }

    @Override
    public boolean rollsBackDdl() {
        return true;
    }

    @Override
    public boolean dropCascades() {
        return true;
    }

    @Override
    public boolean supportsReturning(Session session, WriteShape.Verb verb) {
        return true;
    }

    @Override
    public void liftTimeLimit(Session session) throws SQLException {
        SqliteEngine.stopAfter(Duration.ZERO, session.connection());
    }

    @Override
    public void limit(Statement statement, Duration time) throws SQLException {
        SqliteEngine.stopAfter(time, statement.getConnection());
    }

    /** In SQL, since the driver follows each commit with a BEGIN that could fail, and so make the commit look failed. */
    @Override
    public void begin(Session session, boolean snapshot) throws SQLException {
        session.execute(snapshot ? "BEGIN" : "BEGIN IMMEDIATE");
    }

    @Override
    public void end(Session session, boolean commit) throws SQLException {
        session.execute(commit ? "COMMIT" : "ROLLBACK");
    }

    @Override
    public void beginLocked(
            Session session, List<Relation> tables, boolean acrossDdl, Map<String, RelationName> reading)
            throws SQLException {
        begin(session, false);
    }

    @Override
    public String lockOf(WriteShape shape) {
        return "Every other writer to the file waits while it runs.";
    }

    @Override
    public Optional<String> hiddenEffect(Session session, Relation table, WriteShape.Verb verb, Catalog catalog)
            throws SQLException {
        return statements(session, table.name(), "'table'").stream()
                .filter(sql ->
                        verb != WriteShape.Verb.DELETE && REPLACES.matcher(sql).find())
                .findAny()
                .map(sql -> table.name() + " deletes any row that a new value collides with.");
    }

    @Override
    public List<Trigger> triggers(Session session, RelationName table) throws SQLException {
        List<Trigger> triggers = new ArrayList<>();
        Queries.forEach(
                session.connection(),
                "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE ORDER BY rowid",
                List.of(table.name()),
                row -> triggers.add(new Trigger(row.getString(1), row.getString(2))));
        return triggers;
    }

    /** What triggers insert counts too. */
    @Override
    public long rowsOverwritten(Session session, long inserted) throws SQLException {
        return session.number("SELECT total_changes()") - inserted;
    }

    @Override
    public long bytes(Session session, Relation table) throws SQLException {
        return session
                .texts(
                        "SELECT pgsize FROM dbstat WHERE name = ? AND aggregate = TRUE",
                        table.name().name())
                .stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    @Override
    public Optional<Definition> definition(Session session, RelationName name) throws SQLException {
        List<String> create = statements(session, name, "'table', 'view'");
        if (create.isEmpty()) {
            return Optional.empty();
        }
        List<String> finish = new ArrayList<>(statements(session, name, "'index'"));
        triggers(session, name).forEach(trigger -> finish.add(trigger.source()));
        Map<String, Long> counters = new HashMap<>();
        if (!session.texts("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_sequence'")
                .isEmpty()) {
            session.texts("SELECT seq FROM sqlite_sequence WHERE name = ?", name.name())
                    .forEach(counter -> counters.put(ROW_ID, Long.parseLong(counter)));
        }
        boolean view = statements(session, name, "'table'").isEmpty();
        return Optional.of(
                new Definition(view ? List.of() : fields(session, name.name()), create, finish, List.of(), counters));
    }

    private static List<Field> fields(Session session, String table) throws SQLException {
        List<Field> fields = new ArrayList<>();
        // An INTEGER PRIMARY KEY is the one kind that has no index.
        if (!session.texts("""
                SELECT 1 FROM pragma_table_list(?1) WHERE schema = 'main' AND NOT wr
                AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE lower(name) = '_rowid_'
                                OR (pk AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')))""", table).isEmpty()) {
            fields.add(new Field(ROW_ID, "", false));
        }
        Queries.forEach(
                session.connection(),
                "SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden = 0",
                List.of(table),
                row -> fields.add(new Field(row.getString(1), row.getString(2), false)));
        return fields;
    }

    @Override
    public List<String> code(Session session, Set<String> names) throws SQLException {
        List<String> code = new ArrayList<>();
        session.forEach("SELECT lower(name), sql FROM sqlite_schema WHERE type = 'trigger'", row -> {
            if (names.contains(row.getString(1))) {
                code.add(row.getString(2));
            }
        });
        return code;
    }

    @Override
    public void prepareToRestore(Session session) throws SQLException {
        session.set("PRAGMA foreign_keys = OFF");
    }

    @Override
    public List<Definition.Toggle> mutedTriggers(Session session, RelationName table) throws SQLException {
        return triggers(session, table).stream()
                .map(trigger -> new Definition.Toggle(
                        List.of("DROP TRIGGER " + session.dialect().quote(trigger.name())), List.of(trigger.source())))
                .toList();
    }

    /** Outside a strict table, the type ANY would turn digits into numbers. */
    @Override
    public String createCopy(RelationName copy, List<Field> fields, Dialect dialect) {
        List<Field> declared = fields.stream()
                .filter(field -> !field.name().equals(ROW_ID))
                .map(field -> field.type().equalsIgnoreCase("any") ? new Field(field.name(), "", false) : field)
                .toList();
        return Mechanics.super.createCopy(copy, declared, dialect);
    }

    @Override
    public void advance(Session session, RelationName table, String column, long counter) throws SQLException {
        String name = Inputs.quoted(table.name());
        session.execute("DELETE FROM sqlite_sequence WHERE name = " + name);
        session.execute("INSERT INTO sqlite_sequence VALUES (" + name + ", " + counter + ")");
    }

    @Override
    public String witness(Session session, boolean inTransaction) {
        return "the write lock";
    }

    @Override
    public Outcome.State fate(Session session, String witness) throws SQLException {
        try {
            begin(session, false);
            end(session, false);
            return Outcome.State.UNKNOWN;
        } catch (SQLException failure) {
            if (failure.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code) {
                throw failure;
            }
            return Outcome.State.RUNNING;
        }
    }

    private static List<String> statements(Session session, RelationName table, String types) throws SQLException {
        return session.texts(
                "SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE AND type IN (" + types
                        + ") ORDER BY name",
                table.name());
    }
}
