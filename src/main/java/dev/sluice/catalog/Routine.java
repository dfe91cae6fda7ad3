package dev.sluice.catalog;

/**
 * One overload of a function, with what the catalog says of its safety.
 *
 * @param source for {@link Trust#BY_SOURCE}, its body and anything else that a call evaluates, as statements
 */
public record Routine(String schema, String name, Trust trust, String source, DotCall dotCall) {
    public enum Trust {
        /** Computes a value from its arguments and no more. */
        HARMLESS,
        /** Changes nothing, but describes the database's objects or the server. */
        READS_CATALOG,
        /** Draws a number from a sequence: ordinary in a write, but no rollback takes it back. */
        ADVANCES_SEQUENCE,
        /** Can act outside the transaction, or reach data that no statement names. */
        UNSAFE,
        /** A user's function, as safe as its source. */
        BY_SOURCE,
        /** Not a function that is known. */
        UNKNOWN
    }

    /** What PostgreSQL's {@code x.name} notation can call it on. */
    public enum DotCall {
        NOTHING,
        A_VALUE,
        A_ROW
    }
}
