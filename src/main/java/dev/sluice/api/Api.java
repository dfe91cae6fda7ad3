package dev.sluice.api;

import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;

/** The API's root, and how it writes replies: with the mapper that MCP uses, so that both spell a change alike. */
@ApplicationPath("/api/v1")
public class Api extends Application {
    private static final int MOST_LISTED = 1000;

    static Response reply(Response.Status status, Object body) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .header("Cache-Control", "no-store")
                .entity(Json.MAPPER.writeValueAsBytes(body))
                .build();
    }

    static Response error(Response.Status status, String message) {
        return reply(status, Map.of("error", message));
    }

    static int limit(String text) {
        return (int) number("limit", text, MOST_LISTED);
    }

    /** Left to JAX-RS, a malformed query parameter would be a 404. */
    static long number(String name, String text, long maximum) {
        long number = text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
        if (number < 1 || number > maximum) {
            throw ToolFailure.invalid("'" + name + "' is a whole number from 1 to " + maximum + ".");
        }
        return number;
    }
}
