package dev.sluice.guard;

import dev.sluice.config.EngineKind;
import dev.sluice.testing.DatabaseServer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Reads a file of statements, each after the letters of the engines that it concerns. */
public final class Cases {
    private Cases() {}

    /** The engine and the statement of each case. */
    public static Stream<Arguments> in(String file) {
        return Twins.resource(file)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .flatMap(line -> Arrays.stream(EngineKind.values())
                        .filter(engine -> line.substring(0, 4).contains(letter(engine)))
                        .map(engine -> Arguments.of(
                                engine, line.substring(5).replace("\\n", "\n").replace("\\r", "\r"))));
    }

    private static String letter(EngineKind engine) {
        return switch (engine) {
            case POSTGRESQL -> "P";
            case MYSQL -> DatabaseServer.isMariaDb() ? "M" : "Y";
            case SQLITE -> "S";
            case BIGQUERY -> "B";
        };
    }
}
