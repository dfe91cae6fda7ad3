package dev.sluice.catalog;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, as the database has it.
 *
 * @param definition a view's query, or a virtual table's CREATE statement; empty if the account may not read it
 * @param parents the tables that it is a partition of, or inherits from
 * @param arrangedBy the columns or expressions that decide where a row is stored: a clustered key, a partition key
 * @param transactional false if a write to it cannot be rolled back
 */
public record Relation(
        RelationName name,
        Kind kind,
        List<Column> columns,
        List<String> primaryKey,
        List<Index> indexes,
        List<ForeignKey> foreignKeys,
        List<Check> checks,
        String definition,
        List<RelationName> parents,
        List<String> arrangedBy,
        boolean transactional,
        @Nullable Long rowEstimate,
        @Nullable String comment) {

    public enum Kind {
        TABLE,
        PARTITIONED_TABLE,
        FOREIGN_TABLE,
        VIRTUAL_TABLE,
        VIEW,
        MATERIALIZED_VIEW;

        public boolean isView() {
            return this == VIEW || this == MATERIALIZED_VIEW;
        }

        /** Whether it has a definition by which its rows may come from other tables. */
        public boolean isDerived() {
            return isView() || this == VIRTUAL_TABLE;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }
}
