package dev.sluice.engine.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.bigquery.model.DmlStatistics;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobConfigurationTableCopy;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.JobStatistics5;
import com.google.api.services.bigquery.model.JobStatus;
import dev.sluice.engine.bigquery.Warehouse.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The stand-in's jobs. One does its work when it is looked at, after as many unfinished looks as a test asks for. */
final class StandInJobs {
    /** A single region, where a job is found only by a request that names it. */
    static final String LOCATION = "europe-west2";

    final Map<String, Job> started = new LinkedHashMap<>();
    final List<String> cancelled = new ArrayList<>();
    long bytesPerTable = 1 << 20;
    int unfinishedLooks = 1;
    Consumer<JobStatistics2> dryRunEdit = statistics -> {};
    ApiError nextResult;

    private final Warehouse warehouse;
    private final Map<String, Evaluation> results = new HashMap<>();
    private final Map<String, Integer> looks = new HashMap<>();

    StandInJobs(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    Job insert(Job job) {
        JobConfigurationQuery query = job.getConfiguration().getQuery();
        if (query != null) {
            assertThat(query.getUseLegacySql())
                    .as("useLegacySql, which defaults to true")
                    .isFalse();
        }
        if (Boolean.TRUE.equals(job.getConfiguration().getDryRun())) {
            JobStatistics2 statistics = statistics(evaluate(query, true));
            dryRunEdit.accept(statistics);
            job.getJobReference().setLocation(LOCATION);
            return job.setStatus(new JobStatus().setState("DONE"))
                    .setStatistics(new JobStatistics().setQuery(statistics));
        }
        String id = job.getJobReference().getJobId();
        assertThat(id).matches("[\\w-]{1,1024}");
        assertThat(job.getJobReference().getLocation()).isEqualTo(LOCATION);
        assertThat(query == null || query.getMaximumBytesBilled() > 0)
                .as("maximumBytesBilled")
                .isTrue();
        job.getConfiguration()
                .getLabels()
                .forEach((key, value) ->
                        assertThat(key + "=" + value).matches("[a-z][a-z0-9_-]{0,62}=[\\p{Ll}\\p{Lo}0-9_-]{0,63}"));
        if (started.putIfAbsent(id, job) != null) {
            throw new ApiError(409, "duplicate", "Already Exists: Job " + id);
        }
        return job.setStatus(new JobStatus().setState("RUNNING"))
                .setStatistics(new JobStatistics().setStartTime(warehouse.tick()));
    }

    Job look(String id, String location) {
        Job job = find(id, location);
        if (!job.getStatus().getState().equals("DONE") && looks.merge(id, 1, Integer::sum) > unfinishedLooks) {
            ApiError error = nextResult;
            nextResult = null;
            try {
                if (error == null) {
                    work(job);
                }
            } catch (ApiError failed) {
                error = failed;
            }
            finish(job, error);
        }
        return job;
    }

    Job cancel(String id, String location) {
        Job job = find(id, location);
        cancelled.add(id);
        if (!job.getStatus().getState().equals("DONE")) {
            finish(job, new ApiError(499, "stopped", "Job execution was cancelled: User requested cancellation"));
        }
        return job;
    }

    Evaluation result(String id) {
        return results.get(id);
    }

    private Job find(String id, String location) {
        if (!started.containsKey(id) || !LOCATION.equals(location)) {
            throw ApiError.notFound("Job " + id);
        }
        return started.get(id);
    }

    private void finish(Job job, ApiError error) {
        job.getStatus().setState("DONE").setErrorResult(error == null ? null : error.asResult());
        job.getStatistics().setEndTime(warehouse.tick());
    }

    private void work(Job job) {
        JobConfigurationQuery query = job.getConfiguration().getQuery();
        if (query == null) {
            job.getStatistics()
                    .setCopy(new JobStatistics5()
                            .setCopiedRows(copy(job.getConfiguration().getCopy())));
            return;
        }
        if (statistics(evaluate(query, true)).getTotalBytesProcessed() > query.getMaximumBytesBilled()) {
            throw new ApiError(400, "bytesBilledLimitExceeded", "Query exceeded limit for bytes billed");
        }
        Evaluation result = evaluate(query, false);
        results.put(job.getJobReference().getJobId(), result);
        JobStatistics2 statistics = statistics(result);
        if (List.of("INSERT", "UPDATE", "DELETE", "TRUNCATE_TABLE").contains(result.type)) {
            statistics
                    .setNumDmlAffectedRows(result.inserted + result.updated + result.deleted)
                    .setDmlStats(new DmlStatistics()
                            .setInsertedRowCount(result.inserted == 0 ? null : result.inserted)
                            .setDeletedRowCount(result.deleted == 0 ? null : result.deleted));
        }
        job.getStatistics().setQuery(statistics);
    }

    private long copy(JobConfigurationTableCopy copy) {
        String[] source = Warehouse.nameOf(copy.getSourceTable()).split("@", 2);
        Stored old = warehouse
                .at(source[0], Long.parseLong(source[1]))
                .orElseThrow(() -> new ApiError(400, "invalid", "Invalid snapshot time"));
        String name = Warehouse.nameOf(copy.getDestinationTable());
        if (warehouse.find(name).isPresent() && !"WRITE_TRUNCATE".equals(copy.getWriteDisposition())) {
            throw new ApiError(409, "duplicate", "Already Exists: Table " + name);
        }
        long created = warehouse
                .find(name)
                .map(table -> table.resource().getCreationTime())
                .orElseGet(warehouse::tick);
        warehouse.store(
                old.resource()
                        .clone()
                        .setTableReference(copy.getDestinationTable())
                        .setCreationTime(created),
                old.columns(),
                old.rows());
        return old.rows().size();
    }

    private Evaluation evaluate(JobConfigurationQuery query, boolean dry) {
        String dataset = query.getDefaultDataset() == null
                ? null
                : query.getDefaultDataset().getDatasetId();
        return new Evaluation(warehouse, dataset, dry).run(query.getQuery());
    }

    private JobStatistics2 statistics(Evaluation evaluation) {
        return new JobStatistics2()
                .setStatementType(evaluation.type)
                .setTotalBytesProcessed(bytesPerTable * evaluation.referenced.size())
                .setTotalBytesProcessedAccuracy("PRECISE")
                .setReferencedTables(new ArrayList<>(
                        evaluation.referenced.stream().map(Warehouse::reference).toList()))
                .setDdlTargetTable(evaluation.ddlTarget == null ? null : Warehouse.reference(evaluation.ddlTarget))
                .setSchema(Warehouse.schema(evaluation.columns));
    }
}
