package dev.sluice.bench;

import dev.sluice.bench.Load.Round;
import dev.sluice.config.EngineKind;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Sluice and its peers under load on one PostgreSQL, taking turns so that noise falls on all alike. */
final class SideBySide {
    static final int WARM_SECONDS = Integer.getInteger("warm", 50);
    static final int ROUND_SECONDS = Integer.getInteger("seconds", 8);
    static final int ROUNDS = Integer.getInteger("rounds", 5);

    private SideBySide() {}

    static void run(Path directory, String tables, List<Workload> workloads) throws IOException {
        List<Contender> servers = new ArrayList<>();
        TestDatabase database = TestDatabase.create(EngineKind.POSTGRESQL).run(tables);
        String url = database.urlText();
        try {
            servers.add(Contender.sluice(directory, url));
            servers.add(Contender.toolbox(directory, database.url(), System.getProperty("toolbox")));
            if (!System.getProperty("dbhub", "").isEmpty()) {
                servers.add(Contender.dbhub(directory, url, System.getProperty("dbhub")));
            }
            System.out.printf(
                    "%d cores; the median of %d rounds of %d s, after %d s of warming%n%n",
                    Runtime.getRuntime().availableProcessors(), ROUNDS, ROUND_SECONDS, WARM_SECONDS);
            System.out.println(
                    "| Workload | Callers | Server | Calls/s | p50 ms | p99 ms | CPU µs/call | Bytes/call | Memory MB |");
            System.out.println("|---|--:|---|--:|--:|--:|--:|--:|--:|");
            for (Workload workload : workloads) {
                // The first workload warms the code that they all share.
                measure(workload, servers, workload.equals(workloads.get(0)) ? WARM_SECONDS : WARM_SECONDS / 4 + 1);
            }
        } finally {
            servers.forEach(Contender::close);
        }
    }

    private static void measure(Workload workload, List<Contender> servers, int warmSeconds) throws IOException {
        Map<Load, List<Round>> results = new LinkedHashMap<>();
        for (Contender server : servers) {
            if (!workload.calls().containsKey(server.name())) {
                continue;
            }
            Load load = new Load(server, workload);
            load.awaitServer();
            load.run(warmSeconds);
            results.put(load, new ArrayList<>());
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<Load, List<Round>> result : results.entrySet()) {
                result.getValue().add(result.getKey().run(ROUND_SECONDS));
            }
        }
        for (Map.Entry<Load, List<Round>> result : results.entrySet()) {
            List<Round> rounds = result.getValue();
            Contender server = result.getKey().server();
            System.out.printf(
                    "| %s | %d | %s | %.0f | %.2f | %.2f | %.0f | %.0f | %d |%n",
                    workload.name(),
                    workload.callers(),
                    server.name(),
                    median(rounds, Round::callsPerSecond),
                    median(rounds, Round::p50Millis),
                    median(rounds, Round::p99Millis),
                    median(rounds, Round::cpuMicros),
                    median(rounds, Round::bytes),
                    server.residentMegabytes());
        }
    }

    static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
        return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
    }
}
