package dev.sluice.engine.postgres;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Queries;
import dev.sluice.engine.write.Definition;
import dev.sluice.engine.write.Field;
import dev.sluice.engine.write.Mechanics;
import dev.sluice.engine.write.Session;
import dev.sluice.guard.WriteShape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import tools.jackson.databind.JsonNode;

/** Writing to PostgreSQL, where DDL rolls back and COPY moves rows. */
final class PostgresMechanics implements Mechanics {
    private static final String BY_TRANSACTION = "transaction ";

    @Override
    public String literal(Column column, JsonNode value) {
        return PostgresValue.literal(column.type(), value);
    }

    @Override
    public String literalOf(String expression, String type) {
        return PostgresValue.isInteger(type)
                ? "coalesce(" + expression + "::text, 'NULL')"
                : "pg_catalog.quote_nullable(" + expression + ")";
    }

    @Override
    public String values() {
        return "OVERRIDING SYSTEM VALUE VALUES";
    }

    @Override
    public boolean rollsBackDdl() {
        return true;
    }

    @Override
    public boolean supportsReturning(Session session, WriteShape.Verb verb) {
        return true;
    }

    @Override
    public void liftTimeLimit(Session session) throws SQLException {
        session.set("SET statement_timeout = 0");
    }

    /** EXCLUSIVE lets readers on, and unlike SHARE it also stops those who lock rows in order to write them. */
    @Override
    public void beginLocked(
            Session session, List<Relation> tables, boolean acrossDdl, Map<String, RelationName> reading)
            throws SQLException {
        begin(session, false);
        for (Relation table : tables) {
            if (table.kind() == Relation.Kind.TABLE || table.kind() == Relation.Kind.PARTITIONED_TABLE) {
                session.execute("LOCK TABLE ONLY " + session.quote(table.name()) + " IN EXCLUSIVE MODE");
            }
        }
    }

    @Override
    public String lockOf(WriteShape shape) {
        return (shape.has(WriteShape.Feature.INDEXES)
                        ? "It takes a SHARE lock, so writers wait until the index is built."
                        : "It can take an ACCESS EXCLUSIVE lock, so readers and writers wait while it runs.")
                + " It gives up if it cannot have the lock within 5 s.";
    }

    @Override
    public Optional<String> hiddenEffect(Session session, Relation table, WriteShape.Verb verb, Catalog catalog)
            throws SQLException {
        return session
                .texts(
                        "SELECT rulename FROM pg_rewrite WHERE ev_class = to_regclass(?) AND ev_type <> '1'",
                        session.quote(table.name()))
                .stream()
                .findFirst()
                .map(rule -> "A rule on " + table.name() + " can rewrite it.");
    }

    @Override
    public List<Trigger> triggers(Session session, RelationName table) throws SQLException {
        List<Trigger> triggers = new ArrayList<>();
        Queries.forEach(
                session.connection(),
                """
                SELECT tgname, prosrc FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
                WHERE tgrelid = to_regclass(?) AND NOT tgisinternal AND tgenabled <> 'D' ORDER BY 1""",
                List.of(session.quote(table)),
                row -> triggers.add(new Trigger(row.getString(1), row.getString(2))));
        return triggers;
    }

    @Override
    public long rowsOverwritten(Session session, long inserted) throws SQLException {
        return session.number("SELECT coalesce(sum(n_tup_upd + n_tup_del), 0)::int8 FROM pg_stat_xact_user_tables");
    }

    @Override
    public List<RelationName> dependentViews(Session session, RelationName relation) throws SQLException {
        List<RelationName> views = new ArrayList<>();
        Queries.forEach(
                session.connection(),
                """
                SELECT DISTINCT nspname, relname FROM pg_depend JOIN pg_rewrite r ON r.oid = objid AND classid = 'pg_rewrite'::regclass
                JOIN pg_class v ON v.oid = ev_class JOIN pg_namespace n ON n.oid = relnamespace
                WHERE refclassid = 'pg_class'::regclass AND refobjid = to_regclass(?) AND relkind IN ('v', 'm') ORDER BY 1, 2""",
                List.of(session.quote(relation)),
                row -> views.add(new RelationName(row.getString(1), row.getString(2))));
        return views;
    }

