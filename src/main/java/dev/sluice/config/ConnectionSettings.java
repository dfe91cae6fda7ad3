package dev.sluice.config;

/** One target database, as an admin set it up. */
public record ConnectionSettings(String name, DatabaseUrl url, AiLevel level, GuardSettings guard) {}
