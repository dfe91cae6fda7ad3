package dev.sluice.engine;

/**
 * What an attempt left behind.
 *
 * @param receipt the last text that it gave {@link Attempt#committing}; empty if it never got that far
 */
public record Trace(String changeId, String receipt, Archive archive) {}
