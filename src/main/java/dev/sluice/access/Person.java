package dev.sluice.access;

import dev.sluice.config.Role;
import dev.sluice.tool.ToolFailure;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The person behind a console or API request. Like a tool's caller, it is passed as an argument.
 *
 * @param limit the ids of the only connections on which they decide; null for all
 * @param subject who they are to the OpenID provider
 */
public record Person(
        String id,
        String name,
        Role role,
        @Nullable Set<String> limit,
        @Nullable String subject) {
    /** Someone whom no provider knows, and who is not limited to connections. */
    public Person(String id, String name, Role role) {
        this(id, name, role, null, null);
    }

    public boolean decidesOn(String connectionId) {
        return has(Role.APPROVER) && (limit == null || limit.contains(connectionId));
    }

    public boolean has(Role needed) {
        return role.compareTo(needed) >= 0;
    }

    /** Throws {@link ToolFailure} unless the person has the role. */
    public void require(Role needed) {
        if (!has(needed)) {
            throw ToolFailure.refused("This needs the role " + needed.name().toLowerCase(Locale.ROOT) + ".");
        }
    }

    /** Whether a client's {@code owner} means this person. */
    public boolean goesBy(String nameOrSubject) {
        return nameOrSubject.equalsIgnoreCase(name) || nameOrSubject.equals(subject);
    }
}
