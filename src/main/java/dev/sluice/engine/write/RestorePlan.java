package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.TableEffect;
import dev.sluice.engine.write.Manifest.Saved;
import dev.sluice.guard.Following;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How each table of a backup comes back. None is overwritten unless it is exactly as the change left it.
 *
 * @param beside whether copies were asked for
 * @param steps one for each table of the manifest
 */
record RestorePlan(boolean beside, List<Step> steps) {
    enum Step {
        LEAVE("leave"),
        CREATE("make again"),
        REFILL("put back the rows of"),
        REBUILD("replace"),
        COPY("restore a copy of");

        private final String words;

        Step(String words) {
            this.words = words;
        }

        boolean overwrites() {
            return this == REFILL || this == REBUILD;
        }
    }

    private static final int LONGEST_STEM_BYTES = 40;

    static RestorePlan of(Session session, Manifest manifest, @Nullable List<TableState> after, boolean beside)
            throws SQLException, IOException {
        List<Step> steps = new ArrayList<>();
        for (Saved table : manifest.tables()) {
            TableState left = after == null ? null : after.get(steps.size());
            if (beside) {
                steps.add(table.entry() == null ? Step.LEAVE : Step.COPY);
            } else {
                steps.add(table.state().equals(left) ? Step.LEAVE : step(session, table, left));
            }
        }
        // A table cannot be dropped from under its views and partitions.
        while (rebuildDependents(session, manifest, after, steps)) {
            session.progress("Comparing what depends on the table");
        }
        // Tables that went together are not brought back half in place.
        if (manifest.locked() && steps.contains(Step.COPY)) {
            for (int index = 0; index < steps.size(); index++) {
                if (steps.get(index).overwrites()) {
                    steps.set(index, manifest.tables().get(index).entry() == null ? Step.LEAVE : Step.COPY);
                }
            }
        }
        return new RestorePlan(beside, steps);
    }

    private static boolean rebuildDependents(
            Session session, Manifest manifest, @Nullable List<TableState> after, List<Step> steps)
            throws SQLException, IOException {
        Set<RelationName> rebuilt = new RestorePlan(false, steps)
                .tables(manifest, Step.REBUILD::equals).stream()
                        .map(Saved::name)
                        .collect(Collectors.toSet());
        boolean any = false;
        for (int index = 0; after != null && index < steps.size(); index++) {
            Saved table = manifest.tables().get(index);
            if (steps.get(index) != Step.REBUILD
                    && !Collections.disjoint(table.needs(), rebuilt)
                    && (steps.get(index) == Step.LEAVE || steps.get(index) == Step.REFILL)) {
                boolean untouched = TableState.of(session, table.name(), table.entry() != null)
                        .equals(after.get(index));
                if (!untouched && table.entry() == null) {
                    throw new ToolFailure(
                            ToolFailure.Code.CONFLICT,
                            table.name() + " has been redefined since. Restore a copy of the backup instead.");
                }
                steps.set(index, untouched ? Step.REBUILD : Step.COPY);
                any = true;
            }
        }
        return any;
    }

    private static Step step(Session session, Saved table, @Nullable TableState left) throws SQLException, IOException {
        TableState now = TableState.of(session, table.name(), table.entry() != null);
        if (now.equals(table.state())) {
            return Step.LEAVE;
        }
        if (now.equals(TableState.ABSENT)) {
            return Step.CREATE;
        }
        boolean sameDefinition = now.definition().equals(table.state().definition());
        if (now.equals(left) && !sameDefinition) {
            return table.entry() != null || table.kind() != Relation.Kind.TABLE ? Step.REBUILD : Step.LEAVE;
        }
        if (table.entry() == null) {
            return Step.LEAVE;
        }
        boolean sameColumns = session.mechanics()
                .definition(session, table.name())
                .filter(present -> present.fields().equals(table.definition().fields()))
                .isPresent();
        return now.equals(left) || (now.rows() == 0 && sameColumns) ? Step.REFILL : Step.COPY;
    }

    /** Whether each table that it makes is still missing, and each that it overwrites still holds nothing newer. */
    boolean stillHolds(Session session, Manifest manifest, @Nullable List<TableState> after)
            throws SQLException, IOException {
        for (int index = 0; index < steps.size(); index++) {
            Saved table = manifest.tables().get(index);
            TableState left = after == null ? null : after.get(index);
            boolean holds = switch (steps.get(index)) {
                case LEAVE, COPY -> true;
                case CREATE, REFILL -> step(session, table, left) == steps.get(index);
                case REBUILD ->
                    TableState.of(session, table.name(), table.entry() != null).equals(left);
            };
            if (!holds) {
                return false;
            }
        }
        return true;
    }

