package dev.sluice.engine.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.api.services.bigquery.model.Job;
import dev.sluice.change.Staged;
import dev.sluice.config.HiddenRule;
import dev.sluice.connection.Database;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Outcome.State;
import dev.sluice.engine.Preview;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BigQueryWriteTest {
    private static final String ADD_ONE = "UPDATE orders SET total = total + 1 WHERE id = 10";

    private final StandIn lake = Lake.holding("canary");
    private final Database database = new Database(Lake.guarded(lake));

    @TempDir
    Path backups;

    @AfterEach
    void close() {
        database.close();
        lake.close();
    }

    @Test
    void whatAReadReturnsCanBeWrittenBackExactly() {
        lake.run("""
                CREATE TABLE shop.kinds (id INT64, t STRING, b BYTES, f FLOAT64, n NUMERIC, bn BIGNUMERIC, ok BOOL, d DATE,
                  dt DATETIME, tm TIME, ts TIMESTAMP, j JSON, r RANGE<TIMESTAMP>, a ARRAY<FLOAT64>,
                  s ARRAY<STRUCT<x STRING, y STRUCT<z DATE>, w ARRAY<INT64>>>)""");
        String row = """
                {"id":"-9223372036854775808","t":"it's \\\\ \\"é\\"\\n😀\\u0000","b":{"base64":"ACf/"},"f":0.1,"n":"0.000000001",\
                "bn":"123456789012345678901234567890.12345678901234567890123456789","ok":false,"d":"0001-01-01",\
                "dt":"2024-03-10T02:30:00.000001","tm":"23:59:59.999999","ts":"9999-12-31T23:59:59.999999Z","j":{"k":["'",1]},\
                "r":"[2024-01-01T00:00:00Z, UNBOUNDED)","a":["NaN","-Infinity",1.5],\
                "s":[{"x":null,"y":{"z":"2024-02-29"},"w":[1]},{"x":"","y":null,"w":[]}]}""";

        assertThat(tool("insert_rows", "kinds", "\"rows\":[" + row + "]").apply())
                .isEqualTo(1);
        assertThat(Json.MAPPER
                        .readTree(Lake.read(database, "SELECT k FROM kinds k"))
                        .get(0)
                        .get(0))
                .isEqualTo(Json.MAPPER.readTree(row));
        for (String unfit :
                List.of("\"n\":\"0.0000000001\"", "\"id\":1.5", "\"a\":[null]", "\"s\":[{\"q\":1}]", "\"t\":{}")) {
            assertThatThrownBy(() -> tool("insert_rows", "kinds", "\"rows\":[{" + unfit + "}]"))
                    .hasMessageContaining("does not fit");
        }
        assertThatThrownBy(() -> tool("insert_rows", "kinds", "\"rows\":[{\"d\":\"2023-02-29\"}]"))
                .hasMessageContaining("Invalid DATE");
    }

    @Test
    void rowToolsReadNoRowsAndADeleteAlwaysWaits() {
        Staged update = tool("update_rows", "orders", "\"keys\":[{\"id\":10}],\"values\":{\"total\":6}");
        Staged delete = tool("delete_rows", "orders", "\"keys\":[{\"id\":11}]");

        assertThat(update.preview())
                .extracting(Preview::kind, Preview::alwaysWaits)
                .containsExactly(WriteKind.WRITE, false);
        assertThat(delete.preview())
                .extracting(Preview::kind, Preview::alwaysWaits)
                .containsExactly(WriteKind.WRITE, true);
        assertThat(lake.jobsStarted()).isEmpty();
        assertThat(update.apply() + delete.apply()).isEqualTo(2);
        assertThat(totals()).containsExactly("{\"total\":6}");
        assertThat(lake.jobs.started)
                .containsOnlyKeys("sluice_change_" + update.changeId(), "sluice_change_" + delete.changeId());
        assertThat(lake.jobsStarted().get(0).getConfiguration().getLabels()).containsEntry("sluice_client", "tester");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT orders (id, total) SELECT id, 1 FROM users                 | WRITE
            CREATE TABLE made AS SELECT id, home.city FROM users              | WRITE
            ALTER TABLE orders ADD COLUMN note STRING                         | WRITE
            DELETE orders WHERE TRUE                                          | DESTRUCTIVE
            UPDATE users SET home.city = 'Bergen' WHERE id = 1                | DESTRUCTIVE
            MERGE orders o USING users u ON u.id = o.id WHEN MATCHED THEN DELETE | DESTRUCTIVE
            CREATE OR REPLACE TABLE orders AS SELECT 1 AS id                  | DESTRUCTIVE
            ALTER TABLE orders SET OPTIONS (expiration_timestamp = NULL)      | DESTRUCTIVE
            CREATE VIEW v AS SELECT id FROM shop.orders                       | SENSITIVE
            """)
    void eachStatementGetsItsKind(String sql, WriteKind kind) {
        assertThat(sql(sql).preview().kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE users SET name = ssn WHERE TRUE                              | no column 'ssn'
            UPDATE users SET name = home.zip WHERE TRUE                         | no column 'home'
            UPDATE users SET name = TO_JSON_STRING(users) WHERE TRUE            | whole rows
            UPDATE users value SET name = TO_JSON_STRING(value.home) WHERE TRUE | no column 'home'
            DELETE users u WHERE EXISTS (SELECT 1 FROM u.cards WHERE pan = 'x') | no column 'cards'
            UPDATE users SET home = NULL WHERE TRUE                             | no column 'home'
            INSERT orders (id) SELECT LENGTH(ssn) FROM users                    | Unrecognized name
            CREATE TABLE c AS SELECT * FROM `shop.u*`                           | whole rows
            ALTER TABLE users RENAME COLUMN home TO place                       | no column or index 'home'
            CREATE TABLE c AS FROM users                                        | whole rows
            CREATE TABLE c CLONE users                                          | hidden data
            CREATE TABLE c COPY `shop.users@0`                                  | hidden data
            CREATE TABLE `other-project.shop.c` AS SELECT id FROM orders        | no schema
            CALL shop.anything()                                                | hidden data
            EXPORT DATA OPTIONS (uri = 'gs://b/*') AS SELECT 1 AS x             | files
            FROM orders                                                         | only reads
            """)
    void noWriteNamesOrCopiesWhatIsHidden(String sql, String refusal) {
        assertThatThrownBy(() -> sql(sql)).hasMessageContaining(refusal).hasMessageNotContaining("canary");
    }

    @Test
    void aRowToolNeitherWritesNorNamesAHiddenField() {
        for (String home : List.of("{\"city\":\"x\"}", "7")) {
            assertThatThrownBy(() ->
                            tool("update_rows", "users", "\"keys\":[{\"id\":1}],\"values\":{\"home\":" + home + "}"))
                    .hasMessageContaining("home")
                    .hasMessageNotContaining("zip");
        }
    }

    @Test
    void theReviewerSeesTheBytesAndHowLongTimeTravelLastsAndTheLimitHoldsAtApplyToo() {
        lake.billPerTable(3L << 30);
        Staged change = sql(ADD_ONE);

        assertThat(change.preview().billedBytes()).isEqualTo(3L << 30);
        assertThat(change.preview().backup().description()).contains("time travel", "4 days");
        lake.billPerTable(11L << 30);
        assertThatThrownBy(change::apply).hasMessageContaining("cost limit");
        assertThatThrownBy(() -> sql(ADD_ONE)).hasMessageContaining("cost limit");
        assertThat(lake.jobsStarted()).isEmpty();
    }

    @Test
    void neitherALostReplyNorASecondApplyRunsAChangeTwice() {
        Staged change = sql(ADD_ONE);
        lake.failOnce("sluice_change_", 503, "backendError", true);

        assertThat(change.apply()).isEqualTo(1);
        assertThat(change.apply()).isEqualTo(1);
        assertThat(totals()).containsExactly("{\"total\":6}", "{\"total\":7}");
        assertThat(change.outcome()).isEqualTo(new Outcome(State.COMMITTED, 1));
    }

    @Test
    void aChangeThatWasGivenUpBeforeItsJobWasSentCanNoLongerRun() {
        Staged change = sql(ADD_ONE);
        change.onStep = step -> {
            if (step.equals("committing")) {
                assertThat(change.outcome().state()).isEqualTo(State.NOT_COMMITTED);
            }
        };

        assertThatThrownBy(change::apply).hasMessageContaining("given up");
        assertThat(totals()).containsExactly("{\"total\":5}", "{\"total\":7}");
    }

    @Test
    void aJobThatIsLostFromSightIsInDoubtUntilBigQueryTells() {
        Staged change = sql(ADD_ONE);
        lake.failOnce("GET jobs/", 403, "accessDenied", false);

        assertThat(catchThrowableOfType(ToolFailure.class, change::apply).code())
                .isEqualTo(Code.UNAVAILABLE);
        assertThat(change.outcome().state()).isEqualTo(State.RUNNING);
        assertThat(change.outcome().state()).isEqualTo(State.COMMITTED);
    }

    @Test
    void aFailedJobsWordsAreWithheldAndALateOneIsCancelled() {
        Staged failing = sql(ADD_ONE);
        lake.jobs.nextResult = new ApiError(400, "invalidQuery", "Bad value: canary");
        assertThatThrownBy(failing::apply).hasMessageContaining("withheld").hasMessageNotContaining("canary");
        assertThat(failing.outcome().state()).isEqualTo(State.NOT_COMMITTED);

        Staged slow = sql(ADD_ONE);
        slow.timeLimit = Optional.of(Duration.ofMillis(100));
        lake.jobs.unfinishedLooks = Integer.MAX_VALUE;
        assertThat(catchThrowableOfType(ToolFailure.class, slow::apply).code()).isEqualTo(Code.ENGINE);
        assertThat(lake.jobs.cancelled).containsExactly("sluice_change_" + slow.changeId());
    }

    @Test
    void aChangeDoesNotRunOnATableWhoseColumnsHaveChanged() {
        Staged change = sql(ADD_ONE);
        lake.run("ALTER TABLE shop.orders ADD COLUMN note STRING");

        assertThatThrownBy(change::apply).hasMessageContaining("Propose it again");
        assertThatThrownBy(change::apply).hasMessageContaining("definition has changed");
        assertThat(sql(ADD_ONE).apply()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "DELETE orders WHERE id = 10",
        "TRUNCATE TABLE orders",
        "DROP TABLE orders",
        "ALTER TABLE orders DROP COLUMN total"
    })
    void undoCopiesTheTableBackFromTheMomentBeforeTheJob(String sql) {
        Staged undo = sql(sql).applied().undo();

        assertThat(undo.preview().notes()).anyMatch(note -> note.startsWith("Time travel keeps that version until"));
        assertThat(undo.apply()).isEqualTo(2);
        assertThat(Lake.read(database, "SELECT total FROM orders ORDER BY 1")).isEqualTo("[[5],[7]]");
        List<Job> jobs = lake.jobsStarted();
        assertThat(jobs.get(1).getConfiguration().getCopy().getSourceTable().getTableId())
                .isEqualTo("orders@" + (jobs.get(0).getStatistics().getStartTime() - 1));
    }

    @Test
    void undoNeverOverwritesNewerRowsAndItsCopyHidesWhatTheTableDid() {
        Staged emptied = tool("truncate_table", "users", "").applied();
        Staged inPlace = emptied.undo();
        lake.run("INSERT shop.users (id) VALUES (9)");
        assertThatThrownBy(inPlace::apply).hasMessageContaining("has changed since");

        Staged beside = emptied.undo().applied();
        String copy = beside.preview().effects().get(0).table().name();
        assertThat(lake.rows("SELECT id FROM shop.users")).containsExactly("{\"id\":9}");
        assertThat(lake.rows("SELECT id FROM shop." + copy)).hasSize(3);
        assertThat(beside.preview().follows())
                .allMatch(rule -> rule.table().equals(copy))
                .extracting(HiddenRule::column)
                .containsExactlyInAnyOrder("ssn", "home.zip", "home.door.api_key", "cards.pan");
    }

    @Test
    void aDroppedViewIsMadeAgainFromItsDefinition() {
        Staged dropped = tool("drop_object", "names", "").applied();
        assertThat(Lake.read(database, "SELECT 1 FROM names")).contains("no table or view");

        dropped.undo().apply();
        assertThat(Lake.read(database, "SELECT COUNT(*) FROM names")).isEqualTo("[[3]]");
    }

    @Test
    void aSnapshotIsDroppedOnlyWithTheBackupWaived() {
        Staged drop = tool("drop_object", "backups.old_users", "");
        assertThat(drop.preview().sql()).startsWith("DROP SNAPSHOT TABLE");
        assertThatThrownBy(drop::apply).hasMessageContaining("backup waived");
        assertThat(lake.jobsStarted()).isEmpty();
    }

    @Test
    void hidingFollowsARenameIntoFields() {
        assertThat(sql("ALTER TABLE users RENAME TO people").preview().follows())
                .contains(new HiddenRule("shop", "people", "ssn"), new HiddenRule("shop", "people", "home.zip"));
    }

    private Staged sql(String sql) {
        return Staged.sql(database, backups, sql);
    }

    private Staged tool(String tool, String table, String arguments) {
        return Staged.tool(database, backups, tool, table, arguments);
    }

    private List<String> totals() {
        return lake.rows("SELECT total FROM shop.orders");
    }
}
