package dev.sluice.engine.write;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.TableEffect;
import dev.sluice.engine.write.RowSet.Row;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.RowWrite;
import dev.sluice.guard.WriteKind;
import dev.sluice.guard.WriteShape;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a preview that reads the rows of an INSERT, UPDATE or DELETE. */
final class RowPreview {
    private final Session session;
    private final Verb verb;
    private final RowWrite write;
    private final Relation table;
    private final PreviewDraft draft;

    RowPreview(Session session, WriteShape shape, RowWrite write, PreviewDraft draft) {
        this.session = session;
        this.verb = shape.verb();
        this.write = write;
        this.table = write.table();
        this.draft = draft;
    }

    Basis preview(boolean byKey) throws SQLException {
        requireKnownColumns();
        Long rows = count();
        draft.rows = rows;
        if (rows != null) {
            draft.summary = draft.summary.replaceFirst(" rows ", rows == 1 ? " 1 row " : " " + rows + " rows ");
        }
        boolean overwrites = verb != Verb.INSERT || write.upserts();
        Images images = new Images(session);
        Optional<String> obstacle = obstacle();
        try {
            if (rows == null || rows > Images.MOST_ROWS) {
                throw new Images.TooMany();
            }
            images.readTargets(write, verb);
            obstacle = obstacle.or(images::obstacle);
        } catch (Images.TooMany tooMany) {
            obstacle = obstacle.or(() -> Optional.of("Its rows are too many or too large to record one by one."));
            images = new Images(session);
        }
        describe(images, rows);
        long reached = !overwrites
                ? 0
                : verb == Verb.INSERT ? images.count() : Math.max(images.count(), rows == null ? 0 : rows);
        if (reached > Basis.FEW_ROWS) {
            draft.raise(
                    WriteKind.DESTRUCTIVE, String.format(Locale.ROOT, "It overwrites or deletes %,d rows.", reached));
        }
        if (!byKey && verb != Verb.INSERT && rows != null && rows > 1 && rows <= Basis.FEW_ROWS && !hasMoreThan(rows)) {
            draft.raise(WriteKind.DESTRUCTIVE, "It reaches every row of " + table.name() + ".");
        }
        if (obstacle.isEmpty()) {
            draft.undo = new Preview.Undo(true, "Undo reverses each row, and stops if one has changed since.");
        } else if (overwrites) {
            draft.raise(WriteKind.DESTRUCTIVE, obstacle.get());
        } else {
            draft.undo = new Preview.Undo(false, "Sluice cannot undo this. " + obstacle.get());
        }
        boolean recorded = obstacle.isEmpty();
        boolean listed = recorded && overwrites && reached <= Basis.FEW_ROWS;
        long held = !overwrites || (verb == Verb.INSERT && !recorded) ? -1 : recorded || rows == null ? reached : rows;
        return new Basis(
                Basis.digest(List.of(table)), recorded, byKey, held, listed ? Basis.seen(images, session) : null);
    }

    private void requireKnownColumns() {
        List<String> visible = session.visibility().shield(table).visibleColumns().stream()
                .map(Column::name)
                .toList();
        Stream.concat(Stream.of(write.assignments()), write.inserted().stream().limit(1))
                .flatMap(row -> row.keySet().stream())
                .filter(name -> table.column(name).isEmpty() && !name.matches("(?i)_?rowid_?|oid"))
                .findFirst()
                .ifPresent(name -> {
                    throw ToolFailure.notFound(
                            table.name() + " has no column " + Names.quoted(name) + " that you can use."
                                    + Names.suggestion(name, visible) + " describe_table lists its columns.");
                });
    }

    private @Nullable Long count() throws SQLException {
        if (!write.inserted().isEmpty()) {
            return (long) write.inserted().size();
        }
        if (verb != Verb.INSERT) {
            return session.number(write.with() + "SELECT count(*) FROM (SELECT 1 FROM " + write.source() + " "
                    + write.condition() + ") counted");
        }
        try {
            return write.query() == null
                    ? null
                    : session.number(write.with() + "SELECT count(*) FROM (" + write.query() + ") counted");
        } catch (SQLException failure) {
            // MySQL lets a query, but no derived table, have two columns of one name.
            if ("42S21".equals(failure.getSQLState())) {
                return null;
            }
            throw failure;
        }
    }

    private boolean hasMoreThan(long rows) throws SQLException {
        return session.number("SELECT count(*) FROM (SELECT 1 FROM " + session.quote(table.name()) + " LIMIT "
                        + (rows + 1) + ") counted")
                > rows;
    }

