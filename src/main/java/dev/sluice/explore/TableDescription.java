package dev.sluice.explore;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.catalog.Check;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer of {@code describe_table}. What is empty or false is left out, except whether a column takes NULL. */
record TableDescription(
        String schema,
        String name,
        String kind,
        @Nullable String comment,
        @Nullable Long rowEstimate,
        List<ColumnPart> columns,
        @Nullable List<String> primaryKey,
        @Nullable List<IndexPart> indexes,
        @Nullable List<ConstraintPart> constraints) {

    record ColumnPart(
            String name,
            String type,
            boolean nullable,
            @JsonProperty("default") @Nullable String defaultValue,
            @Nullable String generated,
            @Nullable Boolean autoIncrement,
            @Nullable String key,
            @Nullable String references,
            @Nullable String comment) {}

    record IndexPart(
            String name,
            List<String> columns,
            @Nullable List<String> include,
            @Nullable Boolean unique,
            @Nullable String where) {}

    record ConstraintPart(@Nullable String name, String definition) {}

    /** Describes a relation that has been through {@link dev.sluice.guard.Redaction}. */
    static TableDescription of(Relation visible) {
        return new TableDescription(
                visible.name().schema(),
                visible.name().name(),
                visible.kind().label(),
                visible.comment(),
                visible.rowEstimate(),
                visible.columns().stream()
                        .map(column -> column(visible, column))
                        .toList(),
                unlessEmpty(visible.primaryKey()),
                unlessEmpty(
                        visible.indexes().stream().map(TableDescription::index).toList()),
                unlessEmpty(Stream.concat(
                                visible.foreignKeys().stream().map(TableDescription::constraint),
                                visible.checks().stream().map(TableDescription::constraint))
                        .toList()));
    }

    private static ColumnPart column(Relation relation, Column column) {
        return new ColumnPart(
                column.name(),
                column.type(),
                column.nullable(),
                column.defaultValue(),
                column.generatedFrom(),
                unlessFalse(column.autoIncrement()),
                key(relation, column.name()),
                references(relation, column.name()),
                column.comment());
    }

    private static @Nullable String key(Relation relation, String column) {
        if (relation.primaryKey().contains(column)) {
            return "primary";
        }
        for (Index index : relation.indexes()) {
            if (index.unique() && index.predicate() == null && index.keys().equals(List.of(column))) {
                return "unique";
            }
        }
        return null;
    }

    private static @Nullable String references(Relation relation, String column) {
        for (ForeignKey key : relation.foreignKeys()) {
            int position = key.columns().indexOf(column);
            if (position >= 0 && position < key.targetColumns().size()) {
                return key.target() + "." + key.targetColumns().get(position);
            }
        }
        return null;
    }

    private static IndexPart index(Index index) {
        return new IndexPart(
                index.name(),
                index.keys(),
                unlessEmpty(index.included()),
                unlessFalse(index.unique()),
                index.predicate());
    }

    private static ConstraintPart constraint(Check check) {
        return new ConstraintPart(check.name(), check.definition());
    }

    private static ConstraintPart constraint(ForeignKey key) {
        return new ConstraintPart(
                key.name().isEmpty() ? null : key.name(),
                "FOREIGN KEY (" + String.join(", ", key.columns()) + ") REFERENCES " + key.target() + " ("
                        + String.join(", ", key.targetColumns()) + ")" + action(" ON DELETE ", key.onDelete())
                        + action(" ON UPDATE ", key.onUpdate()));
    }

    private static String action(String event, ForeignKey.Action action) {
        return action == ForeignKey.Action.NO_ACTION ? "" : event + action.sql();
    }

    private static <T> @Nullable List<T> unlessEmpty(List<T> items) {
        return items.isEmpty() ? null : items;
    }

    private static @Nullable Boolean unlessFalse(boolean flag) {
        return flag ? true : null;
    }
}
