package dev.sluice.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.RunScript;
import dev.sluice.served.Sluice;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import dev.sluice.wordpress.Blog;
import dev.sluice.wordpress.RealWordPress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** A domain move on a large real WordPress, by Sluice and by the WP-CLI that {@code WP_CLI} names, in turns. */
final class WordPressMove {
    private static final int ROUNDS = Math.min(3, Integer.getInteger("rounds", 3));
    private static final String CLIENT = "client-token-0123456789abc";
    private static final String REVIEWER = "reviewer-token-0123456789a";
    private static final String FROM = "old.test";
    private static final String TO = "newer.test";

    private final Path scratch;
    private final TestDatabase database = RealWordPress.install(false).database();

    private WordPressMove(Path scratch) {
        this.scratch = scratch;
    }

    /** Runs on this many times 300,000 rows. WP-CLI takes part only at the smallest size. */
    static void run(Path scratch, int scale) throws Exception {
        new WordPressMove(scratch).measure(scale, scale == 1 ? System.getenv().getOrDefault("WP_CLI", "") : "");
    }

    private void measure(int scale, String wpCli) throws Exception {
        database.run("SET GLOBAL innodb_buffer_pool_size = " + ((long) scale << 29));

        for (int part = 0; part < scale; part++) {
            database.run(Files.readString(Path.of("src/test/resources/wordpress/bulk.sql")));
        }
        // The server's default, which the test servers turn off.
        database.run("SET GLOBAL innodb_flush_log_at_trx_commit = 1");
        List<String> original = Blog.checksums(database);
        Path config =
                Files.writeString(scratch.resolve("sluice.yaml"), """
                connections: [{name: site, url: "%s", level: ask}]
                clients: [{name: bench, token: %s, connections: [site]}]
                users: [{name: dba, role: approver, password: a long password, token: %s}]
                """.formatted(database.urlText(), CLIENT, REVIEWER));
        Map<String, String> environment = Map.of("SLUICE_CONFIG", config.toString(), "JAVA_OPTS", "-Xmx512m");
        try (RunScript server = new RunScript(scratch, DatabaseServer.freePort(), environment)) {
            Sluice sluice = server.sluice();
            AiClient client = sluice.client(CLIENT);
            JsonNode report = client.call("wp_search_replace", search(true));
            System.out.printf(
                    "%,d rows; %s replacements in %s of them%n%n| Step | Seconds | CPU seconds |%n|---|--:|--:|%n",
                    scale * 300_000, report.get("replacements"), report.get("rows"));
            for (int round = 0; round < (scale == 1 ? ROUNDS : 1); round++) {
                timed("Sluice: dry run", () -> client.call("wp_search_replace", search(true)));
                String id = timed(
                        "Sluice: propose, back up and replace",
                        () -> approve(sluice, client.call("wp_search_replace", search(false))));
                // WP-CLI moves the site back, so each checks the other's work.
                if (wpCli.isEmpty()) {
                    timed(
                            "Sluice: undo",
                            () -> approve(
                                    sluice,
                                    sluice.post("/api/v1/changes/" + id + "/undo", REVIEWER, "")
                                            .json()));
                } else {
                    timed("WP-CLI: dry run", () -> wp(wpCli, TO, FROM, "--dry-run"));
                    timed("WP-CLI: replace, with no backup", () -> wp(wpCli, TO, FROM));
                }
                assertThat(Blog.checksums(database)).isEqualTo(original);
            }
        }
    }

    private static Map<String, Object> search(boolean dryRun) {
        return Map.of("connection", "site", "search", FROM, "replace", TO, "dry_run", dryRun);
    }

    private static String approve(Sluice sluice, JsonNode pending) {
        String id = pending.get("change_id").asString();
        assertThat(sluice.approve(id, REVIEWER).status()).isEqualTo(202);
        JsonNode change = pending;
        for (int poll = 0; poll < 30_000 && !change.has("rows_affected") && !change.has("error"); poll++) {
            LockSupport.parkNanos(100_000_000);
            change = sluice.get("/api/v1/changes/" + id, REVIEWER).json();
        }
        assertThat(change.get("status").asString()).as(change.toString()).isEqualTo("applied");
        return id;
    }

    private String wp(String program, String... arguments) throws IOException, InterruptedException {
        Path config = Files.writeString(
                scratch.resolve("wp-config.php"), """
                <?php
                define('DB_HOST', '%s');
                define('DB_NAME', '%s');
                define('DB_USER', 'root');
                define('DB_PASSWORD', '');
                define('DB_CHARSET', 'utf8mb4');
                define('DISABLE_WP_CRON', true);
                define('WP_HTTP_BLOCK_EXTERNAL', true);
                $table_prefix = 'wp_';
                require_once ABSPATH . 'wp-settings.php';
                """.formatted(database.url().address(), database.schema()));
        List<String> command = new ArrayList<>(List.of(program, "search-replace"));
        command.addAll(List.of(arguments));
        command.addAll(List.of(
                "--skip-columns=guid",
                "--skip-themes",
                "--allow-root",
                "--path=" + RealWordPress.ROOT.toAbsolutePath()));
        Path log = scratch.resolve("wp-cli.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of("WP_CONFIG_PATH", config.toString(), "WP_CLI_DISABLE_AUTO_CHECK_UPDATE", "1"));
        int status = builder.start().waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
        return Files.readString(log);
    }

    private <T> T timed(String step, Callable<T> work) throws Exception {
        long start = System.nanoTime();
        double cpu = cpuSeconds();
        T result = work.call();
        System.out.printf("| %s | %.2f | %.2f |%n", step, (System.nanoTime() - start) / 1e9, cpuSeconds() - cpu);
        return result;
    }

    /** Of the database, Sluice and every WP-CLI that has ended. Other load on the machine moves it far less than the clock. */
    private static double cpuSeconds() throws IOException {
        String[] own = Files.readString(Path.of("/proc/self/stat")).split(" ", -1);
        double ended = (Long.parseLong(own[15]) + Long.parseLong(own[16])) / 100.0;
        return ended
                + ProcessHandle.current()
                        .children()
                        .flatMap(child -> child.info().totalCpuDuration().stream())
                        .mapToDouble(time -> time.toMillis() / 1e3)
                        .sum();
    }
}
