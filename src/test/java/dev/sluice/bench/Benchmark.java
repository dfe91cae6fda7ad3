package dev.sluice.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code bin/bench} runs. Each scenario sets up what it needs and prints a table. */
public final class Benchmark {
    @FunctionalInterface
    private interface Scenario {
        void run(Path scratch) throws Exception;
    }

    private Benchmark() {}

    /** Takes the names of the scenarios to run; with none, runs all. */
    public static void main(String[] names) throws Exception {
        Map<String, Scenario> scenarios = new LinkedHashMap<>();
        scenarios.put("reads", scratch -> SideBySide.run(scratch, ReadWorkloads.TABLE, ReadWorkloads.ALL));
        scenarios.put("catalog", scratch -> SideBySide.run(scratch, CatalogWorkloads.TABLES, CatalogWorkloads.ALL));
        scenarios.put("console", ConsolePages::run);
        scenarios.put("guard", scratch -> GuardCost.run());
        scenarios.put("tokens", TokenCost::run);
        scenarios.put("backup", ChangeScenarios::backup);
        scenarios.put("waiters", ChangeScenarios::waiters);
        scenarios.put("wordpress", scratch -> WordPressMove.run(scratch, 1));
        scenarios.put("wordpress-large", scratch -> WordPressMove.run(scratch, 10));

        if (!scenarios.keySet().containsAll(List.of(names))) {
            System.err.println("The scenarios are: " + String.join(", ", scenarios.keySet()));
            System.exit(2);
        }
        int status = 1;
        try {
            for (String name : names.length == 0 ? scenarios.keySet() : List.of(names)) {
                System.out.printf("%n## %s%n%n", name);
                scenarios
                        .get(name)
                        .run(Files.createTempDirectory(Path.of("target/bench"), name)
                                .toAbsolutePath());
            }
            status = 0;
        } catch (Exception | AssertionError failure) {
            System.getLogger("bench").log(System.Logger.Level.ERROR, "The benchmark stopped", failure);
        } finally {
            // Clients and drivers leave threads that would keep the JVM, and its database servers, running.
            System.exit(status);
        }
    }
}
