package dev.sluice.engine.mysql;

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
import dev.sluice.guard.Dialect;
import dev.sluice.guard.WriteShape;
import dev.sluice.tool.ToolFailure;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writing to MySQL and MariaDB, where DDL commits at once and some tables never roll back. */
final class MySqlMechanics implements Mechanics {
    private static final Pattern MOMENT = Pattern.compile("FROM_UNIXTIME\\((\\d+)(\\.\\d+)?\\)");

    @Override
    public String literal(Column column, JsonNode value) {
        return MySqlValue.of(column.type()).literal(value);
    }

    /**
     * A FLOAT is widened, since it prints rounded. A TIMESTAMP is given in seconds, since local time repeats an hour.
     * Text that UTF-8 may not hold is given as its bytes.
     */
    @Override
    public String literalOf(String expression, String type) {
        String hex = "CONCAT('X''', HEX(%1$s), '''')";
        String template = switch (MySqlValue.of(type)) {
            case INTEGER, FLOATING -> "IFNULL(CONCAT(%1$s), 'NULL')";
            case BITS -> "IFNULL(CONCAT(%1$s + 0), 'NULL')";
            case SINGLE -> "IFNULL(CONCAT(%1$s + 0e0), 'NULL')";
            case BINARY -> "IF(%1$s IS NULL, 'NULL', " + hex + ")";
            case TEMPORAL ->
                type.startsWith("timestamp")
                        ? "IF(UNIX_TIMESTAMP(%1$s) > 0, CONCAT('FROM_UNIXTIME(', UNIX_TIMESTAMP(%1$s), ')'), QUOTE(CONCAT(%1$s)))"
                        : "QUOTE(CONCAT(%1$s))";
            case JSON -> "QUOTE(CONVERT(%1$s USING utf8mb4))";
            case TEXT ->
                "IF(CHARSET(%1$s) NOT IN ('utf8mb4', 'utf8mb3', 'latin1') AND LOCATE('?', CONVERT(%1$s USING utf8mb4)) > 0, "
                        + hex + ", QUOTE(CONVERT(%1$s USING utf8mb4)))";
        };
        return template.formatted(expression);
    }

    @Override
    public String shown(String literal) {
        Matcher moment = MOMENT.matcher(literal);
        return moment.matches()
                ? "'"
                        + Instant.ofEpochSecond(Long.parseLong(moment.group(1)))
                                .toString()
                                .replace("Z", Objects.toString(moment.group(2), "") + "Z'")
                : literal;
    }

    @Override
    public boolean rollsBackDdl() {
        return false;
    }

    @Override
    public boolean supportsReturning(Session session, WriteShape.Verb verb) throws SQLException {
        return verb == WriteShape.Verb.INSERT
                && session.connection()
                        .getMetaData()
                        .getDatabaseProductVersion()
                        .contains("MariaDB");
    }

    /** An INSERT that lists its rows gets its numbers in one run. */
    @Override
    public List<String> generatedKeys(Session session, long rows) throws SQLException {
        List<String> numbering = session.texts("SELECT LAST_INSERT_ID(), @@auto_increment_increment");
        BigInteger step = new BigInteger(numbering.get(1));
        return Stream.iterate(new BigInteger(numbering.get(0)), step::add)
                .limit(rows)
                .map(BigInteger::toString)
                .toList();
    }

    @Override
    public void liftTimeLimit(Session session) throws SQLException {
        session.set(
                "SET SESSION /*M! max_statement_time = 0, */ /*!80000 max_execution_time = 0, */ net_write_timeout = 600");
    }

    @Override
    public int streamingFetchSize() {
        return Integer.MIN_VALUE;
    }

    /** Only at this level does a locking read keep others from inserting among its rows. */
    @Override
    public void begin(Session session, boolean snapshot) throws SQLException {
        Mechanics.super.begin(session, true);
    }

    @Override
    public void end(Session session, boolean commit) throws SQLException {
        Mechanics.super.end(session, commit);
        unlockToCreate(session);
    }

    /** Row locks let readers on, but DDL would drop them as it begins, and MyISAM has none. */
    @Override
    public void beginLocked(
            Session session, List<Relation> tables, boolean acrossDdl, Map<String, RelationName> reading)
            throws SQLException {
        begin(session, true);
        List<Relation> stored =
                tables.stream().filter(table -> !table.kind().isView()).toList();
        if (!acrossDdl && stored.stream().allMatch(Relation::transactional)) {
            for (Relation table : stored) {
                // Through another index, a waiting INSERT would already hold its row, and deadlock with the change.
                session.execute("SELECT count(*) FROM " + session.quote(table.name()) + " USE INDEX () FOR UPDATE");
            }
        } else if (!stored.isEmpty()) {
            StringJoiner locks = new StringJoiner(", ", "LOCK TABLES ", "");
            stored.forEach(table -> locks.add(session.quote(table.name()) + " WRITE"));
            reading.forEach((alias, table) -> locks.add(session.quote(table) + " AS " + alias + " READ"));
            session.set(locks.toString());
        }
    }

