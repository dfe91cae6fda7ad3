package dev.sluice.bench;

import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.ReadCheck;
import dev.sluice.guard.Visibility;
import dev.sluice.testing.TestDatabase;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The CPU time that the guard takes to check and rewrite a statement, with 2,000 tables in the catalog. */
final class GuardCost {
    private static final String REPORT = """
            WITH recent AS (
              SELECT a.name, date_trunc('month', a.created) AS month, sum(a.price * a.quantity) AS revenue, count(*) AS orders
              FROM table_%1$d_ a JOIN table_7_ b ON b.id = a.id LEFT JOIN table_9_ c ON c.email = b.email
              WHERE a.active AND a.created >= DATE '2026-01-01' AND c.note NOT LIKE '%%test%%' -- real orders only
              GROUP BY 1, 2 HAVING count(*) > %1$d)
            SELECT name, month, round(revenue / nullif(orders, 0), 2) AS average,
                   rank() OVER (PARTITION BY month ORDER BY revenue DESC) AS place
            FROM recent WHERE name IN (SELECT name FROM table_11_ WHERE due IS NOT NULL) ORDER BY month, place LIMIT 50""";

    private GuardCost() {}

    static void run() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL).run(CatalogWorkloads.TABLES);
        try (Database database = new Database(raw.hiding("*.card"))) {
            Visibility visibility = database.confirmed();
            System.out.println("| Statement | Characters | CPU µs |");
            System.out.println("|---|--:|--:|");
            for (Map.Entry<String, String> shape : List.of(
                    Map.entry(
                            "Read by key", "SELECT id, name, email, quantity, price FROM table_%1$d_ WHERE id = %1$d"),
                    Map.entry("Report with a WITH query, four tables and a window", REPORT))) {
                List<String> statements = IntStream.rangeClosed(1, 2000)
                        .mapToObj(shape.getValue()::formatted)
                        .toList();
                double[] rounds = IntStream.range(0, 60)
                        .mapToDouble(unused -> micros(visibility, statements))
                        .skip(45)
                        .sorted()
                        .toArray();
                System.out.printf(
                        "| %s | %d | %.1f |%n",
                        shape.getKey(), statements.get(0).length(), rounds[rounds.length / 2]);
            }
        }
    }

    private static double micros(Visibility visibility, List<String> statements) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        for (String sql : statements) {
            CheckedRead read = new ReadCheck(visibility).check(sql);
            if (read.needsFreshCatalog() || !read.sql().contains("(SELECT \"id\"")) {
                throw new AssertionError(read.sql());
            }
        }
        return (threads.getCurrentThreadCpuTime() - start) / 1000.0 / statements.size();
    }
}
