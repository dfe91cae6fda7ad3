package dev.sluice.audit;

import dev.sluice.tool.ToolFailure;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened.
 *
 * @param action a tool's name, an MCP method, or a step such as {@code approve}
 * @param outcome {@code ok}, a failure's code, or the status that a change reached
 * @param detail a call's arguments, or a step's summary
 * @param message why it failed or was rejected
 */
public record AuditEntry(
        Instant at,
        Actor actor,
        String action,
        @Nullable String connection,
        @Nullable String changeId,
        String outcome,
        @Nullable String detail,
        @Nullable String message) {

    private static final int LONGEST_TEXT = 8192;

    /** Cuts long text, so that a full queue of entries is small. */
    public AuditEntry {
        connection = storable(connection);
        detail = storable(detail);
        message = storable(message);
    }

    public static String outcomeOf(ToolFailure failure) {
        return failure.code().name().toLowerCase(Locale.ROOT);
    }

    /** PostgreSQL rejects a NUL, and with it the whole batch. */
    private static @Nullable String storable(@Nullable String text) {
        if (text == null) {
            return null;
        }
        return (text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text).replace('\0', '\uFFFD');
    }
}
