package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.RowWrite;
import dev.sluice.guard.WriteKind;
import dev.sluice.guard.WriteShape;
import dev.sluice.guard.WriteShape.Feature;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a client's statement, and holds it to its preview. */
final class StatementRun {
    private final Session session;
    private final Mechanics mechanics;
    private final CheckedWrite write;
    private final WriteShape shape;
    private final Preview approved;
    private final Basis basis;
    private final boolean reviewed;
    private final Run run;

    StatementRun(Session session, CheckedWrite write, Preview approved, Attempt attempt) {
        this.session = session;
        this.mechanics = session.mechanics();
        this.write = write;
        this.shape = write.shape();
        this.approved = approved;
        this.basis = Basis.of(approved);
        this.reviewed = attempt.timeLimit().isEmpty();
        this.run = new Run(session, attempt);
    }

    long run() throws SQLException, IOException {
        Verb verb = shape.verb();
        requireSameTables();
        boolean standalone = shape.has(Feature.STANDALONE);
        run.open(approved.backup(), !verb.writesRows(), verb.writesRows() ? Set.of() : shape.names(), !standalone);
        session.progress("Running the statement");
        if (verb.writesRows()) {
            return run.commit(writeRows());
        }
        // It can leave settings behind.
        session.markAltered();
        if (standalone || !mechanics.rollsBackDdl()) {
            run.markEarly(
                    !standalone && verb != Verb.UNKNOWN && shape.tables().size() <= 1,
                    verb == Verb.DROP ? state -> TableState.ABSENT : verb == Verb.EMPTY ? TableState::emptied : null);
        }
        session.execute(write.sql());
        return verb == Verb.DROP || verb == Verb.EMPTY ? run.commitRemoval() : run.commit(0);
    }

    private void requireSameTables() throws SQLException {
        Preview.Backup backup = approved.backup();
        if (shape.verb() != Verb.DEFINE && !basis.tables().equals(Basis.digest(shape.tables()))) {
            throw Basis.conflict("The table's definition has changed since this was proposed.");
        }
        if (backup != null && backup.rows()) {
            List<Relation> reached = backup.locked()
                    ? Reachable.from(session, shape)
                    : shape.verb() == Verb.UNKNOWN ? session.visibility().relations() : List.of();
            if (!Set.copyOf(backup.tables())
                    .containsAll(reached.stream().map(Relation::name).toList())) {
                throw Basis.conflict("It can now reach a table that its backup would leave out.");
            }
        }
    }

    private long writeRows() throws SQLException, IOException {
        RowWrite rows = shape.rows();
        Images images = null;
        if (rows != null && basis.recorded()) {
            // Locking keys that do not exist yet would make two inserts deadlock, and needs the right to update.
            boolean onlyAdds = shape.verb() == Verb.INSERT && !rows.upserts();
            images = new Images(session, !onlyAdds, Images.CHANGE_BYTES);
            if (!onlyAdds || !mechanics.supportsReturning(session, shape.verb())) {
                readBefore(images, rows);
            }
        }
        boolean counts = approved.kind() == WriteKind.WRITE && hasTriggers(images);
        long overwrittenBefore = counts ? mechanics.rowsOverwritten(session, 0) : 0;
        if (shape.tables().stream().anyMatch(table -> !table.transactional())) {
            run.markEarly(false, null);
        }
        long affected;
        if (rows != null && images != null) {
            affected = runImaged(images, rows);
        } else {
            affected = session.execute(write.sql());
            basis.requireFewMore(affected);
        }
        if (counts
                && mechanics.rowsOverwritten(session, shape.verb() == Verb.INSERT ? affected : 0) - overwrittenBefore
                        > Basis.FEW_ROWS) {
            throw outgrown("With its triggers, it changes more than 1,000 rows.", true);
        }
        return affected;
    }

