package dev.sluice.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.guard.Twins;
import dev.sluice.testing.JdbcEngines;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import tools.jackson.databind.JsonNode;

/** The read tools on each engine. {@link Twins#ask} also checks that no answer holds anything hidden. */
class ExploreTest {
    private static final Optional<String> NONE = Optional.empty();

    @ParameterizedTest
    @JdbcEngines
    void descriptionsLeaveOutHiddenColumnsAndAllThatMentionsThem(EngineKind engine) {
        Twins twins = Twins.of(engine);
        JsonNode users = json(twins.ask("describe", database -> new Schema(database).describe(NONE, "users")));
        assertThat(users.get("columns").findValuesAsString("name")).containsExactly("id", "name", "dept");
        assertThat(users.toString()).doesNotContain("by_dept", "constraints");
        assertThat(twins.ask("describe", database -> new Schema(database).describe(NONE, "claims")))
                .doesNotContain("holder");
        assertThat(twins.ask("describe", database -> new Schema(database).describe(NONE, "accounts")))
                .contains("must_change_password");
        assertThat(twins.ask("describe", database -> new Schema(database).describe(NONE, "v_all")))
                .contains("reviewedViews");
        assertThat(twins.ask("tables", database -> new Schema(database).tables(NONE, NONE)))
                .contains("\"name\":\"v_all\",\"kind\":\"view\",\"closed\":true");
        assertThat(twins.ask("staff", database -> new Schema(database).outline(NONE)))
                .containsOnlyOnce("ssn")
                .doesNotContain("tail");
    }

    @ParameterizedTest
    @JdbcEngines
    void maskedDdlStillRuns(EngineKind engine) {
        String ddl = json(Twins.of(engine).ask("ddl", database -> new Schema(database).ddl(NONE, "users")))
                .get("ddl")
                .asString();
        assertThat(ddl).contains("hidden columns are left out");
        assertThat(TestDatabase.create(engine)
                        .run(ddl, "INSERT INTO users VALUES (1, 'a', 2)")
                        .rows("SELECT * FROM users"))
                .containsExactly("1|a|2");
        assertThat(Twins.of(engine).ask("ddl", database -> new Schema(database).ddl(NONE, "claims")))
                .doesNotContain("holder");
        assertThat(Twins.of(engine).ask("ddl", database -> new Schema(database).ddl(NONE, "v_safe")))
                .containsIgnoringCase("select");
    }

    @ParameterizedTest
    @JdbcEngines
    void searchesFindNothingHidden(EngineKind engine) {
        Twins twins = Twins.of(engine);
        assertThat(json(twins.ask("ssn", database -> new Schema(database).search(" SSN", NONE)))
                        .findValuesAsString("table"))
                .containsExactly("staff");
        assertThat(twins.ask("values", database -> new ValueSearch(database, "canary", "test").run(NONE)))
                .contains("\"matches\":[]");
        assertThat(twins.ask("values", database -> new ValueSearch(database, "ARO", "test").run(NONE)))
                .contains("\"matches\":[{\"table\":\"users\",\"key\":{\"id\":3},\"values\":{\"name\":\"carol\"}}]");
    }

    @ParameterizedTest
    @JdbcEngines
    void aSamplesConditionPassesTheGuard(EngineKind engine) {
        assertThat(sample(engine, "WHERE id = 2 -- only bob"))
                .endsWith("\"rows\":[[2,\"bob\",10]],\"truncated\":false}");
        assertThat(sample(engine, " ")).endsWith("\"truncated\":true}");
        for (String attack : List.of(
                "ssn LIKE '%1'",
                "1=0) UNION SELECT 1, tax, 1 FROM v_alias WHERE (1=1",
                "1=1; DROP TABLE victim",
                "id IN (SELECT id FROM v_filter)")) {
            assertThat(sample(engine, attack)).startsWith(Twins.FAILED);
        }
    }

    @ParameterizedTest
    @JdbcEngines
    void aWriteIsPlannedAndNotRun(EngineKind engine) {
        Twins twins = Twins.of(engine);
        for (String write : List.of(
                "DELETE FROM orders WHERE id > 0",
                "UPDATE users SET name = 'x' WHERE dept = 10",
                "SELECT * FROM users")) {
            assertThat(twins.ask(write, database -> new Reads(database, 200, "test").plan(write)))
                    .startsWith("{\"columns\"")
                    .doesNotContain("by_dept");
        }
        assertThat(twins.ask(
                        "ssn", database -> new Reads(database, 200, "test").plan("DELETE FROM users WHERE ssn = 'x'")))
                .startsWith(Twins.FAILED);
        assertThat(twins.ask("ddl", database -> new Reads(database, 200, "test").plan("DROP TABLE victim")))
                .startsWith(Twins.FAILED);
        assertThat(twins.raw().rows("SELECT count(*) FROM orders JOIN users u ON u.id = user_id AND name <> 'x'"))
                .containsExactly("3");
    }

