package dev.sluice.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.engine.Queries;
import dev.sluice.served.AiClient;
import dev.sluice.served.Eventually;
import dev.sluice.served.RunScript;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * One {@code kill -9}, with a change held at each step on each engine. Triggers in the store do the holding, so Sluice
 * runs as it always does.
 */
class CrashIT {
    private static final String CLIENT = "a-client-token-0123456789";
    private static final String ADMIN = "a-users-token-0123456789a";

    /** A trigger at the commit lets its step last after the kill; the other is rolled back with it. */
    private static final String HOLDS = """
            CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END';
            CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON changes INITIALLY DEFERRED FOR EACH ROW
                WHEN ((NEW.client_reason = 'claimed' AND NEW.claimed_until IS NOT NULL) OR (NEW.client_reason = 'committing' AND NEW.receipt IS NOT NULL))
                EXECUTE FUNCTION hold();
            CREATE TRIGGER at_update BEFORE UPDATE ON changes FOR EACH ROW
                WHEN ((NEW.client_reason = 'backed up' AND NEW.receipt IS NOT NULL) OR (NEW.client_reason LIKE 'committed%' AND NEW.status = 'APPLIED'))
                EXECUTE FUNCTION hold()""";

    private static final List<String> HELD =
            List.of("claimed", "backed up", "committing", "committed", "committed drop");
    private static final List<String> WITHDRAWN = List.of("revoked", "lowered");

    private record Case(String connection, String step, TestDatabase database) {}

    private final int port = DatabaseServer.freePort();
    private final TestDatabase store = TestDatabase.create(EngineKind.POSTGRESQL);
    private final Map<Case, String> changes = new LinkedHashMap<>();

    @TempDir
    Path directory;

    @Test
    void aKillAtAnyStepLeavesATrueStatusAndNothingAppliedTwice() throws Exception {
        for (EngineKind engine : Shop.ENGINES.values()) {
            for (String step : Stream.concat(HELD.stream(), WITHDRAWN.stream()).toList()) {
                TestDatabase database = TestDatabase.create(engine)
                        .run("CREATE TABLE t (id int PRIMARY KEY, runs int)", "INSERT INTO t VALUES (1, 0)");
                changes.put(new Case("c" + changes.size(), step, database), "");
            }
        }
        try (Connection holder = store.connect();
                RunScript first = start(false, "P1D")) {
            Sluice sluice = first.sluice();
            AiClient ai = sluice.client(CLIENT);
            changes.replaceAll((each, unused) -> ai.call(
                            "execute_sql",
                            Map.of(
                                    "connection", each.connection(),
                                    "sql",
                                            each.step().endsWith("drop")
                                                    ? "DROP TABLE t"
                                                    : "UPDATE t SET runs = runs + 1",
                                    "reason", each.step()))
                    .get("change_id")
                    .asString());
            store.run(HOLDS);
            Queries.texts(holder, "SELECT pg_advisory_lock(1)");
            int held = 0;
            // Claims come last: until one commits, each sweep sends another thread after it.
            for (List<String> steps : List.of(HELD.subList(1, HELD.size()), HELD.subList(0, 1))) {
                cases(steps).forEach(each -> sluice.approve(changes.get(each), ADMIN));
                held += cases(steps).size();
                int expected = held;
                Eventually.holds(() -> {
                    assertThat(store.rows("SELECT error FROM changes WHERE error IS NOT NULL"))
                            .isEmpty();
                    assertThat(store.rows("SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"))
                            .hasSize(expected);
                });
            }
        }
        // Spares the test the wait for each lease to end.
        store.run("DROP FUNCTION hold CASCADE", "UPDATE changes SET claimed_until = claimed_until - 30000");

        try (RunScript second = start(true, "PT1S")) {
            Sluice sluice = second.sluice();
            AiClient ai = sluice.client(CLIENT);
            cases(WITHDRAWN).forEach(each -> sluice.approve(changes.get(each), ADMIN));
            changes.forEach((each, id) -> {
                JsonNode settled = ai.await(id);
                boolean committed = each.step().startsWith("committed");
                String story = each.step() + " on " + each.database().engine() + ": " + settled;
                assertThat(settled.get("status").asString()).as(story).isEqualTo(committed ? "applied" : "failed");
                assertThat(settled.has("outcome")).as(story).isFalse();
                if (each.step().endsWith("drop")) {
                    assertThat(sluice.get("/api/v1/changes/" + id + "/backup", ADMIN)
                                    .body())
                            .startsWith("PK");
                    sluice.approve(
                            sluice.post("/api/v1/changes/" + id + "/undo", ADMIN, "")
                                    .json()
                                    .get("change_id")
                                    .asString(),
                            ADMIN);
                    Eventually.holds(() -> assertThat(
                                    sluice.get("/api/v1/changes/" + id, ADMIN).body())
                            .contains("undone_by"));
                }
                assertThat(each.database().rows("SELECT runs FROM t"))
                        .as(story)
                        .containsExactly(each.step().equals("committed") ? "1" : "0");
            });

            // From this start on, backups are kept for a second.
            String brief = ai.propose("c0", "DELETE FROM t");
            sluice.approve(brief, ADMIN);
            assertThat(ai.await(brief).get("status").asString()).isEqualTo("applied");
            Eventually.holds(() ->
                    assertThat(directory.resolve("home/backups").resolve(brief)).doesNotExist());
            String waived = ai.propose("c0", "DROP TABLE t");
            sluice.post("/api/v1/changes/" + waived + "/approve", ADMIN, "{\"waive_backup\":\"It is empty\"}");
            assertThat(ai.await(waived).get("status").asString()).isEqualTo("applied");
            assertThat(sluice.get("/api/v1/audit", ADMIN).body()).contains("The backup was waived: It is empty");
        }
    }

    private List<Case> cases(List<String> steps) {
        return changes.keySet().stream()
                .filter(each -> steps.contains(each.step()))
                .toList();
    }

    private RunScript start(boolean withdrawn, String retention) throws IOException {
        StringBuilder yaml = new StringBuilder("connections:\n");
        List<String> granted = new ArrayList<>();
        for (Case each : changes.keySet()) {
            yaml.append("  - {name: %s, url: \"%s\", level: %s}\n"
                    .formatted(
                            each.connection(),
                            each.database().urlText(),
                            withdrawn && each.step().equals("lowered") ? "read-only" : "ask"));
            if (!withdrawn || !each.step().equals("revoked")) {
                granted.add(each.connection());
            }
        }
        yaml.append("""
                clients: [{name: assistant, token: %s, connections: %s}]
                users: [{name: root, role: admin, token: %s}]
                settings: {backupRetention: %s}
                """.formatted(CLIENT, granted, ADMIN, retention));
        Path file = Files.writeString(directory.resolve("sluice.yaml"), yaml);
        return new RunScript(
                directory, port, Map.of("SLUICE_CONFIG", file.toString(), "SLUICE_STORE_URL", store.urlText()));
    }
}