    /** Why the rows cannot be recorded, as far as that is known without reading them. */
    private Optional<String> obstacle() throws SQLException {
        List<String> key = RowSet.keyOf(table);
        if (key.isEmpty()) {
            return Optional.of(table.name() + " has no key by which to find its rows again.");
        }
        Set<String> assigned = write.assignments().keySet();
        if (assigned.stream()
                        .anyMatch(
                                name -> key.contains(name) || table.column(name).isEmpty())
                || Reachable.referrers(session.catalog(), table).stream()
                        .map(Reachable.Referrer::key)
                        .anyMatch(other -> Reachable.acts(other.onUpdate())
                                && other.targetColumns().stream()
                                        .anyMatch(name ->
                                                Lookup.match(name, assigned).isPresent()))) {
            return Optional.of("It changes a key, so its rows could not be found again.");
        }
        if (write.upserts() && !Collisions.areKnown(write)) {
            return Optional.of("Sluice cannot tell which rows it collides with.");
        }
        if (verb == Verb.INSERT
                && !session.mechanics().supportsReturning(session, verb)
                && Collisions.listed(write, key).isEmpty()
                && !(Collisions.isNumbered(write, key)
                        && !write.upserts()
                        && !write.withoutReturning().matches("(?is)INSERT\\s+(\\w+\\s+)?IGNORE\\b.*"))) {
            return Optional.of("The database does not tell which keys the new rows get.");
        }
        return session.mechanics().hiddenEffect(session, table, verb, session.catalog());
    }

    private void describe(Images images, @Nullable Long rows) throws SQLException {
        RowSet target = images.of(table);
        String action = write.upserts() ? "insert or update" : verb.name().toLowerCase(Locale.ROOT);
        draft.effects.add(
                rows == null
                        ? TableEffect.of(table.name(), action, false, null)
                        : target.effect(
                                session,
                                action,
                                false,
                                rows,
                                verb == Verb.INSERT ? listedRows(target) : samples(target)));
        for (RowSet set : images.sets()) {
            for (boolean deleted : List.of(true, false)) {
                List<Row> others = set.rows.values().stream()
                        .filter(row -> (row.cascaded || write.upserts()) && row.deleted == deleted)
                        .toList();
                if (!others.isEmpty()) {
                    String effect = deleted ? "delete" : write.upserts() ? "overwrite" : "clear the reference in";
                    draft.effects.add(set.effect(session, effect, !write.upserts(), others.size(), others));
                }
            }
        }
        if (verb == Verb.DELETE && images.count() == 0 && rows != null && rows > 0) {
            Reachable.referrers(session.catalog(), table).stream()
                    .filter(referrer -> Reachable.acts(referrer.key().onDelete()))
                    .forEach(referrer ->
                            draft.effects.add(TableEffect.of(referrer.table().name(), "may change", true, null)));
        }
    }

    private List<Row> listedRows(RowSet set) {
        List<Row> rows = new ArrayList<>();
        for (Map<String, RowWrite.Value> values :
                write.inserted().stream().limit(TableEffect.MOST_SAMPLES).toList()) {
            Row row = new Row();
            row.after = set.fields.stream()
                    .map(field -> values.containsKey(field.name())
                            ? Objects.requireNonNull(values.get(field.name())).sql()
                            : "DEFAULT")
                    .toList();
            rows.add(row);
        }
        return rows;
    }

    /** The first rows, each with its new values as a query computes them. */
    private List<Row> samples(RowSet set) throws SQLException {
        StringJoiner list = new StringJoiner(", ");
        Map<String, Integer> computed = new HashMap<>();
        Images images = new Images(session);
        int width = set.fields.size();
        for (int index = 0; index < width; index++) {
            Field field = set.fields.get(index);
            list.add(cut(images.literal(session.dialect().quote(field.name()), field.type()), index));
        }
        for (Field field : set.fields) {
            RowWrite.Value value = write.assignments().get(field.name());
            if (value != null && value.form() == RowWrite.Form.COMPUTED) {
                computed.put(field.name(), width + computed.size());
                list.add(cut(images.literal("(" + value.sql() + ")", field.type()), width + computed.size()));
            }
        }
        List<Row> rows = new ArrayList<>();
        try {
            for (List<String> values : images.select(write.with() + "SELECT * FROM (SELECT " + list + " FROM "
                    + write.source() + " " + write.condition() + ") sampled LIMIT " + TableEffect.MOST_SAMPLES)) {
                Row row = new Row();
                row.before = values.subList(0, width);
                row.after = verb == Verb.DELETE
                        ? null
                        : IntStream.range(0, width)
                                .mapToObj(index -> after(set.fields.get(index).name(), index, values, computed))
                                .toList();
                rows.add(row);
            }
        } catch (Images.TooMany tooLarge) {
            draft.notes.add("Its rows are too large to show.");
        }
        return rows;
    }

    private static String cut(String literal, int position) {
        return "substr(" + literal + ", 1, 10000) AS sluice_" + position;
    }

    private String after(String column, int index, List<String> values, Map<String, Integer> computed) {
        RowWrite.Value value = write.assignments().get(column);
        return value == null || computed.containsKey(column)
                ? values.get(computed.getOrDefault(column, index))
                : value.sql();
    }
}
