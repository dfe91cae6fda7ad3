package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sluice.catalog.Relation;
import dev.sluice.config.EngineKind;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class PostgresEngineTest extends JdbcEngineContract {
    @Override
    EngineKind engine() {
        return EngineKind.POSTGRESQL;
    }

    @Override
    boolean cutsOnTheServer() {
        return true;
    }

    @Override
    List<String> stillRunning(String pattern) {
        return raw.rows(
                "SELECT query FROM pg_stat_activity WHERE state = 'active' AND pid <> pg_backend_pid() AND query LIKE '"
                        + pattern + "'");
    }

    @Test
    void everyCommonTypeArrivesExact() {
        raw.run("CREATE TYPE mood AS ENUM ('ok'); CREATE DOMAIN amount AS int; CREATE TYPE pair AS (a int, b text)");
        SoftAssertions each = new SoftAssertions();
        """
        true                                     -> true
        19.90::numeric(10,2)                     -> "19.90"
        'NaN'::numeric                           -> "NaN"
        0.1::float8 + 0.2                        -> 0.30000000000000004
        1.2345678::float4                        -> 1.2345678
        1e100::float8                            -> 1e+100
        'NaN'::float8                            -> "NaN"
        '-Infinity'::float4                      -> "-Infinity"
        DATE '2025-06-01'                        -> "2025-06-01"
        TIMESTAMP '2025-06-01 00:00'             -> "2025-06-01T00:00:00"
        TIMESTAMPTZ '2025-06-01 00:00:00.5+02'   -> "2025-05-31T22:00:00.5Z"
        'infinity'::timestamp                    -> "infinity"
        TIMESTAMP '0044-03-15 12:00 BC'          -> "0044-03-15 12:00:00 BC"
        TIME '24:00'                             -> "24:00:00"
        TIMETZ '03:04:05-02'                     -> "03:04:05-02:00"
        INTERVAL '1 year 2 days 3.5 seconds'     -> "P1Y2DT3.5S"
        int4range(1, 5)                          -> "[1,5)"
        '\\x00ff'::bytea                         -> {"base64":"AP8="}
        ARRAY['\\x00'::bytea, NULL]              -> [{"base64":"AA=="},null]
        ARRAY[[1,2],[3,4]]                       -> [[1,2],[3,4]]
        ARRAY[1.10, 2]                           -> ["1.10","2"]
        ARRAY['a,b', 'NULL', NULL, '"', '', '\\'] -> ["a,b","NULL",null,"\\"","","\\\\"]
        '{}'::int[]                              -> []
        '[0:1]={7,8}'::int[]                     -> "[0:1]={7,8}"
        ARRAY[TIMESTAMP '2025-06-01']            -> ["2025-06-01T00:00:00"]
        ARRAY[box '((1,1),(0,0))', NULL]         -> ["(1,1),(0,0)",null]
        ARRAY['{"a": 1}'::jsonb]                 -> [{"a":1}]
        ARRAY[5::amount]                         -> [5]
        '{"n": 9007199254740993, "s": "a \\" b"}'::jsonb -> {"n":9007199254740993,"s":"a \\" b"}
        '[1.10, 1e400]'::json                    -> [1.10,1e400]
        'ok'::mood                               -> "ok"
        ROW(1, 'x y')::pair                      -> "(1,\\"x y\\")"
        'a'::char(3)                             -> "a  "
        B'101'                                   -> "101"
        '192.0.2.1'::inet                        -> "192.0.2.1"
        'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid -> "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
        """.lines().map(line -> line.split(" +-> ", 2)).forEach(
                pair -> each.assertThat(rows("SELECT " + pair[0])).as(pair[0]).isEqualTo("[[" + pair[1] + "]]"));
        each.assertAll();
    }

    @Test
    void theDatabasesOwnTimeZoneApplies() {
        raw.run("ALTER DATABASE " + raw.url().database() + " SET timezone = 'Asia/Kolkata'");
        assertThat(rows("SELECT TIMESTAMPTZ '2025-06-01 00:00Z'")).isEqualTo("[[\"2025-06-01T05:30:00+05:30\"]]");
    }

    @Test
    void theLexingIsOursWhateverTheDatabasePrefers() {
        raw.run("ALTER DATABASE " + raw.url().database() + " SET standard_conforming_strings = off");
        assertThat(rows("SELECT 'a\\', 2 --'")).isEqualTo("[[\"a\\\\\",2]]");
    }

    @Test
    void everyWayToLimitRowsIsCapped() {
        Map.of("FETCH FIRST 5 ROWS ONLY", "[5]]", "LIMIT ALL", "[200]]", "LIMIT 10*100", "[200]]")
                .forEach((limit, last) -> assertThat(rows("SELECT generate_series(1, 2000) " + limit))
                        .endsWith(last));
    }

    @Test
    void aHugeErrorMessageGetsAShortAnswerAndTheNextCallWorks() {
        ThreadMXBean memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        rows("SELECT 1");
        long before = memory.getCurrentThreadAllocatedBytes();
        assertThat(failure("SELECT repeat('x', 30000000 + d)::int FROM digit")).hasMessageContaining("too large");
        assertThat(memory.getCurrentThreadAllocatedBytes() - before).isLessThan(15_000_000);
        assertThat(failure("SELECT repeat('x', 300000 + d)::int FROM digit").getMessage())
                .startsWith("invalid input")
                .hasSizeLessThan(1200);
        assertThat(rows("SELECT 1")).isEqualTo("[[1]]");
    }

    @Test
    void aHugeBinaryCellIsCutOnTheServer() {
        assertThat(rows("SELECT repeat('x', 9000000)::bytea, ARRAY[1], 1.50"))
                .startsWith("[[{\"cut\":\"eHh4")
                .endsWith("\"bytes\":9000000},[1],\"1.50\"]]");
    }

    @Test
    void theDdlRecreatesEachKindOfRelation() throws IOException {
        String prerequisites = """
                CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
                CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'""";
        raw.run(prerequisites, """
                CREATE TABLE "Order Line" (
                  id bigint GENERATED ALWAYS AS IDENTITY (START WITH 5 INCREMENT BY 2) PRIMARY KEY, n serial,
                  "Name" varchar(20) COLLATE "C" NOT NULL DEFAULT 'x' UNIQUE, price numeric(10,2) CHECK (price > 0),
                  twice numeric GENERATED ALWAYS AS (price * 2) STORED, tags text[],
                  parent bigint REFERENCES "Order Line" ON DELETE SET NULL DEFERRABLE) WITH (fillfactor = 80);
                CREATE INDEX partial ON "Order Line" (lower("Name") DESC) INCLUDE (price) WHERE price > 1;
                CREATE TRIGGER touched BEFORE UPDATE ON "Order Line" FOR EACH ROW EXECUTE FUNCTION touch();
                ALTER TABLE "Order Line" ENABLE ROW LEVEL SECURITY;
                CREATE POLICY cheap ON "Order Line" USING (price < 9);
                COMMENT ON TABLE "Order Line" IS 'It''s a line'; COMMENT ON COLUMN "Order Line".price IS 'Net';
                CREATE TABLE events (at date NOT NULL, what text) PARTITION BY RANGE (at);
                CREATE INDEX ON events (at);
                CREATE TABLE events_2026 PARTITION OF events FOR VALUES FROM ('2026-01-01') TO ('2027-01-01');
                CREATE TABLE base (id int); CREATE UNLOGGED TABLE derived (extra text) INHERITS (base);
                CREATE VIEW lines AS SELECT id, price FROM "Order Line";
                CREATE MATERIALIZED VIEW totals AS SELECT sum(price) AS total FROM lines;
                CREATE FOREIGN TABLE remote (id int) SERVER files OPTIONS (filename '/dev/null')""");
        TestDatabase copy = TestDatabase.create(engine()).run(prerequisites, "CREATE TABLE digit (d int PRIMARY KEY)");
        for (String name :
                List.of("Order Line", "events", "events_2026", "base", "derived", "lines", "totals", "remote")) {
            copy.run(database.engine().ddl(relation(name)));
        }
        assertThat(relation("remote").kind()).isEqualTo(Relation.Kind.FOREIGN_TABLE);
        assertThat(dump(copy)).contains("It''s a line").isEqualTo(dump(raw));
    }

    private static String dump(TestDatabase database) throws IOException {
        Process dump =
                new ProcessBuilder(DatabaseServer.program("pg_dump"), "--schema-only", database.urlText()).start();
        // Its lines for psql hold a random key.
        return new String(dump.getInputStream().readAllBytes(), StandardCharsets.UTF_8).replaceAll("(?m)^\\\\.*", "");
    }
}
