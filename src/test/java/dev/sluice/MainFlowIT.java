package dev.sluice;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Shop;
import dev.sluice.tool.Json;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import java.net.http.HttpClient;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The main job from end to end. It runs on every server that Sluice supports. */
@ExtendWith(Deployed.Once.class)
class MainFlowIT {
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "sqlite"})
    void anAiReadsAndProposesAndAPersonApproves(String connection, Deployed deployed) {
        Shop shop = deployed.shop(connection);
        int order = shop.newOrder();
        AiClient ai = deployed.sluice().client(Deployed.ASSISTANT);
        assertThat(ai.rows(connection, "SELECT * FROM orders WHERE id = " + order))
                .isEqualTo("[[" + order + ",1]]");

        JsonNode proposed = ai.call("execute_sql", Map.of("connection", connection, "sql", Shop.addOne(order)));
        CompletableFuture<JsonNode> outcome = CompletableFuture.supplyAsync(
                () -> ai.await(proposed.get("change_id").asString()));
        try (Console console = deployed.browse(proposed.get("review_url").asString())) {
            console.signIn("dba", Deployed.PASSWORD);
            assertThat(console.content()).containsText("quantity = quantity + 1");
            assertThat(shop.quantity(order)).isEqualTo(1);
            assertThat(outcome).isNotDone();

            console.button("Approve").click();
            assertThat(outcome.join().get("status").asString()).isEqualTo("applied");
            assertThat(console.status()).hasText("applied");
        }
        assertThat(outcome.join().get("rows_affected").asInt()).isEqualTo(1);
        assertThat(shop.quantity(order)).isEqualTo(2);
    }

    @Test
    void soDoAClientWithNoHandshakeAndAScript(Deployed deployed) {
        McpSyncClient ai = McpClient.sync(HttpClientMcpTransport.builder(
                                deployed.sluice().address() + "/mcp")
                        .customizeClient(http -> http.version(HttpClient.Version.HTTP_1_1))
                        .requestCustomizer(McpHttpRequestCustomizer.fromSync((request, headers, context) ->
                                headers.set("Authorization", "Bearer " + Deployed.ASSISTANT)))
                        .build())
                .build();
        assertThat(ai.discover().supportedVersions()).contains("2026-07-28");
        assertThat(ai.tools().list().tools()).extracting(Tool::name).contains("run_query", "execute_sql");
        Shop shop = deployed.shop("sqlite");
        int order = shop.newOrder();

        String id = call(ai, "execute_sql", Map.of("connection", "sqlite", "sql", Shop.addOne(order)))
                .get("change_id")
                .asString();
        JsonNode timedOut = call(ai, "wait_for_change", Map.of("change_id", id, "timeout_seconds", 1));
        assertThat(timedOut.get("status").asString()).isEqualTo("pending");

        assertThat(deployed.sluice().approve(id, Deployed.APPROVER).status()).isEqualTo(202);
        assertThat(call(ai, "wait_for_change", Map.of("change_id", id))
                        .get("status")
                        .asString())
                .isEqualTo("applied");
        assertThat(shop.quantity(order)).isEqualTo(2);
    }

    private static JsonNode call(McpSyncClient ai, String tool, Map<String, Object> arguments) {
        CallToolResult result = ai.tool(tool).arguments(arguments).call();
        return Json.MAPPER.readTree(((TextContent) result.content().get(0)).text());
    }
}