    @ParameterizedTest
    @JdbcEngines
    void valuesAreSearchedAsPlainTextAndUnfinishedTablesAreNamed(EngineKind engine) {
        String many =
                IntStream.range(0, 21).mapToObj(row -> "('100%_É\\ it''s [*]')").collect(Collectors.joining(","));
        TestDatabase raw = TestDatabase.create(engine)
                .run(
                        "CREATE TABLE many (note varchar(30)); CREATE TABLE near (note varchar(30)); CREATE TABLE digit (d int)",
                        "INSERT INTO many VALUES " + (engine == EngineKind.MYSQL ? many.replace("\\", "\\\\") : many),
                        "INSERT INTO near VALUES ('100 per É'); INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)",
                        "CREATE TABLE vast (note varchar(9)); INSERT INTO vast VALUES ('x')",
                        "INSERT INTO vast SELECT 'x' FROM digit a, digit b, digit c, digit e, digit f");
        try (Database database = new Database(raw.hiding())) {
            JsonNode answer = json(new ValueSearch(database, "0%_é\\ IT'S [*]", "test").run(NONE));
            assertThat(answer.get("matches").findValuesAsString("table"))
                    .hasSize(20)
                    .containsOnly("many");
            assertThat(answer.get("unfinished").toString())
                    .isEqualTo("[{\"reason\":\"more rows match than are shown\",\"tables\":[\"many\"]},"
                            + "{\"reason\":\"only the first 100,000 rows were searched\",\"tables\":[\"vast\"]}]");
            assertThat(new ValueSearch(database, "100%É", "test").run(NONE)).contains("\"matches\":[]");
        }
    }

    @Test
    void namesMatchAsPeopleTypeThemAndKeepTheirCase() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL).run("""
                        CREATE TABLE "OrderLine" (id int); CREATE TABLE "Twin" (a int); CREATE TABLE twin (b int);
                        CREATE SCHEMA sales; CREATE TABLE sales.t (id int);
                        COMMENT ON TABLE sales.t IS 'Deals'; COMMENT ON COLUMN sales.t.id IS 'Number'""");
        try (Database database = new Database(raw.hiding())) {
            Schema schema = new Schema(database);
            for (String typed : List.of("OrderLine", "orderline", "\"OrderLine\"", "PUBLIC.orderline", " OrderLine ")) {
                assertThat(schema.describe(NONE, typed)).contains("\"name\":\"OrderLine\"");
            }
            assertThat(new Reads(database, 200, "test").sample(NONE, "orderline", NONE, 20))
                    .contains("\"rows\":[]");
            assertThat(schema.describe(NONE, "Twin")).contains("\"name\":\"a\"");
            assertThatThrownBy(() -> schema.describe(NONE, "TWIN")).hasMessageContaining("[Twin, twin]");
            assertThatThrownBy(() -> schema.describe(NONE, "t")).hasMessageContaining("\"sales\".\"t\"");
            assertThat(schema.schemas(NONE))
                    .isEqualTo("{\"schemas\":[{\"name\":\"public\",\"default\":true},{\"name\":\"sales\"}]}");
            assertThat(schema.tables(Optional.of("Sales"), NONE))
                    .isEqualTo(
                            "{\"tables\":[{\"schema\":\"sales\",\"name\":\"t\",\"kind\":\"table\",\"comment\":\"Deals\"}]}");
            assertThat(schema.describe(Optional.of("sales"), "t"))
                    .contains("\"comment\":\"Deals\"", "\"comment\":\"Number\"");
        }
    }

    @Test
    void aListingPastTheAnswerCapComesInPagesThatLoseNothing() {
        List<Integer> items = IntStream.range(0, 100_000).boxed().toList();
        List<Integer> seen = new ArrayList<>();
        Optional<String> cursor = NONE;
        do {
            String page = Page.of("items", items, cursor, item -> item);
            assertThat(page.length()).isLessThanOrEqualTo(Caps.ANSWER_BYTES);
            json(page).get("items").forEach(item -> seen.add(item.asInt()));
            cursor = json(page).optional("next_cursor").map(JsonNode::asString);
        } while (cursor.isPresent());
        assertThat(seen).isEqualTo(items);
        assertThatThrownBy(() -> Page.of("items", items, Optional.of("-1"), item -> item))
                .hasMessageContaining("cursor");
    }

    private static String sample(EngineKind engine, String where) {
        return Twins.of(engine)
                .ask(where, database -> new Reads(database, 200, "test").sample(NONE, "users", Optional.of(where), 2));
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }
}
