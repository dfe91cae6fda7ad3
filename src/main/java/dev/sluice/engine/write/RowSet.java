package dev.sluice.engine.write;

import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.engine.TableEffect;
import dev.sluice.guard.Secrets;
import dev.sluice.guard.Shield;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one table that a change reaches, each as SQL literals, by key. */
final class RowSet {
    private static final int LONGEST_SHOWN = 300;

    /** A new row has no before. A deleted one has no after, nor has any until the change has run. */
    static final class Row {
        @Nullable
        List<String> before;

        @Nullable
        List<String> after;

        boolean deleted;
        boolean cascaded;

        List<String> values() {
            return Objects.requireNonNull(before != null ? before : after);
        }

        boolean isChanged() {
            return !Objects.equals(before, after);
        }
    }

    final Relation table;
    final List<Field> fields;
    final List<String> key;
    final Map<List<String>, Row> rows = new LinkedHashMap<>();

    private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Integer> exactPositions = new HashMap<>();

    RowSet(Relation table, List<Field> fields, List<String> key) {
        this.table = table;
        this.fields = fields;
        this.key = key;
        for (int index = 0; index < fields.size(); index++) {
            positions.put(fields.get(index).name(), index);
            exactPositions.put(fields.get(index).name(), index);
        }
    }

    /** The primary key, or else a unique index that cannot hold NULL; empty if there is neither. */
    static List<String> keyOf(Relation table) {
        return !table.primaryKey().isEmpty()
                ? table.primaryKey()
                : table.indexes().stream()
                        .filter(index -> index.unique() && index.enabled() && index.predicate() == null)
                        .map(Index::keys)
                        .filter(columns -> columns.stream()
                                .allMatch(name -> table.column(name)
                                        .filter(column -> !column.nullable())
                                        .isPresent()))
                        .findFirst()
                        .orElse(List.of());
    }

    /** Some columns of a row. A foreign key may spell them in another case. */
    List<String> pick(List<String> values, List<String> columns) {
        List<String> picked = new ArrayList<>(columns.size());
        for (String column : columns) {
            Integer position = exactPositions.getOrDefault(column, positions.get(column));
            picked.add(values.get(Objects.requireNonNull(position)));
        }
        return picked;
    }

    /** Rows without a usable key are told apart by the order in which they came. */
    Row row(List<String> values) {
        List<String> identity = pick(values, key);
        return rows.computeIfAbsent(
                isUsable(identity) ? identity : List.of("NULL", String.valueOf(rows.size())), unused -> new Row());
    }

    static boolean isUsable(List<String> identity) {
        return !identity.isEmpty() && !identity.contains("NULL");
    }

    /** Names a row for an AI client, so without a key that is hidden. */
    String label(List<String> values, Session session) {
        if (key.stream().anyMatch(session.visibility().shield(table)::hides)) {
            return "A row of " + table.name();
        }
        List<String> identity = pick(values, key);
        return IntStream.range(0, key.size())
                .mapToObj(index -> key.get(index) + " = " + shown(identity.get(index), session))
                .collect(Collectors.joining(", ", "The row of " + table.name() + " with ", ""));
    }

    TableEffect effect(Session session, String action, boolean cascade, long count, List<Row> sampled) {
        Shield shield = session.visibility().shield(table);
        Secrets.Rows secrets = shield.secretRows();
        List<TableEffect.Heading> headings = fields.stream()
                .map(field -> new TableEffect.Heading(
                        field.name(),
                        key.contains(field.name()),
                        shield.hides(field.name())
                                || (cascade
                                        && secrets != null
                                        && secrets.valueColumn().equals(field.name()))))
                .toList();
        List<TableEffect.Sample> samples = sampled.stream()
                .limit(TableEffect.MOST_SAMPLES)
                .map(row -> new TableEffect.Sample(shown(row.before, session), shown(row.after, session)))
                .toList();
        return new TableEffect(table.name(), action, cascade, count, headings, samples);
    }

    private static @Nullable List<String> shown(@Nullable List<String> values, Session session) {
        return values == null
                ? null
                : values.stream().map(value -> shown(value, session)).toList();
    }

    private static String shown(String literal, Session session) {
        String text = session.mechanics().shown(literal);
        return text.length() <= LONGEST_SHOWN
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN / 2)) + "… (" + text.length()
                        + " characters)";
    }
}
