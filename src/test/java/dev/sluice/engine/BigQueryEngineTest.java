package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.ConnectionSettings;
import dev.sluice.engine.bigquery.TestProject;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The contract on BigQuery. It needs nothing of the stand-in, so it can also run against a real project. */
class BigQueryEngineTest extends EngineContract {
    private TestProject project;

    @Override
    ConnectionSettings newDatabase() throws IOException {
        project = new TestProject();
        return project.settings();
    }

    @Override
    void run(String... statements) {
        Stream.of(statements).forEach(project::run);
    }

    @Override
    String integerType() {
        return "INT64";
    }

    /** ZetaSQL's service returns at most 4 MB. */
    @Override
    int largeCell() {
        return 20_000;
    }

    @Override
    String escaped(String text) {
        return text.replace("\n", "\\n");
    }

    @AfterEach
    void dropDataset() {
        project.close();
    }

    @Test
    void numbersArriveExact() {
        String big = "578960446186580977117854925043439539266.34992332820282019728792003956564819967";
        assertThat(rows("SELECT NUMERIC '99999999999999999999999999999.999999999', BIGNUMERIC '" + big
                        + "', 0.1, 1e300, CAST('nan' AS FLOAT64), CAST('-inf' AS FLOAT64), TRUE, b'\\x00\\xff'"))
                .isEqualTo("[[\"99999999999999999999999999999.999999999\",\"" + big
                        + "\",0.1,1.0E300,\"NaN\",\"-Infinity\",true,{\"base64\":\"AP8=\"}]]");
    }

    @Test
    void timesArriveExactWhateverTheZone() {
        assertThat(rows("""
                        SELECT TIMESTAMP '9999-12-31 23:59:59.999999+00', TIMESTAMP '0001-01-01 00:00:00.000001+00',
                          DATETIME '2024-03-10 02:30:00.000001', DATE '1582-10-10', TIME '23:59:59.999999',
                          RANGE<TIMESTAMP> '[2024-01-01 00:00:00+00, UNBOUNDED)', RANGE<DATE> '[2024-01-01, 2024-02-01)'""")).isEqualTo("""
                        [["9999-12-31T23:59:59.999999Z","0001-01-01T00:00:00.000001Z","2024-03-10T02:30:00.000001",\
                        "1582-10-10","23:59:59.999999","[2024-01-01T00:00:00Z, UNBOUNDED)","[2024-01-01, 2024-02-01)"]]""");
    }

    @Test
    void nestedValuesKeepTheirShapeAndAreCutAsOneCell() {
        assertThat(read("""
                        SELECT [STRUCT(9007199254740993 AS n, [NUMERIC '1.5'] AS d, CAST(NULL AS STRUCT<x INT64>) AS s)] AS a,
                          JSON '{"k": [12345678901234567890]}' AS j, ARRAY<DATE>[] AS e""")).isEqualTo("""
                        {"columns":[{"name":"a","type":"ARRAY<STRUCT<n INT64, d ARRAY<NUMERIC>, s STRUCT<x INT64>>>"},\
                        {"name":"j","type":"JSON"},{"name":"e","type":"ARRAY<DATE>"}],\
                        "rows":[[[{"n":"9007199254740993","d":["1.5"],"s":null}],{"k":[12345678901234567890]},[]]],\
                        "truncated":false}""");
        assertThat(rows("SELECT [REPEAT('x', 3000), 'y']"))
                .startsWith("[[{\"cut\":\"[\\\"xxx")
                .endsWith("\"bytes\":3008}]]");
    }
}
