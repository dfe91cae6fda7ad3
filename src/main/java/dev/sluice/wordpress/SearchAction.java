package dev.sluice.wordpress;

import dev.sluice.catalog.Relation;
import dev.sluice.change.ChangeAction;
import dev.sluice.connection.Database;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.Trace;
import dev.sluice.engine.write.JdbcWriter;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Reversal;
import dev.sluice.wordpress.search.Reversal.Survey;
import dev.sluice.wordpress.search.Rewrite;
import dev.sluice.wordpress.search.Run;
import dev.sluice.wordpress.search.Search;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A search and replace as a change. It is undone from a journal of its own, since it can reach millions of rows. */
@ApplicationScoped
public class SearchAction implements ChangeAction {
    static final String NAME = "wp_search_replace";

    private static final String JOURNAL = "journal";

    @FunctionalInterface
    private interface Work {
        long run(Run run) throws SQLException, IOException;
    }

    private final DryRuns dryRuns;

    /** For the container's proxy, which only passes calls on. */
    SearchAction() {
        this(new DryRuns());
    }

    @Inject
    SearchAction(DryRuns dryRuns) {
        this.dryRuns = dryRuns;
    }

    /** The dry run that a preview holds, if it is a search and replace's. */
    public static Optional<Report> reportOf(Preview preview) {
        return Optional.ofNullable(preview.detail())
                .flatMap(detail -> detail.optional(SearchPreviews.DETAIL))
                .map(report -> Json.MAPPER.treeToValue(report, Report.class));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Preview preview(Database database, JsonNode request) {
        Report report = dryRuns.run(database, Json.MAPPER.treeToValue(request, Search.class));
        if (report.rows() == 0) {
            throw ToolFailure.notFound(
                    report.failures().isEmpty()
                            ? "Nothing would change, so nothing was proposed. A dry run lists what is skipped, and why."
                            : report.failures().get(0));
        }
        return previews(database).of(report);
    }

    @Override
    public long apply(Database database, JsonNode request, Preview approved, Attempt attempt) {
        Search search = Json.MAPPER.treeToValue(request, Search.class);
        Report report = reportOf(approved).orElseThrow();
        if (!canRollBack(database, approved)) {
            List<String> failures =
                    new Sites(database).dryRun(search, attempt::progress).failures();
            if (!failures.isEmpty()) {
                throw new ToolFailure(Code.CONFLICT, failures.get(0));
            }
        }
        return transact(database, approved, attempt, run -> Rewrite.apply(run, search, report));
    }

    @Override
    public Preview previewUndo(Database database, Trace change) {
        return previews(database).of(undoable(database, change));
    }

    @Override
    public long undo(Database database, Trace change, Preview approved, Attempt attempt) {
        if (!canRollBack(database, approved)) {
            undoable(database, change);
        }
        return transact(database, approved, attempt, run -> {
            try (Archive.Input journal = change.archive().open(JOURNAL)) {
                journal.verify();
                return Reversal.apply(run, journal.entry(JOURNAL));
            }
        });
    }

    /** The journal is on the disk before the commit, and the site may have edited some rows since either outcome. */
    @Override
    public Outcome outcome(Database database, Trace change) {
        Outcome session = ChangeAction.super.outcome(database, change);
        if (session.state() != Outcome.State.UNKNOWN || !change.archive().has(JOURNAL)) {
            return session;
        }
        Survey survey = survey(database, change);
        if ((survey.total() > 0) == (survey.asBefore() > 0)) {
            return session;
        }
        return new Outcome(survey.total() > 0 ? Outcome.State.COMMITTED : Outcome.State.NOT_COMMITTED, session.rows());
    }

    private static long transact(Database database, Preview approved, Attempt attempt, Work work) {
        Visibility visibility = database.confirmed();
        return JdbcWriter.of(database.engine())
                .transact(visibility, approved, written(visibility, approved), attempt, session -> {
                    if (attempt.isBackupWaived()) {
                        return work.run(new Run(
                                session.connection(), visibility, OutputStream.nullOutputStream(), session::progress));
                    }
                    try (Archive.Output journal = attempt.archive().create(JOURNAL)) {
                        long rows = work.run(
                                new Run(session.connection(), visibility, journal.entry(JOURNAL), session::progress));
                        journal.finish();
                        return rows;
                    }
                });
    }

    private static Survey undoable(Database database, Trace change) {
        if (!change.archive().has(JOURNAL)) {
            throw new ToolFailure(Code.CONFLICT, "The backup of this change was waived, or is no longer kept.");
        }
        Survey survey = survey(database, change);
        if (survey.conflict().isPresent()) {
            throw Reversal.conflict(survey.conflict().get());
        }
        if (survey.total() == 0) {
            throw new ToolFailure(Code.CONFLICT, "Nothing of this change is left to undo.");
        }
        return survey;
    }

    private static Survey survey(Database database, Trace change) {
        Visibility visibility = database.confirmed();
        return JdbcWriter.of(database.engine()).inspect(visibility, session -> {
            try (Archive.Input journal = change.archive().open(JOURNAL)) {
                return Reversal.survey(session.connection(), visibility, journal.entry(JOURNAL));
            }
        });
    }

    private static boolean canRollBack(Database database, Preview approved) {
        return written(database.confirmed(), approved).stream().allMatch(Relation::transactional);
    }

    private static List<Relation> written(Visibility visibility, Preview approved) {
        return approved.effects().stream()
                .flatMap(effect -> visibility.catalog().find(effect.table()).stream())
                .toList();
    }

    private static SearchPreviews previews(Database database) {
        return new SearchPreviews(JdbcWriter.of(database.engine()), database.confirmed());
    }
}
