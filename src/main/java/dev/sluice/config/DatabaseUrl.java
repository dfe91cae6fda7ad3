package dev.sluice.config;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a database is and how to sign in to it.
 *
 * @param address {@code host:port}, or several joined by commas; empty for SQLite; for BigQuery, the project
 * @param database the database's name, empty if the URL names none; for SQLite, the file's path; for BigQuery,
 *     the default dataset
 * @param options the URL's query parameters, decoded, for the driver
 */
public record DatabaseUrl(
        EngineKind engine,
        String address,
        String database,
        @Nullable String user,
        @Nullable String password,
        Map<String, String> options) {

    /** Leaves out the password and the options, which can hold one. */
    @Override
    public String toString() {
        return engine + " " + address + "/" + database;
    }
}
