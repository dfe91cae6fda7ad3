package dev.sluice.wordpress.replace;

import dev.sluice.wordpress.php.Lengths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** The text to find and the text to put in its place, as they stand: it knows of no escapes. */
final class Needle {
    /** What neither JSON nor a URL escapes. The block editor escapes two hyphens in a row. */
    private static final Pattern ESCAPABLE = Pattern.compile("[^A-Za-z0-9._]+");

    private final String search;
    private final String replacement;
    private final String anchor;
    private final boolean ignoresCase;

    Needle(String search, String replacement, boolean ignoresCase) {
        this.ignoresCase = ignoresCase;
        this.search = folded(Lengths.UTF8_BYTES.units(search));
        this.replacement = Lengths.UTF8_BYTES.units(replacement);
        this.anchor = ESCAPABLE
                .splitAsStream(this.search)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }

    String anchor() {
        return anchor;
    }

    boolean hasBackslash() {
        return search.indexOf('\\') >= 0;
    }

    /** False only if no escaping of the text can hold a match. */
    boolean mayBeIn(String text) {
        return anchor.isEmpty()
                ? text.indexOf('\\') >= 0 || text.indexOf('%') >= 0 || text.contains(search)
                : text.length() >= anchor.length() && folded(text).contains(anchor);
    }

    /** About how many matches there can be, without listing them. */
    int estimate(String text) {
        String haystack = folded(text);
        String sign = anchor.isEmpty() ? search : anchor;
        int count = 0;
        for (int at = haystack.indexOf(sign); at >= 0; at = haystack.indexOf(sign, at + sign.length())) {
            count++;
        }
        return count;
    }

    List<Hit> in(String text) {
        String haystack = folded(text);
        List<Hit> hits = new ArrayList<>();
        for (int at = haystack.indexOf(search); at >= 0; at = haystack.indexOf(search, at + search.length())) {
            hits.add(new Hit(at, at + search.length(), replacement, Outcome.PLAIN));
        }
        return hits;
    }

    /** ASCII only: any other char here is a byte of some longer character. */
    private String folded(String text) {
        if (!ignoresCase) {
            return text;
        }
        char[] units = text.toCharArray();
        for (int index = 0; index < units.length; index++) {
            if (units[index] >= 'A' && units[index] <= 'Z') {
                units[index] = (char) (units[index] | 0x20);
            }
        }
        return new String(units);
    }
}
