package dev.sluice.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.served.AiClient;
import dev.sluice.served.RunScript;
import dev.sluice.served.Sluice;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What changes cost: a large backup beside the engines' own tools, and many waiting calls beside reads. */
final class ChangeScenarios {
    private static final String ADMIN = "benchmark-admin-0123456789";
    private static final int ROUNDS = Math.min(3, Integer.getInteger("rounds", 3));
    private static final int WARM_SECONDS = Integer.getInteger("warm", 50);
    private static final int ROUND_SECONDS = Integer.getInteger("seconds", 8);
    private static final int CHANGES = 100;
    private static final int WAITERS_EACH = 10;

    private static final String POSTGRESQL_TABLE = """
            CREATE TABLE big (id int PRIMARY KEY, name varchar(40), email varchar(60), quantity int, price numeric(10, 2),
                              created timestamp, note text);
            INSERT INTO big SELECT n, 'item-' || n, 'user' || n || '@example.com', n % 97, n % 10000 / 100.0,
                timestamp '2026-01-01' + n * interval '1 minute', md5(n::text) FROM generate_series(1, 2000000) n""";
    private static final String MARIADB_TABLE = """
            CREATE TABLE big (id int PRIMARY KEY, name varchar(40), email varchar(60), quantity int, price decimal(10, 2),
                              created datetime, note text) DEFAULT CHARSET = utf8mb4;
            INSERT INTO big SELECT seq, concat('item-', seq), concat('user', seq, '@example.com'), seq % 97, seq % 10000 / 100,
                timestamp '2026-01-01 00:00:00' + INTERVAL seq MINUTE, md5(seq) FROM seq_1_to_2000000""";
    private static final String SUMS =
            "SELECT count(*), sum(price), max(created), sum(ascii(md5(concat(id, name, email, note)))) FROM big";

    private ChangeScenarios() {}

    /** Sluice's time is the whole DROP TABLE, from its approval to its status. */
    static void backup(Path scratch) throws IOException, InterruptedException {
        System.out.println(
                "| Engine | Dump tool s | Sluice backup and drop s | Undo s | Dump MB | Backup MB |\n|---|--:|--:|--:|--:|--:|");
        for (EngineKind engine : List.of(EngineKind.POSTGRESQL, EngineKind.MYSQL)) {
            boolean postgres = engine == EngineKind.POSTGRESQL;
            TestDatabase database = TestDatabase.create(engine).run(postgres ? POSTGRESQL_TABLE : MARIADB_TABLE);
            List<String> sums = database.rows(SUMS);
            Path dump = scratch.resolve("dump");
            String command = (postgres
                            ? "pg_dump -h 127.0.0.1 -p %s -U postgres -Fc -t big %s"
                            : "mariadb-dump -h 127.0.0.1 -P %s -u root %s big | gzip")
                    .formatted(
                            database.url().address().split(":", 2)[1],
                            database.url().database());
            try (RunScript server = start(Files.createDirectory(scratch.resolve(engine.name())), database)) {
                Sluice sluice = server.sluice();
                AiClient ai = sluice.client(Contender.TOKEN);
                double[][] seconds = new double[3][ROUNDS];
                long bytes = 0;
                for (int round = 0; round < ROUNDS; round++) {
                    long start = System.nanoTime();
                    assertThat(new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
                                    .redirectOutput(dump.toFile())
                                    .start()
                                    .waitFor())
                            .isZero();
                    seconds[0][round] = (System.nanoTime() - start) / 1e9;
                    String drop = ai.propose("bench", "DROP TABLE big");
                    seconds[1][round] = secondsToApply(sluice, drop);
                    bytes = sluice.get("/api/v1/changes/" + drop, ADMIN)
                            .json()
                            .at("/backup/bytes")
                            .asLong();
                    seconds[2][round] = secondsToApply(
                            sluice,
                            sluice.post("/api/v1/changes/" + drop + "/undo", ADMIN, "")
                                    .json()
                                    .get("change_id")
                                    .asString());
                    assertThat(database.rows(SUMS)).isEqualTo(sums);
                }
                System.out.printf(
                        "| %s | %.1f | %.1f | %.1f | %d | %d |%n",
                        postgres ? "PostgreSQL" : "MariaDB",
                        median(seconds[0]),
                        median(seconds[1]),
                        median(seconds[2]),
                        Files.size(dump) >> 20,
                        bytes >> 20);
            }
        }
    }

