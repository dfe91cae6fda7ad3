package dev.sluice.guard;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Compares names more loosely than any engine does, ignoring case and accents. It is for deciding what to withhold,
 * where matching too much is safe and matching too little is a leak.
 */
final class Loose {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");

    private Loose() {}

    static String name(String name) {
        for (int index = 0; index < name.length(); index++) {
            if (name.charAt(index) >= 0x80) {
                String plain = ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
                        .replaceAll("");
                return plain.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
            }
        }
        return name.toLowerCase(Locale.ROOT);
    }

    static String name(Tokens tokens, int index) {
        return tokens.looseName(index);
    }

    static Set<String> names(Collection<String> names) {
        Set<String> loose = new HashSet<>();
        names.forEach(name -> loose.add(name(name)));
        return loose;
    }

    /** Every name in some SQL. */
    static Set<String> namesIn(Tokens tokens, Tokens.Range range) {
        Set<String> names = new HashSet<>();
        for (int index = range.from(); index < range.to(); index++) {
            if (tokens.isName(index)) {
                names.add(name(tokens, index));
            }
        }
        return names;
    }
}
