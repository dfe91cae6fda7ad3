package dev.sluice.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.sluice.config.WebhookSettings;
import dev.sluice.config.WebhookSettings.Event;
import dev.sluice.config.WebhookSettings.Format;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.Receiver;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DeliveryTest {
    private static final String SECRET = "whsec_" + "c2x1aWNl".repeat(4);
    private static final String LINK = "http://127.0.0.1/console/change?id=1";
    private static final String SUMMARY = "Create table <!channel> & [café](http://127.0.0.1/x)";

    @AutoClose
    private final Receiver receiver = new Receiver();

    @Test
    void slackGetsNamesAsPlainTextAndOneLink() {
        JsonNode message = sent(Format.SLACK, SUMMARY + "\n" + "&".repeat(5000)).json();

        assertThat(message.get("text").asString()).isEqualTo("Sluice: Waiting for two approvals on shop");
        assertThat(message.at("/blocks/1/text/type").asString()).isEqualTo("plain_text");
        assertThat(message.at("/blocks/1/text/text").asString())
                .startsWith("Create table &lt;!channel&gt; &amp; [café]")
                .hasLineCount(2)
                .hasSizeLessThan(3000);
        assertThat(message.at("/blocks/2/text/text").asString()).isEqualTo("<" + LINK + "|Review in Sluice>");
    }

    @Test
    void teamsGetsAnAdaptiveCardWithNamesInRunsThatReadNoMarkdown() {
        JsonNode message = sent(Format.TEAMS, SUMMARY).json();

        assertThat(message.get("type").asString()).isEqualTo("message");
        assertThat(message.at("/attachments/0/contentType").asString())
                .isEqualTo("application/vnd.microsoft.card.adaptive");
        JsonNode card = message.at("/attachments/0/content");
        assertThat(card.at("/body/1/inlines/0/type").asString()).isEqualTo("TextRun");
        assertThat(card.at("/body/1/inlines/0/text").asString()).isEqualTo(SUMMARY);
        assertThat(card.at("/actions/0/url").asString()).isEqualTo(LINK);
    }

    @Test
    void aReceiverCanVerifyTheSignatureWithTheSecretAsItWasWritten() throws Exception {
        Receiver.Received request = sent(Format.JSON, SUMMARY);

        new Webhook(SECRET).verify(request.body(), request.headers());
        assertThat(request.header("webhook-id")).isEqualTo("msg_1");
        assertThat(request.json().at("/data/summary").asString()).isEqualTo(SUMMARY);
    }

    @ParameterizedTest
    @CsvSource({
        "500, 1, , 1",
        "500, 5, , 16",
        "503, 90, , 600",
        "429, 3, 30, 30",
        "429, 1, 99999, 600",
        "400, 2, , 2",
        "400, 3, , ",
        "301, 3, , "
    })
    void eachPauseIsLongerAndARefusalIsTakenAsFinalTheThirdTime(
            int status, int tries, String retryAfter, Long seconds) {
        receiver.next("/hook", exchange -> {
            if (retryAfter != null) {
                exchange.getResponseHeaders().set("Retry-After", retryAfter);
            }
            Receiver.status(status).handle(exchange);
        });

        assertThat(send(receiver.address(), Format.JSON, SUMMARY, tries))
                .contains(new Delivery.Failure(
                        "it answered " + status, seconds == null ? null : Duration.ofSeconds(seconds)));
    }

    @Test
    void aReceiverThatIsDownIsTriedAgainAndItsAddressIsNotRepeated() {
        assertThat(send("http://127.0.0.1:" + DatabaseServer.freePort(), Format.JSON, SUMMARY, 4))
                .contains(new Delivery.Failure("it cannot be reached", Duration.ofSeconds(8)));
    }

    private Receiver.Received sent(Format format, String summary) {
        assertThat(send(receiver.address(), format, summary, 1)).isEmpty();
        return receiver.received("/hook", "").get(0);
    }

    private static Optional<Delivery.Failure> send(String address, Format format, String summary, int tries) {
        Notice notice = new Notice(Event.PENDING, Instant.now(), "1", "shop", "desk", summary, LINK, 2, false);
        return new Delivery("msg_1", notice, tries)
                .sendTo(new WebhookSettings(
                        "hook", address + "/hook", format, SECRET, List.of(Event.values()), List.of()));
    }
}
