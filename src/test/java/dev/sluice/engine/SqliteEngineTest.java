package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqliteEngineTest extends JdbcEngineContract {
    @Override
    EngineKind engine() {
        return EngineKind.SQLITE;
    }

    @Override
    String repeated(int count) {
        return "replace(hex(zeroblob(" + count / 2 + ")), '0', 'x')";
    }

    @Override
    String unguardedWrite() {
        return "DELETE FROM digit";
    }

    /** A query that still ran would hold the lock that this write needs. */
    @Override
    List<String> stillRunning(String pattern) {
        return raw.run("INSERT INTO digit VALUES (10)").rows("SELECT d FROM digit WHERE d > 10");
    }

    @Test
    void eachValueKeepsItsOwnTypeWhateverTheColumnSays() {
        raw.run("CREATE TABLE mixed (v, doc JSON, at DATETIME)", """
                INSERT INTO mixed VALUES (1, '{"n": 9007199254740993}', '2026-01-02 03:04:05'), (0.1 + 0.2, 'not json', 1700000000),
                  ('1', NULL, NULL), (x'00ff', '[1] [2]', NULL), (9e999, '', NULL)""");
        assertThat(rows("SELECT * FROM mixed"))
                .isEqualTo(
                        "[[1,{\"n\":9007199254740993},\"2026-01-02 03:04:05\"],[0.30000000000000004,\"not json\",1700000000],"
                                + "[\"1\",null,null],[{\"base64\":\"AP8=\"},\"[1] [2]\",null],[\"Infinity\",\"\",null]]");
    }

    @Test
    void aMistypedNameInDoubleQuotesIsAnErrorAndNotAString() {
        assertThat(failure("SELECT \"dd\" FROM digit"))
                .hasMessageContaining("no such column")
                .hasMessageContaining("'d'");
    }

    @Test
    void aBrokenViewDoesNotHideTheOtherTables() {
        raw.run("CREATE TABLE gone (id int); CREATE VIEW broken AS SELECT * FROM gone; DROP TABLE gone");
        assertThat(rows("SELECT count(*) FROM digit")).isEqualTo("[[10]]");
    }
}
