package dev.sluice.engine.write;

import dev.sluice.tool.Json;
import dev.sluice.tool.Sha256;

/** Short stand-ins for values that must only be compared. */
public final class Digests {
    private Digests() {}

    public static String of(Object value) {
        return Sha256.hex(Json.MAPPER.writeValueAsBytes(value), 12);
    }
}
