package dev.sluice.catalog;

import org.jspecify.annotations.Nullable;

/**
 * One column of a table or view.
 *
 * @param type as the engine would declare it, such as {@code numeric(10,2)}
 * @param defaultValue an SQL expression
 * @param generatedFrom the expression of a generated column
 * @param autoIncrement whether the engine numbers new rows in it
 */
public record Column(
        String name,
        String type,
        boolean nullable,
        @Nullable String defaultValue,
        @Nullable String generatedFrom,
        boolean autoIncrement,
        @Nullable String comment) {}
