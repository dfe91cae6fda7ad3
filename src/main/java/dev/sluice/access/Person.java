package dev.sluice.access;

import dev.sluice.config.Role;
import dev.sluice.tool.ToolFailure;
import java.util.Locale;

/** The person behind a console or API request. Like a tool's caller, it is passed as an argument. */
public record Person(String id, String name, Role role) {
    public boolean has(Role needed) {
        return role.compareTo(needed) >= 0;
    }

    /** Throws {@link ToolFailure} unless the person has the role. */
    public void require(Role needed) {
        if (!has(needed)) {
            throw ToolFailure.refused("This needs the role " + needed.name().toLowerCase(Locale.ROOT) + ".");
        }
    }
}
