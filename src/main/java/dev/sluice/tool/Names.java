package dev.sluice.tool;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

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
        int[][] costs = new int[from.length() + 1][to.length() + 1];
        for (int row = 0; row <= from.length(); row++) {
            for (int column = 0; column <= to.length(); column++) {
                costs[row][column] =
                        row == 0 || column == 0 ? row + column : cheapestStep(costs, from, to, row, column);
            }
        }
        return costs[from.length()][to.length()];
    }

    /** Two swapped letters count as one edit, since that is the commonest typo. */
    private static int cheapestStep(int[][] costs, String from, String to, int row, int column) {
        int replace = costs[row - 1][column - 1] + (from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1);
        int cheapest = Math.min(replace, Math.min(costs[row - 1][column], costs[row][column - 1]) + 1);
        boolean swapped = row > 1
                && column > 1
                && from.charAt(row - 1) == to.charAt(column - 2)
                && from.charAt(row - 2) == to.charAt(column - 1);
        return swapped ? Math.min(cheapest, costs[row - 2][column - 2] + 1) : cheapest;
    }
}
