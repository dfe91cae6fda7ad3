package dev.sluice.access;

import dev.sluice.config.Role;

/** The person behind a console or API request. Like a tool's caller, it is passed as an argument. */
public record Person(String id, String name, Role role) {
    public boolean has(Role needed) {
        return role.compareTo(needed) >= 0;
    }
}
