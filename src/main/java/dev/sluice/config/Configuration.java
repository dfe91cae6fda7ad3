package dev.sluice.config;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that the YAML file declares, checked. */
public record Configuration(
        List<ConnectionSettings> connections,
        List<Client> clients,
        List<User> users,
        Optional<Settings> settings,
        AccessSettings access) {

    public static final Configuration EMPTY =
            new Configuration(List.of(), List.of(), List.of(), Optional.empty(), AccessSettings.NONE);

    /**
     * An AI app, with the names of the connections in the same file that it may use, and its tools.
     *
     * @param token null if it comes in by OAuth alone
     * @param owner the name or subject of the person whose AI it is
     */
    public record Client(
            String name,
            @Nullable String token,
            List<String> connections,
            ToolSet tools,
            boolean query,
            @Nullable OAuthRule oauth,
            @Nullable String owner) {
        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * A person signs in to the console with the password; their scripts call the API with the token.
     *
     * @param connections the only ones on which they decide; null for all
     * @param subject who they are to the OpenID provider
     */
    public record User(
            String name,
            Role role,
            @Nullable String password,
            @Nullable String token,
            @Nullable List<String> connections,
            @Nullable String subject) {
        @Override
        public String toString() {
            return name;
        }
    }
}
