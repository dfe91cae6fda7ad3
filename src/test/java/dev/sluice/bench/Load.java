package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.Eventually;
import dev.sluice.served.Sluice;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;

/** One workload against one server. The load comes from wrk, since a client on the JVM would cost as much as a server. */
record Load(Contender server, Workload workload, String token) {
    Load(Contender server, Workload workload) {
        this(server, workload, Contender.TOKEN);
    }

    private static final Map<String, String> HEADERS =
            Map.of("Accept", "application/json, text/event-stream", "MCP-Protocol-Version", "2025-06-18");

    /** What one round measured. */
    record Round(double callsPerSecond, double p50Millis, double p99Millis, double cpuMicros, double bytes) {}

    void awaitServer() {
        Eventually.holds(() -> {
            if (!server.process().isAlive()) {
                throw new IllegalStateException(server.name() + " stopped; its log is under target/bench");
            }
            checkOneAnswer();
        });
    }

    /** Every answer under load must hold rows. A sample is also checked row for row, since wrk cannot pair them up. */
    Round run(int seconds) throws IOException {
        for (int sample = 0; sample < 5; sample++) {
            checkOneAnswer();
        }
        List<String> command = new ArrayList<>(List.of(
                "wrk",
                "-t1",
                "-c" + workload.callers(),
                "-d" + seconds,
                "--timeout=10",
                "-ssrc/test/resources/bench.lua"));
        HEADERS.forEach((name, value) -> command.add("-H" + name + ": " + value));
        command.addAll(List.of(
                "-HAuthorization: Bearer " + token,
                server.address() + "/mcp",
                "--",
                request(),
                String.valueOf(workload.keys()),
                workload.mark()));
        Duration before = server.cpuTime();
        Process wrk = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
        Duration cpu = server.cpuTime().minus(before);

        assertThat(output).contains("{");
        JsonNode report = Json.MAPPER.readTree(output.substring(output.indexOf('{')));
        assertThat(report.get("failed").asLong())
                .as("failed calls to %s: %s", server.name(), output)
                .isZero();
        double calls = report.get("calls").asDouble();
        return new Round(
                calls * 1e6 / report.get("micros").asDouble(),
                report.get("p50").asDouble() / 1000,
                report.get("p99").asDouble() / 1000,
                (double) cpu.toNanos() / 1000 / calls,
                report.get("bytes").asDouble() / calls);
    }

    private String request() {
        return workload.calls().get(server.name()).request();
    }

    private void checkOneAnswer() {
        int key = ThreadLocalRandom.current().nextInt(1, workload.keys());
        Sluice http = new Sluice(server.address());
        var request = http.postRequest("/mcp", token, request().formatted(key));
        HEADERS.forEach(request::header);
        String body = http.send(request)
                .handle((response, refused) -> refused == null ? response.body() : "")
                .join();
        assertThat(workload.isAnswered().test(key, body))
                .as("%s answered: %s", server.name(), body)
                .isTrue();
    }
}
