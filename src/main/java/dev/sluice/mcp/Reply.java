package dev.sluice.mcp;

import dev.sluice.tool.Json;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A JSON-RPC response, with the HTTP status to send it under. */
record Reply(int status, Object message) {
    private static final Logger LOG = Logger.getLogger(Reply.class.getName());

    static Reply result(Object id, ObjectNode result) {
        return new Reply(HttpServletResponse.SC_OK, envelope(id).set("result", result));
    }

    /** @param id null if the request's id could not be read */
    static Reply error(int status, @Nullable Object id, int code, String message) {
        ObjectNode response = envelope(id);
        response.putObject("error").put("code", code).put("message", message);
        return new Reply(status, response);
    }

    /** Only an {@link McpException} has a message that is meant for the client. */
    static Reply failure(Object id, Throwable thrown) {
        if ((thrown instanceof CompletionException ? thrown.getCause() : thrown) instanceof McpException known) {
            JSONRPCError error = known.error();
            return error(HttpServletResponse.SC_OK, id, error.code(), error.message());
        }
        LOG.log(Level.SEVERE, "An MCP request failed", thrown);
        return error(HttpServletResponse.SC_OK, id, ErrorCodes.INTERNAL_ERROR, "Internal error");
    }

    void writeTo(HttpServletResponse response) throws IOException {
        byte[] body = Json.MAPPER.writeValueAsBytes(message);
        response.setStatus(status);
        response.setContentType(Listings.JSON);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private static ObjectNode envelope(@Nullable Object id) {
        return Json.MAPPER.createObjectNode().put("jsonrpc", "2.0").putPOJO("id", id);
    }
}
