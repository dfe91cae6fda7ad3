package dev.sluice.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.GuardSettings.ReviewedView;
import dev.sluice.config.HiddenRule;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.testing.JdbcEngines;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each setting of the guard, and what happens when the schema changes behind its back. */
class GuardSettingsTest {
    private static final String PEOPLE =
            "CREATE TABLE people (id int, name varchar(9), ssn varchar(9)); INSERT INTO people VALUES (1, 'ann', 'CANARY')";

    private final List<Database> opened = new ArrayList<>();

    @AfterEach
    void closeDatabases() {
        opened.forEach(Database::close);
    }

    @ParameterizedTest
    @JdbcEngines
    void rulesTakeWildcardsSchemasAndAnyLetterCase(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PEOPLE);
        for (String rule : List.of("*.ssn", "PEOPLE.Ssn", "peo*.s*", raw.schema() + ".people.ssn")) {
            assertThat(read(hiding(raw, rule), "SELECT * FROM people")).as(rule).contains("[[1,\"ann\"]]");
        }
    }

    @ParameterizedTest
    @JdbcEngines
    void aRuleThatNeverMatchedClosesTheConnectionUntilItDoes(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PEOPLE);
        Database database = hiding(raw, "people.snn", "*.not_yet");
        assertThat(read(database, "SELECT 1")).contains("may be a typo").doesNotContain("snn");
        raw.run("ALTER TABLE people RENAME COLUMN ssn TO snn");
        assertThat(read(database, "SELECT * FROM people")).contains("[[1,\"ann\"]]");
    }

    @ParameterizedTest
    @JdbcEngines
    void aRenamedHiddenColumnClosesItsTableAlone(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PEOPLE, "CREATE TABLE other (id int)");
        Database database = hiding(raw, "people.ssn");
        raw.run("ALTER TABLE people RENAME COLUMN ssn TO tax");
        assertThat(read(database, "SELECT * FROM people")).doesNotContain("CANARY");
        assertThat(read(database, "SELECT tax FROM people")).contains("is closed");
        assertThat(read(database, "SELECT * FROM other")).contains("\"rows\":[]");
    }

    @ParameterizedTest
    @JdbcEngines
    void aRenamedTableKeepsItsColumnHidden(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PEOPLE);
        Database database = hiding(raw, "people.ssn");
        raw.run("ALTER TABLE people RENAME TO persons");
        assertThat(read(database, "SELECT * FROM persons")).contains("[[1,\"ann\"]]");
    }

    @ParameterizedTest
    @JdbcEngines
    void aColumnAddedAMomentAgoIsHiddenAtOnce(EngineKind engine) {
        List<String> reads = new ArrayList<>(List.of(
                "SELECT * FROM t",
                "SELECT salary AS x FROM t",
                "WITH c(a, b) AS (SELECT * FROM t) SELECT b FROM c",
                "SELECT 1 AS a, 'x' AS b UNION SELECT * FROM t"));
        if (engine == EngineKind.POSTGRESQL) {
            reads.add("SELECT to_json(t) FROM t");
        }
        for (String sql : reads) {
            TestDatabase raw = TestDatabase.create(engine).run("CREATE TABLE t (id int); INSERT INTO t VALUES (1)");
            Database database = hiding(raw, "*.salary");
            raw.run("ALTER TABLE t ADD COLUMN salary varchar(9) DEFAULT 'CANARY'");
            assertThat(read(database, sql)).as(sql).doesNotContain("CANARY");
        }
    }

    @ParameterizedTest
    @JdbcEngines
    void aViewReplacedAMomentAgoIsCheckedAgain(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine).run(PEOPLE, "CREATE VIEW names AS SELECT name FROM people");
        Database database = hiding(raw, "people.ssn");
        assertThat(read(database, "SELECT * FROM names")).contains("ann");
        raw.run("DROP VIEW names", "CREATE VIEW names AS SELECT ssn AS name FROM people");
        assertThat(read(database, "SELECT * FROM names")).contains("can reach hidden data");
    }

    @ParameterizedTest
    @JdbcEngines
    void aReviewOpensOneDefinitionOfAView(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine)
                .run(
                        PEOPLE,
                        "CREATE VIEW inside AS SELECT id, length(ssn) AS size, ssn AS tax FROM people",
                        "CREATE VIEW outside AS SELECT size FROM inside");
        Visibility.BlockedView blocked =
                hiding(raw, "people.ssn").confirmed().blockedViews().get(0);
        Database reviewed = open(
                raw,
                new GuardSettings(
                        rules("people.ssn", "inside.tax"),
                        true,
                        true,
                        List.of(),
                        List.of(new ReviewedView("inside", blocked.definitionHash())),
                        List.of()));
        assertThat(read(reviewed, "SELECT * FROM inside")).contains("[[1,6]]");
        assertThat(read(reviewed, "SELECT * FROM outside")).contains("[[6]]");
        assertThat(read(reviewed, "EXPLAIN SELECT * FROM outside")).contains("could show hidden data");
        raw.run(
                "DROP VIEW outside",
                "DROP VIEW inside",
                "CREATE VIEW inside AS SELECT id, ssn AS size, ssn AS tax FROM people");
        assertThat(read(reviewed, "SELECT * FROM inside")).contains("reviewedViews");
    }

    @Test
    void aFunctionRunsOnceAnAdminAllowsIt() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL)
                .run(
                        "CREATE FUNCTION dynamic() RETURNS int LANGUAGE plpgsql AS 'DECLARE n int; BEGIN EXECUTE ''SELECT 7'' INTO n; RETURN n; END'");
        assertThat(read(hiding(raw), "SELECT dynamic()")).contains("allowedFunctions");
        Database allowing =
                open(raw, new GuardSettings(List.of(), true, true, List.of("Public.Dynamic"), List.of(), List.of()));
        assertThat(read(allowing, "SELECT dynamic()")).contains("[[7]]");
    }

    @Test
    void aFunctionMadeOrReplacedAMomentAgoIsCheckedAgain() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL).run(PEOPLE);
        Database database = hiding(raw, "people.ssn");
        raw.run("CREATE FUNCTION pick() RETURNS text LANGUAGE sql AS 'SELECT name FROM people'");
        assertThat(read(database, "SELECT pick()")).contains("ann");
        raw.run("CREATE OR REPLACE FUNCTION pick() RETURNS text LANGUAGE sql AS 'SELECT ssn FROM people'");
        assertThat(read(database, "SELECT pick()")).contains("can reach hidden data");
    }

    @Test
    void codeBehindABuiltInOperatorOrACastIsChecked() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL).run(PEOPLE, """
                        CREATE FUNCTION plus(date, text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT ssn FROM people';
                        CREATE OPERATOR + (LEFTARG = date, RIGHTARG = text, FUNCTION = plus);
                        CREATE TYPE mood AS ENUM ('ok'); CREATE TABLE moods (m mood); INSERT INTO moods VALUES ('ok');
                        CREATE FUNCTION told(mood) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT ssn FROM people';
                        CREATE CAST (mood AS text) WITH FUNCTION told AS IMPLICIT""");
        Database database = hiding(raw, "people.ssn");
        assertThat(read(database, "SELECT current_date + 'x'::text")).contains("can reach hidden data");
        assertThat(read(database, "SELECT upper(m) FROM moods")).contains("can reach hidden data");
        assertThat(read(database, "SELECT 2 - 1")).contains("[[1]]");
    }

    @Test
    void catalogsOpenOnlyWhenNothingIsHiddenAndNeverShowCredentials() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL).run(PEOPLE);
        String sql = "SELECT count(*), pg_get_userbyid(10) FROM information_schema.columns WHERE table_name = 'people'";
        Database open = open(raw, new GuardSettings(List.of(), true, false, List.of(), List.of(), List.of()));
        assertThat(read(open, sql)).contains("[[3,\"postgres\"]]");
        assertThat(read(open, "SELECT * FROM pg_authid")).contains("is closed");
        assertThat(read(hiding(raw), sql)).contains("is closed");
        assertThat(read(
                        open(raw, new GuardSettings(rules("*.ssn"), true, false, List.of(), List.of(), List.of())),
                        sql))
                .contains("is closed");
    }

    @ParameterizedTest
    @JdbcEngines
    void secretsShowOnlyIfAnAdminTurnsTheirHidingOff(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine)
                .run("CREATE TABLE t (id int, user_pass text, apiKey text); INSERT INTO t VALUES (1, 'p', 'k')");
        assertThat(read(hiding(raw), "SELECT * FROM t")).contains("[[1]]");
        assertThat(read(
                        open(raw, new GuardSettings(List.of(), false, true, List.of(), List.of(), List.of())),
                        "SELECT * FROM t"))
                .contains("[[1,\"p\",\"k\"]]");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aSchemaThatIsNotOfferedDoesNotExistYetItsSecretsStayHidden(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine);
        String back = raw.url().database() + "_back";
        raw.run(
                "CREATE SCHEMA " + back,
                "CREATE TABLE " + back + ".t (id int, password text); INSERT INTO " + back + ".t VALUES (1, 'CANARY')",
                "CREATE VIEW ids AS SELECT id FROM " + back + ".t",
                "CREATE VIEW leaky AS SELECT password AS p FROM " + back + ".t");
        Database database =
                open(raw, new GuardSettings(List.of(), true, true, List.of(), List.of(), List.of(raw.schema())));
        assertThat(read(database, "SELECT id FROM " + back + ".t")).contains("There is no table");
        assertThat(read(database, "SELECT * FROM ids")).contains("[[1]]");
        assertThat(read(database, "SELECT * FROM leaky")).contains("can reach hidden data");
    }

    private Database hiding(TestDatabase raw, String... rules) {
        return open(raw, raw.hiding(rules).guard());
    }

    /** With its catalog loaded, so that what the test does next happens behind the guard's back. */
    private Database open(TestDatabase raw, GuardSettings settings) {
        Database database = new Database(raw.settings(settings));
        opened.add(database);
        database.refreshCatalog();
        return database;
    }

    private static List<HiddenRule> rules(String... rules) {
        return Stream.of(rules).map(HiddenRule::parse).toList();
    }

    private static String read(Database database, String sql) {
        try {
            return database.read(visibility -> new ReadCheck(visibility).check(sql), Caps.of(200))
                    .json();
        } catch (ToolFailure failure) {
            return failure.getMessage();
        }
    }
}
