package dev.sluice.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.catalog.Relation;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.EngineKind;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Preview;
import dev.sluice.guard.Cases;
import dev.sluice.guard.Twins;
import dev.sluice.guard.Visibility;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.ToolFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Statements from the case files, each previewed and run on a real database. */
class WriteCasesTest {
    private static final Map<EngineKind, TestDatabase> GUARDED = new ConcurrentHashMap<>();

    @TempDir
    Path backups;

    static Stream<Arguments> kinds() {
        return Cases.in("write-kinds.txt");
    }

    static Stream<Arguments> refused() {
        return Cases.in("write-must-fail.txt");
    }

    static Stream<Arguments> allowed() {
        return Cases.in("write-must-work.txt");
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void eachStatementHasItsKindAndTheBackupThatGoesWithIt(EngineKind engine, String line) {
        String[] kindAndSql = line.split(" +", 2);
        try (Target target = Target.family(engine, backups)) {
            if (line.contains("wipe")) {
                target.raw.run(engine == EngineKind.POSTGRESQL ? """
                        CREATE PROCEDURE wipe() LANGUAGE sql AS 'DELETE FROM ch';
                        CREATE FUNCTION f_wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM ch; SELECT 1'""" : "CREATE PROCEDURE wipe() DELETE FROM ch");
            }
            List<String> rows = rows(target);
            Staged change = target.sql(kindAndSql[1]);
            assertThat(change.preview().kind().label()).isEqualTo(kindAndSql[0]);
            change.apply();
            assertThat(change.files.has(Archive.TABLES)).isEqualTo(!kindAndSql[0].equals("write"));
            if (kindAndSql[0].equals("destructive") || kindAndSql[0].equals("unrecognised")) {
                change.undo().apply();
                assertThat(rows(target)).containsAll(rows);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("refused")
    void whatCouldExposeHiddenDataFailsWithoutShowingAny(EngineKind engine, String sql) {
        TestDatabase raw = GUARDED.computeIfAbsent(engine, WriteCasesTest::guarded);
        try (Target target = new Target(raw, backups, Twins.hiddenColumns(engine))) {
            assertThatThrownBy(() -> target.sql(sql).apply()).isInstanceOfSatisfying(ToolFailure.class, failure -> {
                assertThat(failure.getMessage()).doesNotContain("CANARY");
                assertThat(failure.getMessage().contains("ssn") && !sql.contains("ssn"))
                        .as(failure.getMessage())
                        .isFalse();
            });
        }
    }

    @ParameterizedTest
    @MethodSource("allowed")
    void whatKeepsClearOfHiddenDataRunsAndCopiesNone(EngineKind engine, String sql) {
        TestDatabase raw = guarded(engine);
        ConnectionSettings settings = raw.hiding(Twins.hiddenColumns(engine));
        Preview preview;
        try (Target target = new Target(raw, backups, settings)) {
            preview = target.sql(sql).applied().preview();
        }
        // As after a restart, which remembers nothing but the store.
        try (Target restarted =
                new Target(raw, backups, settings.withGuard(settings.guard().following(preview.follows())))) {
            Visibility visibility = restarted.database.confirmed();
            for (Relation table : visibility.relations()) {
                if (visibility.isOpen(table) && !table.kind().isDerived()) {
                    assertThat(restarted
                                    .read("SELECT * FROM "
                                            + visibility.dialect().quote(table.name()))
                                    .toString())
                            .doesNotContain("CANARY");
                }
            }
            assertThat(restarted.read("SELECT ssn FROM staff").toString()).contains("public");
        }
    }

    private static TestDatabase guarded(EngineKind engine) {
        return Twins.fresh(engine)
                .run(
                        "CREATE TABLE sink (a int, b text, c int, d text, e text)",
                        "CREATE TABLE sink3 (a int, b text, c int)");
    }

    private static List<String> rows(Target target) {
        return target.raw.rows("SELECT 'pa', id, v FROM pa UNION ALL SELECT 'ch', id, p FROM ch");
    }
}