    /** The same name for each attempt, so that it can be hidden before it exists. */
    static RelationName copyOf(Saved table, Manifest manifest) {
        String stem = table.name().name();
        while (stem.getBytes(StandardCharsets.UTF_8).length > LONGEST_STEM_BYTES) {
            stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
        }
        String mark = Digests.of(List.of(manifest.changeId(), table.name())).substring(0, 6);
        return new RelationName(table.name().schema(), stem + "_restored_" + mark);
    }

    List<Saved> tables(Manifest manifest, Predicate<Step> wanted) {
        return IntStream.range(0, steps.size())
                .filter(index -> wanted.test(steps.get(index)))
                .mapToObj(manifest.tables()::get)
                .toList();
    }

    Preview preview(Session session, Manifest manifest) throws SQLException {
        List<Saved> restored = tables(manifest, step -> step != Step.LEAVE);
        if (restored.isEmpty()) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "There is nothing to restore: the tables are as the backup has them, or it holds no rows of those that differ.");
        }
        String names =
                restored.stream().limit(3).map(table -> table.name().toString()).collect(Collectors.joining(", "))
                        + (restored.size() > 3 ? " and " + (restored.size() - 3) + " more" : "");
        boolean copiesOnly =
                restored.size() == tables(manifest, Step.COPY::equals).size();
        PreviewDraft draft =
                new PreviewDraft(WriteKind.SENSITIVE, (copiesOnly ? "Restore a copy of " : "Restore ") + names, "");
        draft.risk =
                "It restores from the backup taken at " + manifest.takenAt().truncatedTo(ChronoUnit.SECONDS) + ".";
        StringJoiner sql = new StringJoiner("\n");
        for (Saved table : restored) {
            describe(session, manifest, table, draft, sql);
        }
        draft.sql = sql.toString();
        draft.rows = restored.stream().mapToLong(table -> table.state().rows()).sum();
        List<Relation> overwritten = tables(manifest, Step::overwrites).stream()
                .flatMap(table -> session.catalog().find(table.name()).stream())
                .toList();
        if (!overwritten.isEmpty()) {
            draft.raise(
                    WriteKind.DESTRUCTIVE,
                    "It replaces what the change left, in which nothing has been written since.");
            draft.backup = TableBackup.plan(session, overwritten, true, true, true);
            draft.undo = new Preview.Undo(
                    true, "Undoing this puts back the tables that it replaces. Those that it makes stay.");
        }
        draft.notes.add("No trigger fires, and no sequence goes back.");
        draft.basis = Json.MAPPER.writeValueAsString(this);
        return draft.finish();
    }

    private void describe(Session session, Manifest manifest, Saved table, PreviewDraft draft, StringJoiner sql) {
        Step step = steps.get(manifest.tables().indexOf(table));
        RelationName name = step == Step.COPY ? copyOf(table, manifest) : table.name();
        Definition definition = table.definition();
        if (step == Step.COPY) {
            if (session.catalog().find(name).isPresent()) {
                throw new ToolFailure(
                        ToolFailure.Code.CONFLICT, "The backup has already been restored as " + name + ".");
            }
            draft.notes.add(table.name() + " stays as it is" + (beside ? "" : ", because it has changed since")
                    + ". Its saved rows go into " + name + ".");
            sql.add(session.mechanics().createCopy(name, definition.fields(), session.dialect()) + ";");
        }
        boolean defines = step == Step.CREATE || step == Step.REBUILD;
        definition.create().stream().filter(unused -> defines).forEach(statement -> sql.add(statement + ";"));
        if (table.entry() != null) {
            sql.add("-- " + table.state().rows() + " saved rows are loaded into " + name);
        }
        definition.finish().stream().filter(unused -> defines).forEach(statement -> sql.add(statement + ";"));
        draft.effects.add(TableEffect.of(
                table.name(),
                step.words,
                false,
                table.entry() == null ? null : table.state().rows()));
        draft.follows.addAll(Following.rules(
                name,
                definition.fields().stream()
                        .map(Field::name)
                        .filter(column -> table.hidden().contains(column)
                                || Following.hides(session.visibility(), table.name(), column))
                        .toList()));
    }
}
