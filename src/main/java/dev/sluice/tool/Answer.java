package dev.sluice.tool;

import java.util.List;

/** What a tool returns: text blocks of compact JSON, nearly always one. */
public record Answer(List<String> blocks) {
    /** Writes a record, list or tree with {@link Json#MAPPER}. */
    public static Answer of(Object value) {
        return ofJson(Json.MAPPER.writeValueAsString(value));
    }

    /** Takes JSON that is already written. */
    public static Answer ofJson(String json) {
        return new Answer(List.of(json));
    }
}
