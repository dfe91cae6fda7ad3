package dev.sluice.tool;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Words an error about a name that someone mistyped. */
public final class Names {
    private static final int LONGEST = 128;

    private Names() {}

    /** The name in quotes, cut short so that a huge argument does not come back as a huge error. */
    public static String quoted(String name) {
        return "'" + (name.length() > LONGEST ? name.substring(0, LONGEST) + "…" : name) + "'";
    }

    /** A sentence to append, with its leading space, that offers the nearest name; empty if none is near. */
    public static String suggestion(String typed, Collection<String> names) {
        return nearest(typed, names)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    /** The name fewest edits away, ignoring case, if about a third of the letters or fewer differ. */
    public static Optional<String> nearest(String typed, Collection<String> names) {
        if (typed.length() > LONGEST) {
            return Optional.empty();
        }
        int allowed = Math.max(2, typed.length() / 3);
        return names.stream()
                .filter(name -> Math.abs(name.length() - typed.length()) <= allowed)
                .filter(name -> edits(typed, name) <= allowed)
                .min(Comparator.comparingInt((String name) -> edits(typed, name))
                        .thenComparing(Comparator.naturalOrder()));
    }

    private static int edits(String typed, String name) {
        String from = typed.toLowerCase(Locale.ROOT);
        String to = name.toLowerCase(Locale.ROOT);
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int row = 1; row <= from.length(); row++) {
            int diagonal = costs[0];
            costs[0] = row;
            for (int column = 1; column <= to.length(); column++) {
                int replace = diagonal + (from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1);
                diagonal = costs[column];
                costs[column] = Math.min(replace, Math.min(costs[column], costs[column - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
