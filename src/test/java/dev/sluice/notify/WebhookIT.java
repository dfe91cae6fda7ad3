package dev.sluice.notify;

import static dev.sluice.served.Deployed.APPROVER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Received;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The connection {@code watched} has three webhooks, and one of them never answers. */
@ExtendWith(Deployed.Once.class)
class WebhookIT {
    private static final String SECRET = "webhook-secret-0123456789ab";

    private final Deployed deployed;
    private final Sluice sluice;
    private final Receiver receiver;
    private final AiClient ai;
    private final int order;

    WebhookIT(Deployed deployed) {
        this.deployed = deployed;
        sluice = deployed.sluice();
        receiver = deployed.receiver();
        ai = sluice.client("helper-token-0123456789abc");
        order = deployed.shop("sqlite").newOrder();
    }

    @Test
    void eachEventArrivesSignedAndInOrderWithNoDataWhileAnotherReceiverHangs() throws Exception {
        String unwatched = ai.propose("sandbox", Shop.addOne(order));
        String applied = ai.call(
                        "execute_sql",
                        Map.of(
                                "connection",
                                "watched",
                                "sql",
                                "UPDATE orders SET card = 'private-new' WHERE id = " + order,
                                "reason",
                                "private-reason"))
                .get("change_id")
                .asString();
        sluice.approve(applied, APPROVER);
        String failed = ai.propose("watched", "INSERT INTO orders VALUES (" + order + ", 1, 'private-twin')");
        sluice.approve(failed, APPROVER);
        String expired = ai.propose("watched", Shop.addOne(order));
        inStore("UPDATE changes SET expires_at = 1 WHERE id IN ('" + expired + "', '" + unwatched + "')");

        assertEvents(applied, "change.pending", "change.applied");
        assertEvents(failed, "change.pending", "change.failed");
        assertEvents(expired, "change.pending", "change.expired");
        for (Received each : receiver.received("/script", "")) {
            new Webhook(SECRET.getBytes(UTF_8)).verify(each.body(), each.headers());
            assertThat(each.body()).doesNotContain("private", "\"4111", "UPDATE", "INSERT", unwatched);
            assertThat(each.json().at("/data/review_url").asString())
                    .isEqualTo(sluice.address() + "/console/change?id="
                            + each.json().at("/data/change_id").asString());
        }
        Eventually.holds(() -> assertThat(receiver.received("/chat", expired)).hasSize(1));
        assertThat(receiver.received("/chat", applied)).hasSize(1);
        assertThat(receiver.received("/hung", "")).isNotEmpty();
        assertThat(sluice.get("/api/v1/metrics", APPROVER)
                        .json()
                        .get("notices_waiting")
                        .asInt())
                .isGreaterThanOrEqualTo(6);
    }

    @Test
    void aNoticeIsSentAgainUnderTheSameIdAndOneThatIsNeverTakenIsRecorded() {
        receiver.next("/script", Receiver.status(503));
        for (int tries = 0; tries < 3; tries++) {
            receiver.next("/chat", Receiver.status(404));
        }
        String id = ai.propose("watched", Shop.addOne(order));
        sluice.approve(id, APPROVER);

        assertEvents(id, "change.pending", "change.pending", "change.applied");
        List<Received> tries = receiver.received("/script", id);
        assertThat(tries.get(1).header("webhook-id"))
                .isEqualTo(tries.get(0).header("webhook-id"))
                .isNotEqualTo(tries.get(2).header("webhook-id"));
        Eventually.holds(() -> assertThat(sluice.get("/api/v1/audit", APPROVER).body())
                .contains("A notice was dropped: it answered 404."));
    }

    @Test
    void theStoreHoldsNoSecretOfAWebhookOrTheProviderInTheClear() throws Exception {
        String store = Files.readString(deployed.storeFile(), ISO_8859_1)
                + Files.readString(Path.of(deployed.storeFile() + "-wal"), ISO_8859_1);
        assertThat(store.contains("script")).isTrue();
        assertThat(List.of(SECRET, "console-secret", receiver.address())).noneMatch(store::contains);
    }

    private void assertEvents(String id, String... types) {
        Eventually.holds(() -> assertThat(receiver.received("/script", id))
                .extracting(each -> each.json().get("type").asString())
                .containsExactly(types));
    }

    private void inStore(String sql) throws SQLException {
        try (Connection store =
                        DriverManager.getConnection("jdbc:sqlite:" + deployed.storeFile() + "?busy_timeout=30000");
                Statement update = store.createStatement()) {
            update.executeUpdate(sql);
        }
    }
}
