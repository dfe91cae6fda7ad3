package dev.sluice.admin;

import dev.sluice.connection.StoredConnection;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Optional values and lists, as people type them into a form. */
final class Typed {
    private static final int LONGEST = 20_000;

    private Typed() {}

    /** Null for a field that was left empty. */
    static @Nullable String optional(String text) {
        return text.isBlank() ? null : storable(text).strip();
    }

    static List<String> lines(String text) {
        return items(text, "\\R");
    }

    static List<String> items(String text, String separator) {
        return Stream.of(storable(text).split(separator))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Throws {@link ToolFailure} at the first name that no connection has. */
    static void requireConnections(EntityManager store, List<String> names) {
        List<String> known = NamedEntry.all(store, StoredConnection.class).stream()
                .map(StoredConnection::name)
                .toList();
        for (String name : names) {
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw ToolFailure.invalid(
                        "There is no connection " + Names.quoted(name) + "." + Names.suggestion(name, known));
            }
        }
    }

    private static String storable(String text) {
        if (text.length() > LONGEST || text.indexOf('\0') >= 0) {
            throw ToolFailure.invalid("A field is text of at most 20,000 characters.");
        }
        return text;
    }
}
