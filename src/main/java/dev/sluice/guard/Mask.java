package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes hidden names out of free text: plans, errors, comments, the names of indexes.
 *
 * @param hidden {@link Loose} names, each masked alone and as part of a longer one such as {@code users_ssn_key}
 * @param kept names that the reader knows already. Masking one would tell them that it is hidden.
 */
public record Mask(Set<String> hidden, Set<String> kept) {
    public static final Mask NONE = new Mask(Set.of(), Set.of());
    static final String PLACEHOLDER = "[hidden]";
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$]+");

    public String apply(String text) {
        if (hidden.isEmpty()) {
            return text;
        }
        String masked = text;
        for (String name : hidden) {
            if (!WORD.matcher(name).matches() && !kept.contains(name)) {
                masked = Pattern.compile(name, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .matcher(masked)
                        .replaceAll(PLACEHOLDER);
            }
        }
        return WORD.matcher(masked)
                .replaceAll(word ->
                        reveals(Loose.name(word.group())) ? PLACEHOLDER : Matcher.quoteReplacement(word.group()));
    }

    boolean changes(String text) {
        return !apply(text).equals(text);
    }

    private boolean reveals(String word) {
        String delimited = "_" + word + "_";
        return !kept.contains(word) && hidden.stream().anyMatch(name -> delimited.contains("_" + name + "_"));
    }

    /** The {@link Loose} names of the relation's columns that an expression from the catalog mentions. */
    static Set<String> wordsIn(String expression, Relation relation) {
        String loose = Loose.name(expression);
        Set<String> words = new HashSet<>();
        WORD.matcher(loose).results().forEach(word -> words.add(word.group()));
        Set<String> mentioned = new HashSet<>();
        for (Column column : relation.columns()) {
            String name = Loose.name(column.name());
            if (words.contains(name)
                    || (loose.contains(name) && !WORD.matcher(name).matches())) {
                mentioned.add(name);
            }
        }
        return mentioned;
    }
}
