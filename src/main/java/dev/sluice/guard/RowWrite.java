package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One INSERT, UPDATE or DELETE of one table, taken apart so that queries can find the rows that it reaches. Every piece
 * is SQL as the engine gets it.
 *
 * @param with its WITH clause and a space, or nothing
 * @param source the table with its alias
 * @param qualifier what a RETURNING list puts before the table's columns, or nothing
 * @param condition all from WHERE on, or nothing
 * @param assignments what an UPDATE or an upsert sets, by column
 * @param inserted the rows of a VALUES list, by column
 * @param query what an INSERT takes its rows from, if they are not listed
 * @param upserts whether an INSERT overwrites the rows that it collides with
 * @param withoutReturning the statement, less any RETURNING clause
 */
public record RowWrite(
        Relation table,
        String with,
        String source,
        String qualifier,
        String condition,
        Map<String, Value> assignments,
        List<Map<String, Value>> inserted,
        @Nullable String query,
        boolean upserts,
        String withoutReturning) {

    public record Value(String sql, Form form) {}

    public enum Form {
        /** The same whenever it is evaluated, and not NULL. */
        CONSTANT,
        /** A query of the row can compute it. */
        COMPUTED,
        /** Only the write itself can tell. */
        OPAQUE
    }
}
