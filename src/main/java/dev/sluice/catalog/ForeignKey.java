package dev.sluice.catalog;

import java.util.List;
import java.util.Locale;

/** Columns that refer, pair by pair, to columns of another table. */
public record ForeignKey(
        String name,
        List<String> columns,
        RelationName target,
        List<String> targetColumns,
        Action onDelete,
        Action onUpdate) {

    /** What happens to the referring rows when the row they refer to goes or changes its key. */
    public enum Action {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT;

        /** Reads the SQL spelling, such as {@code SET NULL}. */
        public static Action of(String sql) {
            return valueOf(sql.toUpperCase(Locale.ROOT).replace(' ', '_'));
        }

        public String sql() {
            return name().replace('_', ' ');
        }
    }
}
