package dev.sluice.change;

import static dev.sluice.served.Deployed.APPROVER;
import static dev.sluice.served.Deployed.ASSISTANT;
import static dev.sluice.served.Deployed.RIVAL;
import static dev.sluice.served.Deployed.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.served.Sluice.Response;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(Deployed.Once.class)
class ChangesIT {
    private final Sluice sluice;
    private final AiClient ai;
    private final Shop shop;
    private final int order;

    ChangesIT(Deployed deployed) {
        sluice = deployed.sluice();
        ai = sluice.client(ASSISTANT);
        shop = deployed.shop("sqlite");
        order = shop.newOrder();
    }

    @Test
    void aReadOnlyConnectionTakesNoWrite() {
        assertThat(ai.failure("execute_sql", Map.of("connection", "reports", "sql", Shop.addOne(order))))
                .contains("read-only");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE orders", "DELETE FROM orders", "ALTER TABLE orders RENAME TO sales"})
    void whatIsDestructiveOrSensitiveWaitsAtEveryLevel(String sql) {
        reject(ai.propose("trusted", sql), APPROVER, "");
        assertThat(shop.quantity(order)).isEqualTo(1);
    }

    @Test
    void anOrdinaryWriteRunsAtOnceOnAFullConnection() {
        JsonNode ran = ai.call(
                "update_rows",
                Map.of(
                        "connection",
                        "trusted",
                        "table",
                        "orders",
                        "keys",
                        List.of(Map.of("id", order)),
                        "values",
                        Map.of("quantity", 5)));

        assertThat(ran.get("status").asString()).isEqualTo("applied");
        assertThat(ran.get("rows_affected").asInt()).isEqualTo(1);
        assertThat(ai.failure(
                        "insert_rows",
                        Map.of(
                                "connection",
                                "trusted",
                                "table",
                                "orders",
                                "rows",
                                List.of(Map.of("id", order, "quantity", 1)))))
                .contains("Nothing was applied");
        assertThat(shop.quantity(order)).isEqualTo(5);
    }

    @Test
    void aRetryGetsTheSameChangeAndPendingChangesAreLimited() {
        List<String> retried = Stream.generate(() -> sluice.call(
                        ASSISTANT, "execute_sql", Map.of("connection", "sqlite", "sql", Shop.addOne(order))))
                .limit(4)
                .toList()
                .stream()
                .map(call -> call.join().body().replaceAll("(?s).*id=(\\w+).*", "$1"))
                .toList();
        assertThat(retried).containsOnly(ai.propose("sqlite", Shop.addOne(order)));

        AiClient rival = sluice.client(RIVAL);
        List<String> waiting = IntStream.range(0, 100)
                .mapToObj(view -> rival.propose("trusted", "CREATE VIEW v AS SELECT " + view))
                .toList();
        assertThat(rival.failure("execute_sql", Map.of("connection", "trusted", "sql", "CREATE VIEW v AS SELECT 100")))
                .contains("limit");
        waiting.forEach(id -> reject(id, APPROVER, ""));
    }

    @Test
    void anotherClientsChangeLooksLikeOneThatDoesNotExist() {
        String id = ai.propose("sqlite", Shop.addOne(order));
        String unused = "0".repeat(id.length());
        AiClient rival = sluice.client(RIVAL);

        for (String tool : List.of("get_change_status", "wait_for_change")) {
            assertThat(rival.failure(tool, Map.of("change_id", id)).replace(id, unused))
                    .isEqualTo(rival.failure(tool, Map.of("change_id", unused)));
        }
        assertThat(rival.call("list_pending_changes", Map.of()).toString()).doesNotContain(id);
        assertThat(ai.call("list_pending_changes", Map.of()).toString()).contains(id);
    }

    @Test
    void onlyAnApproverDecides() {
        String id = ai.propose("sqlite", Shop.addOne(order));

        assertThat(sluice.approve(id, ASSISTANT).status()).isEqualTo(401);
        assertThat(sluice.get("/api/v1/changes", ASSISTANT).status()).isEqualTo(401);
        assertThat(sluice.approve(id, VIEWER).status()).isEqualTo(403);
        assertThat(reject(id, VIEWER, "").status()).isEqualTo(403);
        assertThat(sluice.approve("0".repeat(id.length()), APPROVER).status()).isEqualTo(404);
        assertThat(sluice.get("/api/v1/changes?status=pending", VIEWER).body()).contains(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "sqlite"})
    void twentySimultaneousApprovalsApplyOnce(String connection, Deployed deployed) {
        Shop shop = deployed.shop(connection);
        int order = shop.newOrder();
        String id = ai.propose(connection, Shop.addOne(order));

        List<CompletableFuture<Response>> approvals = Stream.generate(
                        () -> sluice.send(sluice.postRequest("/api/v1/changes/" + id + "/approve", APPROVER, "")))
                .limit(20)
                .toList();

        assertThat(approvals.stream().map(approval -> approval.join().status()))
                .containsOnly(202, 409)
                .containsOnlyOnce(202);
        assertThat(ai.await(id).get("status").asString()).isEqualTo("applied");
        assertThat(shop.quantity(order)).isEqualTo(2);
        assertThat(sluice.get("/api/v1/audit", VIEWER).json().get("entries").valueStream())
                .filteredOn(entry -> entry.path("change_id").asString("").equals(id))
                .extracting(entry -> entry.get("outcome").asString())
                .containsOnlyOnce("pending", "approved", "applied");
    }

    @Test
    void aRejectedChangeGivesItsReasonAndCannotBeApproved() {
        String id = ai.propose("sqlite", Shop.addOne(order));

        assertThat(reject(id, APPROVER, "{\"reson\":\"typo\"}").status()).isEqualTo(400);
        assertThat(reject(id, APPROVER, "{\"reason\":\"Not on a Friday ☕\"}").status())
                .isEqualTo(200);

        assertThat(ai.await(id).get("reason").asString()).isEqualTo("Not on a Friday ☕");
        assertThat(sluice.approve(id, APPROVER).status()).isEqualTo(409);
        assertThat(shop.quantity(order)).isEqualTo(1);
    }

    @Test
    void aWriteThatTheDatabaseRejectsIsRecordedAsFailed() {
        String id = ai.propose("sqlite", "UPDATE orders SET quantity = NULL WHERE id = " + order);
        sluice.approve(id, APPROVER);

        JsonNode failed = ai.await(id);
        assertThat(failed.get("status").asString()).isEqualTo("failed");
        assertThat(failed.has("error")).isTrue();
        assertThat(failed.has("outcome")).isFalse();
    }

    @Test
    void moreCallsCanWaitThanTheServerHasThreads() {
        String id = ai.propose("sqlite", Shop.addOne(order));
        List<CompletableFuture<Response>> waiting = Stream.generate(
                        () -> sluice.call(ASSISTANT, "wait_for_change", Map.of("change_id", id)))
                .limit(400)
                .toList();

        // This call itself waits a while, so the others have arrived when it returns.
        JsonNode later = ai.call("wait_for_change", Map.of("change_id", id, "timeout_seconds", 2));
        assertThat(later.get("status").asString()).isEqualTo("pending");
        sluice.approve(id, APPROVER);

        assertThat(waiting).allSatisfy(call -> assertThat(call.join().body()).contains("applied"));
    }

    private Response reject(String id, String token, String body) {
        return sluice.post("/api/v1/changes/" + id + "/reject", token, body);
    }
}
