package dev.sluice.change;

import static dev.sluice.served.Deployed.APPROVER;
import static dev.sluice.served.Deployed.ASSISTANT;
import static dev.sluice.served.Deployed.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.served.Sluice.Response;
import dev.sluice.testing.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Backups and undo as people reach them: through the API and the console. */
@ExtendWith(Deployed.Once.class)
class UndoIT {
    private final Deployed deployed;
    private final Sluice sluice;
    private final AiClient ai;

    UndoIT(Deployed deployed) {
        this.deployed = deployed;
        sluice = deployed.sluice();
        ai = sluice.client(ASSISTANT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "sqlite"})
    void aDroppedTableComesBackOnceItsUndoIsApproved(String connection) {
        TestDatabase database = deployed.shop(connection).database();
        database.run(
                "CREATE TABLE drafts (id int PRIMARY KEY, body text)",
                "INSERT INTO drafts VALUES (1, 'one'), (2, 'two')");
        String id = ai.call("drop_object", Map.of("connection", connection, "table", "drafts", "reason", "Unused"))
                .get("change_id")
                .asString();
        JsonNode pending = sluice.get(path(id, ""), VIEWER).json();
        assertThat(pending.get("client_reason").asString()).isEqualTo("Unused");
        assertThat(pending.at("/preview/undo/possible").asBoolean()).isTrue();
        assertThat(sluice.post(path(id, "/undo"), APPROVER, "").status()).isEqualTo(409);
        assertThat(sluice.post(path(id, "/approve"), APPROVER, "{\"waive_backup\":\"Hurry\"}")
                        .status())
                .isEqualTo(403);

        assertThat(approved(id).get("rows_affected").asInt()).isEqualTo(2);

        assertThat(sluice.get(path(id, "/backup"), APPROVER).status()).isEqualTo(403);
        assertThat(sluice.post(path(id, "/undo"), VIEWER, "").status()).isEqualTo(403);
        Response undo = sluice.post(path(id, "/undo"), APPROVER, "");
        assertThat(undo.status()).as(undo.body()).isEqualTo(201);
        approved(undo.json().get("change_id").asString());
        assertThat(ai.rows(connection, "SELECT * FROM drafts ORDER BY id")).isEqualTo("[[1,\"one\"],[2,\"two\"]]");
        assertThat(sluice.get(path(id, ""), VIEWER).json().has("undone_by")).isTrue();
        assertThat(sluice.post(path(id, "/undo"), APPROVER, "").status()).isEqualTo(409);
        database.run("DROP TABLE drafts");
    }

    @Test
    void aRestoredCopyHidesWhatItsTableHides() {
        Shop shop = deployed.shop("postgresql");
        shop.newOrder();
        String id = ai.propose("postgresql", "UPDATE orders SET quantity = quantity");
        approved(id);

        JsonNode restore = sluice.post(path(id, "/restore"), APPROVER, "").json();
        approved(restore.get("change_id").asString());

        String copy = restore.get("sql").asString().replaceAll("(?s).*(orders_restored_\\w+).*", "$1");
        assertThat(shop.database().rows("SELECT card FROM " + copy)).contains("4111");
        assertThat(ai.call("run_query", Map.of("connection", "postgresql", "sql", "SELECT * FROM " + copy))
                        .toString())
                .contains("quantity")
                .doesNotContain("card", "4111");
        shop.database().run("DROP TABLE " + copy);
    }

    @Test
    void aRunningChangeCanBeStopped() {
        String id = ai.propose("postgresql", "DO $$ BEGIN PERFORM pg_sleep(100); END $$");
        sluice.approve(id, APPROVER);
        Eventually.holds(() ->
                assertThat(sluice.get(path(id, ""), VIEWER).body()).contains("Running the statement"));

        assertThat(sluice.post(path(id, "/cancel"), APPROVER, "").status()).isEqualTo(202);

        assertThat(ai.await(id).get("error").asString()).contains("cancelled", "Nothing was applied");
    }

    @Test
    void theConsoleShowsThePreviewAndUndoesTheChange() {
        Shop shop = deployed.shop("sqlite");
        int order = shop.newOrder();
        String id = ai.call(
                        "delete_rows",
                        Map.of(
                                "connection",
                                "sqlite",
                                "table",
                                "orders",
                                "keys",
                                List.of(Map.of("id", order)),
                                "reason",
                                "A <b>test</b> order"))
                .get("change_id")
                .asString();
        try (Console dba =
                deployed.browse(sluice.address() + "/console/change?id=" + id).signIn("dba", Deployed.PASSWORD)) {
            assertThat(dba.content().innerText())
                    .contains("A <b>test</b> order", "delete · 1 row", "[hidden]")
                    .doesNotContain("4111");
            dba.button("Show hidden values").click();
            dba.page().getByText("4111").waitFor();
            dba.button("Approve").click();
            dba.button("Undo").click();
            dba.button("Approve").click();
            dba.page().getByText("Applied.").waitFor();
        }
        assertThat(shop.quantity(order)).isEqualTo(1);
        assertThat(sluice.get("/api/v1/audit", VIEWER).body())
                .contains("\"reveal\"")
                .doesNotContain("4111");
    }

    private JsonNode approved(String id) {
        assertThat(sluice.approve(id, APPROVER).status()).isEqualTo(202);
        Eventually.holds(() -> assertThat(
                        sluice.get(path(id, ""), VIEWER).json().get("status").asString())
                .isNotEqualTo("approved"));
        JsonNode settled = sluice.get(path(id, ""), VIEWER).json();
        assertThat(settled.get("status").asString()).as(settled.toString()).isEqualTo("applied");
        return settled;
    }

    private static String path(String id, String step) {
        return "/api/v1/changes/" + id + step;
    }
}
