package dev.sluice.explore;

import dev.sluice.engine.Caps;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** As much of a listing as one answer holds, with a cursor for the rest. */
final class Page {
    /** Leaves room for the cursor. */
    private static final int FULL = Caps.ANSWER_BYTES - 64;

    private Page() {}

    /** Writes {@code {"field":[…],"next_cursor":"…"}}. Only the items on the page are described. */
    static <T> String of(String field, List<T> items, Optional<String> cursor, Function<T, Object> describe) {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        int next = cursor.map(text -> start(text, items.size())).orElse(0);
        page.writeBytes(("{\"" + field + "\":[").getBytes(StandardCharsets.UTF_8));
        for (int first = next; next < items.size(); next++) {
            byte[] item = Json.MAPPER.writeValueAsBytes(describe.apply(items.get(next)));
            if (next > first) {
                if (page.size() + item.length > FULL) {
                    break;
                }
                page.write(',');
            }
            page.writeBytes(item);
        }
        return page.toString(StandardCharsets.UTF_8)
                + (next < items.size() ? "],\"next_cursor\":\"" + next + "\"}" : "]}");
    }

    private static int start(String cursor, int size) {
        if (!cursor.matches("\\d{1,9}") || Integer.parseInt(cursor) > size) {
            throw ToolFailure.invalid(
                    "That cursor is not from this listing. Pass next_cursor as it came, or none to start again.");
        }
        return Integer.parseInt(cursor);
    }
}
