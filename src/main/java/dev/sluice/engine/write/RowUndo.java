package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.write.RowFile.Pair;
import dev.sluice.engine.write.RowSet.Row;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reverses a change row by row, from its images. */
final class RowUndo {
    private static final int STATEMENT_CHARACTERS = 200_000;
    private static final int STATEMENTS_SHOWN = 20;

    /** More than any change can have recorded. */
    private static final long ROOM_BYTES = 100L << 20;

    private final Session session;
    private final Dialect dialect;
    private final RowFile file;
    private final Images images;

    RowUndo(Session session, RowFile file, boolean locking) {
        this.session = session;
        this.dialect = session.dialect();
        this.file = file;
        this.images = new Images(session, locking, ROOM_BYTES);
    }

    Preview preview() throws SQLException {
        requireUnchanged();
        if (count() == 0) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT, "The change left every row as it was, so there is nothing to undo.");
        }
        List<String> statements = statements();
        String sql = statements.stream()
                .limit(STATEMENTS_SHOWN)
                .map(statement -> statement.substring(0, statement.indexOf('\n')) + " …;")
                .distinct()
                .collect(Collectors.joining("\n"));
        PreviewDraft draft =
                new PreviewDraft(WriteKind.WRITE, "Put back " + count() + (count() == 1 ? " row" : " rows"), sql);
        draft.rows = count();
        for (RowFile.Table table : file.tables()) {
            Map<String, List<Row>> byAction = new LinkedHashMap<>();
            for (Pair pair : table.rows()) {
                Row row = new Row();
                row.before = pair.after();
                row.after = pair.before();
                String action = pair.after() == null ? "insert" : pair.before() == null ? "delete" : "update";
                byAction.computeIfAbsent(action, unused -> new ArrayList<>()).add(row);
            }
            byAction.forEach(
                    (action, rows) -> draft.effects.add(set(table).effect(session, action, false, rows.size(), rows)));
        }
        Previewer.noteTriggers(
                session, file.tables().stream().map(RowFile.Table::name).toList(), draft);
        draft.undo = new Preview.Undo(true, "Undoing this undo makes the change again.");
        return draft.finish();
    }

    long apply(Attempt attempt) throws SQLException, IOException {
        session.mechanics()
                .prepareToWriteBack(
                        session,
                        file.tables().stream()
                                .flatMap(table -> table.fields().stream())
                                .toList());
        session.begin(false);
        Run run = new Run(session, attempt);
        requireUnchanged();
        if (images.sets().stream().anyMatch(set -> !set.table.transactional())) {
            run.markEarly(false, null);
        }
        for (String statement : statements()) {
            session.progress("Putting rows back");
            session.execute(statement);
        }
        for (RowFile.Table table : file.tables()) {
            RowSet set = set(table);
            for (List<String> values : images.matching(set, set.key, keys(table))) {
                set.row(values).after = values;
            }
        }
        run.record(images);
        return run.commit(count());
    }

    /** Whether every row is as the change left it, as it found it, or neither. */
    Outcome.State compare() throws SQLException {
        readPresentRows();
        if (firstDifference(Pair::after).isEmpty()) {
            return Outcome.State.COMMITTED;
        }
        return firstDifference(Pair::before).isEmpty() ? Outcome.State.NOT_COMMITTED : Outcome.State.UNKNOWN;
    }

    private void requireUnchanged() throws SQLException {
        readPresentRows();
        firstDifference(Pair::after).ifPresent(row -> {
            throw stopped(row + " has changed since.");
        });
        for (RowFile.Table table : file.tables()) {
            List<List<String>> added = table.rows().stream()
                    .filter(pair -> pair.before() == null)
                    .map(Pair::values)
                    .toList();
            images.followDeletes(set(table), added);
        }
        for (RowSet set : images.sets()) {
            set.rows.values().stream().filter(row -> row.cascaded).findFirst().ifPresent(row -> {
                throw stopped(set.label(row.values(), session) + " has come to depend on a row that the change added.");
            });
        }
    }

    private void readPresentRows() throws SQLException {
        for (RowFile.Table table : file.tables()) {
            RowSet set = set(table);
            for (List<String> values : images.matching(set, set.key, keys(table))) {
                set.row(values).before = values;
            }
        }
    }

    private Optional<String> firstDifference(Function<Pair, @Nullable List<String>> expected) {
        for (RowFile.Table table : file.tables()) {
            RowSet set = set(table);
            for (Pair pair : table.rows()) {
                Row present = set.rows.get(set.pick(pair.values(), set.key));
                if (!Objects.equals(expected.apply(pair), present == null ? null : present.before)) {
                    return Optional.of(set.label(pair.values(), session));
                }
            }
        }
        return Optional.empty();
    }

    /** Each has a line break before its first value. Updates go back last-first, so that unique values do not collide. */
    private List<String> statements() {
        List<String> inserts = new ArrayList<>();
        List<String> updates = new ArrayList<>();
        List<String> deletes = new ArrayList<>();
        for (RowOrder.Batch batch : RowOrder.parentsFirst(session.catalog(), rows(pair -> pair.after() == null))) {
            addInserts(batch, inserts);
        }
        for (RowOrder.Batch batch : RowOrder.parentsFirst(session.catalog(), rows(pair -> pair.before() == null))) {
            RowSet set = batch.set();
            List<List<String>> keys = batch.rows().stream()
                    .map(values -> set.pick(values, set.key))
                    .toList();
            Images.conditions(dialect, set.key, keys)
                    .forEach(condition ->
                            deletes.add("DELETE FROM " + session.quote(set.table.name()) + " WHERE\n" + condition));
        }
        file.tables().forEach(table -> addUpdates(table, updates));
        Collections.reverse(updates);
        Collections.reverse(deletes);
        return Stream.of(inserts, updates, deletes).flatMap(List::stream).toList();
    }

    private void addInserts(RowOrder.Batch batch, List<String> statements) {
        RowSet set = batch.set();
        List<Field> stored =
                set.fields.stream().filter(field -> !field.generated()).toList();
        List<String> names = stored.stream().map(Field::name).toList();
        String head = "INSERT INTO " + session.quote(set.table.name()) + " (" + Field.names(stored, dialect) + ") "
                + session.mechanics().values() + "\n";
        StringJoiner rows = new StringJoiner(",");
        for (List<String> values : batch.rows()) {
            if (rows.length() > STATEMENT_CHARACTERS) {
                statements.add(head + rows);
                rows = new StringJoiner(",");
            }
            rows.add("(" + String.join(",", set.pick(values, names)) + ")");
        }
        statements.add(head + rows);
    }

    /** Rows that go back to the same values share a statement. */
    private void addUpdates(RowFile.Table table, List<String> statements) {
        RowSet set = set(table);
        Map<String, List<List<String>>> keysByValues = new LinkedHashMap<>();
        for (Pair pair : table.rows()) {
            List<String> before = pair.before();
            List<String> after = pair.after();
            if (before == null || after == null) {
                continue;
            }
            // A time is set even if it is the same, since the engine may otherwise set it to now.
            String assignments = IntStream.range(0, before.size())
                    .filter(index -> !set.fields.get(index).generated()
                            && !set.key.contains(set.fields.get(index).name()))
                    .filter(index -> !before.get(index).equals(after.get(index))
                            || set.fields.get(index).type().matches("(timestamp|datetime)(\\(.*)?"))
                    .mapToObj(index -> dialect.quote(set.fields.get(index).name()) + " = " + before.get(index))
                    .collect(Collectors.joining(", "));
            keysByValues
                    .computeIfAbsent(assignments, unused -> new ArrayList<>())
                    .add(set.pick(before, set.key));
        }
        keysByValues.remove("");
        keysByValues.forEach((assignments, keys) -> Images.conditions(dialect, set.key, keys)
                .forEach(condition -> statements.add(
                        "UPDATE " + session.quote(table.name()) + " SET\n" + assignments + " WHERE " + condition)));
    }

    private List<RowOrder.Batch> rows(Predicate<Pair> wanted) {
        return file.tables().stream()
                .map(table -> new RowOrder.Batch(
                        set(table),
                        table.rows().stream().filter(wanted).map(Pair::values).toList()))
                .toList();
    }

    private List<List<String>> keys(RowFile.Table table) {
        RowSet set = set(table);
        return table.rows().stream()
                .map(pair -> set.pick(pair.values(), set.key))
                .toList();
    }

    private RowSet set(RowFile.Table table) {
        Relation present = session.catalog()
                .find(table.name())
                .filter(found -> Field.of(found).containsAll(table.fields())
                        && RowSet.keyOf(found).equals(table.key()))
                .orElseThrow(() -> stopped(table.name() + " is gone, or its columns or its key have changed since."));
        return images.of(present, table.fields(), table.key());
    }

    private long count() {
        return file.tables().stream().mapToLong(table -> table.rows().size()).sum();
    }

    private static ToolFailure stopped(String why) {
        return new ToolFailure(ToolFailure.Code.CONFLICT, why + " The undo stops here, and nothing was overwritten.");
    }
}
