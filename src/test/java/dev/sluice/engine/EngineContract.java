package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.ReadCheck;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What every engine must do when it reads. Each engine's test inherits this and adds its own types. */
abstract class EngineContract {
    TestDatabase raw;
    Database database;
    private final TimeZone zone = TimeZone.getDefault();

    abstract EngineKind engine();

    /** The statements like a pattern that the server is running. */
    abstract List<String> stillRunning(String pattern);

    /** An expression for a text of so many copies of one letter. */
    String repeated(int count) {
        return "repeat('x', " + count + ")";
    }

    /** The write that is hardest for the engine's read-only mode to stop. */
    String unguardedWrite() {
        return "TRUNCATE digit";
    }

    /** Whether a value too large to fetch comes cut, and not as an error. */
    boolean cutsOnTheServer() {
        return false;
    }

    @BeforeEach
    void createDatabase() {
        // Far from UTC and with a half hour, so that any conversion shows.
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
        raw = TestDatabase.create(engine())
                .run(
                        "CREATE TABLE digit (d int PRIMARY KEY)",
                        "INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)");
        database = new Database(raw.hiding());
    }

    @AfterEach
    void closeDatabase() {
        TimeZone.setDefault(zone);
        database.close();
    }

    @Test
    void truncatedIsTrueOnlyIfMoreRowsExisted() {
        String numbers =
                "SELECT n FROM (SELECT a.d * 100 + b.d * 10 + c.d AS n FROM digit a, digit b, digit c) t WHERE n < ";
        assertThat(rowCountAndFlag(numbers + 201)).isEqualTo("200 true");
        assertThat(rowCountAndFlag(numbers + 200)).isEqualTo("200 false");
        assertThat(rowCountAndFlag(numbers + "900 LIMIT 800")).isEqualTo("200 true");
        assertThat(rowCountAndFlag(numbers + "900 LIMIT 5")).isEqualTo("5 false");
    }

    @Test
    void aResultOfTenBillionRowsStopsAtTheCapWhateverItsLimitSays() {
        assertThat(rowCountAndFlag("SELECT a.d FROM " + crossJoin() + " LIMIT 9000000000"))
                .isEqualTo("200 true");
        assertThat(rows("SELECT 1")).isEqualTo("[[1]]");
    }

    @Test
    void anEmptyResultStillNamesItsColumns() {
        assertThat(read("SELECT d FROM digit WHERE d < 0"))
                .matches("\\{\"columns\":\\[\\{\"name\":\"d\",\"type\":\"int.*\"}],\"rows\":\\[],\"truncated\":false}");
    }

    @Test
    void columnsThatShareANameAreAllKept() {
        assertThat(rows("SELECT 1 AS id, 2 AS id")).isEqualTo("[[1,2]]");
    }

    @Test
    void integersBeyondJavaScriptsReachAreStrings() {
        assertThat(rows("SELECT 9007199254740992, 9007199254740993, -9007199254740993, NULL"))
                .isEqualTo("[[9007199254740992,\"9007199254740993\",\"-9007199254740993\",null]]");
    }

    @Test
    void textArrivesExact() {
        assertThat(Json.MAPPER
                        .readTree(rows("SELECT 'é 😀 \"q\" \n\t</b> '"))
                        .get(0)
                        .get(0)
                        .asString())
                .isEqualTo("é 😀 \"q\" \n\t</b> ");
    }

    @Test
    void aLargeCellIsCutBetweenCharactersAndSaysSo() {
        JsonNode row = Json.MAPPER
                .readTree(rows("SELECT '" + "€".repeat(1000) + "', " + repeated(2048)))
                .get(0);
        assertThat(row.get(0).toString()).isEqualTo("{\"cut\":\"" + "€".repeat(682) + "\",\"bytes\":3000}");
        assertThat(row.get(1).asString()).hasSize(2048);
    }

    @Test
    void theAnswerCapEndsTheRowsEarly() {
        String answer = read("SELECT " + repeated(2000) + " FROM digit a, digit b, digit c WHERE c.d < 2");
        assertThat(answer.getBytes(StandardCharsets.UTF_8).length).isBetween(250_000, Caps.ANSWER_BYTES);
        assertThat(Json.MAPPER.readTree(answer).get("truncated").asBoolean()).isTrue();
    }

    @Test
    void manyLargeCellsComeCut() {
        JsonNode answer = Json.MAPPER.readTree(
                read("SELECT a.d * 10 + b.d AS n, " + repeated(100_000) + " FROM digit a, digit b ORDER BY 1 DESC"));
        assertThat(answer.get("rows")).hasSize(100);
        assertThat(answer.get("rows").get(0).toString())
                .startsWith("[99,{\"cut\":\"xxx")
                .endsWith("\"bytes\":100000}]");
    }

    @Test
    void aHugeCellGetsAShortAnswerAndTheNextCallWorks() {
        String sql = "SELECT " + repeated(60_000_000) + " AS huge";
        if (cutsOnTheServer()) {
            assertThat(rows(sql)).endsWith("\"bytes\":60000000}]]");
        } else {
            assertThat(failure(sql)).hasMessageContaining("too large");
        }
        assertThat(rows("SELECT 1")).isEqualTo("[[1]]");
    }

    @Test
    void inputPastALimitIsRefusedBeforeItReachesTheEngine() {
        assertThat(failure("SELECT " + "(".repeat(10_000) + "1" + ")".repeat(10_000)))
                .hasMessageContaining("limit of 200");
        assertThat(failure("SELECT 1 FROM digit" + ", digit".repeat(1000))).hasMessageContaining("limit of 1,000");
        assertThat(failure("SELECT 1" + ",1".repeat(5_000_000))).hasMessageContaining("1,000,000 characters");
    }

