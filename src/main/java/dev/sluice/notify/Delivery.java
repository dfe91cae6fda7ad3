package dev.sluice.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.sluice.config.WebUrls;
import dev.sluice.config.WebhookSettings;
import dev.sluice.outbound.Outbound;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One try at bringing a notice to a receiver, signed as Standard Webhooks prescribes.
 *
 * @param messageId the same for each try, so that a receiver can drop a repeat
 * @param tries how many there have been, with this one
 */
public record Delivery(String messageId, Notice notice, int tries) {
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);
    private static final int TRIES_WHEN_REFUSED = 3;

    /** @param pause until the next try; null if there is to be none */
    record Failure(String cause, @Nullable Duration pause) {}

    /** Empty if the receiver took it. */
    Optional<Failure> sendTo(WebhookSettings webhook) {
        Duration pause = atMostLongest(1L << Math.min(tries - 1, 20));
        try {
            Outbound.Reply reply = Outbound.send(request(webhook), PATIENCE);
            int status = reply.status();
            if (status / 100 == 2) {
                return Optional.empty();
            }
            // A notice that will never be taken must not hold up those behind it.
            boolean hopeless = status < 500 && status != 408 && status != 429 && tries >= TRIES_WHEN_REFUSED;
            Duration asked = reply.headers()
                    .firstValue("Retry-After")
                    .filter(seconds -> seconds.matches("\\d{1,9}"))
                    .map(seconds -> atMostLongest(Long.parseLong(seconds)))
                    .filter(longer -> longer.compareTo(pause) > 0)
                    .orElse(pause);
            return Optional.of(new Failure("it answered " + status, hopeless ? null : asked));
        } catch (IOException failure) {
            return Optional.of(new Failure(String.valueOf(failure.getMessage()), pause));
        }
    }

    private HttpRequest.Builder request(WebhookSettings webhook) {
        String body = Payloads.of(notice, webhook.format());
        long now = Instant.now().getEpochSecond();
        HttpRequest.Builder request = HttpRequest.newBuilder(WebUrls.parse(webhook.url()))
                .header("Content-Type", "application/json; charset=utf-8")
                .header("webhook-id", messageId)
                .header("webhook-timestamp", Long.toString(now))
                .POST(BodyPublishers.ofString(body, UTF_8));
        webhook.signingKey().ifPresent(key -> request.header("webhook-signature", signature(key, now, body)));
        return request;
    }

    private String signature(byte[] key, long now, String body) {
        try {
            return new Webhook(key).sign(messageId, now, body);
        } catch (EmptyWebhookSecretException | WebhookSigningException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static Duration atMostLongest(long seconds) {
        return Duration.ofSeconds(Math.min(seconds, LONGEST_PAUSE.toSeconds()));
    }
}
