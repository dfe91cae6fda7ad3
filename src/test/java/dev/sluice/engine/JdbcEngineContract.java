package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an engine with sessions, keys and indexes must also do. */
abstract class JdbcEngineContract extends EngineContract {
    TestDatabase raw;

    abstract EngineKind engine();

    /** The statements like a pattern that the server is running. */
    abstract List<String> stillRunning(String pattern);

    /** The write that is hardest for the engine's read-only mode to stop. */
    String unguardedWrite() {
        return "TRUNCATE digit";
    }

    /** Whether a value too large to fetch comes cut, and not as an error. */
    boolean cutsOnTheServer() {
        return false;
    }

    @Override
    ConnectionSettings newDatabase() {
        raw = TestDatabase.create(engine());
        return raw.hiding();
    }

    @Override
    void run(String... statements) {
        raw.run(statements);
    }

    @Test
    void aResultOfTenBillionRowsStopsAtTheCapWhateverItsLimitSays() {
        assertThat(rowCountAndFlag("SELECT a.d FROM " + crossJoin() + " LIMIT 9000000000"))
                .isEqualTo("200 true");
        assertThat(rows("SELECT 1")).isEqualTo("[[1]]");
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

    private static String crossJoin() {
        return "digit a, digit b, digit c, digit e, digit f, digit g, digit h, digit i, digit j, digit k";
    }
}
