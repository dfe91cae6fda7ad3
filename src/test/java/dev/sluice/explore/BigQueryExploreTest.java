package dev.sluice.explore;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.bigquery.model.TimePartitioning;
import dev.sluice.connection.Database;
import dev.sluice.engine.bigquery.Lake;
import dev.sluice.engine.bigquery.StandIn;
import dev.sluice.tool.Json;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BigQueryExploreTest {
    private static final Optional<String> NONE = Optional.empty();

    private final StandIn lake = Lake.holding("canary");
    private final Database database = new Database(Lake.guarded(lake));
    private final Schema schema = new Schema(database);
    private final Reads reads = new Reads(database, 200, "assistant");

    @AfterEach
    void close() {
        database.close();
        lake.close();
    }

    @Test
    void descriptionsAreFreeAndLeaveOutHiddenColumnsAndFields() {
        lake.edit("shop.users", table -> table.setDescription("People, with their zip."));

        assertThat(schema.schemas(NONE))
                .isEqualTo("{\"schemas\":[{\"name\":\"backups\"},{\"name\":\"shop\",\"default\":true}]}");
        assertThat(schema.tables(Optional.of("shop"), NONE))
                .contains(
                        "\"name\":\"users\",\"kind\":\"table\",\"row_estimate\":3",
                        "\"name\":\"names\",\"kind\":\"view\"");
        assertThat(schema.describe(NONE, "users"))
                .contains(
                        "STRUCT<city STRING, door STRUCT<floor INT64>>",
                        "ARRAY<STRUCT<kind STRING>>",
                        "\"primary_key\":[\"id\"]");
        assertThat(schema.search("FLOOR", NONE)).contains("\"column\":\"home.door.floor\"");
        for (String answer : List.of(
                schema.describe(NONE, "users"),
                schema.describe(NONE, "backups.old_users"),
                schema.ddl(NONE, "users"),
                schema.outline(NONE),
                schema.tables(NONE, NONE),
                schema.search("p", NONE))) {
            assertThat(answer).doesNotContain("ssn", "zip", "pan", "api_key");
        }
        assertThat(lake.jobsStarted()).isEmpty();
    }

    @Test
    void theDdlOfTheVisiblePartRuns() {
        lake.run("CREATE TABLE shop.visits (day DATE, who STRUCT<`from` STRING, password STRING>)")
                .edit(
                        "shop.visits",
                        table -> table.setDescription("It's\nnew.")
                                .setTimePartitioning(
                                        new TimePartitioning().setField("day").setType("MONTH")));
        String ddl = Json.MAPPER.readTree(schema.ddl(NONE, "visits")).get("ddl").asString();

        assertThat(ddl).isEqualTo("""
                CREATE TABLE `my-project`.`shop`.`visits` (
                  `day` DATE,
                  `who` STRUCT<`from` STRING>
                )
                PARTITION BY DATE_TRUNC(`day`, MONTH)
                OPTIONS (description = 'It\\'s\\u000anew.')""");
        lake.run(ddl);
        assertThat(schema.ddl(NONE, "names")).contains("CREATE VIEW", "SELECT u.name");
    }

    @Test
    void aSampleIsListedForFreeUnlessItHasAConditionOrIsOfAView() {
        String listed = reads.sample(NONE, "users", NONE, 20);
        assertThat(reads.sample(NONE, "users", NONE, 2)).endsWith("\"truncated\":true}");
        assertThat(lake.jobsStarted()).isEmpty();

        JsonNode queried = Json.MAPPER.readTree(reads.sample(NONE, "users", Optional.of("id > 0"), 20));
        assertThat(Json.MAPPER.readTree(listed).get("columns")).isEqualTo(queried.get("columns"));
        assertThat(Json.MAPPER.readTree(listed).get("rows"))
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(queried.get("rows"));
        assertThat(reads.sample(NONE, "names", NONE, 20)).contains("[\"Ann\",\"Oslo\"]");
        assertThat(lake.jobsStarted()).hasSize(2);
    }

    @Test
    void aPlanIsTheDryRunsEstimateAndRunsNothing() {
        lake.billPerTable(6L << 30);

        assertThat(reads.plan("SELECT * FROM orders"))
                .contains("[[\"SELECT\",6442450944,\"6 GiB\",\"PRECISE\",10737418240,false]]");
        assertThat(reads.plan("DELETE FROM orders WHERE user_id IN (SELECT id FROM users)"))
                .contains("[[\"DELETE\",12884901888,\"12 GiB\",\"PRECISE\",10737418240,true]]");
        assertThat(reads.query("EXPLAIN SELECT * FROM orders")).contains("over_limit");
        assertThat(lake.jobsStarted()).isEmpty();
    }

    @Test
    void valuesAreFoundInFieldsAndElementsButNotHiddenOnes() {
        assertThat(new ValueSearch(database, "AMEX", "assistant").run(NONE))
                .contains(
                        "\"key\":{\"id\":1},\"values\":{\"cards\":[{\"kind\":\"visa\"},{\"kind\":\"amex\"}]}",
                        "\"unfinished\":[]");
        assertThat(new ValueSearch(database, "canary", "assistant").run(NONE)).contains("\"matches\":[]");
        assertThat(new ValueSearch(database, "'\\\n", "assistant").run(NONE))
                .contains("\"matches\":[],\"unfinished\":[]");
    }

    @Test
    void aSearchHasOneBudgetForAllItsTables() {
        lake.run("CREATE TABLE shop.notes AS SELECT 'open' AS note").billPerTable(4L << 30);

        assertThat(new ValueSearch(database, "open", "assistant").run(NONE))
                .contains(
                        "\"tables_searched\":2", "cost limit, which is for the whole search\",\"tables\":[\"users\"]");
        assertThat(lake.jobsStarted())
                .extracting(job -> job.getConfiguration().getQuery().getMaximumBytesBilled())
                .containsExactly(10L << 30, 6L << 30);
    }
}
