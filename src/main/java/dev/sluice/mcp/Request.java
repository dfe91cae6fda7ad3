package dev.sluice.mcp;

import dev.sluice.tool.Caller;
import dev.sluice.tool.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A JSON-RPC request from a known client.
 *
 * @param id a string or a long
 * @param params a missing node if the request has none
 */
record Request(Caller caller, Object id, String method, JsonNode params) {
    /** The parameters as the maps and lists that the SDK takes. */
    @Nullable
    Object plainParams() {
        return params.isMissingNode() ? null : Json.MAPPER.treeToValue(params, Object.class);
    }
}
