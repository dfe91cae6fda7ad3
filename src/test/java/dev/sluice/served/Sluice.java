package dev.sluice.served;

import dev.sluice.tool.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** A running Sluice, seen from outside, over plain HTTP. */
public record Sluice(String address) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Response(int status, String body) {
        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }
    }

    public AiClient client(String token) {
        return new AiClient(this, token);
    }

    public Response get(String path, String token) {
        return send(request(path, token)).join();
    }

    public Response post(String path, String token, String json) {
        return send(postRequest(path, token, json)).join();
    }

    public Response approve(String changeId, String token) {
        return post("/api/v1/changes/" + changeId + "/approve", token, "");
    }

    /** A tool call with no client library in between, for tests that need hundreds at once. */
    public CompletableFuture<Response> call(String token, String tool, Map<String, ?> arguments) {
        Map<String, ?> params = Map.of("name", tool, "arguments", arguments);
        Map<String, ?> message = Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params);
        return send(postRequest("/mcp", token, Json.MAPPER.writeValueAsString(message)));
    }

    public HttpRequest.Builder postRequest(String path, String token, String json) {
        return request(path, token).header("Content-Type", "application/json").POST(BodyPublishers.ofString(json));
    }

    public CompletableFuture<Response> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), BodyHandlers.ofString())
                .thenApply(response -> new Response(response.statusCode(), response.body()));
    }

    public boolean isHealthy() {
        return send(request("/api/v1/health", "none"))
                .handle((response, refused) -> refused == null && response.status() == 200)
                .join();
    }

    private HttpRequest.Builder request(String path, String token) {
        return HttpRequest.newBuilder(URI.create(address + path))
                .timeout(Duration.ofSeconds(90))
                .header("Authorization", "Bearer " + token);
    }
}
