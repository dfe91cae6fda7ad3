package dev.sluice.config;

/** A further read endpoint of a connection, such as a replica. No other cluster or connection has its name. */
public record Cluster(String name, DatabaseUrl url) {}
