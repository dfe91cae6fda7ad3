package dev.sluice.engine;

import java.util.List;

/**
 * The result of a read, already written as JSON.
 *
 * @param engineNames the names that the engine gave the columns
 * @param json the whole answer: columns, rows and the flag
 * @param truncated whether more rows existed
 */
public record Rows(List<String> engineNames, String json, boolean truncated) {
    /** The array of rows alone. A quote inside a string is escaped, so no name or value can pass for these marks. */
    public String rowsJson() {
        String before = "],\"rows\":";
        return json.substring(json.indexOf(before) + before.length(), json.lastIndexOf(",\"truncated\":"));
    }
}
