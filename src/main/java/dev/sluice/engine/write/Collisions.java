package dev.sluice.engine.write;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.guard.RowWrite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the keys under which an INSERT's listed rows will stand, and so the rows that it may collide with. */
final class Collisions {
    private Collisions() {}

    /** The values listed for each key that matters: the row's own, and for an upsert every unique one. */
    static Map<List<String>, List<List<String>>> of(RowWrite insert) {
        Map<List<String>, List<List<String>>> probes = new LinkedHashMap<>();
        for (List<String> columns :
                insert.upserts() ? uniqueKeys(insert.table()) : List.of(RowSet.keyOf(insert.table()))) {
            listed(insert, columns).ifPresent(tuples -> probes.put(columns, tuples));
        }
        return probes;
    }

    /** Whether no row can collide but through a key that is listed. */
    static boolean areKnown(RowWrite upsert) {
        return !upsert.inserted().isEmpty()
                && uniqueKeys(upsert.table()).stream()
                        .allMatch(columns -> listed(upsert, columns).isPresent() || isNumbered(upsert, columns));
    }

    static Optional<List<List<String>>> listed(RowWrite insert, List<String> columns) {
        List<List<String>> tuples = new ArrayList<>();
        for (Map<String, RowWrite.Value> row : insert.inserted()) {
            List<String> tuple = new ArrayList<>();
            for (String column : columns) {
                RowWrite.Value value = row.get(column);
                if (value == null || value.form() != RowWrite.Form.CONSTANT) {
                    return Optional.empty();
                }
                tuple.add(value.sql());
            }
            tuples.add(tuple);
        }
        return tuples.isEmpty() || columns.isEmpty() ? Optional.empty() : Optional.of(tuples);
    }

    /** Whether the key is one column that the engine numbers in every row. */
    static boolean isNumbered(RowWrite insert, List<String> columns) {
        return columns.size() == 1
                && !insert.inserted().isEmpty()
                && insert.table()
                        .column(columns.get(0))
                        .filter(Column::autoIncrement)
                        .isPresent()
                && insert.inserted().stream()
                        .map(row -> row.get(columns.get(0)))
                        .allMatch(value -> value == null || value.sql().matches("(?i)DEFAULT|NULL"));
    }

    private static Set<List<String>> uniqueKeys(Relation table) {
        Set<List<String>> keys = new LinkedHashSet<>(List.of(RowSet.keyOf(table)));
        table.indexes().stream().filter(Index::unique).forEach(index -> keys.add(index.keys()));
        return keys;
    }
}
