package dev.sluice.engine;

import java.util.List;

/**
 * The result of a read, already written as JSON.
 *
 * @param engineNames the names that the engine gave the columns
 * @param json the whole answer: columns, rows and the flag
 * @param truncated whether more rows existed
 */
public record Rows(List<String> engineNames, String json, boolean truncated) {}
