package dev.sluice.catalog;

import org.jspecify.annotations.Nullable;

/** A CHECK or exclusion constraint, with its definition as SQL. SQLite's can be nameless. */
public record Check(@Nullable String name, String definition) {}
