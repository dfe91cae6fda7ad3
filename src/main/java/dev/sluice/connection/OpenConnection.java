package dev.sluice.connection;

import dev.sluice.config.ConnectionSettings;

/** A connection's id in the store, with the database that this node holds open for it. */
public record OpenConnection(String id, Database database) {
    public ConnectionSettings settings() {
        return database.settings();
    }

    public String name() {
        return settings().name();
    }
}
