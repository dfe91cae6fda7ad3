package dev.sluice.bench;

import dev.sluice.bench.Workload.Call;
import java.util.List;
import java.util.Map;

/** Questions about a schema of 2,000 tables, each with twelve columns of which one is hidden. */
final class CatalogWorkloads {
    private static final int COUNT = 2000;

    static final String TABLES = """
            DO $$ BEGIN FOR n IN 1..2000 LOOP
              EXECUTE format('CREATE TABLE table_%s_ (id bigint PRIMARY KEY, name text NOT NULL, email text, quantity int,
                price numeric(10, 2), active boolean, created timestamp, due date, note text, tags text[], card text,
                column_%s_ int)', n, n);
              IF n % 200 = 0 THEN COMMIT; END IF;
            END LOOP; END $$""";

    static final List<Workload> ALL = List.of(
            new Workload(
                    "Describe a table",
                    1,
                    COUNT,
                    Map.of(
                            Contender.SLUICE, Call.ofSluice("describe_table", Map.of("table", "table_%d_")),
                            Contender.TOOLBOX, new Call("list_tables", Map.of("table_names", "table_%d_")),
                            Contender.DBHUB,
                                    new Call(
                                            "search_objects",
                                            Map.of(
                                                    "object_type",
                                                    "table",
                                                    "pattern",
                                                    "table_%d_",
                                                    "detail_level",
                                                    "full"))),
                    "quantity",
                    (key, body) -> body.contains("column_" + key + "_")),
            // DBHub lists at most 1,000.
            new Workload(
                    "List 2,000 tables",
                    1,
                    COUNT,
                    Map.of(
                            Contender.SLUICE,
                            Call.ofSluice("list_tables", Map.of()),
                            Contender.TOOLBOX,
                            new Call("list_tables", Map.of("output_format", "simple"))),
                    "table_2000_",
                    (key, body) -> body.contains("table_" + key + "_")),
            // Toolbox has no tool for it, and one call to DBHub outlasts a round.
            new Workload(
                    "Find a column",
                    1,
                    COUNT,
                    Map.of(Contender.SLUICE, Call.ofSluice("search_schema", Map.of("query", "column_%d_"))),
                    "table_",
                    (key, body) -> body.contains("table_" + key + "_") && body.split("table_", -1).length == 2));

    private CatalogWorkloads() {}
}
