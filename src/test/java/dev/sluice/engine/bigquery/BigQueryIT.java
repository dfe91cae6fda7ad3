package dev.sluice.engine.bigquery;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Every tool on BigQuery, through the packaged WAR, which has only part of the libraries that Google's client asks for. */
@ExtendWith(Deployed.Once.class)
class BigQueryIT {
    private final Deployed deployed;
    private final AiClient ai;

    BigQueryIT(Deployed deployed) {
        this.deployed = deployed;
        this.ai = deployed.sluice().client("lake-token-0123456789abcde");
    }

    @Test
    void everyToolThatReadsAnswersAndShowsNothingHidden() {
        String product = "\"lake\".\"shop\".\"users\"";
        Map<JsonNode, String> answers = Map.ofEntries(
                Map.entry(ai.call("list_connections", Map.of()), "\"engine\":\"bigquery\""),
                Map.entry(call("list_schemas", Map.of()), "backups"),
                Map.entry(call("list_tables", Map.of()), "events_2024"),
                Map.entry(call("describe_table", Map.of("table", "users")), "ARRAY<STRUCT<kind STRING>>"),
                Map.entry(call("get_ddl", Map.of("table", "users")), "PRIMARY KEY (`id`) NOT ENFORCED"),
                Map.entry(call("search_schema", Map.of("query", "city")), "home.city"),
                Map.entry(call("search_values", Map.of("text", "oslo")), "\"city\":\"Oslo\""),
                Map.entry(call("sample_rows", Map.of("table", "users")), "\"Ann\""),
                Map.entry(call("run_query", Map.of("sql", "SELECT u FROM users u")), "\"name\":\"Cy\""),
                Map.entry(call("explain_query", Map.of("sql", "SELECT 1 FROM users")), "1 MiB"),
                Map.entry(call("estimate_query_cost", Map.of("sql", "SELECT 1")), "1073741824,false"),
                Map.entry(ai.call("get_data_products", Map.of()), "users"),
                Map.entry(ai.call("get_data_product_details", Map.of("name", product)), "position"),
                Map.entry(ai.call("read_data_product", Map.of("name", product)), "\"Bo\""),
                Map.entry(
                        ai.call("query", Map.of("cluster", "lake", "sql_query", "SELECT COUNT(*) FROM " + product)),
                        "[[3]]"));

        answers.forEach((answer, part) ->
                assertThat(answer.toString()).contains(part).doesNotContain("canary", "ssn", "zip", "api_key"));
        assertThat(deployed.lake().jobsStarted())
                .anyMatch(job ->
                        "lake_user".equals(job.getConfiguration().getLabels().get("sluice_client")));
    }

    @Test
    void onFullOrdinaryWritesRunAndTheRestWaitAndCanBeUndone() {
        Map<String, Object> key = Map.of("table", "orders", "keys", List.of(Map.of("id", 12)));
        assertThat(call("insert_rows", Map.of("table", "orders", "rows", List.of(Map.of("id", 12, "total", 1))))
                        .toString())
                .contains("\"status\":\"applied\"", "\"rows_affected\":1");
        assertThat(call("update_rows", with(key, "values", Map.of("total", 2))).toString())
                .contains("\"status\":\"applied\"");
        assertThat(call("truncate_table", Map.of("table", "orders")).toString()).contains("\"status\":\"pending\"");
        assertThat(approved(call("delete_rows", key)).get("rows_affected").asInt())
                .isEqualTo(1);
        assertThat(call("execute_sql", Map.of("sql", "CREATE TABLE spare AS SELECT * FROM orders"))
                        .toString())
                .contains("\"status\":\"applied\"");

        JsonNode drop = call("drop_object", Map.of("table", "spare"));
        try (Console console = deployed.browse(drop.get("review_url").asString())) {
            assertThat(console.signIn("dba", Deployed.PASSWORD).content())
                    .containsText("time travel keeps that version for 4 days");
        }
        String id = approved(drop).get("change_id").asString();
        JsonNode undo = deployed.sluice()
                .post("/api/v1/changes/" + id + "/undo", Deployed.APPROVER, "")
                .json();
        deployed.sluice().approve(undo.get("change_id").asString(), Deployed.APPROVER);
        Eventually.holds(
                () -> assertThat(ai.rows("lake", "SELECT COUNT(*) FROM spare")).isEqualTo("[[2]]"));
    }

    private JsonNode approved(JsonNode pending) {
        String id = pending.get("change_id").asString();
        assertThat(deployed.sluice().approve(id, Deployed.APPROVER).status()).isEqualTo(202);
        JsonNode settled = ai.await(id);
        assertThat(settled.get("status").asString()).as(settled.toString()).isEqualTo("applied");
        return settled;
    }

    private JsonNode call(String tool, Map<String, Object> arguments) {
        return ai.call(tool, with(arguments, "connection", "lake"));
    }

    private static Map<String, Object> with(Map<String, Object> arguments, String name, Object value) {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put(name, value);
        return all;
    }
}
