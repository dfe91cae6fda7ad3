package dev.sluice.guard;

import dev.sluice.guard.Tokens.Range;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement's tokens with some replaced: the text that the engine gets, and the way back to the caller's text. */
final class Rewrite {
    /** People do write SQLite's labels in double quotes, and there a name taken for a string shows in the result. */
    private static final Set<String> BEFORE_LABELS = Set.of("THEN", "ELSE");

    private final Tokens tokens;
    private final @Nullable String[] replacements;
    private final Map<String, Range> originals = new LinkedHashMap<>();

    Rewrite(Tokens tokens) {
        this.tokens = tokens;
        this.replacements = new String[tokens.size()];
        for (int index = 0; tokens.dialect().has(Trait.STRINGS_AS_NAMES) && index < tokens.size(); index++) {
            // In backticks, a mistyped name is an error and not a string.
            if (tokens.get(index).text().startsWith("\"") && !tokens.isOneOf(index - 1, BEFORE_LABELS)) {
                replace(
                        new Range(index, index + 1),
                        tokens.dialect().quote(tokens.get(index).value()));
            }
        }
    }

    void replace(Range range, String text) {
        for (int index = range.from(); index < range.to(); index++) {
            replacements[index] = index == range.from() ? text : "";
        }
        originals.put(text, range);
    }

    void prepend(int index, String text) {
        replacements[index] = text + textOf(index);
    }

    void append(int index, String text) {
        replacements[index] = textOf(index) + text;
    }

    String sql() {
        return sql(tokens.all());
    }

    String sql(Range range) {
        StringBuilder sql = new StringBuilder(256);
        for (int index = range.from(); index < range.to(); index++) {
            sql.append(index == range.from() ? "" : gapOf(index)).append(textOf(index));
        }
        return sql.toString();
    }

    /** Where a character of {@link #sql} stood in the caller's text. Both count from 1. */
    int callerPosition(int position) {
        int written = 0;
        int found = 0;
        for (int index = 0; index < tokens.size(); index++) {
            written += index == 0 ? 0 : gapOf(index).length();
            if (written >= position) {
                break;
            }
            found = index;
            written += textOf(index).codePointCount(0, textOf(index).length());
        }
        return tokens.get(found).position() + 1;
    }

    /** Engines name a result column, and word an error, after the text they were sent. This puts the caller's back. */
    String restore(String text) {
        String restored = text;
        for (Map.Entry<String, Range> original : originals.entrySet()) {
            if (!original.getKey().isEmpty() && restored.contains(original.getKey())) {
                restored = restored.replace(original.getKey(), tokens.text(original.getValue()));
            }
        }
        return restored;
    }

    private String textOf(int index) {
        String replacement = replacements[index];
        return replacement == null ? tokens.get(index).text() : replacement;
    }

    private String gapOf(int index) {
        String gap = tokens.get(index).gap();
        if (textOf(index).isEmpty()) {
            return "";
        }
        // A replacement must not run into its neighbour: two quoted names side by side would become one.
        boolean edited = replacements[index] != null || replacements[index - 1] != null;
        boolean needsSpace = gap.isEmpty() && edited && isNameLike(index) && isNameLike(index - 1);
        return needsSpace ? " " : gap;
    }

    private boolean isNameLike(int index) {
        Token token = tokens.get(index);
        return replacements[index] != null
                ? !textOf(index).isEmpty() || !token.is(".")
                : token.kind() != Token.Kind.PUNCTUATION && token.kind() != Token.Kind.OPERATOR;
    }
}
