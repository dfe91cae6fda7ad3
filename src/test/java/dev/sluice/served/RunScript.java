package dev.sluice.served;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Sluice of a test's own, started by {@code bin/run}, for tests that stop it or set it up differently. */
public final class RunScript implements AutoCloseable {
    private final Process process;
    private final Path output;
    private final Sluice sluice;

    /** Starts it with its home, output and temporary files under a directory. */
    public RunScript(Path directory, int port, Map<String, String> environment, String... arguments)
            throws IOException {
        output = Files.createTempFile(directory, "output", ".txt");
        sluice = new Sluice("http://127.0.0.1:" + port);
        List<String> command = new ArrayList<>(List.of("bin/run"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("SLUICE_"));
        builder.environment().put("SLUICE_HOME", directory.resolve("home").toString());
        builder.environment().put("SLUICE_PORT", String.valueOf(port));
        builder.environment().put("JAVA_OPTS", Deployed.QUICK_JVM + " -Djava.io.tmpdir=" + directory);
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Waits until it serves. */
    public Sluice sluice() {
        Eventually.holds(() -> {
            if (!process.isAlive()) {
                throw new IllegalStateException(output());
            }
            assertThat(sluice.isHealthy()).as(this::output).isTrue();
        });
        return sluice;
    }

    public Process process() {
        return process;
    }

    public String output() {
        try {
            return Files.readString(output);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The word that was printed after a label. */
    public String printed(String label) {
        Matcher found = Pattern.compile(label + " +(\\S+)").matcher(output());
        assertThat(found.find()).as(this::output).isTrue();
        return found.group(1);
    }

    /** As {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
