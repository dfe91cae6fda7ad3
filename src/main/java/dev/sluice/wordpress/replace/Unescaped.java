package dev.sluice.wordpress.replace;

import dev.sluice.wordpress.replace.Escaping.Style;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Text with one layer of escapes undone, and the way back from a place in it to the same place in the original. */
final class Unescaped {
    private final Escaping escaping;
    private final String original;
    private final String text;
    /** Where each unit of the text starts in the original. Empty if they are the same. */
    private final int[] origins;

    Unescaped(Escaping escaping, String original) {
        this.escaping = escaping;
        this.original = original;
        int mark = original.indexOf(escaping.mark);
        if (mark < 0) {
            text = original;
            origins = new int[0];
            return;
        }
        origins = new int[original.length() + 1];
        StringBuilder out = new StringBuilder(original.length());
        int copied = 0;
        while (mark >= 0) {
            copy(copied, mark, out);
            int before = out.length();
            int width = escaping.decode(original, mark, out);
            for (int unit = before; unit < out.length(); unit++) {
                origins[unit] = mark;
            }
            copied = mark + width;
            mark = original.indexOf(escaping.mark, mark + Math.max(1, width));
        }
        copy(copied, original.length(), out);
        origins[out.length()] = original.length();
        text = out.toString();
    }

    String text() {
        return text;
    }

    boolean differs() {
        return text.length() != original.length();
    }

    int origin(int at) {
        return origins.length == 0 ? at : origins[at];
    }

    boolean isEscaped(int at) {
        return origin(at + 1) - origin(at) != 1;
    }

    /** Whether a match is visibly in this escaping: it holds an escape, or touches an escaped slash. */
    boolean shows(Hit hit) {
        return origin(hit.end()) - origin(hit.start()) != hit.end() - hit.start()
                || isEscapedSlash(hit.start() - 1)
                || isEscapedSlash(hit.end());
    }

    /** The hits as they stand in the original, each replacement escaped as the text between two places is. */
    List<Hit> restore(List<Hit> hits, int from, int to) {
        List<Hit> restored = new ArrayList<>(hits.size());
        if (hits.isEmpty()) {
            return restored;
        }
        Style style = style(Math.max(0, from), Math.min(text.length(), to));
        Map<String, String> encoded = new HashMap<>();
        for (Hit hit : hits) {
            boolean unescapedSoFar = hit.outcome() == Outcome.PLAIN || hit.outcome() == Outcome.SERIALIZED;
            restored.add(new Hit(
                    origin(hit.start()),
                    origin(hit.end()),
                    hit.text() == null
                            ? null
                            : encoded.computeIfAbsent(hit.text(), units -> escaping.encode(units, style)),
                    unescapedSoFar && shows(hit) ? escaping.form : hit.outcome()));
        }
        return restored;
    }

    private boolean isEscapedSlash(int at) {
        return at >= 0 && at < text.length() && text.charAt(at) == '/' && isEscaped(at);
    }

    private Style style(int from, int to) {
        BitSet escaped = new BitSet();
        BitSet literal = new BitSet();
        boolean lowerCaseHex = false;
        for (int at = from; at < to; at++) {
            if (isEscaped(at)) {
                escaped.set(text.charAt(at));
                int end = origin(at + 1);
                lowerCaseHex |= end >= 2 && Math.max(original.charAt(end - 1), original.charAt(end - 2)) >= 'a';
            } else {
                literal.set(text.charAt(at));
            }
        }
        return new Style(escaped, literal, lowerCaseHex);
    }

    private void copy(int from, int to, StringBuilder out) {
        int shift = from - out.length();
        for (int at = from; at < to; at++) {
            origins[at - shift] = at;
        }
        out.append(escaping.literal(original.substring(from, to)));
    }
}
