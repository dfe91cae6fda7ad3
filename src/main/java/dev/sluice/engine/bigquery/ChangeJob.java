package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.JobStatistics;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Outcome.State;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The one job of a change. Its id comes from the change's, so BigQuery itself refuses to run the change twice. */
final class ChangeJob {
    private static final Logger LOG = Logger.getLogger(ChangeJob.class.getName());
    /** Takes the id of a job that was never sent, so that a node which was only paused cannot send it later. */
    private static final String ABANDONED = "SELECT 'abandoned'";

    private static final Duration WAIT_FOR_CANCEL = Duration.ofSeconds(10);
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final Jobs jobs;
    private final JobReference reference;

    ChangeJob(Jobs jobs, String changeId, @Nullable String location) {
        this.jobs = jobs;
        this.reference = jobs.reference("sluice_change_" + changeId, location);
    }

    /** Runs it to its end and gives its row count. Only a {@link Code#UNAVAILABLE} or a timeout leaves the end in doubt. */
    long run(JobConfiguration configuration, JobReceipt receipt, boolean atomic, Attempt attempt) {
        attempt.timeLimit().ifPresent(limit -> configuration.setJobTimeoutMs(limit.toMillis()));
        attempt.progress("Running in BigQuery");
        attempt.committing(receipt.text(), atomic);
        attempt.onCancel(() -> jobs.cancel(reference));
        Job job = await(start(configuration, attempt.clientName()), attempt.timeLimit());
        if (isAbandoned(job)) {
            throw new ToolFailure(Code.CONFLICT, "The change was given up before it ran. Propose it again.");
        }
        Jobs.requireSuccess(job);
        try {
            attempt.committing(new JobReceipt(receipt.location(), receipt.tables(), pointBefore(job)).text(), atomic);
        } catch (RuntimeException unrecorded) {
            // The job has succeeded, and that is what the caller must learn. Undo can ask the job for its point.
            LOG.warning(() -> "Cannot record the time-travel point of " + reference.getJobId() + ": " + unrecorded);
        }
        return rows(job);
    }

    Optional<Job> find() {
        return jobs.find(reference);
    }

    Outcome outcome() {
        Job job = find().orElseGet(() -> {
            JobConfiguration fence = jobs.query(ABANDONED, false);
            fence.getQuery().setMaximumBytesBilled(BigQuerySettings.SMALLEST_BILL);
            return jobs.start(reference, fence, "");
        });
        if (isAbandoned(job)) {
            return Outcome.of(State.NOT_COMMITTED);
        }
        if (!Jobs.isDone(job)) {
            return Outcome.of(State.RUNNING);
        }
        if (job.getStatus().getErrorResult() == null) {
            return new Outcome(State.COMMITTED, rows(job));
        }
        // The statements of a procedure commit one by one.
        boolean script = Estimate.of(job).statementType().equals("SCRIPT");
        return Outcome.of(script ? State.UNKNOWN : State.NOT_COMMITTED);
    }

    /** By BigQuery's clock, since ours may differ. */
    static long pointBefore(Job job) {
        return job.getStatistics().getStartTime() - 1;
    }

    private Job start(JobConfiguration configuration, String client) {
        try {
            return jobs.start(reference, configuration, client);
        } catch (Rejection rejection) {
            if (rejection.isInDoubt() || rejection.reason().equals("duplicate")) {
                throw new ToolFailure(Code.UNAVAILABLE, "BigQuery did not say whether it took the job.");
            }
            throw rejection;
        }
    }

    private Job await(Job started, Optional<Duration> limit) {
        long began = System.nanoTime();
        boolean cancelled = false;
        Job job = started;
        for (long pause = 25; !Jobs.isDone(job); pause = Math.min(pause * 2, LONGEST_PAUSE_MILLIS)) {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
            Duration late = limit.map(elapsed::minus).orElse(Duration.ofSeconds(-1));
            if (late.compareTo(WAIT_FOR_CANCEL) > 0) {
                throw new ToolFailure(Code.TIMEOUT, "The job passed its time limit, and has not yet stopped.");
            }
            if (!late.isNegative() && !cancelled) {
                jobs.cancel(reference);
                cancelled = true;
            }
            BigQueryApi.pause(pause);
            job = find().orElseThrow(() -> new ToolFailure(Code.UNAVAILABLE, "BigQuery has lost sight of the job."));
        }
        if (job.getStatus().getErrorResult() != null
                && Rejection.ofJob(job.getStatus().getErrorResult()).isStop()) {
            throw new ToolFailure(
                    Code.ENGINE, "The job passed its time limit or was cancelled, and BigQuery stopped it.");
        }
        return job;
    }

    private static boolean isAbandoned(Job job) {
        return job.getConfiguration().getQuery() != null
                && ABANDONED.equals(job.getConfiguration().getQuery().getQuery());
    }

    private static long rows(Job job) {
        JobStatistics statistics = job.getStatistics();
        Long rows = statistics.getCopy() != null
                ? statistics.getCopy().getCopiedRows()
                : statistics.getQuery() == null ? null : statistics.getQuery().getNumDmlAffectedRows();
        return Objects.requireNonNullElse(rows, 0L);
    }
}
