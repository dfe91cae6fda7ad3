package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.guard.RowWrite.Form;
import dev.sluice.guard.RowWrite.Value;
import dev.sluice.guard.Tokens.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a {@link RowWrite} apart. It gives nothing for a form that it does not follow, which is then backed up whole. */
final class RowWrites {
    private static final Set<String> AFTER_ASSIGNMENTS = Set.of("FROM", "WHERE", "ORDER", "LIMIT", "RETURNING");
    private static final Set<String> CONDITION = Set.of("WHERE", "ORDER", "LIMIT");

    private final Tokens tokens;
    private final Rewrite rewrite;
    private final Mention target;
    private final Relation table;
    private final int verb;
    private final int end;
    private boolean computable;

    private RowWrites(Footprint footprint, Rewrite rewrite, Mention target, Relation table) {
        this.tokens = footprint.outline().tokens();
        this.rewrite = rewrite;
        this.target = target;
        this.table = table;
        this.verb = target.block();
        this.end = tokens.find(new Range(target.whole().to(), tokens.size()), Set.of("RETURNING"));
        this.computable =
                footprint.routines().stream().noneMatch(routine -> routine.trust() == Routine.Trust.ADVANCES_SEQUENCE)
                        && Effects.ofExpressions(tokens).isEmpty();
    }

    static @Nullable RowWrite of(Footprint footprint, Rewrite rewrite, Mention target, Shield shield) {
        RowWrites parts = new RowWrites(footprint, rewrite, target, shield.relation());
        if (parts.tokens.is(parts.verb, "INSERT")) {
            return parts.insert();
        }
        // Without a WHERE, the filter for secret rows is part of the token before it.
        boolean filtered = parts.find(parts.verb, Set.of("WHERE")) < parts.end || shield.secretRows() == null;
        return filtered ? parts.updateOrDelete() : null;
    }

    static boolean upserts(Tokens tokens, Range write) {
        int conflict = tokens.find(write, Set.of("DUPLICATE", "CONFLICT"));
        return tokens.find(new Range(conflict, write.to()), Set.of("UPDATE")) < write.to();
    }

    private @Nullable RowWrite updateOrDelete() {
        int at = target.whole().to();
        Range assignments = new Range(at, at);
        if (tokens.is(verb, "UPDATE")) {
            if (!tokens.is(at, "SET")) {
                return null;
            }
            int last = find(at, AFTER_ASSIGNMENTS);
            while (tokens.follow(last - 1, "DISTINCT", "FROM")) {
                last = find(last + 1, AFTER_ASSIGNMENTS);
            }
            assignments = new Range(at + 1, last);
            at = last;
        }
        String condition = sql(at, end);
        if (tokens.is(at, "FROM") || tokens.is(at, "USING")) {
            condition = "WHERE EXISTS (SELECT 1 FROM " + sql(at + 1, end) + ")";
            computable = false;
        } else if (at < end && !tokens.isOneOf(at, CONDITION)) {
            return null;
        }
        return finish(condition, assignments(assignments), List.of(), null, false);
    }

    private @Nullable RowWrite insert() {
        int at = target.whole().to();
        List<String> columns = table.columns().stream()
                .filter(column ->
                        column.generatedFrom() == null || !tokens.dialect().has(Trait.STRINGS_AS_NAMES))
                .map(Column::name)
                .toList();
        if (tokens.is(at, "(") && !tokens.isOneOf(at + 1, ReadCheck.QUERIES)) {
            columns = tokens.split(tokens.inside(at), ",").stream()
                    .map(name -> column(name.from()))
                    .toList();
            at = tokens.after(at);
        }
        at += tokens.is(at, "OVERRIDING") ? 3 : 0;
        int conflict = find(at, Set.of("DUPLICATE", "CONFLICT"));
        int sourceEnd = conflict < end && tokens.is(conflict - 1, "ON") ? conflict - 1 : end;
        boolean upserts = upserts(tokens, new Range(at, end));
        int update = find(conflict, Set.of("UPDATE"));
        if (upserts && find(update + 1, Set.of("CONFLICT")) < end) {
            return null;
        }
        int first = tokens.skip(update + 1, Set.of("SET"));
        Map<String, Value> assigned = upserts ? assignments(new Range(first, find(first, Set.of("WHERE")))) : Map.of();
        List<Map<String, Value>> rows = listedRows(new Range(at, sourceEnd), columns);
        String query = rows.isEmpty() && computable && tokens.isOneOf(at, Set.of("SELECT", "WITH", "("))
                ? sql(at, sourceEnd)
                : null;
        return finish("", assigned, rows, query, upserts);
    }

