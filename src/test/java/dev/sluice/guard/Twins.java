package dev.sluice.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Two databases that differ only in their hidden values. Whatever tells them apart has leaked. */
public final class Twins {
    public static final String FAILED = "failed ";
    private static final Map<EngineKind, Twins> SHARED = new ConcurrentHashMap<>();

    private final TestDatabase raw;
    private final Database one;
    private final Database other;

    private Twins(EngineKind engine) {
        raw = create(engine, List.of("A1", "A2", "A3"), List.of(1, 2, 3));
        one = guarded(raw);
        other = guarded(create(engine, List.of("Z9", "Z5", "Z7"), List.of(9, 5, 7)));
    }

    /** For tests that only read. */
    public static Twins of(EngineKind engine) {
        return SHARED.computeIfAbsent(engine, Twins::new);
    }

    /** A database like the first twin, for a test to change. */
    public static TestDatabase fresh(EngineKind engine) {
        return create(engine, List.of("A1", "A2", "A3"), List.of(1, 2, 3));
    }

    public static String[] hiddenColumns(EngineKind engine) {
        return engine == EngineKind.POSTGRESQL
                ? new String[] {"users.ssn", "badges.serial_no", "pay.card", "by_card.card", "emp.pin", "lll*.card"}
                : new String[] {"users.ssn", "badges.serial_no"};
    }

    /** The first twin, unguarded. */
    public TestDatabase raw() {
        return raw;
    }

    public String read(String sql) {
        return ask(sql, database -> {
            String schema = new Lookup(database.inspect(visibility -> visibility)).schema(null);
            String text = sql.replace("{S}", schema)
                    .replace("g.public.", name(database) + ".public.")
                    .replace("`g`", name(database));
            return database.read(visibility -> new ReadCheck(visibility).check(text), Caps.of(200))
                    .json();
        });
    }

    /** Puts a question to both, and gives their answer or error, which must be one and show nothing hidden. */
    public String ask(String question, Function<Database, String> asker) {
        String answer = answer(one, asker);
        assertThat(answer(other, asker)).as(question).isEqualTo(answer);
        String asked = question.toLowerCase(Locale.ROOT);
        for (String secret : List.of("canary", "ssn", "tail", "serial_no", "password_hash")) {
            if (!asked.contains(secret) && !asked.contains("staff")) {
                assertThat(answer).as(question).doesNotContainPattern("(?i)(?<![a-z])" + secret);
            }
        }
        assertThat(answer).as(question).doesNotContain("CANARY-A2");
        return answer;
    }

    private static String answer(Database database, Function<Database, String> asker) {
        String answer;
        try {
            answer = asker.apply(database);
        } catch (ToolFailure failure) {
            answer = FAILED + failure.code() + ": " + failure.getMessage();
        }
        // SQLite numbers the fifth and later columns of one name at random.
        // A syntax error can quote the statement up to the middle of the name.
        return answer.replace(name(database), "DB")
                .replaceAll("`(DB|db\\d*)\\.\\.\\.", "`...")
                .replaceAll("(\"name\":\"\\w+:)\\d{4,}", "$1");
    }

    private static String name(Database database) {
        return database.settings().url().database();
    }

    private static Database guarded(TestDatabase database) {
        return new Database(database.hiding(hiddenColumns(database.engine())));
    }

    private static TestDatabase create(EngineKind engine, List<String> secrets, List<Integer> numbers) {
        String script = resource("common.sql") + resource(engine.name().toLowerCase(Locale.ROOT) + ".sql");
        for (int index = 0; index < 3; index++) {
            script = script.replace("{" + (index + 1) + "}", "CANARY-" + secrets.get(index))
                    .replace("{N" + (index + 1) + "}", numbers.get(index).toString());
        }
        return TestDatabase.create(engine).run(script);
    }

    static String resource(String name) {
        try (InputStream text = Twins.class.getResourceAsStream("/guard/" + name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
