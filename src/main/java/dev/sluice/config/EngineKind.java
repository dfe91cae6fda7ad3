package dev.sluice.config;

/** The families of database that Sluice serves. MariaDB belongs to {@link #MYSQL}. */
public enum EngineKind {
    POSTGRESQL,
    MYSQL,
    SQLITE,
    BIGQUERY
}
