package dev.sluice.mcp;

import static dev.sluice.served.Deployed.APPROVER;
import static dev.sluice.served.Deployed.ASSISTANT;
import static dev.sluice.served.Deployed.RIVAL;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.served.Sluice;
import dev.sluice.served.Sluice.Response;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(Deployed.Once.class)
class McpIT {
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

    private final Sluice sluice;

    McpIT(Deployed deployed) {
        sluice = deployed.sluice();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "wrong", ASSISTANT + "x", APPROVER})
    void onlyAClientTokenGetsIn(String token) {
        assertThat(sluice.post("/mcp", token, PING).status()).isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"jsonrpc":"2.0","id":1,                                                    | -32700
            ''                                                                          | -32700
            {"jsonrpc":"2.0","id":1,"method":"ping"} trailing                           | -32700
            [{"jsonrpc":"2.0","id":1,"method":"ping"}]                                  | -32600
            {"jsonrpc":"2.0","id":{},"method":"ping"}                                   | -32600
            {"jsonrpc":"2.0","id":1,"method":"nothing"}                                 | -32601
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":[1]}                 | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/call"}                              | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":{}}}         | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"\\ud800"}}  | -32602
            {"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"x://%"}} | -32602
            """)
    void aMalformedRequestGetsAJsonRpcErrorAndNoStackTrace(String body, int code) {
        Response response = sluice.post("/mcp", ASSISTANT, body);
        assertThat(response.json().at("/error/code").asInt()).isEqualTo(code);
        assertThat(response.body()).doesNotContain("Exception", "java.", "jackson", "modelcontextprotocol");
    }

    @Test
    void aBodyPastALimitIsRefused() {
        byte[] huge = new byte[(16 << 20) + 1];
        var chunked = sluice.postRequest("/mcp", ASSISTANT, "")
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(huge)));
        assertThat(sluice.send(chunked).join().status()).isEqualTo(413);
        assertThat(sluice.post("/mcp", ASSISTANT, "[".repeat(100_000)).status()).isEqualTo(400);
        assertThat(sluice.post("/mcp", ASSISTANT, PING).status()).isEqualTo(200);
    }

    @Test
    void aForeignOriginOrHostIsRefused() throws IOException {
        var fromAPage = sluice.postRequest("/mcp", ASSISTANT, PING).header("Origin", "https://example.org");
        assertThat(sluice.send(fromAPage).join().status()).isEqualTo(403);

        URI address = URI.create(sluice.address());
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            String request = "GET " + address.getPath() + "/console/sign-in HTTP/1.1\r\nHost: example.org\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(US_ASCII));
            assertThat(new String(socket.getInputStream().readNBytes(12), US_ASCII))
                    .isEqualTo("HTTP/1.1 403");
        }
    }

    @Test
    void aHeaderThatContradictsTheBodyIsRefused() {
        var request = sluice.postRequest("/mcp", ASSISTANT, PING)
                .header("MCP-Protocol-Version", "2026-07-28")
                .header("Mcp-Method", "tools/list");
        assertThat(sluice.send(request).join().json().at("/error/code").asInt()).isEqualTo(-32020);
    }

    @Test
    void everyToolStatesAllItsHints() {
        List<McpSchema.Tool> tools = sluice.client(ASSISTANT).sdk().listTools().tools();
        assertThat(tools).isNotEmpty().allSatisfy(tool -> {
            assertThat(tool.annotations().openWorldHint()).isFalse();
            assertThat(tool.annotations().readOnlyHint()).isNotNull();
            assertThat(tool.annotations().destructiveHint()).isNotNull();
        });
    }

    @Test
    void resourcesAndPromptsFollowTheGrants() {
        var rival = sluice.client(RIVAL).sdk();
        assertThat(rival.listResources().resources())
                .extracting(McpSchema.Resource::uri)
                .containsExactly("gadwal://trusted/schema");
        assertThat(rival.readResource(read("gadwal://trusted/table/orders")).toString())
                .contains("quantity");
        assertThatThrownBy(() -> rival.readResource(read("gadwal://sqlite/schema")))
                .hasMessageContaining("no connection");
        var prompt = McpSchema.GetPromptRequest.builder("explore-database").arguments(Map.of("connection", "trusted"));
        assertThat(rival.getPrompt(prompt.build()).messages().toString()).contains("trusted");
    }

    @Test
    void aConnectionThatIsOffOrNotGrantedLooksMissing() {
        String missing = failureOn(RIVAL, "nothing");
        assertThat(failureOn(RIVAL, "sqlite").replace("sqlite", "nothing")).isEqualTo(missing);
        assertThat(failureOn(ASSISTANT, "archive").replace("archive", "nothing"))
                .isEqualTo(missing);
        assertThat(failureOn(ASSISTANT, "sqlit")).contains("Did you mean 'sqlite'?");
        assertThat(failureOn(RIVAL, "sqlit")).doesNotContain("Did you mean");
    }

    @Test
    void aDatabaseThatIsDownGivesAwayNoAddress() {
        assertThat(failureOn(ASSISTANT, "down")).doesNotContain("hunter2", "127.0.0.1");
    }

    @Test
    void underConcurrentCallsNoClientActsAsAnother() {
        for (int round = 0; round < 10; round++) {
            List<CompletableFuture<Response>> calls = IntStream.range(0, 40)
                    .mapToObj(call -> sluice.call(call % 2 == 0 ? ASSISTANT : RIVAL, "list_connections", Map.of()))
                    .toList();
            for (int call = 0; call < calls.size(); call++) {
                String body = calls.get(call).join().body();
                assertThat(body).contains("trusted");
                assertThat(body.contains("postgresql")).as(body).isEqualTo(call % 2 == 0);
            }
        }
    }

    @Test
    void everyCallAndRefusalLeavesOneAuditRow() {
        AiClient ai = sluice.client(RIVAL);
        ai.rows("trusted", "SELECT 'audited'");
        ai.failure("run_query", Map.of("connection", "trusted", "sql", "DELETE FROM orders /* audited */"));
        ai.failure("run_query", Map.of("connection", "audited\0", "sql", "SELECT 1"));

        Eventually.holds(() -> assertThat(sluice.get("/api/v1/audit", APPROVER)
                        .json()
                        .get("entries")
                        .valueStream())
                .filteredOn(entry -> entry.path("detail").asString("").contains("audited"))
                .extracting(McpIT::summary)
                .containsExactly("rival run_query not_found", "rival run_query refused", "rival run_query ok"));
    }

    private static String summary(JsonNode entry) {
        return entry.at("/actor/name").asString() + " " + entry.get("action").asString() + " "
                + entry.get("outcome").asString();
    }

    private static McpSchema.ReadResourceRequest read(String uri) {
        return McpSchema.ReadResourceRequest.builder(uri).build();
    }

    private String failureOn(String token, String connection) {
        return sluice.client(token).failure("run_query", Map.of("connection", connection, "sql", "SELECT 1"));
    }
}
