package dev.sluice.engine.write;

import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One change on its way through a session: the lock, the backup, the mark in the store, the commit. */
final class Run {
    private final Session session;
    private final Attempt attempt;
    private @Nullable Manifest manifest;
    private @Nullable List<TableState> expected;
    private String witness = "";
    private boolean atomic = true;
    private boolean imaged;

    Run(Session session, Attempt attempt) {
        this.session = session;
        this.attempt = attempt;
    }

    /** Takes the backup that was approved, and begins the change's transaction. */
    void open(Preview.@Nullable Backup plan, boolean ddl, Set<String> names, boolean transaction)
            throws SQLException, IOException {
        boolean saves = !attempt.isBackupWaived();
        if (saves && plan != null && plan.locked()) {
            session.progress("Locking");
            session.beginLocked(TableBackup.tables(session, plan), ddl, Map.of());
            save(plan, names);
            return;
        }
        if (saves && plan != null) {
            session.begin(true);
            save(plan, names);
            session.end(false);
        }
        if (transaction) {
            session.begin(false);
        }
    }

    void save(Preview.Backup plan, Set<String> names) throws SQLException, IOException {
        manifest = TableBackup.take(session, plan, names, attempt);
    }

    boolean hasBackup() {
        return manifest != null;
    }

    private long savedRows() {
        return manifest == null
                ? 0
                : manifest.tables().stream()
                        .mapToLong(table -> table.state().rows())
                        .sum();
    }

    /**
     * For what lasts as soon as it runs.
     *
     * @param allOrNothing whether an error still means that nothing was written
     * @param effect what it will make of each saved table, if that is certain
     */
    void markEarly(boolean allOrNothing, @Nullable UnaryOperator<TableState> effect) throws SQLException {
        atomic = allOrNothing;
        witness = session.mechanics().witness(session, false);
        if (manifest != null && effect != null) {
            expected = manifest.tables().stream()
                    .map(Manifest.Saved::state)
                    .map(effect)
                    .toList();
        }
        mark(savedRows(), expected);
    }

    void record(Images images) throws IOException {
        if (!attempt.isBackupWaived()) {
            RowFile.write(images, attempt);
            imaged = true;
        }
    }

    long commit(long rows) throws SQLException, IOException {
        return commit(rows, false);
    }

    /** For a statement that gives no count: it removed the saved rows that are no longer there. */
    long commitRemoval() throws SQLException, IOException {
        return commit(savedRows(), true);
    }

    private long commit(long rows, boolean lessThoseLeft) throws SQLException, IOException {
        if (witness.isEmpty()) {
            witness = session.mechanics().witness(session, true);
        } else {
            // It has been written, so no later error may be taken to mean otherwise.
            atomic = false;
            mark(rows, expected);
        }
        List<TableState> after = null;
        if (manifest != null
                && !imaged
                && (manifest.locked() || manifest.tables().stream().allMatch(table -> table.entry() == null))) {
            after = manifest.states(session);
        }
        long affected = lessThoseLeft && after != null
                ? rows - after.stream().mapToLong(TableState::rows).sum()
                : rows;
        mark(affected, after);
        session.end(true);
        return affected;
    }

    private void mark(long rows, @Nullable List<TableState> after) {
        attempt.committing(Json.MAPPER.writeValueAsString(new Receipt(witness, rows, imaged, after)), atomic);
    }
}
