package dev.sluice.engine.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.DmlStatistics;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationTableCopy;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.Table;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.TableEffect;
import dev.sluice.engine.Trace;
import dev.sluice.engine.bigquery.JobReceipt.Before;
import dev.sluice.guard.Following;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * Undoes a change by copying its table as it was a moment before. A copy job is free, keeps the table's partitioning, and
 * can read a table that has been dropped, which no query can.
 */
final class TimeTravel {
    private static final long DEFAULT_WINDOW_HOURS = 168;
    private static final int LONGEST_STEM = 200;

    private enum Step {
        /** The table is gone. */
        RECREATE,
        OVERWRITE,
        /** It holds newer data, or a copy was asked for. */
        BESIDE
    }

    private record Plan(Before table, Step step, RelationName destination, Instant point) {}

    private final BigQueryEngine engine;

    TimeTravel(BigQueryEngine engine) {
        this.engine = engine;
    }

    Duration window(String schema) {
        return Duration.ofHours(requireNonNullElse(dataset(schema).getMaxTimeTravelHours(), DEFAULT_WINDOW_HOURS));
    }

    static String words(Duration window) {
        return window.toHoursPart() == 0 ? window.toDays() + " days" : window.toHours() + " hours";
    }

    Preview preview(Trace change, Visibility visibility, boolean beside) {
        Plan plan = plan(change, beside);
        Before table = plan.table();
        String view = table.view();
        PreviewDraft draft = new PreviewDraft(
                plan.step() == Step.OVERWRITE ? WriteKind.DESTRUCTIVE : WriteKind.SENSITIVE,
                (plan.step() == Step.BESIDE ? "Restore a copy of " : "Restore ") + table.name(),
                view == null
                        ? "-- A copy job from " + table.name() + "@"
                                + plan.point().toEpochMilli() + " to " + plan.destination()
                        : recreation(plan, view));
        draft.risk = "It restores " + table.name() + " as it was at " + plan.point() + ".";
        draft.billedBytes = 0L;
        draft.basis = plan.step().name();
        draft.effects.add(TableEffect.of(plan.destination(), "restore", false, view == null ? table.rows() : null));
        if (view == null) {
            draft.rows = table.rows();
            draft.notes.add(
                    "Time travel keeps that version until " + until(plan).truncatedTo(ChronoUnit.MINUTES) + ".");
        }
        if (plan.step() == Step.BESIDE) {
            draft.notes.add(table.name() + " stays as it is" + (beside ? "" : ", since it may hold newer data")
                    + ". The copy is named " + plan.destination() + ".");
        }
        List<String> hidden = table.columns().stream()
                .filter(column -> table.hidden().contains(column) || Following.hides(visibility, table.name(), column))
                .toList();
        draft.follows.addAll(Following.rules(plan.destination(), hidden));
        return draft.finish();
    }

    long restore(Trace change, Visibility visibility, Preview approved, Attempt attempt) {
        boolean beside = Step.BESIDE.name().equals(approved.basis());
        Preview now = preview(change, visibility, beside);
        if (!now.sql().equals(approved.sql())
                || !requireNonNullElse(now.basis(), "").equals(approved.basis())
                || !approved.follows().containsAll(now.follows())) {
            throw conflict("The table, or what is hidden in it, has changed since this was proposed, so nothing was"
                    + " applied. Ask for the undo again.");
        }
        Plan plan = plan(change, beside);
        if (plan.step() == Step.OVERWRITE && !Step.OVERWRITE.name().equals(approved.basis())) {
            throw conflict("The table has just been made again, so nothing was applied.");
        }
        String location = JobReceipt.of(change).location();
        try {
            return new ChangeJob(engine.jobs(), attempt.changeId(), location)
                    .run(job(plan), new JobReceipt(location, List.of(), null), true, attempt);
        } finally {
            engine.catalog().forget(List.of(plan.destination()));
        }
    }

