package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobReference;
import dev.sluice.config.AiLevel;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.GuardSettings;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** A new, empty dataset: on the stand-in or, given {@code SLUICE_TEST_BIGQUERY_KEY}, in that key's real project. */
public final class TestProject implements AutoCloseable {
    private static final String KEY_FILE = System.getenv("SLUICE_TEST_BIGQUERY_KEY");

    private final String dataset = "sluice_test_" + UUID.randomUUID().toString().substring(0, 8);
    private final StandIn standIn = KEY_FILE == null ? new StandIn() : null;
    private final ConnectionSettings settings;
    private final BigQueryEngine engine;

    public TestProject() throws IOException {
        String key = standIn == null ? Files.readString(Path.of(KEY_FILE)) : standIn.key();
        String url = standIn == null
                ? "bigquery://" + Json.MAPPER.readTree(key).get("project_id").asString() + "/" + dataset
                : standIn.url().replace("/shop?", "/" + dataset + "?");
        settings = new ConnectionSettings(
                "test",
                DatabaseUrls.parse(url, Path.of("")),
                AiLevel.ASK,
                new GuardSettings(List.of(), true, true, List.of(), List.of(), List.of(dataset)),
                List.of(),
                List.of(),
                new BigQuerySettings(key, false, 1L << 30));
        engine = new BigQueryEngine(settings, Duration.ofSeconds(30));
        if (standIn != null) {
            standIn.pageSize = 150;
        }
        run("CREATE SCHEMA " + dataset + " OPTIONS (default_table_expiration_days = 1)", false);
    }

    public ConnectionSettings settings() {
        return settings;
    }

    /** Runs a statement round the guard. */
    public void run(String sql) {
        run(sql, true);
    }

    @Override
    public void close() {
        run("DROP SCHEMA " + dataset + " CASCADE", false);
        engine.close();
        if (standIn != null) {
            standIn.close();
        }
    }

    private void run(String sql, boolean inDataset) {
        Jobs jobs = engine.jobs();
        JobConfiguration configuration = jobs.query(sql, inDataset);
        configuration.getQuery().setMaximumBytesBilled(engine.costLimit());
        JobReference reference = jobs.reference(
                "sluice_test_" + UUID.randomUUID(), jobs.dryRun(configuration).location());
        Job job = jobs.start(reference, configuration, "test");
        while (!Jobs.isDone(job)) {
            BigQueryApi.pause(standIn == null ? 200 : 0);
            job = jobs.find(reference).orElseThrow();
        }
        Jobs.requireSuccess(job);
    }
}
