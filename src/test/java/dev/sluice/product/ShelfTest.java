package dev.sluice.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.Cluster;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DataProduct;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.bigquery.StandIn;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.JdbcEngines;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import tools.jackson.databind.JsonNode;

class ShelfTest {
    private static final String DESCRIPTION = "Given an order ID, return the current payment status.";
    private static final String[] PAYMENTS = {
        "CREATE TABLE payment_status (order_id integer, card text, customer_id integer, status text, at text)",
        "INSERT INTO payment_status VALUES (1001, '4111', 42, 'shipped', '2026-03-26T10:30:00Z')"
    };

    private final List<OpenConnection> opened = new ArrayList<>();

    @AfterEach
    void close() {
        opened.forEach(connection -> connection.database().close());
    }

    @ParameterizedTest
    @JdbcEngines
    void theSpecsExamplesHaveTheSameShapeOnEachEngine(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PAYMENTS);
        replayTheSpec(raw.hiding("payment_status.card"), raw.schema());
    }

    @Test
    void theSpecsExamplesHaveTheSameShapeOnBigQuery() {
        try (StandIn lake = new StandIn()) {
            lake.run(
                    PAYMENTS[0]
                            .replace("integer", "INT64")
                            .replace("at text", "`at` TIMESTAMP")
                            .replace("text", "STRING"),
                    PAYMENTS[1]);
            replayTheSpec(lake.hiding("payment_status.card"), "shop");
            assertThat(lake.jobsStarted())
                    .as("jobs, since reading a table is free")
                    .hasSize(1);
        }
    }

    private void replayTheSpec(ConnectionSettings settings, String schema) {
        Shelf shelf = shelf(settings.publishing(
                List.of(new Cluster("mcp_cluster", settings.url())),
                List.of(new DataProduct(
                        "payment_status", DESCRIPTION, "mcp_cluster", Map.of("STATUS", "Not the card.")))));
        String name = "\"test\".\"" + schema + "\".\"payment_status\"";

        assertThat(only(shelf.list())).isEqualTo(json(List.of(List.of(name, "mcp_cluster", DESCRIPTION))));
        JsonNode details = Json.MAPPER.readTree(only(shelf.details(name)));
        assertThat(details).hasSize(1);
        assertThat(details.get(0).valueStream().map(JsonNode::stringValue))
                .hasSize(4)
                .startsWith(name, "mcp_cluster", DESCRIPTION);
        assertThat(details.get(0).get(3).stringValue())
                .matches("(?i)\\{\"order_id\":\\{\"type\":\"int[^\"]*\",\"position\":1},\"customer_id\".*")
                .containsIgnoringCase("\",\"position\":3,\"description\":\"Not the [hidden].\"}")
                .doesNotContain("card");
        assertThat(only(shelf.read(name, 500, Optional.empty())))
                .isEqualTo("[[1001,42,\"shipped\",\"2026-03-26T10:30:00Z\"]]");
        assertThat(only(shelf.query("mcp_cluster", "SELECT customer_id, status FROM " + name, 200)))
                .isEqualTo("[[42,\"shipped\"]]");
    }

    @ParameterizedTest
    @JdbcEngines
    void aQueryIsOnlyASelectAndPassesTheGuard(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PAYMENTS).run("CREATE TABLE unpublished (id integer)");
        Shelf shelf = shelf(publishing(raw.hiding("payment_status.card"), "payment_status"));
        String catalog = engine == EngineKind.SQLITE ? "sqlite_master" : "information_schema.tables";

        assertThat(only(shelf.query("TEST", "SELECT count(*) FROM unpublished", 200)))
                .isEqualTo("[[0]]");
        for (String sql : List.of("EXPLAIN SELECT 1", "SHOW TABLES", "DELETE FROM payment_status")) {
            assertThatThrownBy(() -> shelf.query("test", sql, 200)).hasMessageContaining("only a SELECT");
        }
        assertThatThrownBy(() -> shelf.query("test", "SELECT * FROM " + catalog, 200))
                .hasMessageContaining("system catalog");
        assertThatThrownBy(() -> shelf.query(
                        "test", "SELECT card FROM \"test\".\"" + raw.schema() + "\".\"payment_status\"", 200))
                .hasMessageContaining("card")
                .hasMessageNotContaining("4111");
        assertThatThrownBy(() -> shelf.read("unpublished", 5, Optional.empty()))
                .hasMessageContaining("no data product");
        assertThat(only(shelf.list())).contains("payment_status");
    }

    @Test
    void aClusterWithoutTheForeignKeyStillHidesTheReferringColumn() {
        String tables = """
                CREATE TABLE people (id int, ssn text UNIQUE); INSERT INTO people VALUES (1, 'CANARY');
                CREATE TABLE claims (id int, holder text %s); INSERT INTO claims VALUES (7, 'CANARY')""";
        TestDatabase primary =
                TestDatabase.create(EngineKind.POSTGRESQL).run(tables.formatted("REFERENCES people (ssn)"));
        TestDatabase copy = TestDatabase.create(EngineKind.POSTGRESQL).run(tables.formatted(""));
        Shelf shelf =
                shelf(primary.hiding("people.ssn").publishing(List.of(new Cluster("copy", copy.url())), List.of()));
        assertThat(only(shelf.query("copy", "SELECT * FROM claims", 5))).isEqualTo("[[7]]");
    }

    @Test
    void aProductIsReadOnItsReplicaUnlessAnotherClusterOfItsConnectionIsNamed() {
        try (DatabaseServer primary = DatabaseServer.postgres()) {
            TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL, primary)
                    .run(PAYMENTS)
                    .run("""
                    CREATE MATERIALIZED VIEW paid AS SELECT order_id FROM payment_status;
                    COMMENT ON MATERIALIZED VIEW paid IS 'Paid orders.'; COMMENT ON COLUMN paid.order_id IS 'The order.'""");
            DatabaseServer replica = DatabaseServer.replicaOf(primary);
            DatabaseUrl url = new DatabaseUrl(
                    raw.engine(), "127.0.0.1:" + replica.port(), raw.url().database(), "postgres", null, Map.of());
            new TestDatabase(url).rows("SELECT pg_wal_replay_pause()");
            raw.run("UPDATE payment_status SET order_id = 2; REFRESH MATERIALIZED VIEW paid");
            ConnectionSettings other = TestDatabase.create(EngineKind.SQLITE).hiding();
            Shelf shelf = shelf(
                    raw.hiding("payment_status.card")
                            .publishing(
                                    List.of(new Cluster("replica", url)),
                                    List.of(new DataProduct("public.paid", null, "replica", Map.of()))),
                    new ConnectionSettings("other", other.url(), other.level(), other.guard()));

            assertThat(only(shelf.details("paid"))).contains("\"replica\",\"Paid orders.\"", "The order.");
            assertThat(only(shelf.read("paid", 5, Optional.empty()))).isEqualTo("[[1001]]");
            assertThat(only(shelf.read("paid", 5, Optional.of("test")))).isEqualTo("[[2]]");
            assertThat(only(shelf.query("replica", "SELECT * FROM payment_status", 5)))
                    .startsWith("[[1001,42,");
            assertThatThrownBy(() -> shelf.read("paid", 5, Optional.of("other")))
                    .hasMessageContaining("Its clusters are: test, replica.");

            replica.close();
            assertThatThrownBy(() -> shelf.read("paid", 5, Optional.empty())).hasMessageNotContaining("127.0.0.1");
            assertThat(only(shelf.read("paid", 5, Optional.of("test")))).isEqualTo("[[2]]");
        }
    }

    @Test
    void aCutIsToldInASecondBlockAndOnlyIfMoreRowsExist() {
        Shelf shelf = shelf(publishing(sqlite("""
                CREATE TABLE n AS WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 1000)
                SELECT i AS "],""rows"":" FROM c""").hiding(), "n"));

        assertThat(Json.MAPPER.readTree(only(shelf.read("n", 1000, Optional.empty()))))
                .hasSize(1000);
        assertThat(shelf.read("n", 2, Optional.empty()).blocks())
                .containsExactly(
                        "[[1],[2]]", "More rows exist. The answer was cut at the limit of 2 rows, or at 256 KB.");
        assertThat(shelf.query("test", "SELECT * FROM n", 1).blocks())
                .hasSize(2)
                .startsWith("[[1]]");
    }

    @Test
    void aNameIsTakenAsAModelWritesIt() {
        Shelf shelf = shelf(publishing(
                sqlite("CREATE TABLE \"a.b\"\"c\" AS SELECT 1; CREATE TABLE Sales AS SELECT 2")
                        .hiding(),
                "main.\"a.b\"\"c\"",
                "sales"));

        String listed = Json.MAPPER.readTree(only(shelf.list())).get(0).get(0).stringValue();
        assertThat(listed).isEqualTo("\"test\".\"main\".\"a.b\"\"c\"");
        assertThat(only(shelf.read(listed, 5, Optional.empty()))).isEqualTo("[[1]]");
        for (String name : List.of("test.main.sales", " `TEST`.main.\"Sales\" ", "main.sales", "Sales")) {
            assertThat(only(shelf.read(name, 5, Optional.of(" ")))).isEqualTo("[[2]]");
        }
        for (String name :
                List.of("other.main.sales", "test.temp.sales", "x.test.main.sales", "", "\"", "a.".repeat(9999))) {
            assertThatThrownBy(() -> shelf.details(name)).hasMessageContaining("There is no data product");
        }
        assertThatThrownBy(() -> shelf.details("test.main.sale")).hasMessageContaining("Did you mean 'sales'?");
    }

    @Test
    void aProductThatCannotBeReadIsNamedAndHidesNoOther() {
        TestDatabase raw =
                sqlite(String.join(";", PAYMENTS) + "; CREATE VIEW cards AS SELECT card AS c FROM payment_status");
        DatabaseUrl missing = new DatabaseUrl(raw.engine(), "", raw.url().database() + ".gone", null, null, Map.of());
        Shelf shelf = shelf(raw.hiding("payment_status.card")
                .publishing(
                        List.of(new Cluster("down", missing)),
                        List.of(
                                new DataProduct("dropped", null, null, Map.of()),
                                new DataProduct("cards", null, null, Map.of()),
                                new DataProduct("far", null, "down", Map.of()),
                                new DataProduct("payment_status", null, null, Map.of()))));

        List<String> blocks = shelf.list().blocks();
        assertThat(blocks.get(0))
                .isEqualTo(json(List.of(Arrays.asList("\"test\".\"main\".\"payment_status\"", "test", null))));
        assertThat(blocks.get(1))
                .contains("'dropped' cannot be read", "can reach hidden data", "cluster 'down' are left out");
        assertThatThrownBy(() -> shelf.read("cards", 5, Optional.empty()))
                .hasMessageContaining("can reach hidden data");
    }

    private Shelf shelf(ConnectionSettings... connections) {
        for (ConnectionSettings settings : connections) {
            opened.add(new OpenConnection(settings.name(), new Database(settings)));
        }
        return new Shelf(opened, "agent");
    }

    private static TestDatabase sqlite(String script) {
        return TestDatabase.create(EngineKind.SQLITE).run(script);
    }

    private static ConnectionSettings publishing(ConnectionSettings settings, String... tables) {
        return settings.publishing(
                List.of(),
                Arrays.stream(tables)
                        .map(table -> new DataProduct(table, null, null, Map.of()))
                        .toList());
    }

    private static String only(Answer answer) {
        assertThat(answer.blocks()).hasSize(1);
        return answer.blocks().get(0);
    }

    private static String json(Object value) {
        return Json.MAPPER.writeValueAsString(value);
    }
}
