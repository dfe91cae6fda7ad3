package dev.sluice.change;

import dev.sluice.connection.Database;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.Trace;
import tools.jackson.databind.JsonNode;

/**
 * One kind of change. Every {@code @ApplicationScoped} bean of this type can be staged with
 * {@code proposals.propose(caller, connection, name, request, reason)}, and then takes the one path: policy, review,
 * claim, at most one run, undo. The request is stored, so another node may apply it, days later.
 *
 * <p>On a JDBC engine, {@code JdbcWriter.of(database.engine())} has the parts: {@code planBackup} for the preview,
 * {@code inspect} for long reads, and {@code transact}, which takes that backup, lends a write session and commits. An
 * action that is one statement passes it to the {@link Writer}, as {@code SqlAction} does, and may add a backup to the
 * preview. One that overrides undo keeps what it needs in a part of its own in {@link Attempt#archive}.
 */
public interface ChangeAction {
    /** Stored with each change, so it must stay the same. */
    String name();

    /** Checks a request, and finds out with reads alone what it would do. */
    Preview preview(Database database, JsonNode request);

    /**
     * Runs it and gives its row count. The client, its grant and the level have just been checked again; whether the
     * hidden columns and the data still allow what was approved is for this method to check.
     */
    long apply(Database database, JsonNode request, Preview approved, Attempt attempt);

    /** The undo is a change of this same action, so it can be undone in turn. */
    default Preview previewUndo(Database database, Trace change) {
        return database.engine().writer().previewUndo(change, database.confirmed(), false);
    }

    default long undo(Database database, Trace change, Preview approved, Attempt attempt) {
        return database.engine().writer().undo(change, database.confirmed(), approved, attempt);
    }

    /** Settles a change whose node stopped while committing. */
    default Outcome outcome(Database database, Trace change) {
        return database.engine().writer().outcome(change, database.confirmed());
    }
}
