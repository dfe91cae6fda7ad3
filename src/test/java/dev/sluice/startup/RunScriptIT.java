package dev.sluice.startup;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.served.RunScript;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Starting, stopping and killing Sluice as an operator would. A start takes seconds, so each test uses its starts fully. */
@ExtendWith(Deployed.Once.class)
class RunScriptIT {
    private static final String TOKEN = "a-client-token-0123456789";
    private static final String DBA = "a-users-token-0123456789a";

    private final int port = DatabaseServer.freePort();

    @TempDir
    Path directory;

    @Test
    void theDemoServesAndItsPendingChangeSurvivesAKill(Deployed deployed) throws Exception {
        String token;
        String password;
        String id;
        AiClient ai;
        try (RunScript first = new RunScript(directory, port, Map.of())) {
            Sluice sluice = first.sluice();
            token = first.printed("Client token");
            password = first.printed("Admin password");
            assertThat(sockets(first.process()))
                    .singleElement()
                    .asString()
                    .containsPattern("127.0.0.1]?:" + port + " ");
            for (String path : List.of("/metrics", "/health", "/openapi")) {
                assertThat(sluice.get(path, "none").status()).isIn(403, 404);
            }
            ai = sluice.client(token);
            assertThat(ai.rows("shop", "SELECT * FROM customers"))
                    .contains("Ibáñez")
                    .doesNotContain("000-11");
            assertThat(ai.call("read_data_product", Map.of("name", "shop.main.order_totals", "limit", 1)))
                    .hasToString("[[1,\"Amara Okafor\",\"shipped\",4870]]");
            id = ai.propose("shop", "UPDATE orders SET status = 'shipped' WHERE id = 5");
        }

        try (RunScript second = new RunScript(directory, port, Map.of(), "--reset-admin")) {
            String address = second.sluice().address();
            assertThat(second.output()).doesNotContain("Client token");
            try (Console admin = deployed.browse(address + "/console/change?id=" + id)) {
                assertThat(admin.signIn("admin", password).content()).containsText("is wrong");
                admin.signIn("admin", second.printed("Admin password"))
                        .button("Approve")
                        .click();
            }
            // The same client, with no new handshake.
            assertThat(ai.await(id).get("status").asString()).isEqualTo("applied");
            assertThat(ai.rows("shop", "SELECT status FROM orders WHERE id = 5"))
                    .isEqualTo("[[\"shipped\"]]");

            second.process().destroy();
            second.process().waitFor();
            assertThat(second.output()).doesNotContain("SEVERE");
        }
        String store = Files.readString(directory.resolve("home/store.db"), ISO_8859_1);
        assertThat(store).contains(id, "SELECT status FROM orders").doesNotContain(token, password, "demo-shop.db\"");
    }

    @Test
    void aPostgresqlStoreFollowsTheFileAndSettlesWhatAKillLeft() throws Exception {
        Shop shop = new Shop(EngineKind.SQLITE);
        TestDatabase store = TestDatabase.create(EngineKind.POSTGRESQL);
        int order = shop.newOrder();
        String template = """
                connections:
                  - {name: kept, url: "%1$s", level: ask}
                  - {name: lowered, url: "%1$s", level: %2$s}
                  - {name: revoked, url: "%1$s", level: ask}
                clients:
                  - {name: assistant, token: %3$s, connections: [kept, lowered, %4$s]}
                users:
                  - {name: dba, role: approver, token: %5$s}
                settings: {changeExpiry: %6$s}
                webhooks: [{name: chat, url: "%7$s/chat", format: slack, connections: [kept]}]
                """;
        Map<String, String> changes;
        try (RunScript first = start(
                store,
                template.formatted(
                        shop.url(),
                        "ask",
                        TOKEN,
                        "revoked",
                        DBA,
                        "PT1H",
                        "http://127.0.0.1:" + DatabaseServer.freePort()))) {
            AiClient ai = first.sluice().client(TOKEN);
            assertThat(first.output()).contains("Admin password").doesNotContain("Client token");
            changes = Map.of(
                    "unstarted", ai.propose("kept", Shop.addOne(order)),
                    "interrupted", ai.propose("kept", Shop.addOne(order) + " AND 1 = 1"),
                    "lowered", ai.propose("lowered", Shop.addOne(order)),
                    "revoked", ai.propose("revoked", Shop.addOne(order)));
        }
        // What a kill leaves just after an approval, and just after a claim.
        store.run("UPDATE changes SET status = 'APPROVED', decided_by = 'dba' WHERE id = '%s'"
                .formatted(changes.get("unstarted")));
        store.run("UPDATE changes SET status = 'APPROVED', claimed_until = 1 WHERE id = '%s'"
                .formatted(changes.get("interrupted")));

        try (Receiver receiver = new Receiver();
                RunScript second = start(
                        store,
                        template.formatted(shop.url(), "read-only", TOKEN, "", DBA, "PT1S", receiver.address()))) {
            Sluice sluice = second.sluice();
            AiClient ai = sluice.client(TOKEN);
            assertThat(ai.await(changes.get("unstarted")).get("status").asString())
                    .isEqualTo("applied");
            assertThat(ai.await(changes.get("interrupted")).get("error").asString())
                    .contains("Nothing was applied");
            for (String name : List.of("lowered", "revoked")) {
                assertThat(sluice.approve(changes.get(name), DBA).status()).isEqualTo(202);
                JsonNode refused = ai.await(changes.get(name));
                assertThat(refused.get("error").asString()).containsAnyOf("read-only", "no longer use");
            }
            String late = ai.propose("kept", Shop.addOne(order));
            assertThat(ai.await(late).get("status").asString()).isEqualTo("expired");
            assertThat(sluice.approve(late, DBA).status()).isEqualTo(409);
            // The first notice dates from before the kill, when its receiver was down.
            Eventually.holds(() -> assertThat(receiver.received("/chat", changes.get("unstarted")))
                    .extracting(notice -> notice.json().get("text").asString())
                    .containsExactly("Sluice: Waiting for approval on kept", "Sluice: Applied on kept"));
            assertThat(shop.quantity(order)).isEqualTo(2);
        }
    }

    @Test
    void aFaultInTheFileStopsTheStartWithOneLine() throws Exception {
        Path file = Files.writeString(directory.resolve("bad.yaml"), "settings:\n  rowsReturnd: 5\n");
        try (RunScript run = new RunScript(directory, port, Map.of("SLUICE_CONFIG", file.toString()))) {
            assertThat(run.process().waitFor()).isEqualTo(1);
            assertThat(run.output()).hasLineCount(1).contains("line 2", "Did you mean 'rowsReturned'?");
        }
    }

    private RunScript start(TestDatabase store, String configuration) throws IOException {
        Path file = Files.writeString(directory.resolve("sluice.yaml"), configuration);
        return new RunScript(
                directory, port, Map.of("SLUICE_CONFIG", file.toString(), "SLUICE_STORE_URL", store.urlText()));
    }

    /** The TCP and UDP sockets that a process listens on. */
    private static List<String> sockets(Process process) throws IOException {
        byte[] listing =
                new ProcessBuilder("ss", "-Hltunp").start().getInputStream().readAllBytes();
        return new String(listing, UTF_8)
                .lines()
                .filter(line -> line.contains("pid=" + process.pid() + ","))
                .toList();
    }
}
