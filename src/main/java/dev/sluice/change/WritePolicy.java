package dev.sluice.change;

import dev.sluice.config.AiLevel;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.Preview;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.ToolFailure;

/** What each level does with each kind of write. It is asked when a change is proposed, and again just before it runs. */
final class WritePolicy {
    private WritePolicy() {}

    /** @throws ToolFailure if the level allows no write at all */
    static void requireWritable(OpenConnection connection) {
        if (connection.settings().level().compareTo(AiLevel.ASK) < 0) {
            throw ToolFailure.refused("The connection '" + connection.name()
                    + "' is read-only. Give the user the statement, or ask them to raise its level.");
        }
    }

    static boolean runsUnattended(OpenConnection connection, Preview preview) {
        return connection.settings().level() == AiLevel.FULL
                && preview.kind() == WriteKind.WRITE
                && !preview.alwaysWaits();
    }
}
