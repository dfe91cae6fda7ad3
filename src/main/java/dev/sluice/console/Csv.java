package dev.sluice.console;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rows for a spreadsheet, in which no cell is taken for a formula. */
final class Csv {
    /** Some spreadsheets skip blanks before the sign, or read its full-width form as the sign. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}\\p{C}]*+[=+\\-@＝＋－＠]");

    /** Tells Excel that the file is UTF-8. */
    static final String START = "\uFEFF";

    private Csv() {}

    static String row(@Nullable Object... cells) {
        return Arrays.stream(cells).map(Csv::cell).collect(Collectors.joining(",", "", "\r\n"));
    }

    private static String cell(@Nullable Object value) {
        String text = Objects.toString(value, "");
        return '"' + (FORMULA.matcher(text).lookingAt() ? "'" : "") + text.replace("\"", "\"\"") + '"';
    }
}
