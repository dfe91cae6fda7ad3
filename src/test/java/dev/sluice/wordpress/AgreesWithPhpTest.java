package dev.sluice.wordpress;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tool.Json;
import dev.sluice.wordpress.php.PhpDocument;
import dev.sluice.wordpress.php.PhpParser;
import dev.sluice.wordpress.php.PhpWriter;
import dev.sluice.wordpress.replace.Hit;
import dev.sluice.wordpress.replace.Replacer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded random values, made and judged by real PHP. {@code -Dsluice.seed=N} tries others. */
class AgreesWithPhpTest {
    private static final int SEED = Integer.getInteger("sluice.seed", 1);

    private record Case(String stored, String expected) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            old.test        | newer.test
            http://old.test | https://newer.test/blog
            old.test        | www.old.test
            old.test        | ''
            café.test       | 日本😀.test
            old.test        | say "a\\b"
            """)
    void replacingGivesWhatUnserializeReplaceSerializeGives(String search, String replacement) {
        Replacer replacer = new Replacer(search, replacement, false);
        List<Case> cases = cases(search, replacement);

        assertThat(cases)
                .filteredOn(one -> !one.stored().equals(one.expected()))
                .hasSizeGreaterThan(700);
        for (Case one : cases) {
            assertThat(Hit.apply(one.stored(), replacer.find(one.stored())))
                    .as(one.stored())
                    .isEqualTo(one.expected());
        }
    }

    @Test
    void aValueReadAsJsonAndWrittenBackKeepsEveryByte() {
        for (Case one : cases("old.test", "")) {
            PhpDocument document = PhpDocument.of(one.stored(), UTF8_BYTES).orElseThrow();

            assertThat(PhpWriter.serialize(Json.MAPPER.readTree(document.json().toString()), document))
                    .isEqualTo(one.stored());
        }
    }

    @Test
    void damagedValuesThatPhpStillReadsAreReadAndStaySound() {
        Random random = new Random(SEED);
        Replacer replacer = new Replacer("old.test", "newer.test", false);
        List<String> damaged = new ArrayList<>();
        for (Case one : cases("old.test", "")) {
            for (int copy = 0; copy < 4; copy++) {
                int at = random.nextInt(one.stored().length());
                String inserted = random.nextBoolean() ? "" : "" + "019+-:;{}\"sS ".charAt(random.nextInt(13));
                damaged.add(new StringBuilder(one.stored())
                        .replace(at, at + random.nextInt(2), inserted)
                        .toString());
            }
        }
        List<String> before = verdicts(damaged);
        List<String> after = verdicts(damaged.stream()
                .map(value -> Hit.apply(value, replacer.find(value)))
                .toList());

        assertThat(before).contains("yes", "no");
        for (int index = 0; index < damaged.size(); index++) {
            if (before.get(index).equals("yes")) {
                assertThat(PhpParser.parse(damaged.get(index)))
                        .as(damaged.get(index))
                        .isNotNull();
                assertThat(after.get(index)).as(damaged.get(index)).isEqualTo("yes");
            }
        }
    }

    private static List<String> verdicts(List<String> values) {
        String lines = values.stream().map(value -> encoded(value) + "\n").collect(Collectors.joining());
        return Php.run("oracle.php", lines).lines().toList();
    }

    private static List<Case> cases(String search, String replacement) {
        return Php.run(
                        "oracle.php",
                        "",
                        "" + SEED,
                        "2000",
                        encoded(UTF8_BYTES.units(search)),
                        encoded(UTF8_BYTES.units(replacement)))
                .lines()
                .map(line -> line.split(" ", -1))
                .map(pair -> new Case(decoded(pair[0]), decoded(pair[1])))
                .toList();
    }

    private static String encoded(String units) {
        return Base64.getEncoder().encodeToString(UTF8_BYTES.utf8(units));
    }

    private static String decoded(String base64) {
        return UTF8_BYTES.units(Base64.getDecoder().decode(base64));
    }
}
