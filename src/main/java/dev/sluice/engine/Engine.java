package dev.sluice.engine;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Shield;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * One database, reached through its engine. It connects when first used. Every failure is a
 * {@link dev.sluice.tool.ToolFailure} that is safe to show a client.
 */
public interface Engine extends AutoCloseable {
    /** How many reads can run at once. */
    int READ_SLOTS = 16;

    Dialect dialect();

    /** Why the last try to connect failed, in the driver's words. They can name the account, so they are for admins. */
    default Optional<String> connectFailure() {
        return Optional.empty();
    }

    /** Cheap text that changes when the catalog does. */
    String fingerprint();

    /** Loads at least the schemas that the settings name. */
    Catalog loadCatalog(Collection<String> schemas);

    /** The schemas to offer when the settings name none. */
    default List<String> defaultSchemas(Catalog catalog) {
        return catalog.naming().schemas();
    }

    /** The least time between two checks of the fingerprint that nobody asked for. */
    default Duration restBetweenChecks() {
        return Duration.ZERO;
    }

    /** Whether those of some relations that can change unseen, views at least, are still as the catalog gave them. */
    boolean areCurrent(List<Relation> relations);

    /** The statements that create a table or view, hidden columns and all. */
    String ddl(Relation relation);

    /** The same, for a client. It is redacted afterwards, so an engine need leave nothing out. */
    default String ddl(Shield shield) {
        return ddl(shield.relation());
    }

    /** Runs a read in a session that cannot write. */
    Rows read(CheckedRead read, Caps caps);

    /** The plan of a query, as text that names each index it would use. */
    String planText(CheckedRead read);

    /** A condition that a column contains some text, in any letter case; nothing if the column holds no text. */
    Optional<String> contains(Column column, String text);

    /** How this database is changed. */
    Writer writer();

    @Override
    void close();
}
