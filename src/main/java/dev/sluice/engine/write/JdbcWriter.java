package dev.sluice.engine.write;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Engine;
import dev.sluice.engine.JdbcEngine;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.Purpose;
import dev.sluice.engine.Trace;
import dev.sluice.engine.Writer;
import dev.sluice.guard.Checked;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Changes a database behind a JDBC driver, and changes it back. */
public final class JdbcWriter implements Writer {
    private static final Logger LOG = Logger.getLogger(JdbcWriter.class.getName());
    private static final long BUSY_SECONDS = 10;

    private final JdbcEngine engine;
    private final Mechanics mechanics;
    private final Duration timeLimit;
    private final Map<Purpose, Semaphore> turns = Map.of(
            Purpose.WRITE, new Semaphore(Purpose.WRITE.sessions(), true),
            Purpose.PREVIEW, new Semaphore(Purpose.PREVIEW.sessions(), true));

    public JdbcWriter(JdbcEngine engine, Mechanics mechanics, Duration timeLimit) {
        this.engine = engine;
        this.mechanics = mechanics;
        this.timeLimit = timeLimit;
    }

    /** For a kind of change that needs sessions of its own. */
    public static JdbcWriter of(Engine engine) {
        if (engine.writer() instanceof JdbcWriter writer) {
            return writer;
        }
        throw ToolFailure.refused("This kind of change needs a database with transactions.");
    }

    @Override
    public String literal(Column column, JsonNode value) {
        return mechanics.literal(column, value);
    }

    @Override
    public String defaultOf(Column column) {
        return mechanics.defaultOf(column);
    }

    @Override
    public String truncate(String quotedTable) {
        return mechanics.truncate(quotedTable);
    }

    @Override
    public Preview preview(CheckedWrite write, Visibility visibility, boolean byKey) {
        try {
            return preview(write, visibility, byKey, true);
        } catch (ToolFailure failure) {
            if (failure.code() != ToolFailure.Code.TIMEOUT || write.shape().rows() == null) {
                throw failure;
            }
            return preview(write, visibility, byKey, false);
        }
    }

    @Override
    public long apply(CheckedWrite write, Visibility visibility, Preview approved, Attempt attempt) {
        return write(visibility, write, attempt, session -> new StatementRun(session, write, approved, attempt).run());
    }

    /**
     * The backup of some tables, for a preview.
     *
     * @param locked whether other writers wait from its start to the commit. Only then can the default undo restore in place.
     */
    public Preview.Backup planBackup(Visibility visibility, List<Relation> tables, boolean locked) {
        return inspect(visibility, session -> TableBackup.plan(session, tables, true, locked, false));
    }

    /** Lends a session that cannot write, in one snapshot and with no time limit. */
    public <T> T inspect(Visibility visibility, Session.Work<T> work) {
        return lend(Purpose.PREVIEW, visibility, CheckedWrite.own(visibility), null, session -> {
            session.limit(Optional.empty());
            session.begin(true);
            return work.run(session);
        });
    }

    /**
     * Takes the preview's backup, runs some work in one transaction, tells the store and commits.
     *
     * @param written the tables that the work writes, in case one of them cannot roll back
     * @param work gives the number of rows that it changed. An UPDATE counts only rows whose values differ.
     */
    public long transact(
            Visibility visibility, Preview approved, List<Relation> written, Attempt attempt, Session.Work<Long> work) {
        return write(visibility, CheckedWrite.own(visibility), attempt, session -> {
            Run run = new Run(session, attempt);
            run.open(approved.backup(), false, Set.of(), true);
            if (written.stream().anyMatch(table -> !table.transactional())) {
                run.markEarly(false, null);
            }
            return run.commit(work.run(session));
        });
    }

