package dev.sluice.mcp;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sluice.store.Secrets;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The generation from 2026-07-28, which has no handshake: each request carries its version and repeats its method
 * and name in headers. The SDK checks the request and answers discovery. Its servlet is not used, as it would hold a
 * thread for every call that waits.
 */
final class ModernProtocol {
    private static final String REQUEST = Request.class.getName();

    private final McpServer sdk;

    ModernProtocol(Offering offering, McpJsonMapper mapper, String version) {
        sdk = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(Offering.SERVER_NAME, version)
                        .build())
                .instructions(Offering.INSTRUCTIONS)
                .jsonMapper(mapper)
                // No request of ours spans two calls, but without a key the SDK warns about clusters.
                .requestStateCodec(HmacRequestStateCodec.builder()
                        .key(Secrets.random(32))
                        .jsonMapper(mapper)
                        .build())
                .feature(new OfferingFeature(offering))
                .build();
    }

    CompletableFuture<Reply> answer(Request request, HttpServletRequest http) {
        Optional<String> mismatch = mismatchedHeader(request, http);
        if (mismatch.isPresent()) {
            return CompletableFuture.completedFuture(Reply.error(
                    HttpServletResponse.SC_BAD_REQUEST,
                    request.id(),
                    ErrorCodes.HEADER_MISMATCH,
                    "Send the " + mismatch.get() + " header once, with the value that the body has."));
        }
        return sdk.handle(
                        McpTransportContext.create(Map.of(REQUEST, request)),
                        new JSONRPCRequest(request.method(), request.id(), request.plainParams()))
                .map(ModernProtocol::reply)
                .toFuture();
    }

    /** A proxy may route or permit by these headers, so the body must not say otherwise. */
    private static Optional<String> mismatchedHeader(Request request, HttpServletRequest http) {
        JsonNode params = request.params();
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put(Headers.MCP_METHOD, request.method());
        params.path("_meta")
                .path("io.modelcontextprotocol/protocolVersion")
                .stringValueOpt()
                .ifPresent(version -> expected.put(Headers.MCP_PROTOCOL_VERSION, version));
        params.path(request.method().equals("resources/read") ? "uri" : "name")
                .stringValueOpt()
                .ifPresent(name -> expected.put(Headers.MCP_NAME, name));
        return expected.entrySet().stream()
                .filter(header -> {
                    List<String> sent = Collections.list(http.getHeaders(header.getKey()));
                    return sent.size() != 1 || !header.getValue().equals(McpHeaderDecoder.decodeValue(sent.get(0)));
                })
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Reply reply(McpTransportResponse response) {
        if (response instanceof McpTransportResponse.Result result) {
            return new Reply(HttpServletResponse.SC_OK, result.response());
        }
        JSONRPCResponse failed = ((McpTransportResponse.Error) response).response();
        int status = switch (failed.error().code()) {
            case ErrorCodes.METHOD_NOT_FOUND -> HttpServletResponse.SC_NOT_FOUND;
            case ErrorCodes.INTERNAL_ERROR -> HttpServletResponse.SC_OK;
            default -> HttpServletResponse.SC_BAD_REQUEST;
        };
        return new Reply(status, failed);
    }

    private record OfferingFeature(Offering offering) implements McpFeature {
        @Override
        public Set<String> methods() {
            return Offering.METHODS;
        }

        @Override
        public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
            capabilities.tools(false).resources(false, false).prompts(false);
        }

        @Override
        public Mono<McpAsyncResponse<Complete>> handle(McpRequestContext context, Object params) {
            Request request = (Request) context.transportContext().get(REQUEST);
            return Mono.fromFuture(offering.answer(request.caller(), request.method(), request.params()))
                    .map(result -> McpAsyncResponse.result(Complete.of(request.method(), result)));
        }
    }

    /** A result with the fields that this generation adds. */
    record Complete(@JsonValue ObjectNode fields) implements McpSchema.Result {
        private static final String TYPE = "complete";

        static Complete of(String method, ObjectNode result) {
            if (method.endsWith("/list") || method.equals("resources/read")) {
                result.put("ttlMs", 0).put("cacheScope", "private");
            }
            return new Complete(result.put("resultType", TYPE));
        }

        @Override
        public String resultType() {
            return TYPE;
        }

        @Override
        public Map<String, Object> meta() {
            return Map.of();
        }
    }
}
