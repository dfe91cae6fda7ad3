package dev.sluice.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Deployed.Once.class)
class DataProductsIT {
    private static final String AGENT = "agent-token-0123456789abcd";
    private static final String ANALYST = "analyst-token-0123456789ab";
    private static final String ORDERS = "\"published\".\"main\".\"orders\"";
    private static final List<String> DISCOVERY =
            List.of("get_data_products", "get_data_product_details", "read_data_product");

    private final Deployed deployed;

    DataProductsIT(Deployed deployed) {
        this.deployed = deployed;
    }

    @Test
    void aDataProductsClientIsOfferedAndCanCallNothingElse() {
        AiClient agent = deployed.sluice().client(AGENT);

        assertThat(tools(agent)).isEqualTo(DISCOVERY);
        assertThat(agent.sdk().listResources().resources()).isEmpty();
        assertThat(agent.sdk().listResourceTemplates().resourceTemplates()).isEmpty();
        assertThat(agent.sdk().listPrompts().prompts()).isEmpty();
        for (String tool : List.of("run_query", "execute_sql", "list_connections", "query", "run_quer")) {
            assertThatThrownBy(() -> agent.call(tool, Map.of()))
                    .hasMessageContaining("There is no tool")
                    .hasMessageNotContaining("Did you mean");
        }
        for (String request : List.of(
                "\"resources/read\",\"params\":{\"uri\":\"gadwal://published/schema\"}",
                "\"prompts/get\",\"params\":{\"name\":\"explore-database\",\"arguments\":{\"connection\":\"published\"}}")) {
            assertThat(deployed.sluice()
                            .post("/mcp", AGENT, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":" + request + "}")
                            .body())
                    .contains("There is no");
        }
    }

    @Test
    void queryIsOfferedOnlyToAClientThatHasItAndOnlyOnItsOwnConnections() {
        int order = deployed.shop("sqlite").newOrder();
        AiClient analyst = deployed.sluice().client(ANALYST);
        String sql = "SELECT * FROM " + ORDERS + " WHERE id = " + order;

        assertThat(tools(deployed.sluice().client(Deployed.ASSISTANT)))
                .containsAll(DISCOVERY)
                .doesNotContain("query");
        assertThat(tools(analyst)).hasSize(4).contains("query");
        assertThat(analyst.call("query", Map.of("cluster", "published-copy", "sql_query", sql)))
                .hasToString("[[" + order + ",1]]");
        assertThat(analyst.failure("query", Map.of("cluster", "sqlite", "sql_query", "SELECT 1")))
                .contains("There is no cluster");
    }

    @Test
    void aProductIsListedAndReadOnlyByClientsOfItsConnectionAndTheReadIsAuditedUnderIt() {
        deployed.shop("sqlite").newOrder();
        AiClient agent = deployed.sluice().client(AGENT);
        AiClient rival = deployed.sluice().client(Deployed.RIVAL);

        assertThat(agent.call("get_data_products", Map.of())
                        .get(0)
                        .valueStream()
                        .map(cell -> cell.asString()))
                .containsExactly(ORDERS, "published-copy", "Every order.");
        assertThat(agent.call("read_data_product", Map.of("name", ORDERS, "limit", 1)))
                .hasToString("[[1," + deployed.shop("sqlite").quantity(1) + "]]");
        assertThat(agent.failure("read_data_product", Map.of("name", ORDERS, "limit", 1001)))
                .contains("from 1 to 1000");
        assertThat(rival.call("get_data_products", Map.of())).isEmpty();
        assertThat(rival.failure("read_data_product", Map.of("name", ORDERS))).contains("There is no data product");
        Eventually.holds(() -> assertThat(deployed.sluice()
                        .get("/api/v1/audit", Deployed.VIEWER)
                        .json()
                        .get("entries")
                        .valueStream()
                        .map(Object::toString))
                .anyMatch(entry -> entry.contains("read_data_product") && entry.contains(":\"published\"")));
    }

    private static List<String> tools(AiClient client) {
        return client.sdk().listTools().tools().stream()
                .map(McpSchema.Tool::name)
                .toList();
    }
}