    @Override
    public Preview previewUndo(Trace change, Visibility visibility, boolean beside) {
        Receipt receipt = Receipt.of(change);
        boolean byRows = receipt.imaged() && !beside;
        if (!change.archive().has(byRows ? Archive.ROWS : Archive.TABLES)) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT, "Nothing was saved from which to do that, or it is no longer kept.");
        }
        return inspect(visibility, session -> {
            if (byRows) {
                return new RowUndo(session, RowFile.read(change.archive()), false).preview();
            }
            try (Archive.Input backup = change.archive().open(Archive.TABLES)) {
                Manifest manifest = Manifest.read(backup);
                return RestorePlan.of(session, manifest, receipt.after(), beside)
                        .preview(session, manifest);
            }
        });
    }

    @Override
    public long undo(Trace change, Visibility visibility, Preview approved, Attempt attempt) {
        return write(visibility, CheckedWrite.own(visibility), attempt, session -> {
            if (approved.basis() == null) {
                return new RowUndo(session, RowFile.read(change.archive()), true).apply(attempt);
            }
            try (Archive.Input backup = change.archive().open(Archive.TABLES)) {
                RestorePlan plan = Json.MAPPER.readValue(approved.basis(), RestorePlan.class);
                return new TableRestore(session, backup, plan)
                        .apply(Receipt.of(change).after(), approved, attempt);
            }
        });
    }

    @Override
    public Outcome outcome(Trace change, Visibility visibility) {
        Receipt receipt = Receipt.of(change);
        Outcome.State state = lend(
                Purpose.WRITE,
                visibility,
                CheckedWrite.own(visibility),
                null,
                session -> mechanics.fate(session, receipt.witness()));
        if (state == Outcome.State.UNKNOWN) {
            state = inspect(visibility, session -> compare(session, change, receipt));
        }
        return new Outcome(state, receipt.rows());
    }

    private static Outcome.State compare(Session session, Trace change, Receipt receipt)
            throws SQLException, IOException {
        if (receipt.imaged()) {
            return new RowUndo(session, RowFile.read(change.archive()), false).compare();
        }
        if (!change.archive().has(Archive.TABLES) || receipt.after() == null) {
            return Outcome.State.UNKNOWN;
        }
        try (Archive.Input backup = change.archive().open(Archive.TABLES)) {
            Manifest manifest = Manifest.read(backup);
            List<TableState> saved =
                    manifest.tables().stream().map(Manifest.Saved::state).toList();
            List<TableState> now = manifest.states(session);
            // What changed none of the saved tables may have changed something else.
            if (saved.equals(receipt.after())) {
                return Outcome.State.UNKNOWN;
            }
            return now.equals(receipt.after())
                    ? Outcome.State.COMMITTED
                    : now.equals(saved) ? Outcome.State.NOT_COMMITTED : Outcome.State.UNKNOWN;
        }
    }

    private Preview preview(CheckedWrite write, Visibility visibility, boolean byKey, boolean counting) {
        return lend(Purpose.PREVIEW, visibility, write.withoutPositions(), null, session -> {
            session.limit(Optional.of(timeLimit));
            session.begin(true);
            return new Previewer(session, write).preview(byKey, counting);
        });
    }

    private <T> T write(Visibility visibility, Checked statement, Attempt attempt, Session.Work<T> work) {
        return lend(Purpose.WRITE, visibility, statement, attempt, session -> {
            session.limit(attempt.timeLimit());
            return work.run(session);
        });
    }

    private <T> T lend(
            Purpose purpose,
            Visibility visibility,
            Checked statement,
            @Nullable Attempt attempt,
            Session.Work<T> work) {
        Semaphore turn = Objects.requireNonNull(turns.get(purpose));
        awaitTurn(turn, attempt);
        try {
            return engine.use(purpose, statement, connection -> {
                // The pool's wrapper would try to reset a session that has been discarded, and fail.
                Session session = new Session(connection.unwrap(Connection.class), mechanics, visibility, attempt);
                try {
                    return work.run(session);
                } catch (IOException failure) {
                    throw unreadable(failure);
                } catch (JacksonException failure) {
                    throw failure.getCause() instanceof ToolFailure stopped ? stopped : unreadable(failure);
                } catch (Images.TooMany tooMany) {
                    throw new ToolFailure(ToolFailure.Code.CONFLICT, "The rows have grown too large to compare.");
                } finally {
                    if (!session.release()) {
                        engine.discard(purpose, connection);
                    }
                }
            });
        } finally {
            turn.release();
        }
    }

    /** An approved change waits for as long as the others take. */
    private static void awaitTurn(Semaphore turn, @Nullable Attempt attempt) {
        try {
            while (!turn.tryAcquire(BUSY_SECONDS, TimeUnit.SECONDS)) {
                if (attempt == null || attempt.timeLimit().isPresent()) {
                    throw new ToolFailure(
                            ToolFailure.Code.BUSY, "The connection is busy with other changes. Try again shortly.");
                }
                attempt.progress("Waiting for other changes");
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new ToolFailure(ToolFailure.Code.BUSY, "Sluice is stopping. Try again shortly.");
        }
    }

    private static ToolFailure unreadable(Exception failure) {
        LOG.log(Level.WARNING, "A backup could not be written or read: {0}", failure.toString());
        return new ToolFailure(
                ToolFailure.Code.ENGINE,
                "The backup could not be written or read. Ask an admin to check the backup directory: the server log has the cause.");
    }
}
