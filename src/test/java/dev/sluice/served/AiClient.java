package dev.sluice.served;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tool.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An AI app: the MCP SDK's own client, after its handshake. */
public final class AiClient {
    private final McpSyncClient sdk;

    AiClient(Sluice sluice, String token) {
        sdk = McpClient.sync(HttpClientStreamableHttpTransport.builder(sluice.address() + "/")
                        .endpoint("mcp")
                        .customizeClient(http -> http.version(HttpClient.Version.HTTP_1_1))
                        .httpRequestCustomizer((request, method, uri, body, context) ->
                                request.header("Authorization", "Bearer " + token))
                        .build())
                .requestTimeout(Duration.ofSeconds(90))
                .build();
        sdk.initialize();
    }

    public McpSyncClient sdk() {
        return sdk;
    }

    /** The answer of a call that must succeed. */
    public JsonNode call(String tool, Map<String, Object> arguments) {
        return Json.MAPPER.readTree(text(tool, arguments, false));
    }

    /** The message of a call that must fail. */
    public String failure(String tool, Map<String, Object> arguments) {
        return text(tool, arguments, true);
    }

    /** The rows of a query, as JSON. */
    public String rows(String connection, String sql) {
        return call("run_query", Map.of("connection", connection, "sql", sql))
                .get("rows")
                .toString();
    }

    /** Stages a statement and returns the change's id. */
    public String propose(String connection, String sql) {
        JsonNode change = call("execute_sql", Map.of("connection", connection, "sql", sql));
        assertThat(change.get("status").asString()).isEqualTo("pending");
        return change.get("change_id").asString();
    }

    public JsonNode await(String changeId) {
        return call("wait_for_change", Map.of("change_id", changeId));
    }

    private String text(String tool, Map<String, Object> arguments, boolean failed) {
        CallToolResult result =
                sdk.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
        String text = ((TextContent) result.content().get(0)).text();
        assertThat(result.isError()).as(text).isEqualTo(failed);
        return text;
    }
}
