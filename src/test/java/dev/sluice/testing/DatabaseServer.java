package dev.sluice.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A throw-away database server on a free loopback port. It stops, and its files go, when the JVM ends. */
public final class DatabaseServer implements AutoCloseable {
    /** The path of MySQL's {@code mysqld}, to test on it in place of MariaDB. */
    private static final String MYSQLD = System.getenv().getOrDefault("SLUICE_TEST_MYSQLD", "");

    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path directory;
    private final int port = freePort();
    private final List<String> command = new ArrayList<>();
    private String probeUrl = "";
    private Process process;

    private DatabaseServer() {
        try {
            directory = Files.createTempDirectory("sluice-database");
            // PostgreSQL will not run as root, so the account that it runs as must get in.
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString(ROOT ? "rwxrwxrwx" : "rwx------"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public static DatabaseServer postgres() {
        DatabaseServer server = new DatabaseServer();
        String data = server.directory.resolve("data").toString();
        server.run(unprivileged(
                program("initdb"),
                "-D",
                data,
                "-U",
                "postgres",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--locale=C.UTF-8",
                "-N"));
        return startedPostgres(server, data);
    }

    /** A streaming replica of a PostgreSQL server, as it is now. */
    public static DatabaseServer replicaOf(DatabaseServer primary) {
        DatabaseServer server = new DatabaseServer();
        String data = server.directory.resolve("data").toString();
        server.run(unprivileged(
                program("pg_basebackup"),
                "-D",
                data,
                "-h",
                "127.0.0.1",
                "-p",
                "" + primary.port,
                "-U",
                "postgres",
                "-R",
                "-N",
                "-c",
                "fast"));
        return startedPostgres(server, data);
    }

    private static DatabaseServer startedPostgres(DatabaseServer server, String data) {
        server.command.addAll(unprivileged(
                program("postgres"),
                "-D",
                data,
                "-h",
                "127.0.0.1",
                "-p",
                "" + server.port,
                "-k",
                "",
                "-F",
                "-N",
                "300"));
        server.probeUrl = "jdbc:postgresql://127.0.0.1:" + server.port + "/postgres?user=postgres";
        server.start();
        return server;
    }

    public static DatabaseServer mysql() {
        DatabaseServer server = new DatabaseServer();
        String data = "--datadir=" + server.directory.resolve("data");
        String user = "--user=" + System.getProperty("user.name");
        if (isMariaDb()) {
            server.run(List.of(
                    program("mariadb-install-db"),
                    "--no-defaults",
                    data,
                    user,
                    "--skip-test-db",
                    "--auth-root-authentication-method=normal",
                    "--skip-name-resolve"));
            server.command.addAll(List.of(program("mariadbd"), "--no-defaults"));
        } else {
            server.run(List.of(MYSQLD, "--no-defaults", "--initialize-insecure", data, user));
            server.command.addAll(List.of(MYSQLD, "--no-defaults", "--mysqlx=OFF", "--skip-log-bin"));
        }
        server.command.addAll(List.of(
                data,
                user,
                "--bind-address=127.0.0.1",
                "--port=" + server.port,
                "--socket=" + server.directory.resolve("socket"),
                "--character-set-server=utf8mb4",
                "--innodb-flush-log-at-trx-commit=0",
                "--max-allowed-packet=1G",
                "--max-connections=300",
                "--secure-file-priv="));
        server.probeUrl = "jdbc:mysql://127.0.0.1:" + server.port + "/?user=root";
        server.start();
        return server;
    }

    public static boolean isMariaDb() {
        return MYSQLD.isEmpty();
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A program on the PATH or where Debian puts it. A missing one fails the test. */
    public static String program(String name) {
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        return Stream.concat(
                        Arrays.stream(versions == null ? new File[0] : versions)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version + "/bin"),
                        Arrays.stream((System.getenv("PATH") + ":/usr/sbin").split(":")))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(name + " is not installed. bin/test installs it."))
                .toString();
    }

    public int port() {
        return port;
    }

    /** Starts it again after {@link #stop}, on the same port and data. */
    public void start() {
        process = launch(command);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
        while (true) {
            try {
                DriverManager.getConnection(probeUrl).close();
                return;
            } catch (SQLException notYet) {
                if (waitFor(process, 100) || System.nanoTime() > deadline) {
                    throw new IllegalStateException(command + " did not start: " + log(), notYet);
                }
            }
        }
    }

    /** Stops it as a crash would, without waiting for its sessions. */
    public void stop() {
        if (process != null && process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            run(List.of("sh", "-c", "kill -" + (probeUrl.contains("postgresql") ? "QUIT " : "KILL ") + process.pid()));
            waitFor(process, 10_000);
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public void close() {
        if (!Files.exists(directory)) {
            return;
        }
        stop();
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<String> unprivileged(String... command) {
        Stream<String> prefix =
                ROOT ? Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : Stream.empty();
        return Stream.concat(prefix, Arrays.stream(command)).toList();
    }

    private void run(List<String> step) {
        Process running = launch(step);
        if (!waitFor(running, 120_000) || running.exitValue() != 0) {
            running.destroyForcibly();
            throw new IllegalStateException(step + " failed: " + log());
        }
    }

    private Process launch(List<String> step) {
        try {
            return new ProcessBuilder(step)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            directory.resolve("log").toFile()))
                    .start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String log() {
        try {
            return Files.readString(directory.resolve("log"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static boolean waitFor(Process process, long milliseconds) {
        try {
            return process.waitFor(milliseconds, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }
}
