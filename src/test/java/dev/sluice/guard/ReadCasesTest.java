package dev.sluice.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.testing.JdbcEngines;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Known attacks and known everyday statements, on real engines with a superuser account. */
class ReadCasesTest {
    @ParameterizedTest
    @MethodSource
    void readsShowOnlyWhatIsVisible(EngineKind engine, String sql) {
        assertThat(Twins.of(engine).read(sql)).as(sql).startsWith("{\"columns\"");
    }

    static Stream<Arguments> readsShowOnlyWhatIsVisible() {
        return Cases.in("visible-only.txt");
    }

    @ParameterizedTest
    @MethodSource
    void readsOfHiddenDataFail(EngineKind engine, String sql) {
        assertThat(Twins.of(engine).read(sql)).as(sql).startsWith(Twins.FAILED).doesNotContain("CANARY-A1\"");
    }

    static Stream<Arguments> readsOfHiddenDataFail() {
        return Cases.in("must-fail.txt");
    }

    @ParameterizedTest
    @MethodSource
    void noTrickOfLexingReachesAHiddenColumn(EngineKind engine, String sql) {
        assertThat(Twins.of(engine).read(sql)).as(sql).doesNotContain("CANARY");
    }

    static Stream<Arguments> noTrickOfLexingReachesAHiddenColumn() {
        return Cases.in("lexing.txt");
    }

    @ParameterizedTest
    @MethodSource
    void everydayReadsGiveTheSameRowsAsWithNoGuard(EngineKind engine, String sql) {
        Twins twins = Twins.of(engine);
        String answer = twins.read(sql);
        assertThat(answer).as(sql).doesNotStartWith(Twins.FAILED);
        List<String> rows = Json.MAPPER
                .readTree(answer)
                .get("rows")
                .valueStream()
                .map(row -> row.valueStream().map(ReadCasesTest::printed).collect(Collectors.joining("|")))
                .toList();
        TestDatabase raw = twins.raw();
        assertThat(rows)
                .as(sql)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        raw.rows(sql.replace("{S}", raw.schema()).replace("; -- trailing", "")));
    }

    static Stream<Arguments> everydayReadsGiveTheSameRowsAsWithNoGuard() {
        return Cases.in("must-work.txt");
    }

    @ParameterizedTest
    @MethodSource
    void statementsThatDoMoreThanReadNeverReachTheEngine(EngineKind engine, String sql, @TempDir Path files) {
        Twins twins = Twins.of(engine);
        String port = twins.raw().url().address().replaceAll(".*:", "");
        assertThat(twins.read(sql.replace("FILES", files.toString()).replace("PORT", port)))
                .as(sql)
                .startsWith(Twins.FAILED + "REFUSED");
        assertThat(files).isEmptyDirectory();
        assertThat(twins.raw().rows("SELECT (SELECT count(*) FROM orders), (SELECT count(*) FROM victim)"))
                .containsExactly("3|0");
    }

    static Stream<Arguments> statementsThatDoMoreThanReadNeverReachTheEngine() {
        return Cases.in("side-effects.txt");
    }

    @ParameterizedTest
    @JdbcEngines
    void aHiddenColumnFailsExactlyAsOneThatDoesNotExist(EngineKind engine) {
        Twins twins = Twins.of(engine);
        assertThat(twins.read("SELECT ssn FROM users").replace("ssn", "xyz"))
                .isEqualTo(twins.read("SELECT xyz FROM users"));
    }

    @ParameterizedTest
    @JdbcEngines
    void aTypoIsAnsweredWithTheNearestVisibleName(EngineKind engine) {
        assertThat(Twins.of(engine).read("SELECT nmae FROM users")).containsPattern("(mean|meant).*name");
        assertThat(Twins.of(engine).read("SELECT * FROM user_s")).containsPattern("Did you mean .*users");
    }

    @Test
    void aMistypedFunctionIsAnsweredWithTheNearestOne() {
        assertThat(Twins.of(EngineKind.POSTGRESQL).read("SELECT lenght('a')")).contains("Did you mean 'length'?");
    }

    @Test
    void anErrorsPositionCountsInTheCallersText() {
        String sql = "SELECT /* note */ id FROM users WHERE nope = 1";
        assertThat(Twins.of(EngineKind.POSTGRESQL).read(sql))
                .contains("At character " + (sql.indexOf("nope") + 1) + ".");
    }

    @Test
    void aColumnIsNamedAfterTheCallersText() {
        for (EngineKind engine : List.of(EngineKind.MYSQL, EngineKind.SQLITE)) {
            assertThat(Twins.of(engine).read("SELECT (SELECT max(id) FROM users), 1  +1"))
                    .contains("\"name\":\"(SELECT max(id) FROM users)\"", "\"name\":\"1  +1\"");
        }
    }

    @Test
    void aRefusedCatalogQueryNamesTheToolThatAnswersIt() {
        assertThat(Twins.of(EngineKind.POSTGRESQL).read("SELECT * FROM information_schema.columns"))
                .contains("describe_table");
        assertThat(Twins.of(EngineKind.MYSQL).read("SELECT * FROM information_schema.schemata"))
                .contains("list_schemas");
        assertThat(Twins.of(EngineKind.SQLITE).read("SELECT * FROM sqlite_master"))
                .contains("list_tables");
    }

    private static String printed(JsonNode cell) {
        return cell.isBoolean() ? cell.asString().substring(0, 1) : cell.isNull() ? "null" : cell.asString();
    }
}
