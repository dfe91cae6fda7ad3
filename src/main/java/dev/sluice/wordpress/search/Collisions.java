package dev.sluice.wordpress.search;

import dev.sluice.engine.Queries;
import dev.sluice.tool.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Foresees new values that a column with a unique key of its own already holds, such as an option's name. It is a
 * warning: the key itself stops the real run, whatever this misses.
 */
final class Collisions {
    private static final int MOST_CHECKED = 10_000;

    private final Table table;
    private final Field field;
    private final boolean unique;
    private final Set<String> leaving = new HashSet<>();
    private final List<String> arriving = new ArrayList<>();

    Collisions(Table table, Field field) {
        this.table = table;
        this.field = field;
        unique = !field.isBinary()
                && table.relation().indexes().stream()
                        .anyMatch(index -> index.unique() && index.keys().equals(List.of(field.name())));
    }

    void add(Cell cell) {
        if (unique && cell.after().isPresent() && cell.failure().isEmpty() && arriving.size() < MOST_CHECKED) {
            leaving.add(cell.lengths().text(cell.before()));
            arriving.add(cell.lengths().text(cell.after().get()));
        }
    }

    List<String> find(Connection connection) throws SQLException {
        List<String> found = new ArrayList<>();
        if (!arriving.isEmpty()) {
            String sql = table.select(Stream.of(field.quoted())) + " AND " + field.quoted() + " IN ("
                    + String.join(",", Collections.nCopies(arriving.size(), "?")) + ")";
            Queries.forEach(connection, sql, arriving, row -> {
                String taken = row.getString(table.key().size() + 1);
                if (!leaving.contains(taken)) {
                    found.add(table.place(Key.of(table.key(), row)) + " already has the " + field.name() + " "
                            + Names.quoted(taken) + ", which is a unique key and which another row would get.");
                }
            });
        }
        return found;
    }
}
