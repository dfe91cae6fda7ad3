package dev.sluice.bench;

import dev.sluice.config.DatabaseUrl;
import dev.sluice.testing.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An MCP server in the comparison, started on loopback as its makers ship it. */
record Contender(String name, Process process, int port) implements AutoCloseable {
    static final String SLUICE = "Sluice";
    static final String TOOLBOX = "MCP Toolbox";
    static final String DBHUB = "DBHub";

    static final String TOKEN = "benchmark-token-0123456789";

    /** With a token, the audit trail, the guard, and a hidden column in the table that is read. */
    static Contender sluice(Path directory, String url) throws IOException {
        return sluice(directory, url, "", "");
    }

    /** With more keys for its client, and more sections in its file. */
    static Contender sluice(Path directory, String url, String clientKeys, String sections) throws IOException {
        Path file =
                Files.writeString(directory.resolve("sluice.yaml"), """
                connections: [{name: bench, url: "%s", hidden: ["*.card"]}]
                clients: [{name: bench, token: %s, connections: [bench]%s}]
                %s
                """.formatted(url, TOKEN, clientKeys, sections));
        int port = DatabaseServer.freePort();
        Map<String, String> environment = Map.of(
                "SLUICE_HOME", directory.resolve("home").toString(),
                "SLUICE_CONFIG", file.toString(),
                "SLUICE_PORT", String.valueOf(port));
        Process process = start(directory.resolve("sluice.log"), environment, "bin/run");
        return new Contender(SLUICE, process, port);
    }

    static Contender toolbox(Path directory, DatabaseUrl database, String program) throws IOException {
        String[] address = database.address().split(":", 2);
        Map<String, String> environment = Map.of(
                "POSTGRES_HOST",
                address[0],
                "POSTGRES_PORT",
                address[1],
                "POSTGRES_DATABASE",
                database.database(),
                "POSTGRES_USER",
                database.user(),
                "POSTGRES_PASSWORD",
                Objects.requireNonNullElse(database.password(), "unused"),
                "NO_GCE_CHECK",
                "true");
        int port = DatabaseServer.freePort();
        Process process = start(
                directory.resolve("toolbox.log"),
                environment,
                program,
                "--prebuilt=postgres",
                "--address=127.0.0.1",
                "--port=" + port,
                "--disable-version-check",
                "--disable-reload",
                "--log-level=WARN");
        return new Contender(TOOLBOX, process, port);
    }

    static Contender dbhub(Path directory, String url, String program) throws IOException {
        Path file = Files.writeString(directory.resolve("dbhub.toml"), """
                [[sources]]
                id = "bench"
                dsn = "%s"
                """.formatted(url));
        int port = DatabaseServer.freePort();
        Process process = start(
                directory.resolve("dbhub.log"),
                Map.of(),
                program,
                "--transport=http",
                "--host=127.0.0.1",
                "--port=" + port,
                "--config=" + file);
        return new Contender(DBHUB, process, port);
    }

    String address() {
        return "http://127.0.0.1:" + port;
    }

    Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    long residentMegabytes() throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private static Process start(Path log, Map<String, String> environment, String... command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(List.of(command)).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("SLUICE_"));
        builder.environment().putAll(environment);
        return builder.start();
    }
}
