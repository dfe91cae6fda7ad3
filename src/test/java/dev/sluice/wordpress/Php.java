package dev.sluice.wordpress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.testing.DatabaseServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a script of {@code src/test/resources/wordpress} on real PHP. */
public final class Php {
    private Php() {}

    public static String run(String script, String input, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                DatabaseServer.program("php"), "-d", "display_errors=1", "src/test/resources/wordpress/" + script));
        command.addAll(List.of(arguments));
        try {
            Path stdin = Files.writeString(Files.createTempFile("sluice-php", ".txt"), input);
            Process php = new ProcessBuilder(command)
                    .redirectInput(stdin.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(php.getInputStream().readAllBytes(), UTF_8);
            Files.delete(stdin);
            if (php.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + output);
            }
            return output;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
