package dev.sluice.config;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Which access tokens act as a client. An empty list sets no condition.
 *
 * @param clientIds the apps, as the provider knows them, that the token may have been issued to
 * @param groups the token's person must be in one of these
 */
public record OAuthRule(List<String> clientIds, List<String> groups) {
    public OAuthRule {
        if (clientIds.isEmpty() && groups.isEmpty()) {
            throw new IllegalArgumentException(
                    "give clientIds, groups or both, to say whose tokens act as this client");
        }
    }

    public boolean admits(String app, Set<String> memberships) {
        return (clientIds.isEmpty() || clientIds.contains(app))
                && (groups.isEmpty() || !Collections.disjoint(memberships, groups));
    }
}
