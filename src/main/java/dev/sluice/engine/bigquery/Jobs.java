package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.DatasetReference;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobReference;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.tool.ToolFailure;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts, finds and stops jobs. Sluice picks each job's id, so sending one twice cannot run it twice. */
final class Jobs {
    private static final Logger LOG = Logger.getLogger(Jobs.class.getName());
    private static final int LONGEST_LABEL = 63;

    private final BigQueryApi api;
    private final DatabaseUrl url;
    private final String connection;

    Jobs(BigQueryApi api, DatabaseUrl url, String connection) {
        this.api = api;
        this.url = url;
        this.connection = connection;
    }

    /** Without the default dataset, a bare table name that the guard did not see can mean nothing. */
    JobConfiguration query(String sql, boolean withDefaultDataset) {
        JobConfigurationQuery query = new JobConfigurationQuery().setQuery(sql).setUseLegacySql(false);
        if (withDefaultDataset && !url.database().isEmpty()) {
            query.setDefaultDataset(
                    new DatasetReference().setProjectId(url.address()).setDatasetId(url.database()));
        }
        return new JobConfiguration().setQuery(query);
    }

    /** Nothing runs, and nothing is billed. */
    Estimate dryRun(JobConfiguration configuration) {
        Job job = new Job()
                .setJobReference(reference(null, url.options().get("location")))
                .setConfiguration(configuration.clone().setDryRun(true));
        Job checked = api.call(client -> client.jobs().insert(api.billingProject(), job));
        requireSuccess(checked);
        return Estimate.of(checked);
    }

    JobReference reference(@Nullable String id, @Nullable String location) {
        return new JobReference()
                .setProjectId(api.billingProject())
                .setJobId(id)
                .setLocation(location);
    }

    /** If the job exists already, an earlier try has started it, and that one is returned. */
    Job start(JobReference reference, JobConfiguration configuration, String client) {
        Map<String, String> labels = new HashMap<>(Map.of("sluice_connection", label(connection)));
        if (!client.isEmpty()) {
            labels.put("sluice_client", label(client));
        }
        Job job = new Job().setJobReference(reference).setConfiguration(configuration.setLabels(labels));
        try {
            return api.call(google -> google.jobs().insert(reference.getProjectId(), job));
        } catch (Rejection rejection) {
            if (rejection.reason().equals("duplicate") || rejection.isInDoubt()) {
                return find(reference).orElseThrow(() -> rejection);
            }
            throw rejection;
        }
    }

    Optional<Job> find(JobReference job) {
        try {
            return Optional.of(api.call(client ->
                    client.jobs().get(job.getProjectId(), job.getJobId()).setLocation(job.getLocation())));
        } catch (Rejection rejection) {
            if (rejection.isMissing()) {
                return Optional.empty();
            }
            // To be refused a look at a job says nothing of what the job did.
            LOG.warning(() -> "Cannot look at the BigQuery job " + job.getJobId() + ": " + rejection.getMessage());
            throw new ToolFailure(
                    ToolFailure.Code.UNAVAILABLE, "BigQuery would not tell what became of the job. Try again later.");
        }
    }

    /** Asks for it to stop. A job that is nearly done may still finish. */
    void cancel(JobReference job) {
        try {
            api.find(client ->
                    client.jobs().cancel(job.getProjectId(), job.getJobId()).setLocation(job.getLocation()));
        } catch (Rejection | ToolFailure failed) {
            LOG.warning(() -> "Cannot cancel the BigQuery job " + job.getJobId() + ": " + failed.getMessage());
        }
    }

    static boolean isDone(Job job) {
        return job.getStatus() != null && "DONE".equals(job.getStatus().getState());
    }

    /** A job that failed is DONE too, and comes with status 200. */
    static void requireSuccess(Job job) {
        if (job.getStatus() != null && job.getStatus().getErrorResult() != null) {
            throw Rejection.ofJob(job.getStatus().getErrorResult());
        }
    }

    private static String label(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{Ll}\\p{Lo}0-9_-]", "_");
        return plain.substring(
                0, plain.offsetByCodePoints(0, Math.min(plain.codePointCount(0, plain.length()), LONGEST_LABEL)));
    }
}
