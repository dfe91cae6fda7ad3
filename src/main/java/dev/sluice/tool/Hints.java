package dev.sluice.tool;

/**
 * What a tool may do, so that a client can decide when to ask its user. MCP assumes the worst of a hint that is left
 * out, so all are always sent. No tool reaches beyond the configured databases.
 */
public enum Hints {
    /** Changes nothing. */
    READS,
    /** Adds data, and neither overwrites nor removes any. */
    ADDS,
    /** Can overwrite or remove data. */
    OVERWRITES
}