    @Override
    public long bytes(Session session, Relation table) throws SQLException {
        return Long.parseLong(
                session.texts("SELECT coalesce(pg_table_size(to_regclass(?)), 0)", session.quote(table.name()))
                        .get(0));
    }

    @Override
    public Optional<Definition> definition(Session session, RelationName name) throws SQLException {
        return new PostgresDefinition(session, name).read();
    }

    @Override
    public List<String> code(Session session, Set<String> names) throws SQLException {
        return session.texts(
                "SELECT pg_get_functiondef(oid) FROM pg_proc WHERE oid >= 16384 AND prokind IN ('f', 'p') AND lower(proname) = ANY (?)",
                (Object) names.toArray(String[]::new));
    }

    /** With row security off, a policy that would leave rows out is an error. */
    @Override
    public void dump(Session session, RelationName table, List<Field> fields, OutputStream lines)
            throws SQLException, IOException {
        session.execute("SET LOCAL row_security = off");
        copy(session)
                .copyOut(
                        "COPY (SELECT " + Field.names(fields, session.dialect()) + " FROM ONLY " + session.quote(table)
                                + ") TO STDOUT",
                        lines);
    }

    @Override
    public void load(Session session, RelationName table, List<Field> fields, InputStream lines)
            throws SQLException, IOException {
        copy(session)
                .copyIn(
                        "COPY " + session.quote(table) + " (" + Field.names(fields, session.dialect()) + ") FROM STDIN",
                        lines);
    }

    @Override
    public String lineFormat() {
        return "postgresql-copy";
    }

    /** A table with checks still pending cannot be altered. */
    @Override
    public List<Definition.Toggle> mutedTriggers(Session session, RelationName table) throws SQLException {
        List<Definition.Toggle> triggers = new ArrayList<>();
        String alter = "ALTER TABLE ONLY " + session.quote(table);
        Queries.forEach(
                session.connection(),
                """
                SELECT ' TRIGGER ' || quote_ident(tgname), CASE tgenabled WHEN 'A' THEN ' ALWAYS' ELSE '' END FROM pg_trigger
                WHERE tgrelid = to_regclass(?) AND NOT tgisinternal AND tgenabled IN ('O', 'A')""",
                List.of(session.quote(table)),
                row -> triggers.add(new Definition.Toggle(
                        List.of(alter + " DISABLE" + row.getString(1)),
                        List.of(
                                "SET CONSTRAINTS ALL IMMEDIATE",
                                alter + " ENABLE" + row.getString(2) + row.getString(1)))));
        return triggers;
    }

    /** Unlike DELETE, it fails rather than cascade through a key that is still in force. */
    @Override
    public String clear(String quotedTable) {
        return "TRUNCATE ONLY " + quotedTable;
    }

    @Override
    public void advance(Session session, RelationName table, String column, long counter) throws SQLException {
        session.texts("""
                SELECT setval(seqrelid, (? * sign(seqincrement::numeric))::int8) FROM pg_sequence
                WHERE seqrelid = pg_get_serial_sequence(?, ?)::regclass""", counter, session.quote(table), column);
    }

    @Override
    public String witness(Session session, boolean inTransaction) throws SQLException {
        return inTransaction
                ? BY_TRANSACTION + session.number("SELECT txid_current()")
                : String.valueOf(session.number("SELECT pg_backend_pid()"));
    }

    @Override
    public Outcome.State fate(Session session, String witness) throws SQLException {
        if (!witness.startsWith(BY_TRANSACTION)) {
            return session.texts(
                                    "SELECT pid FROM pg_stat_activity WHERE pid = ?::int AND pid <> pg_backend_pid()",
                                    witness)
                            .isEmpty()
                    ? Outcome.State.UNKNOWN
                    : Outcome.State.RUNNING;
        }
        return switch (String.join(
                "", session.texts("SELECT txid_status(?::int8)", witness.substring(BY_TRANSACTION.length())))) {
            case "committed" -> Outcome.State.COMMITTED;
            case "aborted" -> Outcome.State.NOT_COMMITTED;
            case "in progress" -> Outcome.State.RUNNING;
            default -> Outcome.State.UNKNOWN;
        };
    }

    private static CopyManager copy(Session session) throws SQLException {
        return session.connection().unwrap(PGConnection.class).getCopyAPI();
    }
}