    static void waiters(Path scratch) throws IOException {
        TestDatabase database = TestDatabase.create(EngineKind.POSTGRESQL).run(ReadWorkloads.TABLE);
        try (RunScript server = start(scratch, database)) {
            Sluice sluice = server.sluice();
            AiClient ai = sluice.client(Contender.TOKEN);
            Load reads = new Load(
                    new Contender(
                            Contender.SLUICE,
                            server.process(),
                            URI.create(sluice.address()).getPort()),
                    ReadWorkloads.ALL.get(0));
            reads.run(WARM_SECONDS);
            double[][] rates = new double[2][ROUNDS];
            List<Double> delays = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                rates[0][round] = reads.run(ROUND_SECONDS).callsPerSecond();
                Map<String, List<CompletableFuture<Sluice.Response>>> waiting = new LinkedHashMap<>();
                for (int row = 1; row <= CHANGES; row++) {
                    String id = ai.propose("bench", "UPDATE items SET quantity = quantity + 1 WHERE id = " + row);
                    waiting.put(
                            id,
                            Stream.generate(() -> sluice.call(
                                            Contender.TOKEN,
                                            "wait_for_change",
                                            Map.of("change_id", id, "timeout_seconds", 80)))
                                    .limit(WAITERS_EACH)
                                    .toList());
                }
                rates[1][round] = reads.run(ROUND_SECONDS).callsPerSecond();
                waiting.forEach((id, calls) -> {
                    assertThat(calls).noneMatch(CompletableFuture::isDone);
                    long start = System.nanoTime();
                    sluice.approve(id, ADMIN);
                    calls.forEach(call -> assertThat(call.join().body()).contains("applied"));
                    delays.add((System.nanoTime() - start) / 1e6);
                });
            }
            Collections.sort(delays);
            System.out.printf(
                    """
                    | Reads/s, nobody waiting | Reads/s, 1,000 waiting | Approval to last answer, p50 ms | p99 ms | Most ms |
                    |--:|--:|--:|--:|--:|
                    | %.0f | %.0f | %.0f | %.0f | %.0f |
                    """,
                    median(rates[0]),
                    median(rates[1]),
                    delays.get(delays.size() / 2),
                    delays.get(delays.size() * 99 / 100),
                    delays.get(delays.size() - 1));
        }
    }

    private static RunScript start(Path directory, TestDatabase database) throws IOException {
        Path file = Files.writeString(
                directory.resolve("sluice.yaml"), """
                connections: [{name: bench, url: "%s", level: ask, hidden: ["*.card"]}]
                clients: [{name: bench, token: %s, connections: [bench]}]
                users: [{name: root, role: admin, token: %s}]
                """.formatted(database.urlText(), Contender.TOKEN, ADMIN));
        return new RunScript(
                directory,
                DatabaseServer.freePort(),
                Map.of("SLUICE_CONFIG", file.toString(), "JAVA_OPTS", "-Xmx512m"));
    }

    private static double secondsToApply(Sluice sluice, String id) {
        long start = System.nanoTime();
        sluice.approve(id, ADMIN);
        JsonNode change;
        do {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            change = sluice.get("/api/v1/changes/" + id, ADMIN).json();
        } while (change.get("status").asString().equals("approved"));
        assertThat(change.get("status").asString())
                .as(change.path("error").toString())
                .isEqualTo("applied");
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(double[] figures) {
        return Arrays.stream(figures).sorted().toArray()[figures.length / 2];
    }
}
