package dev.sluice.mcp;

import static jakarta.servlet.http.HttpServletResponse.SC_ACCEPTED;
import static jakarta.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static jakarta.servlet.http.HttpServletResponse.SC_METHOD_NOT_ALLOWED;
import static jakarta.servlet.http.HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE;
import static jakarta.servlet.http.HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE;

import dev.sluice.audit.AuditQueue;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Stateless Streamable HTTP: one JSON-RPC message in each POST, one JSON reply. */
@WebServlet(
        urlPatterns = {"/mcp", "/mcp/"},
        asyncSupported = true,
        loadOnStartup = 1)
public class McpServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = Logger.getLogger(McpServlet.class.getName());
    private static final int LARGEST_BODY = 16 << 20;

    /** A backstop, beyond the longest that any tool waits. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    @Inject
    private transient Gate gate;

    @Inject
    private transient AuditQueue audit;

    @Inject
    private transient Instance<Feature> features;

    @SuppressWarnings("NullAway.Init") // The container calls init() first.
    private transient HandshakeProtocol handshake;

    @SuppressWarnings("NullAway.Init")
    private transient ModernProtocol modern;

    @Override
    public void init() {
        Offering offering = new Offering(features.stream().sorted(Feature.ORDER).toList(), new AuditedCalls(audit));
        McpJsonMapper mapper = new JacksonMcpJsonMapper(Json.MAPPER);
        String version = getServletContext().getInitParameter("sluice.version");
        handshake = HandshakeProtocol.serving(offering, mapper, version);
        modern = new ModernProtocol(offering, mapper, version);
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Optional<Caller> caller = gate.admit(request, response);
        String type = request.getContentType();
        if (caller.isEmpty()) {
            return;
        }
        if (!request.getMethod().equals("POST")) {
            response.setHeader("Allow", "POST");
            refuse(response, SC_METHOD_NOT_ALLOWED, "Use POST. Sluice has no sessions and no event stream.");
        } else if (type == null || !type.regionMatches(true, 0, Listings.JSON, 0, Listings.JSON.length())) {
            refuse(response, SC_UNSUPPORTED_MEDIA_TYPE, "Send the body as application/json.");
        } else {
            read(caller.get(), request, response);
        }
    }

    private void read(Caller caller, HttpServletRequest request, HttpServletResponse response) throws IOException {
        long declared = request.getContentLengthLong();
        int wanted = declared < 0 ? LARGEST_BODY + 1 : (int) declared;
        byte[] body = declared > LARGEST_BODY ? null : request.getInputStream().readNBytes(wanted);
        if (body == null || body.length > LARGEST_BODY) {
            refuse(response, SC_REQUEST_ENTITY_TOO_LARGE, "A request has at most " + (LARGEST_BODY >> 20) + " MiB.");
            return;
        }
        JsonNode message;
        try {
            message = Json.MAPPER.readValue(body, JsonNode.class);
        } catch (JacksonException | NumberFormatException malformed) {
            String cause = "The body is not JSON, or is nested too deeply.";
            Reply.error(SC_BAD_REQUEST, null, ErrorCodes.PARSE_ERROR, cause).writeTo(response);
            return;
        }
        dispatch(caller, message, request, response);
    }

    private void dispatch(Caller caller, JsonNode message, HttpServletRequest http, HttpServletResponse response)
            throws IOException {
        JsonNode id = message.path("id");
        String method = message.path("method").stringValue(null);
        boolean usableId = id.isString() || id.isInt() || id.isLong();
        if (method == null
                || !"2.0".equals(message.path("jsonrpc").stringValue(null))
                || !(usableId || id.isMissingNode())) {
            refuse(
                    response,
                    SC_BAD_REQUEST,
                    "Send one JSON-RPC 2.0 request, with a method and a string or integer id.");
        } else if (id.isMissingNode()) {
            // With no session, there is nothing for a notification to act on.
            response.setStatus(SC_ACCEPTED);
        } else {
            Request request = new Request(
                    caller, id.isString() ? id.stringValue() : id.numberValue(), method, message.path("params"));
            send(answer(request, http).exceptionally(thrown -> Reply.failure(request.id(), thrown)), http, response);
        }
    }

    private CompletableFuture<Reply> answer(Request request, HttpServletRequest http) {
        try {
            String version = http.getHeader(Headers.MCP_PROTOCOL_VERSION);
            return (handshake.speaks(version) || request.method().equals("initialize"))
                    ? handshake.answer(request)
                    : modern.answer(request, http);
        } catch (RuntimeException thrown) {
            return CompletableFuture.failedFuture(thrown);
        }
    }

    /** A call that waits gives its thread back. Its reply is written on another, so a slow reader delays no reviewer. */
    private static void send(CompletableFuture<Reply> reply, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (reply.isDone()) {
            reply.join().writeTo(response);
            return;
        }
        AsyncContext waiting = request.startAsync();
        waiting.setTimeout(LONGEST_WAIT.toMillis());
        var unused = reply.thenAccept(ready -> waiting.start(() -> {
            try {
                ready.writeTo((HttpServletResponse) waiting.getResponse());
            } catch (IOException hungUp) {
                LOG.log(Level.FINE, "A waiting client has gone", hungUp);
            } finally {
                waiting.complete();
            }
        }));
    }

    static void refuse(HttpServletResponse response, int status, String message) throws IOException {
        Reply.error(status, null, ErrorCodes.INVALID_REQUEST, message).writeTo(response);
    }
}
