package dev.sluice.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The generation that begins with {@code initialize}, up to 2025-11-25. The SDK answers the handshake. No session id
 * is issued, so a client outlives a restart and any node can take any call.
 */
final class HandshakeProtocol implements McpStatelessServerTransport {
    private final Offering offering;
    private @Nullable McpStatelessServerHandler sdk;

    private HandshakeProtocol(Offering offering) {
        this.offering = offering;
    }

    static HandshakeProtocol serving(Offering offering, McpJsonMapper mapper, String version) {
        HandshakeProtocol protocol = new HandshakeProtocol(offering);
        McpServer.async(protocol)
                .serverInfo(Offering.SERVER_NAME, version)
                .instructions(Offering.INSTRUCTIONS)
                .capabilities(McpSchema.ServerCapabilities.builder()
                        .tools(false)
                        .resources(false, false)
                        .prompts(false)
                        .build())
                .jsonMapper(mapper)
                .build();
        return protocol;
    }

    /** Clients send no version header before the handshake, and the oldest never do. */
    boolean speaks(@Nullable String versionHeader) {
        return versionHeader == null || protocolVersions().contains(versionHeader);
    }

    CompletableFuture<Reply> answer(Request request) {
        if (Offering.METHODS.contains(request.method())) {
            return offering.answer(request.caller(), request.method(), request.params())
                    .thenApply(result -> Reply.result(request.id(), result));
        }
        var message = new McpSchema.JSONRPCRequest(request.method(), request.id(), request.plainParams());
        return Objects.requireNonNull(sdk)
                .handleRequest(McpTransportContext.EMPTY, message)
                .map(response -> isInternalError(response)
                        ? Reply.error(
                                HttpServletResponse.SC_OK, request.id(), ErrorCodes.INVALID_PARAMS, "Invalid params")
                        : new Reply(HttpServletResponse.SC_OK, response))
                .toFuture();
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
        sdk = handler;
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    /** That is how the SDK reports a malformed handshake, in words that name its own classes. */
    private static boolean isInternalError(McpSchema.JSONRPCResponse response) {
        return response.error() != null && response.error().code() == ErrorCodes.INTERNAL_ERROR;
    }
}