    @Override
    public void unlockToCreate(Session session) throws SQLException {
        session.execute("UNLOCK TABLES");
    }

    @Override
    public String blocked(boolean acrossDdl) {
        return acrossDdl ? "Readers and writers" : "Writers";
    }

    @Override
    public String lockOf(WriteShape shape) {
        return "It takes the table's metadata lock, and gives up if it cannot have it within 5 s. Where the server cannot"
                + " make the change online, writers wait until it is done. It commits as it runs.";
    }

    /** The catalog holds only the databases in use, and a key from any other would cascade unseen and unsaved. */
    @Override
    public Optional<String> hiddenEffect(Session session, Relation table, WriteShape.Verb verb, Catalog catalog)
            throws SQLException {
        boolean deletes = verb == WriteShape.Verb.DELETE || verb == WriteShape.Verb.REWRITE;
        if (deletes
                && catalog.naming().schemas().size() > 1
                && foreignReferrers(session, table).stream()
                        .anyMatch(other -> catalog.find(other).isEmpty())) {
            throw ToolFailure.refused(
                    "Deleting from " + table.name() + " cascades into another database, which Sluice would"
                            + " not back up. Ask an admin to add that one to the connection's schemas.");
        }
        return Optional.empty();
    }

    private static List<RelationName> foreignReferrers(Session session, Relation table) throws SQLException {
        List<RelationName> referrers = new ArrayList<>();
        Queries.forEach(
                session.connection(),
                """
                SELECT constraint_schema, table_name FROM information_schema.referential_constraints
                WHERE unique_constraint_schema = ? AND referenced_table_name = ? AND delete_rule NOT IN ('RESTRICT', 'NO ACTION')
                  AND constraint_schema NOT IN (?, 'mysql', 'sys', 'performance_schema', 'information_schema')""",
                List.of(table.name().schema(), table.name().name(), table.name().schema()),
                row -> referrers.add(new RelationName(row.getString(1), row.getString(2))));
        return referrers;
    }

    @Override
    public List<Trigger> triggers(Session session, RelationName table) throws SQLException {
        return MySqlDefinition.triggers(session, table);
    }

    @Override
    public long rowsOverwritten(Session session, long inserted) throws SQLException {
        long[] count = new long[1];
        session.forEach(
                "SHOW SESSION STATUS WHERE Variable_name IN ('Handler_update', 'Handler_delete')",
                row -> count[0] += row.getLong(2));
        return count[0];
    }

    @Override
    public long bytes(Session session, Relation table) throws SQLException {
        return session
                .texts(
                        "SELECT data_length FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
                        table.name().schema(),
                        table.name().name())
                .stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    @Override
    public Optional<Definition> definition(Session session, RelationName name) throws SQLException {
        return MySqlDefinition.of(session, name);
    }

    @Override
    public List<String> code(Session session, Set<String> names) throws SQLException {
        return MySqlDefinition.code(session, names);
    }

    /** Triggers see the zone too, so it changes only where it must. */
    @Override
    public void prepareToWriteBack(Session session, List<Field> fields) throws SQLException {
        session.set("""
                SET SESSION sql_mode = TRIM(BOTH ',' FROM CONCAT(
                    REGEXP_REPLACE(@@sql_mode, '(^|,)(TRADITIONAL|NO_ZERO_(IN_)?DATE)(?=,|$)', ''), ',NO_AUTO_VALUE_ON_ZERO'))""");
        if (fields.stream().anyMatch(field -> field.type().startsWith("timestamp"))) {
            session.set("SET time_zone = '+00:00'");
        }
    }

    @Override
    public void prepareToRestore(Session session) throws SQLException {
        session.set(MySqlDefinition.RESTORING + ", time_zone = '+00:00', foreign_key_checks = 0");
    }

    @Override
    public List<Definition.Toggle> mutedTriggers(Session session, RelationName table) throws SQLException {
        return MySqlDefinition.triggerToggles(session, table);
    }

    @Override
    public String createCopy(RelationName copy, List<Field> fields, Dialect dialect) {
        List<Field> nullable = fields.stream()
                .map(field -> new Field(field.name(), field.type() + " NULL", false))
                .toList();
        return Mechanics.super.createCopy(copy, nullable, dialect) + " DEFAULT CHARSET = utf8mb4";
    }

    @Override
    public void advance(Session session, RelationName table, String column, long counter) throws SQLException {
        session.execute("ALTER TABLE " + session.quote(table) + " AUTO_INCREMENT = " + counter);
    }

    @Override
    public String witness(Session session, boolean inTransaction) throws SQLException {
        return String.valueOf(session.number("SELECT CONNECTION_ID()"));
    }

    @Override
    public Outcome.State fate(Session session, String witness) throws SQLException {
        return session.texts(
                                "SELECT id FROM information_schema.processlist WHERE id = ? AND id <> CONNECTION_ID()",
                                Long.parseLong(witness))
                        .isEmpty()
                ? Outcome.State.UNKNOWN
                : Outcome.State.RUNNING;
    }
}
