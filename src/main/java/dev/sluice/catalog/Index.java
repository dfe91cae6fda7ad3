package dev.sluice.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index.
 *
 * @param keys column names, or the text of expressions
 * @param included columns that it carries without sorting by them
 * @param predicate the condition of a partial index
 * @param enabled false if the planner is told to ignore it
 */
public record Index(
        String name,
        List<String> keys,
        List<String> included,
        boolean unique,
        @Nullable String predicate,
        boolean enabled) {}
