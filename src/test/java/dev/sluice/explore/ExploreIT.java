package dev.sluice.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Deployed.Once.class)
class ExploreIT {
    /** For each tool, arguments as the MCP client sends them and something that its answer must hold. */
    private record Use(String tool, Map<String, Object> arguments, String expected) {}

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "sqlite"})
    void everyReadToolAnswersAndNoneShowsTheHiddenColumn(String connection, Deployed deployed) {
        int order = deployed.shop(connection).newOrder();
        AiClient client = deployed.sluice().client(Deployed.ASSISTANT);
        String byKey = "SELECT * FROM orders WHERE id = " + order;
        for (Use use : new Use[] {
            new Use("list_schemas", Map.of(), "\"default\":true"),
            new Use("list_tables", Map.of(), "\"name\":\"orders\""),
            new Use("describe_table", Map.of("table", "Orders"), "\"primary_key\":[\"id\"]"),
            new Use("get_ddl", Map.of("table", "orders"), "quantity"),
            new Use("search_schema", Map.of("query", "a"), "\"column\":\"quantity\""),
            new Use("search_values", Map.of("text", "4111"), "\"matches\":[]"),
            new Use(
                    "sample_rows",
                    Map.of("table", "orders", "where", "id = " + order, "limit", "5"),
                    "[[" + order + ",1]]"),
            new Use("run_query", Map.of("sql", byKey), "[[" + order + ",1]]"),
            new Use("explain_query", Map.of("sql", byKey), "orders"),
            new Use("estimate_query_cost", Map.of("sql", byKey), "orders")
        }) {
            Map<String, Object> arguments = new HashMap<>(use.arguments());
            arguments.put("connection", connection);
            assertThat(client.call(use.tool(), arguments).toString())
                    .as(use.tool())
                    .contains(use.expected())
                    .doesNotContain("card", "4111");
        }
    }
}