    private void readBefore(Images images, RowWrite rows) throws SQLException {
        try {
            images.readTargets(rows, shape.verb());
        } catch (Images.TooMany tooMany) {
            throw Basis.conflict("It would now reach far more than its preview showed.");
        }
        Optional<String> obstacle = images.obstacle();
        if (obstacle.isPresent()) {
            throw Basis.conflict(obstacle.get());
        }
        boolean overwrites = shape.verb() != Verb.INSERT || rows.upserts();
        if (reviewed && overwrites) {
            basis.requireSameRows(images, session);
        } else if (overwrites && images.count() > Basis.FEW_ROWS) {
            throw outgrown("It overwrites or deletes more than 1,000 rows.", false);
        }
    }

    private long runImaged(Images images, RowWrite rows) throws SQLException, IOException {
        RowSet target = images.of(rows.table());
        long found = target.rows.values().stream().filter(row -> !row.cascaded).count();
        boolean returning = mechanics.supportsReturning(session, shape.verb());
        boolean inserts = shape.verb() == Verb.INSERT;
        List<List<String>> keys;
        long affected;
        if (returning) {
            List<Field> keyFields = target.key.stream()
                    .flatMap(name ->
                            target.fields.stream().filter(field -> field.name().equals(name)))
                    .toList();
            keys = returned(
                    images, rows.withoutReturning() + " RETURNING " + images.literals(rows.qualifier(), keyFields));
            affected = keys.size();
        } else {
            affected = session.execute(rows.withoutReturning());
            Optional<List<List<String>>> listed = Collisions.listed(rows, target.key);
            keys = listed.isPresent() || !inserts
                    ? listed.orElse(List.of())
                    : mechanics.generatedKeys(session, affected).stream()
                            .map(List::of)
                            .toList();
        }
        if (!inserts && !target.rows.keySet().containsAll(keys)) {
            throw strayed();
        }
        try {
            images.readAfter(target, keys);
        } catch (Images.TooMany tooMany) {
            if (found > 0 && !run.hasBackup()) {
                throw outgrown("Its rows are too large to record one by one.", false);
            }
            return affected;
        }
        long added =
                target.rows.values().stream().filter(row -> row.before == null).count();
        long changed = target.rows.values().stream()
                .filter(row -> row.before != null && row.isChanged())
                .count();
        // Without RETURNING the engine counts the rows that it changed, and twice each that an upsert did.
        boolean accounted =
                returning ? keys.stream().allMatch(RowSet::isUsable) : affected <= added + changed * (inserts ? 2 : 1);
        if (accounted) {
            run.record(images);
        } else if (!inserts || rows.upserts()) {
            throw strayed();
        }
        return returning ? affected : inserts ? Math.max(added + changed, rows.upserts() ? 0 : affected) : found;
    }

    private static List<List<String>> returned(Images images, String sql) throws SQLException {
        try {
            return images.select(sql);
        } catch (Images.TooMany tooMany) {
            throw Basis.conflict("It would now reach far more than its preview showed.");
        }
    }

    private boolean hasTriggers(@Nullable Images images) throws SQLException {
        for (Relation table : images == null
                ? shape.tables()
                : images.sets().stream().map(set -> set.table).toList()) {
            if (!mechanics.triggers(session, table.name()).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static ToolFailure strayed() {
        return Basis.conflict("The statement reached rows that its condition had not picked a moment before.");
    }

    /** It has turned out to be destructive, so it must be approved as that, with a backup. */
    private Attempt.NeedsApproval outgrown(String risk, boolean anywhere) throws SQLException {
        session.end(false);
        PreviewDraft draft = new PreviewDraft(approved);
        draft.raise(WriteKind.DESTRUCTIVE, risk);
        draft.backup = TableBackup.plan(
                session,
                anywhere ? session.visibility().relations() : Reachable.from(session, shape),
                true,
                !anywhere,
                false);
        return new Attempt.NeedsApproval(draft.finish());
    }
}
