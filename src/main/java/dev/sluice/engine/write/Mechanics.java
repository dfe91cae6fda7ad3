package dev.sluice.engine.write;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Outcome;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.WriteShape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** All that writing, imaging, backing up and restoring need to know of one engine. */
public interface Mechanics {
    /** Its source is text in which the names of the tables that it writes appear. */
    record Trigger(String name, String source) {}

    /** See {@link Writer#literal}. */
    String literal(Column column, JsonNode value);

    default String defaultOf(Column column) {
        return "DEFAULT";
    }

    default String truncate(String quotedTable) {
        return "TRUNCATE TABLE " + quotedTable;
    }

    /** An expression for the SQL literal that gives a value of this type back exactly. */
    String literalOf(String expression, String type);

    /** Such a literal as valid UTF-8, where the engine lets text hold any bytes. */
    default byte[] wellFormed(byte[] literal) {
        return literal;
    }

    /** Such a literal as a person reads it best. */
    default String shown(String literal) {
        return literal;
    }

    /** What stands between an INSERT's columns and its rows, for values that must be taken as given. */
    default String values() {
        return "VALUES";
    }

    /** What makes a query lock its rows. */
    default String forUpdate() {
        return " FOR UPDATE";
    }

    boolean rollsBackDdl();

    /** Whether DROP TABLE deletes its rows first, and so cascades. */
    default boolean dropCascades() {
        return false;
    }

    boolean supportsReturning(Session session, WriteShape.Verb verb) throws SQLException;

    /** The numbers that the last INSERT gave its rows, where it cannot return them. */
    default List<String> generatedKeys(Session session, long rows) throws SQLException {
        return List.of();
    }

    /** Takes the time limit off the session's statements. */
    void liftTimeLimit(Session session) throws SQLException;

    /** Makes a statement stop after a time, or never if that is zero. */
    default void limit(Statement statement, Duration time) throws SQLException {
        statement.setQueryTimeout((int) time.plusMillis(999).toSeconds());
    }

    /** The fetch size at which the driver does not hold a whole result. */
    default int streamingFetchSize() {
        return 200;
    }

    /** Begins a transaction; in a snapshot, every query sees one moment. */
    default void begin(Session session, boolean snapshot) throws SQLException {
        session.connection()
                .setTransactionIsolation(
                        snapshot ? Connection.TRANSACTION_REPEATABLE_READ : Connection.TRANSACTION_READ_COMMITTED);
        session.connection().setAutoCommit(false);
    }

    default void end(Session session, boolean commit) throws SQLException {
        if (commit) {
            session.connection().commit();
        } else {
            session.connection().rollback();
        }
        session.connection().setAutoCommit(true);
    }

    /**
     * Begins a transaction in which nobody else can write to these tables.
     *
     * @param acrossDdl whether the lock must hold through DDL
     * @param reading other tables that will be read meanwhile, by alias
     */
    void beginLocked(Session session, List<Relation> tables, boolean acrossDdl, Map<String, RelationName> reading)
            throws SQLException;

    /** Lets go of a lock under which no table can be created. Where that commits, DDL does too. */
    default void unlockToCreate(Session session) throws SQLException {}

    /** Who waits while a backup holds its lock. */
    default String blocked(boolean acrossDdl) {
        return "Writers";
    }

    /** A sentence on the lock that DDL takes. */
    String lockOf(WriteShape shape);

    /** Why a write to a table can do what its text does not show, if it can. */
    default Optional<String> hiddenEffect(Session session, Relation table, WriteShape.Verb verb, Catalog catalog)
            throws SQLException {
        return Optional.empty();
    }

    List<Trigger> triggers(Session session, RelationName table) throws SQLException;

    /** A count that grows with each row that the session updates or deletes, by triggers too. */
    long rowsOverwritten(Session session, long inserted) throws SQLException;

    /** The views that the engine would drop with it, or that stop it being dropped. */
    default List<RelationName> dependentViews(Session session, RelationName relation) throws SQLException {
        return List.of();
    }

    long bytes(Session session, Relation table) throws SQLException;

    /** Nothing if no such table or view exists. */
    Optional<Definition> definition(Session session, RelationName name) throws SQLException;

    /** The definitions of the functions and triggers that have one of these lower-case names. */
    List<String> code(Session session, Set<String> names) throws SQLException;

    /** Writes one line for each row. */
    default void dump(Session session, RelationName table, List<Field> fields, OutputStream lines)
            throws SQLException, IOException {
        LiteralLines.dump(session, table, fields, lines);
    }

    default void load(Session session, RelationName table, List<Field> fields, InputStream lines)
            throws SQLException, IOException {
        LiteralLines.load(session, table, fields, lines);
    }

    /** How a backup's manifest names the form of those lines. */
    default String lineFormat() {
        return "json-literals";
    }

    /** Before the transaction: makes the session take saved rows of these types as they are. */
    default void prepareToWriteBack(Session session, List<Field> fields) throws SQLException {}

    /** Before the transaction: the same for whole tables, which are loaded in any order. */
    default void prepareToRestore(Session session) throws SQLException {}

    List<Definition.Toggle> mutedTriggers(Session session, RelationName table) throws SQLException;

    /** Removes a table's rows, and no other table's. */
    default String clear(String quotedTable) {
        return "DELETE FROM " + quotedTable;
    }

    /** A table for the same values, with no keys or defaults. */
    default String createCopy(RelationName copy, List<Field> fields, Dialect dialect) {
        return fields.stream()
                .map(field -> dialect.quote(field.name()) + " " + field.type())
                .collect(Collectors.joining(", ", "CREATE TABLE " + dialect.quote(copy) + " (", ")"));
    }

    /** Moves a column's numbering on to where it was. It is known to be behind. */
    void advance(Session session, RelationName table, String column, long counter) throws SQLException;

    /** Text by which another node can find this session's transaction. */
    String witness(Session session, boolean inTransaction) throws SQLException;

    /** What the engine itself knows of that transaction; unknown if only that it has ended. */
    Outcome.State fate(Session session, String witness) throws SQLException;
}
