package dev.sluice.config;

import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The OpenID provider that signs people on to the console and issues access tokens to AI apps.
 *
 * @param issuer exactly as its tokens spell it
 * @param clientId the console's, at the provider; null if the console has no sign-on
 * @param scopes what the console asks for beside {@code openid}
 * @param audience what an access token must be for; null for the address of {@code /mcp}
 * @param mcpScope a scope that an access token must carry
 */
public record OpenIdSettings(
        String issuer,
        @Nullable String clientId,
        @Nullable String clientSecret,
        List<String> scopes,
        ClaimNames claims,
        List<GroupRole> groups,
        @Nullable String audience,
        @Nullable String mcpScope) {

    public static final List<String> USUAL_SCOPES = List.of("profile", "email");

    /** Where a token says who its person is. A dot leads into a nested object. */
    public record ClaimNames(String subject, String name, String groups) {
        public static final ClaimNames USUAL = new ClaimNames("sub", "preferred_username", "groups");
    }

    /** @throws IllegalArgumentException with a sentence for the admin, if the parts do not fit together */
    public OpenIdSettings {
        URI url = WebUrls.requirePrivate(WebUrls.parse(issuer));
        if (url.getQuery() != null || url.getFragment() != null || issuer.contains("/.well-known/")) {
            throw new IllegalArgumentException(
                    "give the issuer as its tokens spell it: with no query, and without /.well-known/…");
        }
        if (clientId == null ? (clientSecret != null || !groups.isEmpty()) : groups.isEmpty()) {
            throw new IllegalArgumentException(
                    "sign-on to the console needs both a clientId and at least one group with its role");
        }
        if (!Stream.concat(scopes.stream(), Stream.ofNullable(mcpScope))
                .allMatch(scope -> scope.matches("[!-~&&[^\"\\\\]]+"))) {
            throw new IllegalArgumentException("a scope is one word, with no space, quote or backslash");
        }
        if (audience != null && audience.equals(clientId) && mcpScope == null) {
            throw new IllegalArgumentException("with the clientId as the audience, the console's ID tokens would pass"
                    + " as access tokens: set mcpScope too, or choose another audience");
        }
    }

    @Override
    public String toString() {
        return issuer;
    }
}
