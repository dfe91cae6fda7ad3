package dev.sluice.engine.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.bigquery.model.Clustering;
import com.google.api.services.bigquery.model.RemoteFunctionOptions;
import com.google.api.services.bigquery.model.Routine;
import com.google.api.services.bigquery.model.RoutineReference;
import com.google.zetasql.Analyzer;
import com.google.zetasql.SqlException;
import dev.sluice.connection.Database;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.ReadCheck;
import dev.sluice.guard.Tokens;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard on GoogleSQL, with ZetaSQL as the judge of what a statement means. */
class BigQueryGuardTest {
    private static final StandIn LAKE = Lake.holding("canary");
    private static final Database DATABASE = new Database(Lake.guarded(LAKE));

    @AfterAll
    static void close() {
        DATABASE.close();
        LAKE.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            SELECT * FROM users WHERE id = 1 => [[1,"Ann","team",{"city":"Oslo","door":{"floor":1}},[{"kind":"visa"},{"kind":"amex"}],["a","b"]]]
            SELECT home FROM `my-project.shop.users` WHERE id = 3 => [[null]]
            SELECT users FROM my-project.shop.users WHERE id = 3 => [[{"id":3,"name":"Cy","users":"team","home":null,"cards":[{"kind":"visa"},{"kind":"amex"}],"tags":["a","b"]}]]
            SELECT TO_JSON_STRING(u.home) FROM `shop`.users u WHERE id = 1 => [["{\\"city\\":\\"Oslo\\",\\"door\\":{\\"floor\\":1}}"]]
            SELECT * EXCEPT (home, cards, tags) REPLACE (2 AS users) FROM shop.users value WHERE value.id = 1 => [[1,"Ann",2]]
            SELECT c.*, o FROM users u, u.cards c WITH OFFSET o WHERE id = 1 ORDER BY o => [["visa",0],["amex",1]]
            SELECT cards.* FROM users LEFT JOIN users.cards WHERE id = 1 AND kind = 'visa' => [["visa"]]
            SELECT (SELECT MAX(TO_JSON_STRING(c)) FROM u.cards c) FROM users AS u WHERE id = 1 => [["{\\"kind\\":\\"visa\\"}"]]
            SELECT c FROM users CROSS JOIN UNNEST(cards) c WHERE id = 1 AND kind = 'amex' => [[{"kind":"amex"}]]
            SELECT `my-project.shop.users`.name FROM `my-project.shop.users` WHERE id = 2 => [["Bo"]]
            FROM users |> WHERE id = 1 |> DROP home, cards, tags => [[1,"Ann","team"]]
            FROM orders o |> JOIN users u ON u.id = o.user_id |> WHERE total = 7 |> SELECT u.home.* => [["Oslo",{"floor":1}]]
            SELECT * FROM (SELECT 1 AS x |> UNION ALL (FROM users |> AGGREGATE COUNT(*))) ORDER BY 1 => [[1],[3]]
            SELECT * FROM (SELECT name AS key, id FROM users) PIVOT (SUM(id) FOR key IN ('Ann', 'Bo')) => [[1,2]]
            SELECT * EXCEPT (home, cards, tags) FROM users UNPIVOT (v FOR k IN (name)) WHERE id = 1 => [[1,"team","Ann","name"]]
            SELECT name FROM users QUALIFY ROW_NUMBER() OVER (ORDER BY id DESC, name) = 1 => [["Cy"]]
            SELECT COUNT(*) FROM (orders o JOIN users u ON CASE WHEN u.id IS NOT DISTINCT FROM o.user_id THEN TRUE END), events_2024 => [[2]]
            WITH users AS (SELECT * FROM users) SELECT name FROM users WHERE id = 1 => [["Ann"]]
            WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM N WHERE i < 3) SELECT SUM(i) FROM n => [[6]]
            SELECT * FROM `shop.events_*` WHERE _TABLE_SUFFIX = '2024' => [[1,null]]
            SELECT e.* EXCEPT (page), _table_suffix AS s FROM `events_*` e ORDER BY id => [[1,"2024"],[2,"2025"]]
            SELECT ip FROM `shop.events_2025*` => [["open"]]
            SELECT home, cards[0] FROM backups.old_users WHERE id = 1 => [[{"city":"Oslo","door":{"floor":1}},{"kind":"visa"}]]
            SELECT * FROM names WHERE name = 'Ann' => [["Ann","Oslo"]]
            SELECT EXTRACT(YEAR FROM DATE '2020-01-02'), SAFE.LOG(-1), NET.HOST('http://a.b/c'), .5 => [[2020,null,"a.b",0.5]]
            SELECT r'\\'', '''it's "x" FROM users''', "a" /* FROM b */ # FROM c => [["\\\\'","it's \\"x\\" FROM users","a"]]
            """)
    void aReadSeesTheVisiblePartOfEachTable(String sql, String rows) {
        assertThat(Lake.read(DATABASE, sql)).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            SELECT ssn FROM users => Unrecognized name: ssn. At character 8.
            SELECT * EXCEPT (ssn) FROM users => does not exist
            SELECT home.zip FROM users => does not exist in STRUCT<city STRING, door STRUCT<floor INT64>>
            SELECT pan FROM users u, u.cards => Unrecognized name: pan
            SELECT ip FROM `shop.ev*` => Unrecognized name: ip
            SELECT home.door.api_key FROM `shop.u*` => does not exist
            SELECT ssn FROM backups.old_users => Unrecognized name: ssn
            FROM users |> WHERE ssn LIKE 'c%' => Unrecognized name: ssn
            SELECT * FROM users PIVOT (MAX(ssn) FOR id IN (1)) => Unrecognized name: ssn
            SELECT ERROR(ssn) FROM users => Unrecognized name: ssn
            SELECT nam FROM users => Did you mean 'name'?
            SELECT * FROM `shop.users@-3600000` => There is no table
            SELECT * FROM `shop.users$20240101` => There is no table
            SELECT * FROM shop.users@0 => a decorator
            SELECT * FROM `shop.\\u0075sers` => an escape
            SELECT * FROM `other-project.shop.users` => There is no table
            SELECT * FROM orders-x.shop.users => put it in backticks
            SELECT * FROM shop.events_* => put it in backticks
            SELECT * FROM shop.INFORMATION_SCHEMA.COLUMNS => system catalog
            SELECT * FROM `region-us`.INFORMATION_SCHEMA.JOBS => system catalog
            SELECT * FROM shop.__TABLES__ => There is no table
            SELECT * FROM EXTERNAL_QUERY('c', 'SELECT 1') => table function
            SELECT * FROM APPENDS(TABLE users, NULL, NULL) => table function
            SELECT * FROM ML.PREDICT(MODEL m, (SELECT 1)) => no function 'ML.PREDICT'
            SELECT (name).(shop.f)() FROM users => Write it as f(x
            WITH `table` AS (SELECT 1) SELECT * FROM (TABLE users) => A table must follow
            SELECT * FROM users FOR SYSTEM_TIME AS OF (SELECT MAX(ssn) FROM users) => no query
            SELECT (SELECT ssn FROM backups.nothing) FROM orders backups => ENGINE
            SELECT 1; DROP TABLE users => second statement
            SELECT @@project_id => a variable
            EXPORT DATA OPTIONS (uri = 'gs://b/*') AS SELECT 1 => A read starts with
            """)
    void noRouteReachesWhatIsHidden(String sql, String failure) {
        assertThat(Lake.read(DATABASE, sql)).contains(failure).doesNotContain("canary", "[hidden]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ssn FROM shop.users",
                "SELECT * FROM shop.users",
                "SELECT AS STRUCT * EXCEPT (id) FROM shop.users",
                "SELECT users FROM shop.users",
                "SELECT value.ssn FROM shop.users value",
                "SELECT home FROM shop.users",
                "SELECT u.home.door.* FROM shop.users u",
                "SELECT c FROM shop.users u, u.cards c",
                "SELECT cards[0].pan FROM shop.users",
                "FROM shop.users",
                "SELECT 1 AS x |> CROSS JOIN shop.users",
                "SELECT ip FROM `shop.events_*`",
                "SELECT ssn FROM backups.old_users"
            })
    void aViewThatCouldShowWhatIsHiddenIsClosed(String query) {
        LAKE.run("CREATE OR REPLACE VIEW shop.probe AS " + query);
        assertThat(Lake.read(DATABASE, "SELECT * FROM probe")).contains("can reach hidden data");
    }

    @Test
    void timeTravelShowsOnlyTodaysVisibleColumnsAndFields() {
        try (StandIn lake = new StandIn();
                Database database = new Database(lake.hiding("*.ssn"))) {
            lake.run(
                    "CREATE TABLE shop.staff AS SELECT 1 AS id, 'canary' AS ssn, STRUCT(2 AS a, 'canary' AS ssn) AS s");
            Instant before = Instant.ofEpochMilli(lake.warehouse.tick());
            lake.run("CREATE OR REPLACE TABLE shop.staff AS SELECT 5 AS id, STRUCT(6 AS a) AS s");

            assertThat(Lake.read(
                            database,
                            "SELECT TO_JSON_STRING(t) FROM staff t FOR SYSTEM_TIME AS OF TIMESTAMP '" + before + "'"))
                    .isEqualTo(Json.MAPPER.writeValueAsString(List.of(List.of("{\"id\":1,\"s\":{\"a\":2}}"))));
        }
    }

    @Test
    void aColumnAFieldOrAShardAddedAMomentAgoIsHiddenAtOnce() {
        try (StandIn lake = new StandIn();
                Database database = new Database(lake.hiding("*.ssn"))) {
            lake.run("CREATE TABLE shop.t1 AS SELECT 1 AS id");
            assertThat(Lake.read(database, "SELECT t FROM `t*` t")).isEqualTo("[[{\"id\":1}]]");

            lake.run("CREATE TABLE shop.t2 AS SELECT 2 AS id, 'canary' AS ssn");
            assertThat(Lake.read(database, "SELECT t FROM `t*` t ORDER BY id"))
                    .isEqualTo("[[{\"id\":1}],[{\"id\":2}]]");
            lake.run(
                    "ALTER TABLE shop.t1 ADD COLUMN s STRUCT<a INT64, ssn STRING>",
                    "UPDATE shop.t1 SET s = (1, 'canary') WHERE TRUE");
            assertThat(Lake.read(database, "SELECT t FROM t1 t")).isEqualTo("[[{\"id\":1,\"s\":{\"a\":1}}]]");
        }
    }

    @Test
    void aFunctionRunsOnlyIfItsSqlPassesTheGuard() {
        try (StandIn lake = Lake.holding("canary");
                Database database = new Database(Lake.guarded(lake))) {
            routine(lake, "twice").setDefinitionBody("x * 2 -- doubles");
            routine(lake, "peek").setDefinitionBody("(SELECT MAX(ssn) FROM shop.users)");
            routine(lake, "everyone")
                    .setRoutineType("TABLE_VALUED_FUNCTION")
                    .setDefinitionBody("SELECT * FROM shop.users");
            routine(lake, "script").setDefinitionBody("return 1").setLanguage("JAVASCRIPT");
            routine(lake, "remote").setRemoteFunctionOptions(new RemoteFunctionOptions());
            ReadCheck check = new ReadCheck(database.confirmed());

            assertThat(check.check("SELECT `my-project.shop.twice`(1)").mayCall("shop", "twice"))
                    .isTrue();
            assertThat(Lake.read(database, "SELECT SAFE.shop.peek()")).contains("can reach hidden data");
            assertThat(Lake.read(database, "SELECT * FROM shop.everyone()")).contains("can reach hidden data");
            assertThat(Lake.read(database, "SELECT shop.script()")).contains("allowedFunctions");
            assertThat(Lake.read(database, "SELECT shop.remote(name) FROM users"))
                    .contains("allowedFunctions");
            assertThat(Lake.read(database, "SELECT `other-project`.shop.twice(1)"))
                    .contains("knows no function");
        }
    }

    @Test
    void clausesThatOnlyATableTakesMoveInsideTheDerivedTable() {
        ReadCheck check = new ReadCheck(DATABASE.confirmed());
        assertThat(check.check("SELECT id FROM events_2024 e TABLESAMPLE SYSTEM (10 PERCENT)")
                        .sql())
                .isEqualTo("SELECT id FROM (SELECT _row.`id` AS `id` FROM `my-project`.`shop`.`events_2024` AS _row"
                        + " TABLESAMPLE SYSTEM (10 PERCENT)) AS `e`");
        assertThat(check.check("SELECT * FROM GAP_FILL(TABLE events_2024, ts_column => 'ip')")
                        .sql())
                .contains("GAP_FILL((SELECT _row.`id` AS `id` FROM");
    }

    @Test
    void aHiddenColumnThatOrdersStorageDoesNotOrderTheAnswer() {
        try (StandIn lake = Lake.holding("canary");
                Database database = new Database(Lake.guarded(lake))) {
            lake.edit(
                    "shop.events_2024",
                    table -> table.setClustering(new Clustering().setFields(new ArrayList<>(List.of("ip")))));
            assertThat(Lake.read(database, "SELECT * FROM events_2024")).isEqualTo("[[1]]");
            assertThat(lake.jobs.started.values().toString()).contains("ORDER BY RAND()");
            assertThat(Lake.read(database, "SELECT * FROM `events_*`")).contains("is closed");
        }
    }

    @Test
    void whatTheDryRunFindsAndTheGuardDidNotIsRefused() {
        try (StandIn lake = Lake.holding("canary");
                Database database = new Database(Lake.guarded(lake))) {
            lake.jobs.dryRunEdit = dry -> dry.getReferencedTables().add(Warehouse.reference("shop.users"));
            assertThat(Lake.read(database, "SELECT id FROM orders")).contains("did not find");
            lake.jobs.dryRunEdit = dry -> dry.setReferencedRoutines(List.of(reference("unseen")));
            assertThat(Lake.read(database, "SELECT id FROM orders")).contains("did not find");
            lake.jobs.dryRunEdit = dry -> dry.setStatementType("SCRIPT");
            assertThat(Lake.read(database, "SELECT id FROM orders")).contains("for a SELECT");
            assertThat(lake.jobs.started).isEmpty();
        }
    }

    /** In whatever passes, ZetaSQL must find no use of the table but the derived ones. */
    @Test
    void noMixOfClausesQuotesAndCommentsSlipsATablePastTheGuard() {
        String[] pieces = """
                , users¦, shop.users u¦JOIN users ON TRUE¦, `shop.users`¦, UNNEST([1]) x¦, (FROM users)¦, (users JOIN orders z ON TRUE)\
                ¦AS shop¦shop¦users¦table¦value¦pivot¦|> JOIN users USING (id)¦|> UNION ALL (FROM users)¦|> WHERE TRUE¦|> AS users\
                ¦WHERE EXISTS (FROM users)¦WHERE 1 IN (SELECT 1 FROM shop.users)¦UNION ALL FROM users¦UNION ALL SELECT 1 FROM users\
                ¦JOIN orders q ON 1 IS DISTINCT FROM 2¦JOIN orders r ON CASE WHEN TRUE THEN TRUE END¦QUALIFY TRUE¦WITH OFFSET\
                ¦, (WITH users AS (FROM orders) FROM users)¦, (WITH shop AS (SELECT 1) FROM shop.users)¦FOR SYSTEM_TIME AS OF NULL\
                ¦WHERE '' = r'\\'¦WHERE '' = '''¦'''¦'¦"¦`¦/*¦*/¦--¦#¦\r¦\n¦.¦1.¦WHERE EXTRACT(DAY FROM (SELECT d FROM users)) > 0""".split("¦", -1);
        Visibility visibility = DATABASE.confirmed();
        Random random = new Random(6);
        int judged = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 3000); round++) {
            String sql = (random.nextBoolean() ? "SELECT 1 FROM orders " : "FROM orders ")
                    + Stream.generate(() -> pieces[random.nextInt(pieces.length)])
                            .limit(1 + random.nextInt(4))
                            .collect(Collectors.joining(" "));
            try {
                CheckedRead read = new ReadCheck(visibility).check(sql);
                String rest = read.sql().replace("`my-project`.`shop`.`users` AS _row", "derived AS _row");
                assertThat(Analyzer.extractTableNamesFromStatement(rest, Zeta.OPTIONS))
                        .as(sql)
                        .noneMatch(path -> String.join(".", path).endsWith("users"));
                Tokens sent = Tokens.ofStatement(visibility.dialect(), read.sql());
                assertThat(sent.text(sent.all())).as(sql).isEqualTo(read.sql());
                judged++;
            } catch (ToolFailure | SqlException refused) {
                // By the guard or by the parser: either way it would not run.
            }
        }
        assertThat(judged).isGreaterThan(500);
    }

    private static Routine routine(StandIn lake, String name) {
        Routine routine = new Routine().setRoutineReference(reference(name)).setRoutineType("SCALAR_FUNCTION");
        lake.warehouse.routines.put("shop." + name, routine);
        return routine;
    }

    private static RoutineReference reference(String name) {
        return new RoutineReference()
                .setProjectId(Warehouse.PROJECT)
                .setDatasetId("shop")
                .setRoutineId(name);
    }
}