    @Test
    void aSlowQueryIsStoppedAndItsSessionServesTheNextCall() {
        database.close();
        database = new Database(raw.hiding(), Duration.ofSeconds(1));
        assertThat(failure("SELECT sum(a.d + b.d + c.d + e.d + f.d + g.d + h.d + i.d + j.d + k.d) AS slow FROM "
                                + crossJoin())
                        .code())
                .isEqualTo(Code.TIMEOUT);
        assertThat(rows("SELECT 1")).isEqualTo("[[1]]");
        assertThat(stillRunning("%AS slow%")).isEmpty();
    }

    @Test
    void anErrorLeavesTheSessionUsable() {
        for (int call = 0; call < Engine.READ_SLOTS * 2; call++) {
            assertThat(failure("SELECT nope FROM digit")).hasMessageContaining("nope");
        }
        assertThat(rows("SELECT count(*) FROM digit")).isEqualTo("[[10]]");
    }

    @Test
    void aReadSessionCannotWriteEvenWithNoGuard() {
        JdbcEngine engine = (JdbcEngine) database.engine();
        ToolFailure failure = catchThrowableOfType(
                ToolFailure.class,
                () -> engine.use(
                        Purpose.READ,
                        null,
                        connection ->
                                connection.prepareStatement(unguardedWrite()).execute()));
        assertThat(failure).isNotNull();
        assertThat(raw.rows("SELECT count(*) FROM digit")).containsExactly("10");
    }

    @Test
    void theCatalogHoldsKeysIndexesAndChecks() {
        raw.run(
                "CREATE TABLE parent (a int, b int, PRIMARY KEY (b, a))",
                """
                CREATE TABLE child (id int PRIMARY KEY, x int NOT NULL DEFAULT 7, y int, label varchar(9) DEFAULT 'its',
                  CONSTRAINT positive CHECK (id > 0), FOREIGN KEY (y, x) REFERENCES parent (b, a) ON DELETE CASCADE)""",
                "CREATE UNIQUE INDEX by_label ON child (label, x)");
        assertThat(relation("parent").primaryKey()).containsExactly("b", "a");
        Relation child = relation("child");
        assertThat(child.columnNames()).containsExactly("id", "x", "y", "label");
        assertThat(child.columns().get(1))
                .extracting("nullable", "defaultValue")
                .containsExactly(false, "7");
        assertThat(child.columns().get(3).defaultValue()).startsWith("'its'");
        assertThat(child.checks()).singleElement().extracting("name").isEqualTo("positive");
        assertThat(child.indexes())
                .anyMatch(index -> index.unique() && index.keys().equals(List.of("label", "x")));
        assertThat(child.foreignKeys())
                .singleElement()
                .extracting("columns", "target.name", "targetColumns", "onDelete")
                .containsExactly(List.of("y", "x"), "parent", List.of("b", "a"), ForeignKey.Action.CASCADE);
    }

    @Test
    void aTableMadeOutsideCanBeReadAtOnce() {
        assertThat(failure("SELECT * FROM late").code()).isEqualTo(Code.NOT_FOUND);
        raw.run("CREATE TABLE late (id int)", "INSERT INTO late VALUES (4)");
        assertThat(rows("SELECT * FROM late")).isEqualTo("[[4]]");
    }

    @Test
    void theFingerprintChangesWithTheSchemaAndNotWithTheRows() {
        String before = database.engine().fingerprint();
        raw.run("INSERT INTO digit VALUES (10)");
        assertThat(database.engine().fingerprint()).isEqualTo(before);
        raw.run("ALTER TABLE digit RENAME COLUMN d TO e");
        assertThat(database.engine().fingerprint()).isNotEqualTo(before);
    }

    @Test
    void anUnreachableDatabaseIsReportedWithoutItsAddress(@TempDir Path folder) {
        String missing = folder.resolve("missing.db").toString();
        DatabaseUrl url = new DatabaseUrl(
                engine(), "127.0.0.1:" + DatabaseServer.freePort(), missing, "someone", "hunter2", Map.of());
        ConnectionSettings settings = raw.hiding();
        database.close();
        database = new Database(new ConnectionSettings("down", url, settings.level(), settings.guard()));
        ToolFailure failure = failure("SELECT 1");
        assertThat(failure.code()).isEqualTo(Code.UNAVAILABLE);
        assertThat(failure.getMessage()).doesNotContain("127.0.0.1", "someone", "hunter2", "missing.db");
        assertThat(folder).isEmptyDirectory();
    }

    String read(String sql) {
        return database.read(visibility -> new ReadCheck(visibility).check(sql), Caps.of(200))
                .json();
    }

    /** The rows as they were written, since parsing them could hide a lost digit. */
    String rows(String sql) {
        String answer = read(sql);
        return answer.substring(answer.indexOf("\"rows\":") + 7, answer.lastIndexOf(",\"truncated\""));
    }

    ToolFailure failure(String sql) {
        return catchThrowableOfType(ToolFailure.class, () -> read(sql));
    }

    Relation relation(String name) {
        return database.inspect(visibility -> new Lookup(visibility).relation(null, name));
    }

    private String rowCountAndFlag(String sql) {
        JsonNode answer = Json.MAPPER.readTree(read(sql));
        return answer.get("rows").size() + " " + answer.get("truncated");
    }

    private static String crossJoin() {
        return "digit a, digit b, digit c, digit e, digit f, digit g, digit h, digit i, digit j, digit k";
    }
}
