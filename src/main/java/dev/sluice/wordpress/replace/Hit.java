package dev.sluice.wordpress.replace;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of a value and what takes its place. The hits of a value are in order, and never overlap.
 *
 * @param text null if the range stays as it is
 */
public record Hit(int start, int end, @Nullable String text, Outcome outcome) {
    /** The value with every hit applied, and every other byte as it was. */
    public static String apply(String value, List<Hit> hits) {
        StringBuilder result = new StringBuilder(value.length() + growth(hits));
        int copied = 0;
        for (Hit hit : hits) {
            if (hit.text != null) {
                result.append(value.substring(copied, hit.start)).append(hit.text);
                copied = hit.end;
            }
        }
        return result.append(value.substring(copied)).toString();
    }

    /** How much longer the hits make their value. Past a gigabyte it stops counting. */
    public static int growth(List<Hit> hits) {
        long growth = 0;
        for (Hit hit : hits) {
            growth += hit.text == null ? 0 : hit.text.length() - (hit.end - hit.start);
        }
        return (int) Math.min(growth, 1 << 30);
    }

    /** The hits that turn the result of some hits back into their value. */
    public static List<Hit> inverse(String value, List<Hit> hits) {
        List<Hit> inverse = new ArrayList<>();
        int shift = 0;
        for (Hit hit : hits) {
            if (hit.text != null) {
                int start = hit.start + shift;
                inverse.add(
                        new Hit(start, start + hit.text.length(), value.substring(hit.start, hit.end), hit.outcome));
                shift += hit.text.length() - (hit.end - hit.start);
            }
        }
        return inverse;
    }

    static void addShifted(List<Hit> hits, List<Hit> added, int offset) {
        for (Hit hit : added) {
            hits.add(new Hit(hit.start + offset, hit.end + offset, hit.text, hit.outcome));
        }
    }

    Hit as(Outcome other) {
        return new Hit(start, end, other.reason() == null ? text : null, other);
    }
}
