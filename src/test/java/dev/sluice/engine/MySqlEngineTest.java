package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MySqlEngineTest extends JdbcEngineContract {
    /** A column's type, a value for it, and that value's JSON. */
    private static final List<String[]> TYPES =
            """
            tinyint(1)         | 2                            | 2
            bigint unsigned    | 18446744073709551615         | "18446744073709551615"
            int(5) zerofill    | 42                           | 42
            decimal(30,2)      | 1234567890123456789012.50    | "1234567890123456789012.50"
            double             | 0.30000000000000004e0        | 0.30000000000000004
            bit(10)            | b'1000000001'                | 513
            year               | 2026                         | 2026
            date               | '2026-01-02'                 | "2026-01-02"
            date               | '0000-00-00'                 | "0000-00-00"
            datetime           | '2026-01-02 03:04:05'        | "2026-01-02T03:04:05"
            datetime           | '2026-03-08 02:30:00'        | "2026-03-08T02:30:00"
            datetime(6)        | '2026-01-02 03:04:05.000007' | "2026-01-02T03:04:05.000007"
            datetime           | '2026-00-00 00:00:00'        | "2026-00-00T00:00:00"
            timestamp NULL     | '2026-01-02 03:04:05'        | "2026-01-02T03:04:05"
            time               | '-838:59:59'                 | "-838:59:59"
            time(3)            | '-00:00:01.25'               | "-00:00:01.250"
            varbinary(4)       | x'00ff'                      | {"base64":"AP8="}
            blob               | ''                           | {"base64":""}
            text CHARSET latin1 | 'é'                         | "é"
            text COLLATE utf8mb4_bin | '😀'                   | "😀"
            enum('a','b')      | 'b'                          | "b"
            set('a','b')       | 'a,b'                        | "a,b"
            json               | '{"n": 9007199254740993}'    | {"n":9007199254740993}
            int                | NULL                         | null
            """.lines().map(line -> line.split(" +\\| ", 3)).toList();

    @Override
    EngineKind engine() {
        return EngineKind.MYSQL;
    }

    @Override
    List<String> stillRunning(String pattern) {
        return raw.rows("SELECT info FROM information_schema.processlist WHERE id <> connection_id() AND info LIKE '"
                + pattern + "'");
    }

    @Test
    void everyCommonTypeArrivesExact() {
        createTypes();
        assertThat(rows("SELECT * FROM types")).isEqualTo("[[" + part(2) + "]]");
    }

    @Test
    void aFloatKeepsAllItsDigitsAndSoDoesEveryTypeBesideIt() {
        createTypes();
        raw.run("CREATE TABLE single (f float)", "INSERT INTO single VALUES (1.2345678)");
        assertThat(rows("SELECT * FROM single, types")).isEqualTo("[[1.2345678," + part(2) + "]]");
    }

    @Test
    void theLexingIsOursWhateverTheServerPrefers() {
        String before = raw.rows("SELECT @@global.sql_mode").get(0);
        raw.run("SET GLOBAL sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES'");
        try {
            assertThat(rows("SELECT \"d\", 'a\\', d FROM digit -- '")).isEqualTo("[[\"d\",\"a', d FROM digit -- \"]]");
        } finally {
            raw.run("SET GLOBAL sql_mode = '" + before + "'");
        }
    }

    private void createTypes() {
        String columns = IntStream.range(0, TYPES.size())
                .mapToObj(index -> "c" + index + " " + TYPES.get(index)[0])
                .collect(Collectors.joining(","));
        raw.run(
                "SET sql_mode = ''",
                "CREATE TABLE types (" + columns + ")",
                "INSERT INTO types VALUES (" + part(1) + ")");
    }

    private static String part(int part) {
        return TYPES.stream().map(type -> type[part]).collect(Collectors.joining(","));
    }
}
