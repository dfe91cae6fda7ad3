package dev.sluice.wordpress.replace;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplacerTest {
    private final Replacer move = new Replacer("old.test", "newer.test", false);

    static List<String> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/wordpress/replacements.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachMatchIsReplacedInItsOwnFormOrLeftAloneWithAReason(String line) {
        String[] fields = line.split(" \\| ?", -1);
        String stored = UTF8_BYTES.units(fields[2]);

        List<Hit> hits = new Replacer(fields[0], fields[1], false).find(stored);

        assertThat(UTF8_BYTES.text(Hit.apply(stored, hits))).isEqualTo(fields[3].equals("=") ? fields[2] : fields[3]);
        assertThat(outcomes(hits)).isEqualTo(fields[4]);
    }

    @Test
    void ignoringCaseFoldsAsciiLettersOnly() {
        String stored = UTF8_BYTES.units("s:16:\"ÉOld.TEST éOLD\"; éold.Test");

        assertThat(UTF8_BYTES.text(Hit.apply(stored, new Replacer("éOLD", "x", true).find(stored))))
                .isEqualTo("s:12:\"ÉOld.TEST x\"; x.Test");
    }

    @Test
    void nestingPastTheLimitIsLeftAlone() {
        String arrays = "a:1:{i:0;".repeat(100_000) + "s:8:\"old.test\";" + "}".repeat(100_000);
        String strings = "old.test";
        for (int layer = 0; layer < 2000; layer++) {
            strings = "s:" + strings.length() + ":\"" + strings + "\";";
        }

        assertThat(outcomes(move.find(arrays))).isEqualTo("too_deep");
        assertThat(outcomes(move.find("x " + arrays))).isEqualTo("too_deep");
        assertThat(outcomes(move.find(strings))).isEqualTo("too_deep");
    }

    /** Quadratic work on any of these would never end. */
    @ParameterizedTest
    @ValueSource(
            strings = {"\\", "%25", "[", "[\"a\",", "s:9:\"", "a:1:{", "1", "\"", "{\"a\":1}", "s:1:\"a\";", "a:1"})
    void aMegabyteOfOneThingIsSearchedToItsEnd(String filler) {
        String stored = "x " + filler.repeat(1_000_000 / filler.length()) + "1:\" old.test";

        assertThat(move.find(stored)).hasSize(1);
    }

    private static String outcomes(List<Hit> hits) {
        return hits.stream()
                .map(Hit::outcome)
                .filter(outcome -> outcome != Outcome.LENGTH)
                .map(Outcome::label)
                .collect(Collectors.joining(" "));
    }
}
