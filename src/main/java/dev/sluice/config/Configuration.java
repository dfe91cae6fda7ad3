package dev.sluice.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that the YAML file declares, checked. */
public record Configuration(
        List<ConnectionSettings> connections, List<Client> clients, List<User> users, Settings settings) {

    public static final Configuration EMPTY = new Configuration(List.of(), List.of(), List.of(), Settings.DEFAULTS);

    /** An AI app, with the names of the connections in the same file that it may use, and its tools. */
    public record Client(String name, String token, List<String> connections, ToolSet tools, boolean query) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A person signs in to the console with the password; their scripts call the API with the token. */
    public record User(
            String name,
            Role role,
            @Nullable String password,
            @Nullable String token) {
        @Override
        public String toString() {
            return name;
        }
    }
}
