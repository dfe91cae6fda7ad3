package dev.sluice.backup;

import dev.sluice.config.Environment;
import dev.sluice.connection.Connections;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;

/** The backup directory, which all nodes share. */
@ApplicationScoped
public class Backups {
    @Inject
    private Connections connections;

    public BackupDirectory of(String changeId) {
        return new BackupDirectory(
                Environment.system().backupDirectory(),
                changeId,
                connections.settings().backupLimit());
    }

    public Duration retention() {
        return connections.settings().backupRetention();
    }
}
