package dev.sluice.engine.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.bigquery.model.Job;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.guard.ReadCheck;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a read sends to BigQuery, and how it takes each kind of reply. */
class BigQueryReadTest {
    private static final String COUNT = "SELECT COUNT(*) FROM orders";

    private final StandIn lake = Lake.holding("canary");
    private Database database = new Database(Lake.guarded(lake));

    @AfterEach
    void close() {
        database.close();
        lake.close();
    }

    @Test
    void aJobCarriesItsLimitsAndNamesItsClient() {
        database.read(
                visibility -> new ReadCheck(visibility).check(COUNT), Caps.of(5).by("Zoë's Bot " + "x".repeat(90)));

        Job job = lake.jobs.started.values().iterator().next();
        assertThat(job.getConfiguration().getLabels())
                .isEqualTo(Map.of("sluice_connection", "test", "sluice_client", "zoë_s_bot_" + "x".repeat(53)));
        assertThat(job.getConfiguration().getQuery().getMaximumBytesBilled()).isEqualTo(10L << 30);
        assertThat(job.getConfiguration().getJobTimeoutMs()).isBetween(1L, 30_000L);
        assertThat(job.getConfiguration().getQuery().getDefaultDataset()).isNull();
    }

    @Test
    void anUnfinishedJobIsAwaitedAndNoPageIsFetchedPastTheCap() {
        lake.jobs.unfinishedLooks = 3;
        String numbers = "SELECT * FROM UNNEST(GENERATE_ARRAY(1, 99))";

        assertThat(database.read(visibility -> new ReadCheck(visibility).check(numbers), Caps.of(4))
                        .json())
                .endsWith("[[1],[2],[3],[4]],\"truncated\":true}");
        assertThat(lake.requests)
                .filteredOn(request -> request.startsWith("GET queries/"))
                .hasSize(3 + 3);
    }

    @Test
    void aQueryOverTheCostLimitIsRefusedByItsDryRunOrElseByBigQuery() {
        lake.jobs.bytesPerTable = 11L << 30;
        assertThat(Lake.read(database, COUNT)).contains("REFUSED", "would bill 11 GiB", "allows 10 GiB");
        assertThat(lake.jobs.started).isEmpty();

        lake.jobs.dryRunEdit = dry -> dry.setTotalBytesProcessed(0L).setTotalBytesProcessedAccuracy("LOWER_BOUND");
        assertThat(Lake.read(database, COUNT)).contains("REFUSED", "at no charge");
    }

    @Test
    void aJobThatOutlastsTheTimeLimitIsCancelled() {
        database.close();
        database = new Database(Lake.guarded(lake), Duration.ofSeconds(1));
        lake.jobs.unfinishedLooks = Integer.MAX_VALUE;

        assertThat(Lake.read(database, COUNT)).startsWith("TIMEOUT");
        assertThat(lake.jobs.cancelled).hasSize(1).containsExactlyElementsOf(lake.jobs.started.keySet());
    }

    @Test
    void aJobsErrorResultIsReportedInItsOwnWords() {
        assertThat(Lake.read(database, "SELECT 1 / (total - 5) FROM orders")).contains("ENGINE", "division by zero");
        lake.jobs.nextResult = new ApiError(500, "backendError", "Error at /internal/path");
        assertThat(Lake.read(database, COUNT)).contains("fault inside BigQuery").doesNotContain("/internal");
    }

    @ParameterizedTest
    @CsvSource({
        "GET datasets, 503, backendError, false",
        "dryRun, 403, rateLimitExceeded, false",
        "sluice_read_, 403, rateLimitExceeded, false",
        "sluice_read_, 502, badGateway, true",
        "GET queries, 500, internalError, false"
    })
    void aPassingFaultIsRetriedAndTheJobRunsOnce(String request, int status, String reason, boolean afterWork) {
        lake.failOnce(request, status, reason, afterWork);

        assertThat(Lake.read(database, COUNT)).isEqualTo("[[2]]");
        assertThat(lake.jobs.started).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "5, 403, rateLimitExceeded, BUSY: BigQuery's rate limit",
        "5, 503, backendError, UNAVAILABLE: Sluice cannot reach",
        "1, 403, quotaExceeded, BUSY: A BigQuery quota",
        "1, 403, accessDenied, ENGINE: Failed: accessDenied"
    })
    void aLastingFaultIsReportedAfterBoundedTries(int tries, int status, String reason, String failure) {
        for (int count = 0; count < tries; count++) {
            lake.failOnce("dryRun", status, reason, false);
        }

        assertThat(Lake.read(database, COUNT)).startsWith(failure).doesNotContain("127.0.0.1");
        assertThat(lake.requests).filteredOn("POST jobs"::equals).hasSize(tries);
    }

    @Test
    void aDamagedKeyIsReportedWithoutBeingQuotedOrReplacedByOtherCredentials() {
        ConnectionSettings good = database.settings();
        BigQuerySettings damaged = new BigQuerySettings(lake.key().replace("BEGIN", "hunter2"), false, 1L << 30);
        database.close();
        database = new Database(
                new ConnectionSettings("test", good.url(), good.level(), good.guard(), List.of(), List.of(), damaged));

        assertThat(Lake.read(database, COUNT)).startsWith("UNAVAILABLE").doesNotContain("hunter2");
        assertThat(lake.requests).isEmpty();
    }

    @Test
    void aReloadFetchesOnlyWhatIsNew() {
        database.confirmed();
        lake.requests.clear();
        lake.run("CREATE TABLE shop.late AS SELECT 1 AS id");
        database.confirmed();

        assertThat(lake.requests)
                .filteredOn(request -> request.contains("/tables/"))
                .containsExactly("GET datasets/shop/tables/late");
    }
}
