package dev.sluice.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The role that the members of one of the provider's groups get.
 *
 * @param connections the names of the only connections on which they decide; null for all
 */
public record GroupRole(String group, Role role, @Nullable List<String> connections) {
    public GroupRole {
        if (connections != null) {
            role.requireLimitable();
        }
    }
}