    private Plan plan(Trace change, boolean beside) {
        JobReceipt receipt = JobReceipt.of(change);
        Job job = new ChangeJob(engine.jobs(), change.changeId(), receipt.location())
                .find()
                .filter(found -> Jobs.isDone(found) && found.getStatistics().getStartTime() != null)
                .orElseThrow(() -> conflict("BigQuery has no finished job for the change."));
        if (receipt.tables().size() != 1) {
            throw conflict("The change did not concern one table, so Sluice cannot restore it.");
        }
        Before table = receipt.tables().get(0);
        Optional<Table> present = engine.catalog().fetch(table.name());
        Step step;
        if (beside) {
            step = Step.BESIDE;
        } else if (present.isEmpty()) {
            step = Step.RECREATE;
        } else {
            step = isAsTheJobLeftIt(present.get(), table, job) ? Step.OVERWRITE : Step.BESIDE;
        }
        Plan plan = new Plan(
                table,
                step,
                step == Step.BESIDE ? copyName(table.name(), change.changeId()) : table.name(),
                Instant.ofEpochMilli(Optional.ofNullable(receipt.point()).orElseGet(() -> ChangeJob.pointBefore(job))));
        if (table.view() != null && step == Step.BESIDE) {
            throw conflict(table.name() + " has been defined anew since, and Sluice will not overwrite that.");
        }
        if (table.view() == null && until(plan).isBefore(Instant.now())) {
            throw conflict("Time travel kept the table's earlier version only until " + until(plan) + ".");
        }
        if (step == Step.BESIDE && engine.catalog().fetch(plan.destination()).isPresent()) {
            throw conflict("It has been restored already, as " + plan.destination() + ".");
        }
        return plan;
    }

    /** Rows that another job added or removed while ours ran leave no later time, but show in the count. */
    private static boolean isAsTheJobLeftIt(Table now, Before before, Job job) {
        Optional<DmlStatistics> changed =
                Optional.ofNullable(job.getStatistics().getQuery()).map(JobStatistics2::getDmlStats);
        boolean addsUp = changed.map(rows -> before.rows()
                                + requireNonNullElse(rows.getInsertedRowCount(), 0L)
                                - requireNonNullElse(rows.getDeletedRowCount(), 0L)
                        == now.getNumRows().longValue())
                .orElse(true);
        return addsUp
                && !before.streaming()
                && now.getStreamingBuffer() == null
                && now.getLastModifiedTime().longValue() <= job.getStatistics().getEndTime();
    }

    private JobConfiguration job(Plan plan) {
        String view = plan.table().view();
        if (view != null) {
            JobConfiguration job = engine.jobs().query(recreation(plan, view), false);
            job.getQuery().setMaximumBytesBilled(engine.costLimit());
            return job;
        }
        RelationName name = plan.table().name();
        RelationName version =
                new RelationName(name.schema(), name.name() + "@" + plan.point().toEpochMilli());
        return new JobConfiguration()
                .setCopy(new JobConfigurationTableCopy()
                        .setSourceTable(engine.dialect().referenceTo(version))
                        .setDestinationTable(engine.dialect().referenceTo(plan.destination()))
                        .setWriteDisposition(plan.step() == Step.OVERWRITE ? "WRITE_TRUNCATE" : "WRITE_EMPTY"));
    }

    private static String recreation(Plan plan, String view) {
        return plan.step() == Step.OVERWRITE ? "CREATE OR REPLACE" + view.substring("CREATE".length()) : view;
    }

    /** The mark goes first, or a wildcard over the table's shards would take the copy in and count its rows twice. */
    private static RelationName copyName(RelationName table, String changeId) {
        String stem = table.name().substring(0, Math.min(table.name().length(), LONGEST_STEM));
        String mark = changeId.replaceAll("\\W", "");
        return new RelationName(
                table.schema(), "restored_" + mark.substring(Math.max(0, mark.length() - 8)) + "_" + stem);
    }

    private Instant until(Plan plan) {
        return plan.point().plus(window(plan.table().name().schema()));
    }

    private Dataset dataset(String schema) {
        return engine.api()
                .find(client ->
                        client.datasets().get(engine.dialect().projectOf(schema), BigQueryDialect.datasetOf(schema)))
                .orElseThrow(() -> conflict("The dataset " + schema + " is gone, or the account may not look at it."));
    }

    private static ToolFailure conflict(String message) {
        return new ToolFailure(Code.CONFLICT, message);
    }
}
