package dev.sluice.bench;

import dev.sluice.tool.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * One job under load, and the call by which each server does it.
 *
 * @param keys how many there are; each call takes a new one, so that no server can answer from a cache
 * @param mark text that every good answer holds, and no error
 * @param isAnswered whether a body is the right answer for a key, in whatever shape its server gives it
 */
record Workload(
        String name,
        int callers,
        int keys,
        Map<String, Call> calls,
        String mark,
        BiPredicate<Integer, String> isAnswered) {

    /** One argument can have {@code %d} for the key. */
    record Call(String tool, Map<String, Object> arguments) {
        static Call ofSluice(String tool, Map<String, Object> arguments) {
            Map<String, Object> withConnection = new HashMap<>(arguments);
            withConnection.put("connection", "bench");
            return new Call(tool, withConnection);
        }

        String request() {
            Map<String, ?> params = Map.of("name", tool, "arguments", arguments);
            return Json.MAPPER.writeValueAsString(
                    Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params));
        }
    }
}
