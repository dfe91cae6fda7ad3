package dev.sluice.engine;

import dev.sluice.guard.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the condition that picks rows by key. */
public final class Keys {
    private static final int TERMS_PER_GROUP = 100;

    private Keys() {}

    /** Each tuple holds a literal for each column. */
    public static String condition(Dialect dialect, List<String> columns, List<List<String>> tuples) {
        if (columns.size() == 1 && tuples.size() > 1) {
            return tuples.stream()
                    .map(tuple -> tuple.get(0))
                    .collect(Collectors.joining(", ", dialect.quote(columns.get(0)) + " IN (", ")"));
        }
        // Not a row value, for which some planners use no index; and in groups, since SQLite limits how deep ORs go.
        List<String> groups = new ArrayList<>();
        for (int from = 0; from < tuples.size(); from += TERMS_PER_GROUP) {
            groups.add(tuples.subList(from, Math.min(tuples.size(), from + TERMS_PER_GROUP)).stream()
                    .map(tuple -> IntStream.range(0, columns.size())
                            .mapToObj(index -> dialect.quote(columns.get(index)) + " = " + tuple.get(index))
                            .collect(Collectors.joining(" AND ")))
                    .collect(Collectors.joining("\n   OR ")));
        }
        return groups.size() == 1 ? groups.get(0) : "(" + String.join(")\n   OR (", groups) + ")";
    }
}
