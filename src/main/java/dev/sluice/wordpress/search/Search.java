package dev.sluice.wordpress.search;

import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.replace.Replacer;
import org.jspecify.annotations.Nullable;

/** What to replace, and where. A null schema or prefix stands for the only one. */
public record Search(
        String search,
        String replace,
        @Nullable String schema,
        @Nullable String prefix,
        boolean caseInsensitive,
        boolean includeGuid,
        boolean allTables,
        boolean allowNonTransactional) {
    private static final int LONGEST = 10_000;

    /** Refuses a search that cannot be meant. */
    public Search checked() {
        if (search.isEmpty()) {
            throw ToolFailure.invalid("The search text is empty. Pass the text to find.");
        }
        if (search.equals(replace) && !caseInsensitive) {
            throw ToolFailure.invalid("The search and its replacement are the same, so nothing would change.");
        }
        if (Math.max(search.length(), replace.length()) > LONGEST) {
            throw ToolFailure.invalid("The search and its replacement can each be " + LONGEST + " characters long.");
        }
        return this;
    }

    Replacer replacer() {
        return new Replacer(search, replace, caseInsensitive);
    }

    boolean isAscii() {
        return (search + replace).chars().allMatch(character -> character < 0x80);
    }
}
