package dev.sluice.config;

import dev.sluice.tool.Names;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads single values as people type them. A bad one throws {@link IllegalArgumentException} with what to write. */
public final class Values {
    private static final int LONGEST_NAME = 100;
    private static final Duration LONGEST = Duration.ofDays(365);

    private Values() {}

    /** The name of a connection, a cluster, a client or a user. */
    public static String name(String text) {
        if (text.isEmpty() || text.length() > LONGEST_NAME || text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "a name is one line of at most " + LONGEST_NAME + " characters, and not empty");
        }
        return text;
    }

    public static int number(String text, int minimum, int maximum) {
        int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        if (number < minimum || number > maximum) {
            throw bad(text, "a whole number from " + minimum + " to " + maximum + ", in plain digits");
        }
        return number;
    }

    static boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw bad(text, "true or false");
        };
    }

    static Duration duration(String text) {
        String expected = "a duration from one second to a year, such as PT30M, PT24H or P7D";
        try {
            Duration duration = Duration.parse(text);
            if (duration.toSeconds() < 1 || duration.compareTo(LONGEST) > 0) {
                throw bad(text, expected);
            }
            return duration;
        } catch (DateTimeParseException malformed) {
            throw bad(text, expected);
        }
    }

    /** Ignores letter case and how words are joined: {@code read-only}, {@code READ_ONLY}, {@code readOnly}. */
    static <E extends Enum<E>> E choice(String text, E[] choices) {
        for (E choice : choices) {
            if (choice.name().replace("_", "").equalsIgnoreCase(text.replaceAll("[-_ ]", ""))) {
                return choice;
            }
        }
        throw bad(
                text,
                Arrays.stream(choices)
                        .map(choice -> choice.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                        .collect(Collectors.joining(", ", "one of ", "")));
    }

    private static IllegalArgumentException bad(String text, String expected) {
        return new IllegalArgumentException(Names.quoted(text) + " is not " + expected);
    }
}
