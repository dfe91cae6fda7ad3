package dev.sluice.change;

import dev.sluice.config.AiLevel;
import dev.sluice.connection.OpenConnection;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.tool.ToolFailure;

/** Which writes may wait for approval. It is asked when a change is proposed, and again just before it runs. */
final class WritePolicy {
    private WritePolicy() {}

    /** @throws ToolFailure if the connection's level, the guard or the statement's kind forbids it */
    static CheckedWrite check(OpenConnection connection, String sql) {
        if (connection.settings().level().compareTo(AiLevel.ASK) < 0) {
            throw ToolFailure.refused("The connection '" + connection.name()
                    + "' is read-only. Give the user the statement, or ask them to raise its level.");
        }
        CheckedWrite write = connection.database().checkWrite(sql);
        return switch (write.kind()) {
            case WRITE -> write;
            case DESTRUCTIVE, SENSITIVE, UNRECOGNISED ->
                throw ToolFailure.refused(write.summary() + ": this needs a backup first, which Sluice cannot make."
                        + " Give the user the statement to run themselves.");
        };
    }
}
