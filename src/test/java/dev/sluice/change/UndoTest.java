package dev.sluice.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.EngineKind;
import dev.sluice.config.HiddenRule;
import dev.sluice.engine.Preview;
import dev.sluice.guard.WriteKind;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.ToolFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each kind of change did is taken back, to the last byte and the last index. */
class UndoTest {
    @TempDir
    Path backups;

    @OnEachEngine
    void aDroppedTableComesBackWithAllThatBelongedToIt(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            roundTrip(target, "DROP TABLE parts");
            if (engine == EngineKind.MYSQL) {
                roundTrip(target, "DROP TABLE notes, parts, items");
            } else {
                roundTrip(target, engine == EngineKind.POSTGRESQL ? "DROP TABLE items CASCADE" : "DROP TABLE items");
            }
        }
    }

    @OnEachEngine
    void anEmptiedTableIsFilledAgainWithoutFiringItsTrigger(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            roundTrip(target, () -> target.tool("truncate_table", "notes", ""));
            if (engine == EngineKind.POSTGRESQL) {
                roundTrip(target, "TRUNCATE items RESTART IDENTITY CASCADE");
            }
            if (engine != EngineKind.SQLITE) {
                target.raw.run("DROP TABLE parts", "DROP TABLE notes");
            }
            roundTrip(target, () -> target.tool("truncate_table", "items", ""));
        }
    }

    @OnEachEngine
    void aDeleteIsReversedWithAllThatItCascadedTo(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            Preview preview =
                    roundTrip(target, "DELETE FROM items WHERE id = 1").preview();
            assertThat(preview.kind()).isEqualTo(WriteKind.WRITE);
            assertThat(preview.effects())
                    .map(effect -> effect.action() + " " + effect.table().name() + " " + effect.rows())
                    .containsExactlyInAnyOrder("delete items 1", "delete parts 3", "clear the reference in notes 1");
            assertThat(preview.notes()).anyMatch(note -> note.contains("items_touch"));

            roundTrip(target, "DELETE FROM items WHERE n <> 3");
        }
    }

    @OnEachEngine
    void aManyRowUpdateIsReversedAroundRowsWrittenSince(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            target.fill("items", "id, n, body", "#, #, 'row #'", 1500);
            String sql =
                    "UPDATE items SET n = n + 7, body = 'gone', f8 = NULL, bytes = NULL, doc = NULL WHERE id <> 100";
            assertThat(roundTrip(target, sql).preview().kind()).isEqualTo(WriteKind.DESTRUCTIVE);

            Staged update = target.sql(sql).applied();
            target.raw.run("UPDATE items SET body = 'newer' WHERE id = 100");
            update.undo().apply();
            assertThat(target.raw.rows("SELECT body FROM items WHERE id IN (100, 101) ORDER BY id"))
                    .containsExactly("newer", "row 101");
        }
    }

    @OnEachEngine
    void aChangeWhoseRowsCannotBeRecordedIsUndoneFromItsBackup(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            target.raw.run(
                    "CREATE TABLE keyless (a int, b text)", "INSERT INTO keyless VALUES (1, 'x'), (1, 'x'), (2, NULL)");
            assertThat(roundTrip(target, "UPDATE keyless SET b = 'y' WHERE a = 1")
                            .preview()
                            .risk())
                    .contains("no key");
            assertThat(roundTrip(target, "UPDATE notes SET page = page + 10 WHERE item = 1")
                            .preview()
                            .risk())
                    .contains("changes a key");
            target.raw.run("INSERT INTO items (id, n) VALUES (-5, 9)");
            roundTrip(target, "UPDATE items SET id = -6 WHERE id = -5");
        }
    }

    @OnEachEngine
    void droppedViewsAndColumnsComeBack(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            roundTrip(target, engine == EngineKind.POSTGRESQL ? "DROP VIEW cheap CASCADE" : "DROP VIEW cheap");
            roundTrip(target, "ALTER TABLE items DROP COLUMN price");
            if (engine != EngineKind.SQLITE) {
                roundTrip(target, "CREATE OR REPLACE VIEW cheap AS SELECT id, n FROM items WHERE n < 9");
            }
        }
    }

    @OnEachEngine
    void insertsAndUpsertsAreReversedAndSoIsAnUndo(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            roundTrip(target, "INSERT INTO pa VALUES (7, 1), (8, NULL)");
            String upsert = engine == EngineKind.MYSQL
                    ? "ON DUPLICATE KEY UPDATE v = 9"
                    : "ON CONFLICT (id) DO UPDATE SET v = 9";
            roundTrip(target, "INSERT INTO pa VALUES (1, 3), (9, 3) " + upsert);

            Staged delete = target.sql("DELETE FROM pa WHERE id = 1").applied();
            List<String> deleted = target.contents();
            delete.undo().applied().undo().apply();
            assertThat(target.contents()).isEqualTo(deleted);
        }
    }

    @OnEachEngine
    void numberedRowsAreFoundAgainAndTheirNumbersAreNotReused(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            target.sql("INSERT INTO items (n) VALUES (50), (51)")
                    .applied()
                    .undo()
                    .apply();
            target.sql("INSERT INTO items (n) VALUES (52)").apply();
            assertThat(target.raw.rows("SELECT id FROM items WHERE n >= 50")).containsExactly("7");
        }
    }

    @OnEachEngine
    void undoStopsAtARowThatHasChangedSince(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            Staged update = target.sql("UPDATE pa SET v = 0").applied();
            Staged undo = update.undo();
            target.raw.run("UPDATE pa SET v = 8 WHERE id = 2");
            List<String> newer = target.contents();

            assertThatThrownBy(update::undo).hasMessageContaining("id = 2 has changed since");
            assertThatThrownBy(undo::apply).hasMessageContaining("id = 2 has changed since");
            assertThat(target.contents()).isEqualTo(newer);
        }
    }

    @OnEachEngine
    void undoOfAnInsertDoesNotCascadeToNewerRows(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            Staged insert = target.sql("INSERT INTO pa VALUES (7, 1)").applied();
            target.raw.run("INSERT INTO ch VALUES (7, 7)");
            assertThatThrownBy(insert::undo).hasMessageContaining("has come to depend");
        }
    }

    @OnEachEngine
    void aTableWrittenSinceIsRestoredBesideItself(EngineKind engine) {
        try (Target target = Target.rich(engine, backups, "items.body")) {
            target.raw.run("DROP TABLE parts", "DROP TABLE notes");
            List<String> before = target.raw.rows("SELECT id, n, body, price FROM items ORDER BY id");
            Staged drop = target.sql("ALTER TABLE items DROP COLUMN bytes").applied();
            Staged inPlace = drop.undo();
            target.raw.run("INSERT INTO items (n) VALUES (99)");
            assertThatThrownBy(inPlace::apply).hasMessageContaining("nothing was overwritten");

            Staged beside = drop.restoreCopy().applied();

            HiddenRule hidden = beside.preview().follows().get(0);
            assertThat(hidden.column()).isEqualTo("body");
            assertThat(target.raw.rows("SELECT id, n, body, price FROM " + hidden.table() + " ORDER BY id"))
                    .isEqualTo(before);
            assertThat(target.raw.rows("SELECT count(*) FROM items WHERE n = 99"))
                    .containsExactly("1");
            assertThatThrownBy(drop::restoreCopy).hasMessageContaining("already been restored");
        }
    }

    @OnEachEngine
    void rowsAreNotPutBackUnderParentsThatAreGone(EngineKind engine) {
        try (Target target = Target.family(engine, backups)) {
            target.raw.run(
                    "CREATE TABLE loose (p int, FOREIGN KEY (p) REFERENCES pa (id))", "INSERT INTO loose VALUES (1)");
            Staged undo = target.tool("truncate_table", "loose", "").applied().undo();
            target.raw.run("DELETE FROM pa WHERE id = 1");
            assertThatThrownBy(undo::apply).isInstanceOf(ToolFailure.class);
            assertThat(target.raw.rows("SELECT * FROM loose")).isEmpty();
        }
    }

    @Test
    void partitionsAndInheritingTablesComeBack() {
        try (Target target =
                new Target(TestDatabase.create(EngineKind.POSTGRESQL).run("""
                CREATE TABLE pay (id int PRIMARY KEY, amount int) PARTITION BY RANGE (id);
                CREATE TABLE pay_a PARTITION OF pay FOR VALUES FROM (0) TO (10);
                CREATE TABLE pay_b PARTITION OF pay DEFAULT;
                CREATE INDEX ON pay (amount);
                INSERT INTO pay VALUES (1, 1), (20, 2), (21, 3);
                CREATE TABLE people (id int PRIMARY KEY, name text);
                CREATE TABLE emp (grade int) INHERITS (people);
                INSERT INTO people VALUES (1, 'a'), (2, 'c');
                INSERT INTO emp VALUES (1, 'b', 2)"""), backups)) {
            List.of(
                            "DROP TABLE pay",
                            "DROP TABLE pay_a",
                            "TRUNCATE pay",
                            "DELETE FROM pay WHERE id < 21",
                            "ALTER TABLE pay DROP COLUMN amount",
                            "DELETE FROM people WHERE id = 1",
                            "DROP TABLE people CASCADE",
                            "DO $$ BEGIN DROP TABLE emp; TRUNCATE pay; END $$")
                    .forEach(sql -> roundTrip(target, sql));
        }
    }

    @Test
    void aTableThatCannotRollBackIsBackedUpAndPutBack() {
        try (Target target = new Target(TestDatabase.create(EngineKind.MYSQL).run("""
                CREATE TABLE old (id int PRIMARY KEY, v int) ENGINE = MyISAM;
                INSERT INTO old VALUES (1, 1), (2, 2)"""), backups)) {
            assertThat(roundTrip(target, "UPDATE old SET v = 5 WHERE id = 1")
                            .preview()
                            .kind())
                    .isEqualTo(WriteKind.DESTRUCTIVE);
            roundTrip(target, "TRUNCATE old");
        }
    }

    private static Staged roundTrip(Target target, String sql) {
        return roundTrip(target, () -> target.sql(sql));
    }

    private static Staged roundTrip(Target target, Supplier<Staged> proposal) {
        List<String> before = target.contents();
        Staged change = proposal.get();
        String sql = change.preview().sql();
        assertThat(target.contents()).as("previewing " + sql).isEqualTo(before);
        assertThat(change.preview().undo().possible()).as(sql).isTrue();
        change.apply();
        assertThat(target.contents()).as(sql).isNotEqualTo(before);
        change.undo().apply();
        List<String> after = target.contents();
        assertThat(after.stream().filter(line -> !before.contains(line)))
                .as("new after undoing " + sql)
                .isEmpty();
        assertThat(before.stream().filter(line -> !after.contains(line)))
                .as("lost after undoing " + sql)
                .isEmpty();
        assertThat(after).isEqualTo(before);
        return change;
    }
}
