package dev.sluice.engine.write;

import java.util.List;
import java.util.Map;

/**
 * The statements that make a table or view again.
 *
 * @param fields the columns whose values are stored
 * @param create what runs before the rows are loaded
 * @param finish what runs after: indexes, constraints, triggers, grants
 * @param links foreign keys from and to it that must wait for other tables; each is safe to add twice
 * @param counters how far the numbering of each column has come
 */
public record Definition(
        List<Field> fields, List<String> create, List<String> finish, List<Toggle> links, Map<String, Long> counters) {

    /** Statements that take something away, and that put it back. */
    public record Toggle(List<String> off, List<String> on) {}

    /** Counters move with every insert, so they do not count. */
    String digest() {
        return Digests.of(List.of(create, finish, links));
    }
}
