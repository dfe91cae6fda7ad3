package dev.sluice.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.GuardSettings;
import dev.sluice.connection.Database;
import dev.sluice.guard.Dialect;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpansTest {
    private static final Dialect SQLITE;

    static {
        try (Database unopened = new Database(new ConnectionSettings(
                "none", DatabaseUrls.sqlite(Path.of("none.db")), AiLevel.OFF, GuardSettings.DEFAULTS))) {
            SQLITE = unopened.engine().dialect();
        }
    }

    @Test
    void aStringEndsWhereTheEngineEndsIt() {
        assertThat(drawn("update t set a = 'x\\' /* c */ where b = 2"))
                .isEqualTo(
                        "KEYWORD(update) t KEYWORD(set) a = STRING('x\\')COMMENT( /* c */ )KEYWORD(where) b = NUMBER(2)");
    }

    @ParameterizedTest
    @ValueSource(ints = {0x202E, 0x2066, 0x200B, 0xA0, 0xAD, 0x1B, '\r', 0x2028, 0x3164, 0xFE0F, 0xFEFF, 0xE0041})
    void aCharacterThatDrawsNothingShowsItsNumber(int letter) {
        assertThat(drawn("'a" + Character.toString(letter) + "b'"))
                .isEqualTo("STRING('a)INVISIBLE(U+%04X)STRING(b')".formatted(letter));
    }

    @Test
    void rightToLeftWordsAreSetApartFromWhatFollows() {
        assertThat(drawn("'שלום עולם' = 1")).isEqualTo("STRING(')REVERSED(שלום עולם)STRING(') = NUMBER(1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'never closed <b>", "café 😀\r\n\t[x] `y` -- z", ""})
    void ordinaryTextIsNeitherLostNorChanged(String text) {
        assertThat(Spans.of(text, SQLITE).stream().map(Spans.Span::text).collect(Collectors.joining()))
                .isEqualTo(text);
    }

    private static String drawn(String sql) {
        return Spans.of(sql, SQLITE).stream()
                .map(span -> span.style() == Spans.Style.PLAIN ? span.text() : span.style() + "(" + span.text() + ")")
                .collect(Collectors.joining());
    }
}
