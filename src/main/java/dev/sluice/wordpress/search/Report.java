package dev.sluice.wordpress.search;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a dry run found.
 *
 * @param rows how many would change
 * @param forms the replacements by the form they are in
 * @param failures what would fail the real run
 * @param hidden for people only: what was not searched because it is hidden
 */
public record Report(
        String schema,
        String prefix,
        String search,
        String replace,
        int tablesSearched,
        long rows,
        long replacements,
        Map<String, Long> forms,
        List<TableCount> tables,
        List<Sample> samples,
        List<Skipped> skipped,
        List<String> failures,
        List<String> warnings,
        List<String> hidden) {

    public record TableCount(String table, long rows, long replacements, List<ColumnCount> columns) {}

    public record ColumnCount(String column, long rows, long replacements, Map<String, Long> forms) {}

    public record Sample(String table, String column, String key, String form, Excerpt before, Excerpt after) {}

    /** A match with some of the text on each side. */
    public record Excerpt(String lead, String match, String tail) {
        public String text() {
            return lead + match + tail;
        }
    }

    /**
     * Matches that are left alone, or a table that was not searched.
     *
     * @param keys the first few rows
     */
    public record Skipped(
            String table,
            @Nullable String column,
            @Nullable Long matches,
            String reason,
            @Nullable List<String> keys) {}
}
