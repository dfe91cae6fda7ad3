package dev.sluice.wordpress;

import static dev.sluice.wordpress.Blog.literal;
import static dev.sluice.wordpress.Moves.search;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.change.Staged;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Outcome;
import dev.sluice.served.Eventually;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Report.Skipped;
import dev.sluice.wordpress.search.Report.TableCount;
import dev.sluice.wordpress.search.Search;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SearchReplaceTest {
    private static final Search MOVE = search("old.test", "newer.test");

    private final Blog blog = Blog.create();
    private final Moves moves = new Moves(blog.database(), "*.iban");

    @AfterEach
    void close() {
        moves.close();
    }

    @Test
    void aDryRunCountsEachFormAndChangesNothing() {
        blog.set("a", "http://old.test and http%3A%2F%2Fold.test")
                .set("b", "a:2:{i:0;s:15:\"http://old.test\";s:15:\"http://old.test\";i:1;}")
                .set("c", "{\"u\":\"http:\\/\\/old.test\"}")
                .set("d", "s:3:\"http://old.test\";")
                .run("INSERT INTO wp_posts (guid) VALUES ('http://old.test/?p=1')");
        List<String> before = blog.checksums();

        Report report = moves.dryRun(search("http://old.test", "https://newer.test"));

        assertThat(report.forms())
                .isEqualTo(Map.of("plain", 1L, "serialized", 1L, "json_escaped", 1L, "url_encoded", 1L));
        assertThat(report.tables())
                .extracting(TableCount::table, TableCount::rows)
                .containsExactly(tuple("wp_options", 3L));
        assertThat(report.samples())
                .extracting(sample -> sample.after().match())
                .containsExactly(
                        "https://newer.test",
                        "https%3A%2F%2Fnewer.test",
                        "https://newer.test",
                        "https:\\/\\/newer.test");
        assertThat(report.samples().get(2).after().lead()).isEqualTo("a:2:{i:0;s:18:\"");
        assertThat(report.skipped())
                .extracting(Skipped::keys, skipped -> skipped.reason().substring(0, 10))
                .containsExactly(
                        tuple(List.of("option_id=2"), "a key of a"),
                        tuple(List.of("option_id=4"), "serialized"),
                        tuple(List.of("ID=1"), "post GUIDs"));
        assertThat(blog.checksums()).isEqualTo(before);
    }

    @Test
    void oneRunChangesEveryRowOfATableOfSeveralRanges() {
        blog.run("""
                INSERT INTO wp_posts (post_content) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 250)
                SELECT IF(a.i % 25 = 0, 'old.test', 'other') FROM n a, n b""");

        assertThat(applyAndUndo(
                        search("old.test", "www.old.test"), "SELECT post_content, count(*) FROM wp_posts GROUP BY 1"))
                .containsExactlyInAnyOrder("www.old.test|2500", "other|60000");
    }

    @Test
    void aNetworksBareDomainsChangeAndASchemeWarnsOfThem() {
        blog.network();

        assertThat(moves.dryRun(search("http://old.test", "https://newer.test"))
                        .warnings()
                        .get(0))
                .contains("bare domains remain", "wp_blogs");
        assertThat(applyAndUndo(MOVE, """
                SELECT domain FROM wp_blogs UNION ALL SELECT domain FROM wp_site UNION ALL SELECT option_value FROM wp_2_options"""))
                .containsExactly("newer.test", "newer.test", "newer.test", "http://newer.test/two");
    }

    @Test
    void anotherInstallAndOtherTablesAreLeftUnlessAllTablesAreAskedFor() {
        blog.install("wp_old_").set("home", "old.test").run("""
                INSERT INTO wp_old_posts (post_title, guid) VALUES ('old.test', 'old.test');
                CREATE TABLE links (id int PRIMARY KEY, url text); INSERT INTO links VALUES (1, 'OLD.Test')""");

        Report own = moves.dryRun(new Search("old.test", "x", null, "wp_", true, false, false, false));

        assertThat(own.tables()).extracting(TableCount::table).containsExactly("wp_options");
        assertThat(own.skipped()).extracting(Skipped::table).containsExactly("wp_old_*");
        assertThat(applyAndUndo(
                        new Search("old.test", "x", null, null, true, true, true, false),
                        "SELECT url, guid FROM links, wp_old_posts"))
                .containsExactly("x|x");
    }

    @Test
    void aKeyCollisionFailsTheWholeChangeAndNamesTheRow() {
        blog.set("a", "old_").set("old_x", "1").set("new_x", "2");

        assertThat(moves.dryRun(search("old_", "new_")).failures())
                .singleElement()
                .asString()
                .contains("wp_options", "new_x");
        assertFailsAndChangesNothing(
                search("old_", "new_"), "wp_options (option_id=2)", "option_name would be 'new_x'");
    }

    @Test
    void aValueThatItsColumnCannotHoldFailsTheWholeChangeAndNamesThePlace() {
        blog.set("a", "old.test").run("""
                CREATE TABLE wp_zips (id int PRIMARY KEY, url varchar(9) CHARSET latin1); INSERT INTO wp_zips VALUES (7, 'old.test')""");

        assertThat(moves.dryRun(MOVE).failures()).hasSize(1);
        assertFailsAndChangesNothing(MOVE, "wp_zips (id=7), column url", "10 characters");
        assertFailsAndChangesNothing(search("old.test", "日本"), "wp_zips (id=7)", "latin1");
    }

    @Test
    void aValueThatOnlyTheDatabaseRefusesIsNamedWithoutItsWords() {
        blog.run("""
                CREATE TABLE wp_rules (id int PRIMARY KEY, url text, CHECK (id = 1 OR length(url) < 9));
                INSERT INTO wp_rules VALUES (1, 'old.test'), (2, 'old.test')""");

        assertFailsAndChangesNothing(MOVE, "wp_rules (id=2)", "refused the new url");
    }

    @Test
    void latin1LengthsAreRightWhicheverCharacterSetTheSiteConnectsIn() {
        blog.run("CREATE TABLE wp_legacy (id int PRIMARY KEY, v text) CHARSET latin1; INSERT INTO wp_legacy VALUES (1, "
                + literal("s:13:\"é€old.test\";") + "), (2, " + literal("s:10:\"é€old.test\";") + ")");

        assertThat(applyAndUndo(MOVE, "SELECT v FROM wp_legacy"))
                .containsExactly("s:15:\"é€newer.test\";", "s:12:\"é€newer.test\";");
        assertFailsAndChangesNothing(search("old", "ü"), "wp_legacy (id=2)", "connects in latin1");
        blog.run("DELETE FROM wp_legacy WHERE id = 2");
        assertThat(applyAndUndo(search("é€old", "ü"), "SELECT v FROM wp_legacy WHERE id = 1"))
                .containsExactly("s:7:\"ü.test\";");
    }

    @Test
    void everyKindOfKeyAndColumnIsChangedOnceAndRestored() {
        blog.run("""
                CREATE TABLE wp_kinds (host varchar(60), day date, tag varbinary(4), n bigint unsigned, data blob, doc json,
                  code char(20), wide text CHARSET utf16, twice varchar(99) AS (concat(code, code)), state enum('old.test'),
                  seen timestamp DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP, PRIMARY KEY (host, day, tag, n));
                INSERT INTO wp_kinds (host, day, tag, n, data, doc, code, wide, state) VALUES
                  ('old.test', '2020-01-01', x'00ff', 18446744073709551615, 's:8:"old.test";', '["old.test"]', 'old.test', 'old.test', 1),
                  ('old.test.x', '2020-01-01', x'00ff', 18446744073709551615, concat(x'ff', 'old.test'), NULL, NULL, NULL, NULL),
                  ('z', '2020-01-01', '', 18446744073709551614, NULL, NULL, 'old.test', NULL, NULL),
                  ('z', '2020-01-01', '', 18446744073709551613, NULL, NULL, 'a old.test', NULL, NULL)""");

        assertThat(applyAndUndo(search("old.test", "old.test.x"), """
                SELECT concat_ws(' ', host, length(data), doc, code, convert(wide USING utf8mb4), state, year(seen)) FROM wp_kinds ORDER BY host, n"""))
                .containsExactly(
                        "old.test.x 18 [\"old.test.x\"] old.test.x old.test.x old.test 2020",
                        "old.test.x.x 9 2020",
                        "z a old.test.x 2020",
                        "z old.test.x 2020");
    }

    @Test
    void neighbouringHugeKeysEachGetTheirOwnValue() {
        blog.run("""
                CREATE TABLE wp_ids (id bigint unsigned PRIMARY KEY, v text);
                INSERT INTO wp_ids VALUES (18446744073709551614, 'a old.test'), (18446744073709551615, 'b old.test'),
                  (9007199254740992, 'c old.test'), (9007199254740993, 'd old.test')""");

        assertThat(applyAndUndo(MOVE, "SELECT v FROM wp_ids ORDER BY id"))
                .containsExactly("c newer.test", "d newer.test", "a newer.test", "b newer.test");
    }

    @Test
    void tablesWithoutAKeyOrARollbackAreCountedAndSkipped() {
        blog.run("""
                CREATE TABLE wp_log (url text); INSERT INTO wp_log VALUES ('old.test');
                CREATE TABLE wp_isam (id int NOT NULL UNIQUE, url text) ENGINE MyISAM; INSERT INTO wp_isam VALUES (1, 'old.test')""");

        assertThat(moves.dryRun(MOVE).skipped())
                .extracting(Skipped::table, Skipped::matches)
                .containsExactly(tuple("wp_isam", 1L), tuple("wp_log", 1L));
        assertThat(applyAndUndo(anyEngine(), "SELECT a.url, b.url FROM wp_isam a, wp_log b"))
                .containsExactly("newer.test|old.test");
    }

    @Test
    void aFailureThatCanBeForeseenLeavesATableThatCannotRollBackUntouched() {
        blog.run("""
                CREATE TABLE wp_a (id int PRIMARY KEY, url text) ENGINE MyISAM; INSERT INTO wp_a VALUES (1, 'old.test');
                CREATE TABLE wp_b (id int PRIMARY KEY, url char(8)) ENGINE MyISAM; INSERT INTO wp_b VALUES (1, 'old.test')""");

        assertFailsAndChangesNothing(anyEngine(), "wp_b (id=1)");
    }

    @Test
    void hiddenColumnsAndSecretRowsAreNeitherSearchedNorNamedToTheClient() {
        blog.set("auth_salt", "pepper old.test").set("home", "old.test").run("""
                CREATE TABLE wp_payees (id int PRIMARY KEY, iban text, url text); INSERT INTO wp_payees VALUES (1, 'DE89 old.test', 'old.test')""");

        Report report = moves.dryRun(MOVE);

        assertThat(report.replacements()).isEqualTo(2);
        assertThat(report.hidden()).contains("wp_payees.iban");
        assertThat(Answers.of(report).blocks().get(0)).doesNotContain("iban", "DE89", "pepper");
        assertThat(moves.dryRun(search("pepper", "x")).skipped()).isEmpty();
        assertThat(applyAndUndo(
                        MOVE, "SELECT iban, option_value FROM wp_payees, wp_options WHERE option_name = 'auth_salt'"))
                .containsExactly("DE89 old.test|pepper old.test");
    }

    @Test
    void whatTheSiteWritesAfterTheDryRunIsKept() {
        blog.set("a", "old.test").set("b", "old.test");
        Staged approved = moves.stage(MOVE);
        blog.set("a", "edited old.test").set("b", "gone").set("c", "old.test too");

        assertThat(approved.apply()).isEqualTo(2);
        assertThat(blog.rows("SELECT option_value FROM wp_options ORDER BY option_name"))
                .containsExactly("edited newer.test", "gone", "newer.test too");
    }

    @Test
    void farMoreMatchesThanWereApprovedFailTheChange() {
        blog.run("INSERT INTO wp_posts (post_title) VALUES ('old.test')");
        Staged approved = moves.stage(MOVE);
        blog.run("INSERT INTO wp_posts (post_title) SELECT post_title FROM wp_posts;".repeat(8));

        assertThatThrownBy(approved::apply).hasMessageContaining("Many more rows");
        assertThat(blog.rows("SELECT DISTINCT post_title FROM wp_posts")).containsExactly("old.test");
    }

    @Test
    void undoStopsAtAValueThatHasChangedSince() {
        blog.set("a", "old.test").run("INSERT INTO wp_posts (post_title) VALUES ('old.test')");
        Staged done = moves.apply(MOVE);
        blog.run("UPDATE wp_posts SET post_title = 'Newer.test'");

        assertThatThrownBy(() -> done.undo().applied()).hasMessageContaining("wp_posts (ID=1) has changed since");
        assertThat(blog.option("a")).isEqualTo("newer.test");
    }

    @Test
    void undoKeepsOtherColumnsAndExpiredTransientsAndCanBeUndone() {
        blog.set("_transient_feed", "old.test").run("INSERT INTO wp_posts (post_title) VALUES ('old.test')");
        Staged done = moves.apply(MOVE);
        blog.run("UPDATE wp_posts SET comment_count = 5; DELETE FROM wp_options");

        Staged undone = done.undo().applied();
        assertThat(blog.rows("SELECT post_title, comment_count FROM wp_posts")).containsExactly("old.test|5");
        undone.undo().applied();
        assertThat(blog.rows("SELECT post_title FROM wp_posts")).containsExactly("newer.test");
    }

    @Test
    void aValueLargerThanAnyAnswerIsReplacedAndOneWithTooManyMatchesIsNamed() {
        blog.run("INSERT INTO wp_posts (post_content) VALUES (concat(repeat('x', 9000000), 'old.test'))");

        assertThat(applyAndUndo(MOVE, "SELECT right(post_content, 11) FROM wp_posts"))
                .containsExactly("xnewer.test");
        assertThat(moves.dryRun(search("x", "y")).failures())
                .singleElement()
                .asString()
                .contains("more than 250000 matches");
    }

    @Test
    void aRunThatIsCancelledHalfWayChangesNothing() {
        blog.set("a", "old.test").run("INSERT INTO wp_posts (post_title) VALUES ('old.test')");

        stopped("Replacing in wp_posts: 1 of 2");

        assertThat(blog.option("a")).isEqualTo("old.test");
    }

    @Test
    void afterACrashTheJournalShowsWhetherItCommitted() {
        blog.set("a", "old.test").set("b", "old.test");
        Staged stopped = stopped("committing");
        Eventually.holds(() -> assertThat(stopped.outcome().state()).isEqualTo(Outcome.State.NOT_COMMITTED));

        Staged done = moves.apply(MOVE);
        blog.set("a", "edited since");
        Eventually.holds(() -> assertThat(done.outcome().state()).isEqualTo(Outcome.State.COMMITTED));
    }

    @Test
    void tablesAreBackedUpUnlessThatIsWaivedAndThenThereIsNoUndo() {
        blog.set("a", "old.test");
        assertThat(moves.apply(MOVE).restoreCopy().apply()).isEqualTo(1);

        Staged waived = moves.stage(search("newer.test", "third.test"));
        waived.waived = true;
        waived.apply();

        assertThat(blog.option("a")).isEqualTo("third.test");
        assertThat(waived.archive().has(Archive.TABLES)).isFalse();
        assertThatThrownBy(waived::undo).hasMessageContaining("waived");
    }

    @Test
    void aSearchThatCannotBeMeantIsRefused() {
        assertThatThrownBy(() -> moves.dryRun(search("", "x"))).hasMessageContaining("empty");
        assertThatThrownBy(() -> moves.dryRun(search("x", "x"))).hasMessageContaining("the same");
        assertThatThrownBy(() -> moves.apply(MOVE)).hasMessageContaining("Nothing would change");
    }

    private Staged stopped(String atStep) {
        Staged staged = moves.stage(MOVE);
        staged.onStep = step -> {
            if (step.startsWith(atStep)) {
                throw ToolFailure.refused("Stopped");
            }
        };
        assertThatThrownBy(staged::apply).hasMessage("Stopped");
        return staged;
    }

    private static Search anyEngine() {
        return new Search("old.test", "newer.test", null, null, false, false, false, true);
    }

    /** The rows of a query between the change and its undo, which must restore everything. */
    private List<String> applyAndUndo(Search search, String sql) {
        List<String> before = blog.checksums();
        Staged done = moves.apply(search);
        List<String> rows = blog.rows(sql);
        assertThat(done.undo().apply()).isEqualTo(done.preview().rows());
        assertThat(blog.checksums()).isEqualTo(before);
        return rows;
    }

    private void assertFailsAndChangesNothing(Search search, String... message) {
        List<String> before = blog.checksums();
        assertThatThrownBy(() -> moves.apply(search)).hasMessageContainingAll(message);
        assertThat(blog.checksums()).isEqualTo(before);
    }
}