    private List<Map<String, Value>> listedRows(Range source, List<String> columns) {
        Range list = new Range(source.from() + 1, tokens.find(source, Set.of("AS")));
        if (tokens.is(source.from(), "SET")) {
            return List.of(assignments(list));
        }
        if (tokens.is(source.from(), "DEFAULT")) {
            return List.of(Map.of());
        }
        if (!tokens.isOneOf(source.from(), Set.of("VALUES", "VALUE"))) {
            return List.of();
        }
        List<Map<String, Value>> rows = new ArrayList<>();
        for (Range listed : tokens.split(list, ",")) {
            int bracket = tokens.skip(listed.from(), Set.of("ROW"));
            if (!tokens.is(bracket, "(") || tokens.after(bracket) != listed.to()) {
                return List.of();
            }
            List<Range> values = tokens.split(tokens.inside(bracket), ",");
            Map<String, Value> row = new LinkedHashMap<>();
            for (int index = 0; index < Math.min(values.size(), columns.size()); index++) {
                row.put(columns.get(index), value(values.get(index), false));
            }
            rows.add(row);
        }
        return rows;
    }

    private Map<String, Value> assignments(Range list) {
        Map<String, Value> assigned = new LinkedHashMap<>();
        for (Range assignment : tokens.split(list, ",")) {
            int start = assignment.from();
            int equals = tokens.find(assignment, Set.of("=", ":="));
            Range value = new Range(Math.min(equals + 1, assignment.to()), assignment.to());
            Value opaque = new Value(rewrite.sql(assignment), Form.OPAQUE);
            if (tokens.is(start, "(")) {
                tokens.split(tokens.inside(start), ",").forEach(name -> assigned.put(column(name.from()), opaque));
            } else if (tokens.dialect().has(Trait.JOINED_WRITES)) {
                // Here a value sees the columns that were set before it.
                boolean stale = !Collections.disjoint(Loose.namesIn(tokens, value), Loose.names(assigned.keySet()));
                assigned.put(column(tokens.afterName(start) - 1), value(value, computable && !stale));
            } else {
                assigned.put(column(start), equals == start + 1 ? value(value, computable) : opaque);
            }
        }
        return assigned;
    }

    private Value value(Range range, boolean mayCompute) {
        boolean constant = true;
        for (int index = range.from(); index < range.to(); index++) {
            boolean typeOrTruth = tokens.get(index + 1).kind() == Token.Kind.STRING
                    || tokens.is(index - 1, "::")
                    || tokens.is(index, "TRUE")
                    || tokens.is(index, "FALSE");
            constant &= !tokens.is(index, "(") && (!tokens.get(index).isName() || typeOrTruth);
        }
        boolean computed = mayCompute && !tokens.is(range.from(), "DEFAULT") && !tokens.is(range.from(), "NULL");
        return new Value(rewrite.sql(range), constant ? Form.CONSTANT : computed ? Form.COMPUTED : Form.OPAQUE);
    }

    /** A hidden name never gets here: it has been refused. */
    private String column(int index) {
        String typed = tokens.name(index);
        return Lookup.match(typed, table.columnNames()).orElse(typed);
    }

    private RowWrite finish(
            String condition,
            Map<String, Value> assignments,
            List<Map<String, Value>> inserted,
            @Nullable String query,
            boolean upserts) {
        String with = verb == 0 ? "" : sql(0, verb) + " ";
        String qualifier = tokens.dialect().has(Trait.ROW_VALUES)
                ? tokens.get(target.handleToken()).text() + "."
                : "";
        return new RowWrite(
                table,
                with,
                rewrite.sql(target.whole()),
                qualifier,
                condition,
                assignments,
                inserted,
                query,
                upserts,
                sql(0, end));
    }

    private int find(int from, Set<String> keys) {
        return tokens.find(new Range(Math.min(from, end), end), keys);
    }

    private String sql(int from, int to) {
        return rewrite.sql(new Range(from, to));
    }
}
