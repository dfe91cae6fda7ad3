package dev.sluice.config;

import dev.sluice.tool.Names;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads single values as people type them. A bad one throws {@link IllegalArgumentException} with what to write. */
public final class Values {
    private static final int LONGEST_NAME = 100;
    private static final Duration LONGEST = Duration.ofDays(365);

    private static final Pattern WORDS = Pattern.compile("(?i)(\\d{1,9}) ?(second|minute|hour|day)s?");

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

    /** In words, or in ISO 8601. */
    public static Duration duration(String text) {
        String expected = "a duration from one second to a year, such as 30 minutes, 7 days or PT24H";
        try {
            Matcher words = WORDS.matcher(text.strip());
            Duration duration = words.matches()
                    ? Duration.of(
                            Long.parseLong(words.group(1)),
                            ChronoUnit.valueOf(words.group(2).toUpperCase(Locale.ROOT) + "S"))
                    : Duration.parse(text.strip());
            if (duration.toSeconds() < 1 || duration.compareTo(LONGEST) > 0) {
                throw bad(text, expected);
            }
            return duration;
        } catch (DateTimeParseException malformed) {
            throw bad(text, expected);
        }
    }

    /** As {@link #duration} reads it, in the largest unit that is exact. */
    public static String words(Duration duration) {
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                .filter(each -> duration.toSeconds() % each.getDuration().toSeconds() == 0)
                .findFirst()
                .orElse(ChronoUnit.SECONDS);
        long amount = duration.dividedBy(unit.getDuration());
        return amount + " " + unit.name().toLowerCase(Locale.ROOT).replaceFirst("s$", amount == 1 ? "" : "s");
    }

    /** Ignores letter case and how words are joined: {@code read-only}, {@code READ_ONLY}, {@code readOnly}. */
    public static <E extends Enum<E>> E choice(String text, E[] choices) {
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
