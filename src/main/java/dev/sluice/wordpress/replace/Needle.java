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

    private static final int CASE_BIT = 0x20;

    private final String search;
    private final String replacement;
    private final String anchor;
    private final boolean ignoresCase;

    Needle(String search, String replacement, boolean ignoresCase) {
        this.ignoresCase = ignoresCase;
        this.search = Lengths.UTF8_BYTES.units(search);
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
                ? text.indexOf('\\') >= 0 || text.indexOf('%') >= 0 || indexOf(search, text, 0) >= 0
                : indexOf(anchor, text, 0) >= 0;
    }

    /** About how many matches there can be, without listing them. */
    int estimate(String text) {
        String sign = anchor.isEmpty() ? search : anchor;
        int count = 0;
        for (int at = indexOf(sign, text, 0); at >= 0; at = indexOf(sign, text, at + sign.length())) {
            count++;
        }
        return count;
    }

    List<Hit> in(String text) {
        List<Hit> hits = new ArrayList<>();
        for (int at = indexOf(search, text, 0); at >= 0; at = indexOf(search, text, at + search.length())) {
            hits.add(new Hit(at, at + search.length(), replacement, Outcome.PLAIN));
        }
        return hits;
    }

    private int indexOf(String wanted, String text, int from) {
        if (!ignoresCase) {
            return text.indexOf(wanted, from);
        }
        int first = wanted.charAt(0) | CASE_BIT;
        for (int at = from; at <= text.length() - wanted.length(); at++) {
            if ((text.charAt(at) | CASE_BIT) == first && isAt(wanted, text, at)) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isAt(String wanted, String text, int at) {
        for (int index = 0; index < wanted.length(); index++) {
            if (lowerCase(text.charAt(at + index)) != lowerCase(wanted.charAt(index))) {
                return false;
            }
        }
        return true;
    }

    /** ASCII only: any other unit is a byte of some longer character. */
    private static int lowerCase(char unit) {
        return unit >= 'A' && unit <= 'Z' ? unit | CASE_BIT : unit;
    }
}
