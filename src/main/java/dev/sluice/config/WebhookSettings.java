package dev.sluice.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A receiver of notices about changes.
 *
 * @param url a secret, since Slack and Teams take a message from anyone who knows it
 * @param secret signs each notice
 * @param connections the names of the connections whose changes it hears of; when empty, all
 */
public record WebhookSettings(
        String name, String url, Format format, @Nullable String secret, List<Event> events, List<String> connections) {

    private static final String ENCODED = "whsec_";
    private static final int SHORTEST_KEY = 24;

    public enum Format {
        SLACK,
        TEAMS,
        JSON
    }

    public enum Event {
        PENDING,
        APPLIED,
        FAILED,
        EXPIRED
    }

    /** @throws IllegalArgumentException with a sentence for the admin, if a part is unusable */
    public WebhookSettings {
        WebUrls.parse(url);
        if (secret == null ? format == Format.JSON : key(secret).length < SHORTEST_KEY) {
            throw new IllegalArgumentException("give a secret to sign with, of " + SHORTEST_KEY
                    + " or more characters, or as " + ENCODED + " and at least as many bytes in base64");
        }
        if (events.isEmpty()) {
            throw new IllegalArgumentException("choose at least one event");
        }
    }

    public boolean wants(Event event, String connection) {
        return events.contains(event)
                && (connections.isEmpty() || connections.stream().anyMatch(connection::equalsIgnoreCase));
    }

    public Optional<byte[]> signingKey() {
        return Optional.ofNullable(secret).map(WebhookSettings::key);
    }

    private static byte[] key(String secret) {
        try {
            return secret.startsWith(ENCODED)
                    ? Base64.getDecoder().decode(secret.substring(ENCODED.length()))
                    : secret.getBytes(UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw new IllegalArgumentException("what follows " + ENCODED + " in the secret is not base64");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
