package dev.sluice.bench;

import com.microsoft.playwright.Page;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.EngineKind;
import dev.sluice.served.Chromium;
import dev.sluice.served.Console;
import dev.sluice.served.RunScript;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Times each page of the console in Chromium, on each kind of store, with 100,000 changes and a million audit entries. */
final class ConsolePages {
    private static final int TARGET_MILLIS = 300;
    private static final int LOADS = Integer.getInteger("rounds", 7);
    private static final int WARMING_REQUESTS = Integer.getInteger("warm", 20);
    private static final String PASSWORD = "benchmark password";

    private ConsolePages() {}

    static void run(Path scratch) throws IOException, SQLException {
        System.out.printf("The median of %d loads; the target is %d ms%n%n", LOADS, TARGET_MILLIS);
        System.out.println("| Store | Page | Server ms | Loaded ms | |");
        System.out.println("|---|---|--:|--:|---|");
        Path embedded = Files.createDirectory(scratch.resolve("sqlite"));
        measure(
                embedded,
                new TestDatabase(DatabaseUrls.sqlite(embedded.resolve("home/store.db"))),
                Map.of("SLUICE_ADMIN_PASSWORD", PASSWORD));
        TestDatabase shared = TestDatabase.create(EngineKind.POSTGRESQL);
        measure(
                Files.createDirectory(scratch.resolve("postgresql")),
                shared,
                Map.of("SLUICE_ADMIN_PASSWORD", PASSWORD, "SLUICE_STORE_URL", shared.urlText()));
    }

    private static void measure(Path directory, TestDatabase store, Map<String, String> environment)
            throws IOException, SQLException {
        Map<String, String> settings = new HashMap<>(environment);
        settings.put("JAVA_OPTS", "-Djava.io.tmpdir=" + directory);
        try (RunScript server = new RunScript(directory, DatabaseServer.freePort(), settings);
                Chromium chromium = new Chromium()) {
            String console = server.sluice().address() + "/console/";
            String change = server.sluice()
                    .client(server.printed("Client token"))
                    .propose("shop", "DELETE FROM orders WHERE id < 30");
            fill(store);
            Page page = chromium.newPage();
            page.navigate(console);
            new Console(page).signIn("admin", PASSWORD);
            List<String> paths =
                    paths(change, store.rows("SELECT id FROM connections").get(0));
            for (int round = 0; round < WARMING_REQUESTS; round++) {
                paths.forEach(path -> page.request().get(console + path).dispose());
            }
            for (String path : paths) {
                List<JsonNode> loads = IntStream.range(0, LOADS)
                        .mapToObj(unused -> load(page, console + path))
                        .toList();
                double loaded = median(loads, "loadEventStart");
                System.out.printf(
                        "| %s | `%s` | %.0f | %.0f | %s |%n",
                        store.engine(),
                        path.replaceAll("\\?id=\\w+", ""),
                        median(loads, "responseEnd"),
                        loaded,
                        loaded < TARGET_MILLIS ? "" : "over");
            }
        }
    }

    private static List<String> paths(String change, String connection) {
        List<String> paths = new ArrayList<>(List.of(
                "queue",
                "change?id=" + change,
                "history",
                "history?q=nowhere",
                "history?status=failed",
                "backups",
                "audit",
                "audit?before=1000",
                "audit?q=nowhere",
                "audit?outcome=failures",
                "audit?from=2020-01-01",
                "admin/connections",
                "admin/clients",
                "admin/client",
                "admin/users",
                "admin/settings"));
        Stream.of("connection", "columns", "blocked", "products", "try")
                .forEach(tab -> paths.add("admin/" + tab + "?id=" + connection));
        return paths;
    }

    private static JsonNode load(Page page, String url) {
        if (page.navigate(url).status() != 200 || !page.url().equals(url)) {
            throw new IllegalStateException(url + " did not load");
        }
        return Json.MAPPER.readTree(
                (String) page.evaluate("JSON.stringify(performance.getEntriesByType('navigation')[0])"));
    }

    private static double median(List<JsonNode> loads, String moment) {
        return loads.stream()
                .mapToDouble(load -> load.get(moment).asDouble())
                .sorted()
                .toArray()[loads.size() / 2];
    }

    /** Copies of the one real change, of which one in 200 waits, and calls, both spread over the last month. */
    private static void fill(TestDatabase store) throws SQLException {
        long start = Instant.now().minus(Duration.ofDays(30)).toEpochMilli();
        Map<String, String> varied = Map.of(
                "id", "(10000000000 + i) || '000000000'",
                "created_at", start + " + i * 25000",
                "status", "CASE WHEN i % 200 = 0 THEN 'PENDING' WHEN i % 10 = 1 THEN 'REJECTED' ELSE 'APPLIED' END",
                "checked_sql", "checked_sql || ' AND customer_id <> ' || i",
                "backup_bytes", "CASE WHEN i % 20 = 3 THEN 40000 ELSE 0 END");
        List<String> columns = new ArrayList<>();
        try (Connection connection = store.connect();
                Statement statement = connection.createStatement();
                ResultSet change = statement.executeQuery("SELECT * FROM changes")) {
            for (int index = 1; index <= change.getMetaData().getColumnCount(); index++) {
                String name = change.getMetaData().getColumnName(index);
                columns.add(varied.getOrDefault(name, name));
            }
        }
        store.run(numbers(100_000) + "INSERT INTO changes SELECT " + String.join(", ", columns) + " FROM changes, n");
        store.run(numbers(1_000_000) + """
                INSERT INTO audit (at, actor_kind, actor_name, action, connection_name, outcome, detail)
                SELECT %d + i * 2500, 'client', 'demo', 'run_query', 'shop', CASE WHEN i %% 500 = 0 THEN 'refused' ELSE 'ok' END,
                       '{"connection":"shop","sql":"SELECT o.id, o.status, c.name FROM orders o JOIN customers c'
                       || ' ON c.id = o.customer_id WHERE o.id = ' || i || '"}' FROM n""".formatted(start));
        store.run(
                "INSERT INTO audit_days SELECT at / 86400000, count(*), count(*) / 500 FROM audit WHERE true GROUP BY 1 ON CONFLICT DO NOTHING");
        if (store.engine() == EngineKind.POSTGRESQL) {
            // As autovacuum would have, over that month.
            store.run("VACUUM ANALYZE");
        }
    }

    private static String numbers(int last) {
        return "WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < " + last
                + ") ";
    }
}
