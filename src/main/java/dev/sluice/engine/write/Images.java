package dev.sluice.engine.write;

import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.ForeignKey.Action;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Keys;
import dev.sluice.engine.write.RowSet.Row;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.RowWrite;
import dev.sluice.guard.WriteShape;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the rows that a change reaches, cascades included, before and after it. They are held in memory. */
final class Images {
    static final int MOST_ROWS = 100_000;

    /** A preview gets less than the change, which may find a few more rows and then reads them all again. */
    private static final long PREVIEW_BYTES = 32L << 20;

    static final long CHANGE_BYTES = 80L << 20;
    private static final int BYTES_PER_CELL = 48;
    private static final int LONGEST_LITERAL = 4_000_000;
    private static final int KEYS_PER_QUERY = 500;

    /** There is too much to hold. */
    static final class TooMany extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooMany() {
            super(null, null, false, false);
        }
    }

    private final Session session;
    private final boolean locking;
    private final Map<RelationName, RowSet> sets = new LinkedHashMap<>();
    private long room;

    /** For a preview. */
    Images(Session session) {
        this(session, false, PREVIEW_BYTES);
    }

    Images(Session session, boolean locking, long room) {
        this.session = session;
        this.locking = locking;
        this.room = room;
    }

    Collection<RowSet> sets() {
        return sets.values();
    }

    RowSet of(Relation table) {
        return of(table, Field.of(table), RowSet.keyOf(table));
    }

    RowSet of(Relation table, List<Field> fields, List<String> key) {
        return sets.computeIfAbsent(table.name(), unused -> new RowSet(table, fields, key));
    }

    long count() {
        return sets().stream().mapToLong(set -> set.rows.size()).sum();
    }

    /** The rows that a write finds in its table, and all that deleting them would reach. */
    void readTargets(RowWrite write, WriteShape.Verb verb) throws SQLException {
        RowSet set = of(write.table());
        List<List<String>> found = new ArrayList<>();
        if (verb == WriteShape.Verb.INSERT) {
            for (Map.Entry<List<String>, List<List<String>>> probe :
                    Collisions.of(write).entrySet()) {
                found.addAll(matching(set, probe.getKey(), probe.getValue()));
            }
        } else {
            found = read(set, write.with(), write.source() + " " + write.condition());
        }
        for (List<String> values : found) {
            Row row = set.row(values);
            row.before = values;
            row.deleted = verb == WriteShape.Verb.DELETE;
        }
        if (verb == WriteShape.Verb.DELETE) {
            followDeletes(set, found);
        }
    }

    void followDeletes(RowSet first, List<List<String>> deleted) throws SQLException {
        Deque<Map.Entry<RowSet, List<List<String>>>> waiting = new ArrayDeque<>(List.of(Map.entry(first, deleted)));
        while (!waiting.isEmpty()) {
            RowSet parent = waiting.peek().getKey();
            List<List<String>> gone = waiting.remove().getValue();
            for (Reachable.Referrer referrer : Reachable.referrers(session.catalog(), parent.table)) {
                ForeignKey key = referrer.key();
                if (gone.isEmpty() || !Reachable.acts(key.onDelete())) {
                    continue;
                }
                RowSet child = of(referrer.table());
                List<List<String>> next = new ArrayList<>();
                List<List<String>> referred = gone.stream()
                        .map(values -> parent.pick(values, key.targetColumns()))
                        .toList();
                for (List<String> values : matching(child, key.columns(), referred)) {
                    Row row = child.row(values);
                    row.cascaded |= row.before == null;
                    row.before = values;
                    if (key.onDelete() == Action.CASCADE && !row.deleted) {
                        row.deleted = true;
                        next.add(values);
                    }
                }
                waiting.add(Map.entry(child, next));
            }
        }
    }

    /** Why the rows could not be found again after the change, if they could not. */
    Optional<String> obstacle() {
        for (RowSet set : sets()) {
            if (!set.rows.keySet().stream().allMatch(RowSet::isUsable)) {
                return Optional.of(set.table.name() + " has no key by which to find its rows again.");
            }
            if (!set.rows.isEmpty()
                    && set.table.kind() != Relation.Kind.PARTITIONED_TABLE
                    && !Reachable.children(session.catalog(), set.table).isEmpty()) {
                return Optional.of("Other tables inherit from " + set.table.name() + ", so its key is not unique.");
            }
        }
        return Optional.empty();
    }

    /** Reads every row again, and the new ones that have these keys. */
    void readAfter(@Nullable RowSet target, List<List<String>> newKeys) throws SQLException {
        for (RowSet set : sets()) {
            Set<List<String>> keys = new LinkedHashSet<>(set.rows.keySet());
            keys.addAll(set == target ? newKeys : List.of());
            for (List<String> values : matching(set, set.key, List.copyOf(keys))) {
                set.row(values).after = values;
            }
        }
    }

    /** The rows in which some columns have one of some lists of values. */
    List<List<String>> matching(RowSet set, List<String> columns, List<List<String>> tuples) throws SQLException {
        List<List<String>> found = new ArrayList<>();
        for (String condition : conditions(session.dialect(), columns, tuples)) {
            found.addAll(read(set, "", session.quote(set.table.name()) + " WHERE " + condition));
        }
        return found;
    }

    /** Conditions that between them match the tuples, each short enough for any engine. */
    static List<String> conditions(Dialect dialect, List<String> columns, List<List<String>> tuples) {
        List<List<String>> usable = tuples.stream().filter(RowSet::isUsable).toList();
        List<String> conditions = new ArrayList<>();
        for (int from = 0; from < usable.size(); from += KEYS_PER_QUERY) {
            conditions.add(Keys.condition(
                    dialect, columns, usable.subList(from, Math.min(usable.size(), from + KEYS_PER_QUERY))));
        }
        return conditions;
    }

    List<List<String>> read(RowSet set, String with, String from) throws SQLException {
        return select(with + "SELECT " + literals("", set.fields) + " FROM " + from
                + (locking ? session.mechanics().forUpdate() : ""));
    }

    String literals(String qualifier, List<Field> fields) {
        return fields.stream()
                .map(field -> literal(qualifier + session.dialect().quote(field.name()), field.type()))
                .collect(Collectors.joining(", "));
    }

    /** Cut on the server, so that one huge value cannot fill the heap. */
    String literal(String expression, String type) {
        return "substr(" + session.mechanics().literalOf(expression, type) + ", 1, " + LONGEST_LITERAL + ")";
    }

    List<List<String>> select(String sql) throws SQLException {
        List<List<String>> found = new ArrayList<>();
        session.forEach(sql, row -> {
            String[] values = new String[row.getMetaData().getColumnCount()];
            for (int index = 0; index < values.length; index++) {
                byte[] literal = row.getBytes(index + 1);
                if (literal == null || literal.length >= LONGEST_LITERAL || room < 0) {
                    throw new TooMany();
                }
                room -= literal.length + BYTES_PER_CELL;
                values[index] = new String(session.mechanics().wellFormed(literal), StandardCharsets.UTF_8);
            }
            found.add(List.of(values));
        });
        return found;
    }
}
