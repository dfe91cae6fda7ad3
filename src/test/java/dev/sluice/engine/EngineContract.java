package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.catalog.Relation;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.connection.Database;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.ReadCheck;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What every engine must do when it reads. Each engine's test inherits this and adds its own types. */
abstract class EngineContract {
    Database database;
    private final TimeZone zone = TimeZone.getDefault();

    /** Makes an empty database. */
    abstract ConnectionSettings newDatabase() throws IOException;

    /** Runs statements round Sluice. */
    abstract void run(String... statements);

    int largeCell() {
        return 100_000;
    }

    String integerType() {
        return "int PRIMARY KEY";
    }

    /** Text as it must stand between single quotes. */
    String escaped(String text) {
        return text;
    }

    /** An expression for a text of so many copies of one letter. */
    String repeated(int count) {
        return "repeat('x', " + count + ")";
    }

    @BeforeEach
    void createDatabase() throws IOException {
        // Far from UTC and with a half hour, so that any conversion shows.
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
        database = new Database(newDatabase());
        run(
                "CREATE TABLE digit (d " + integerType() + ")",
                "INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)");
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
    void anEmptyResultStillNamesItsColumns() {
        assertThat(read("SELECT d FROM digit WHERE d < 0"))
                .matches(
                        "\\{\"columns\":\\[\\{\"name\":\"d\",\"type\":\"(?i:int).*\"}],\"rows\":\\[],\"truncated\":false}");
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
                        .readTree(rows("SELECT '" + escaped("é 😀 \"q\" \n\t</b> ") + "'"))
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
        JsonNode answer = Json.MAPPER.readTree(read(
                "SELECT a.d * 10 + b.d AS n, " + repeated(largeCell()) + " FROM digit a, digit b ORDER BY 1 DESC"));
        assertThat(answer.get("rows")).hasSize(100);
        assertThat(answer.get("rows").get(0).toString())
                .startsWith("[99,{\"cut\":\"xxx")
                .endsWith("\"bytes\":" + largeCell() + "}]");
    }

    @Test
    void inputPastALimitIsRefusedBeforeItReachesTheEngine() {
        assertThat(failure("SELECT " + "(".repeat(10_000) + "1" + ")".repeat(10_000)))
                .hasMessageContaining("limit of 200");
        assertThat(failure("SELECT 1 FROM digit" + ", digit".repeat(1000))).hasMessageContaining("limit of 1,000");
        assertThat(failure("SELECT 1" + ",1".repeat(5_000_000))).hasMessageContaining("1,000,000 characters");
    }

    @Test
    void anErrorLeavesTheSessionUsable() {
        for (int call = 0; call < Engine.READ_SLOTS * 2; call++) {
            assertThat(failure("SELECT nope FROM digit")).hasMessageContaining("nope");
        }
        assertThat(rows("SELECT count(*) FROM digit")).isEqualTo("[[10]]");
    }

    @Test
    void aTableMadeOutsideCanBeReadAtOnce() {
        assertThat(failure("SELECT * FROM late").code()).isEqualTo(Code.NOT_FOUND);
        run("CREATE TABLE late (id " + integerType() + ")", "INSERT INTO late VALUES (4)");
        assertThat(rows("SELECT * FROM late")).isEqualTo("[[4]]");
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

    String rowCountAndFlag(String sql) {
        JsonNode answer = Json.MAPPER.readTree(read(sql));
        return answer.get("rows").size() + " " + answer.get("truncated");
    }
}
