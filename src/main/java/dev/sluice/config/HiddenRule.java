package dev.sluice.config;

import java.util.List;

/**
 * Columns to hide, written {@code [schema.]table.column}, where {@code *} stands for any run of characters. The column
 * can go on as the path of a field.
 */
public record HiddenRule(String schema, String table, String column) {
    /**
     * Reads a rule as people write it. A part that holds a dot goes in double quotes or backticks.
     *
     * @throws IllegalArgumentException with a sentence for the person who wrote it
     */
    public static HiddenRule parse(String text) {
        List<String> parts = DottedName.parts(text);
        if (parts.size() < 2 || parts.contains("")) {
            throw new IllegalArgumentException("'" + text
                    + "' is not a hidden column: write table.column or schema.table.column, with * as a wildcard");
        }
        return parts.size() == 2
                ? new HiddenRule("*", parts.get(0), parts.get(1))
                : new HiddenRule(parts.get(0), parts.get(1), String.join(".", parts.subList(2, parts.size())));
    }

    /** Whether the rule names one column of one table, so that matching nothing is a mistake. */
    public boolean isExact() {
        return !table.contains("*") && !column.contains("*") && (schema.equals("*") || !schema.contains("*"));
    }

    @Override
    public String toString() {
        return (schema.equals("*") ? "" : quoted(schema) + ".") + quoted(table) + "." + quoted(column);
    }

    private static String quoted(String part) {
        return part.contains(".") ? '"' + part + '"' : part;
    }
}
