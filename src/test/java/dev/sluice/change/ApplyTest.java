package dev.sluice.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.backup.BackupDirectory;
import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.guard.WriteKind;
import dev.sluice.served.Eventually;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A change is held to its preview, is backed up first, and can be accounted for after a crash. */
class ApplyTest {
    @TempDir
    Path backups;

    @OnEachEngine
    void nothingIsAppliedWhenARowChangedSinceItWasProposed(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            Staged update = target.tool("update_rows", "pa", "\"keys\":[{\"id\":1},{\"id\":2}],\"values\":{\"v\":0}");
            Staged delete = target.tool("delete_rows", "ch", "\"keys\":[{\"id\":1},{\"id\":2}]");
            Staged cascade = target.tool("delete_rows", "pa", "\"keys\":[{\"id\":1}]");
            target.raw.run(
                    "UPDATE pa SET v = 7 WHERE id = 2", "DELETE FROM ch WHERE id = 2", "INSERT INTO ch VALUES (5, 1)");
            List<String> before = target.contents();

            assertThatThrownBy(update::apply).hasMessageContaining("pa with id = 2 has changed");
            assertThatThrownBy(delete::apply).hasMessageContaining("ch with id = 2 has been deleted");
            assertThatThrownBy(cascade::apply).hasMessageContaining("ch with id = 5 was not in the preview");
            assertThat(target.contents()).isEqualTo(before);
        }
    }

    @OnEachEngine
    void aFreeFormWriteReachesNoMoreThanItsPreview(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            Staged few = target.sql("DELETE FROM pa WHERE v > 2");
            target.fill("pa", "id, v", "#, 3", 1100);
            assertThatThrownBy(few::apply).hasMessageContaining("was not in the preview");

            Staged many = target.sql("UPDATE pa SET v = 4 WHERE v = 3");
            target.fill("pa", "id, v", "-#, 3", 111);
            assertThatThrownBy(many::apply).hasMessageContaining("1211 rows");
            target.raw.run("DELETE FROM pa WHERE id = -100");
            assertThat(many.apply()).isEqualTo(1210);

            Staged redefined = target.sql("UPDATE pa SET v = 4 WHERE id = 1");
            target.raw.run("ALTER TABLE pa ADD COLUMN w int");
            assertThatThrownBy(redefined::apply).hasMessageContaining("definition has changed");
        }
    }

    @OnEachEngine
    void cascadesAndTriggersCountTowardsTheThousandRows(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            Staged unattended = target.tool("delete_rows", "pa", "\"keys\":[{\"id\":1}]");
            unattended.timeLimit = Optional.of(Duration.ofSeconds(30));
            target.fill("ch", "id, p", "#, 1", 1001);
            assertThatThrownBy(unattended::apply).isInstanceOf(Attempt.NeedsApproval.class);
            assertThat(target.tool("delete_rows", "pa", "\"keys\":[{\"id\":1}]")
                            .preview()
                            .kind())
                    .isEqualTo(WriteKind.DESTRUCTIVE);

            target.raw.run(engine == EngineKind.POSTGRESQL ? """
                    CREATE FUNCTION wipe() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN DELETE FROM ch; RETURN NEW; END $$;
                    CREATE TRIGGER wipe AFTER UPDATE ON pa FOR EACH ROW EXECUTE FUNCTION wipe()""" : """
                    CREATE TRIGGER wipe AFTER UPDATE ON pa FOR EACH ROW BEGIN DELETE FROM ch WHERE id > 0; END""");
            assertThatThrownBy(target.sql("UPDATE pa SET v = 0 WHERE id = 1")::apply)
                    .isInstanceOfSatisfying(
                            Attempt.NeedsApproval.class,
                            outgrown -> assertThat(outgrown.preview().backup().tables())
                                    .hasSize(2));
            assertThat(target.raw.rows("SELECT count(*) FROM ch")).containsExactly("1003");
        }
    }

    @OnEachEngine
    void anUnattendedWriteIsStoppedAtItsLimitAndAnApprovedOneHasNone(EngineKind engine) {
        TestDatabase raw = TestDatabase.create(engine)
                .run("CREATE TABLE t (id int PRIMARY KEY, v int)", "INSERT INTO t VALUES (1, 0), (2, 0)");
        raw.run(
                switch (engine) {
                    case POSTGRESQL -> """
                    CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(1.3); RETURN NEW; END $$;
                    CREATE TRIGGER slow AFTER UPDATE ON t FOR EACH ROW EXECUTE FUNCTION slow()""";
                    case MYSQL -> "CREATE TRIGGER slow AFTER UPDATE ON t FOR EACH ROW DO SLEEP(1.3)";
                    default -> """
                    CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n;
                    CREATE TRIGGER slow AFTER UPDATE ON t WHEN NEW.v = 1 BEGIN SELECT * FROM endless; END""";
                });
        try (Database database = new Database(raw.hiding(), Duration.ofSeconds(1))) {
            Staged unattended = Staged.sql(database, backups, "UPDATE t SET v = 1 WHERE id = 1");
            unattended.timeLimit = Optional.of(Duration.ofSeconds(1));
            assertThatThrownBy(unattended::apply).hasMessageContaining("limit");
            assertThat(raw.rows("SELECT v FROM t")).containsOnly("0");

            assertThat(Staged.sql(database, backups, "UPDATE t SET v = 2 WHERE id = 1")
                            .apply())
                    .isEqualTo(1);
        }
    }

    @OnEachEngine
    void withoutItsBackupNothingRunsUnlessThatIsWaived(EngineKind engine) throws IOException {
        try (Target target = Target.family(engine, backups)) {
            List<String> before = target.contents();
            Path notADirectory = Files.createFile(backups.resolve("taken"));
            for (String sql : List.of("DROP TABLE ch", "DELETE FROM pa", "DELETE FROM pa WHERE id = 1")) {
                Staged change = target.sql(sql);
                change.files = new BackupDirectory(notADirectory, "unwritable", Long.MAX_VALUE);
                assertThatThrownBy(change::apply).hasMessageContaining("backup could not be written");
                change.files = new BackupDirectory(backups, "limited", 10);
                assertThatThrownBy(change::apply).hasMessageContaining("passed its limit");
                assertThat(change.files.bytes()).isZero();
            }
            Staged drop = target.sql("DROP TABLE ch");
            drop.longestBlock = Duration.ZERO;
            assertThatThrownBy(drop::apply).hasMessageContaining("kept writers waiting");
            assertThat(target.contents()).isEqualTo(before);

            drop.waived = true;
            drop.apply();
            assertThat(target.contents()).isNotEqualTo(before);
            assertThatThrownBy(drop::undo).hasMessageContaining("Nothing was saved");
        }
    }

    @OnEachEngine
    void aDamagedBackupIsNotRestored(EngineKind engine) throws IOException {
        try (Target target = Target.family(engine, backups)) {
            Staged drop = target.sql("DROP TABLE ch").applied();
            Path file = drop.files.file(Archive.TABLES);
            assertThat(java.nio.file.attribute.PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            Staged undo = drop.undo();
            byte[] bytes = Files.readAllBytes(file);
            bytes[40] ^= 1;
            Files.write(file, bytes);
            List<String> dropped = target.contents();

            assertThatThrownBy(undo::apply).hasMessageContaining("could not be written or read");
            assertThat(target.contents()).isEqualTo(dropped);
        }
    }

    @OnEachEngine
    void noWriteSlipsInBetweenTheBackupAndTheChange(EngineKind engine) {
        int nextKey = 8;
        try (Target target = Target.family(engine, backups)) {
            for (Staged change :
                    List.of(target.tool("truncate_table", "ch", ""), target.sql("UPDATE ch SET id = id + 100"))) {
                target.raw.run("DELETE FROM ch", "INSERT INTO ch VALUES (1, 1)");
                // A new key each time: in InnoDB, inserting one that was just deleted can deadlock an UPDATE of keys.
                String key = String.valueOf(nextKey++);
                AtomicReference<CompletableFuture<?>> writer = new AtomicReference<>();
                change.onStep = step -> {
                    if (step.startsWith("Running")) {
                        writer.set(CompletableFuture.runAsync(
                                () -> target.raw.run("INSERT INTO ch VALUES (" + key + ", 1)")));
                        LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
                        assertThat(writer.get()).isNotDone();
                    }
                };
                change.apply();
                writer.get().join();
                assertThat(target.raw.rows("SELECT id FROM ch")).contains(key);
            }
        }
    }

    @OnEachEngine
    void theDatabaseTellsWhetherAnInterruptedChangeCommitted(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            for (String sql :
                    List.of("UPDATE pa SET v = v + 1 WHERE id = 1", "INSERT INTO pa VALUES (5, 5)", "DROP TABLE ch")) {
                Staged stopped = target.sql(sql);
                stopped.onStep = step -> {
                    if (step.equals("committing")) {
                        // On SQLite this waits out the lock, so it is asked once.
                        if (engine != EngineKind.SQLITE || sql.startsWith("DROP")) {
                            assertThat(stopped.outcome().state()).isEqualTo(Outcome.State.RUNNING);
                        }
                        throw new IllegalStateException("stopped");
                    }
                };
                assertThatThrownBy(stopped::apply).hasMessage("stopped");
                Eventually.holds(
                        () -> assertThat(stopped.outcome().state()).as(sql).isEqualTo(Outcome.State.NOT_COMMITTED));

                Staged committed = target.sql(sql).applied();
                Eventually.holds(
                        () -> assertThat(committed.outcome().state()).as(sql).isEqualTo(Outcome.State.COMMITTED));
            }
        }
    }

    @OnEachEngine
    void insertsThatArriveTogetherDoNotDeadlock(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            List<CompletableFuture<Long>> inserts =
                    IntStream.range(10, 22)
                            .mapToObj(id -> target.sql("INSERT INTO pa VALUES (" + id + ", 1)"))
                            .toList()
                            .stream()
                            .map(insert ->
                                    CompletableFuture.supplyAsync(insert::apply, task -> new Thread(task).start()))
                            .toList();
            assertThat(inserts).map(CompletableFuture::join).containsOnly(1L);
        }
    }

    @Test
    void aTableTooLargeToRecordIsRestoredWholeAndItsIndexWaits() {
        try (Target target = Target.family(EngineKind.POSTGRESQL, backups)) {
            target.raw.run("INSERT INTO pa SELECT n, 1 FROM generate_series(3, 100003) n");
            assertThat(target.sql("CREATE INDEX ON pa (v)").preview().kind()).isEqualTo(WriteKind.SENSITIVE);

            Staged delete = target.sql("DELETE FROM pa WHERE id > 1").applied();
            assertThat(delete.files.has(Archive.ROWS)).isFalse();
            delete.undo().apply();

            assertThat(target.raw.rows("SELECT count(*) FROM pa UNION ALL SELECT count(*) FROM ch"))
                    .containsExactly("100003", "2");
        }
    }

    @Test
    void aCascadeIntoADatabaseThatIsNotBackedUpIsRefused() {
        try (Target target = Target.family(EngineKind.MYSQL, backups)) {
            TestDatabase.create(EngineKind.MYSQL)
                    .run("CREATE TABLE far (p int, FOREIGN KEY (p) REFERENCES " + target.raw.schema()
                            + ".pa (id) ON DELETE CASCADE)");
            assertThatThrownBy(() -> target.sql("DELETE FROM pa WHERE id = 1"))
                    .hasMessageContaining("another database");
        }
    }

    @Test
    void aMyIsamChangeThatCouldNotRunUnderItsLockIsRefusedBeforeReview() {
        try (Target target = Target.family(EngineKind.MYSQL, backups)) {
            target.raw.run(
                    "CREATE TABLE m (id int PRIMARY KEY, v int) ENGINE=MyISAM; INSERT INTO m VALUES (1, 1), (2, 2)");
            for (String sql :
                    List.of("UPDATE m x SET x.v = 9 WHERE x.id = 1", "DELETE FROM m WHERE id IN (SELECT id FROM pa)")) {
                assertThatThrownBy(() -> target.sql(sql)).hasMessageContaining("update_rows");
            }
            target.sql("UPDATE m SET v = 9 WHERE id = 1").apply();
            assertThat(target.raw.rows("SELECT v FROM m ORDER BY id")).containsExactly("9", "2");
        }
    }
}
