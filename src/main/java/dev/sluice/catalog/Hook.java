package dev.sluice.catalog;

/**
 * A user's code that runs without being called by name: behind an operator, a cast or a domain's check.
 *
 * @param trigger the operator's symbol, or the name of the type
 * @param source a statement that calls the same functions
 */
public record Hook(Kind kind, String trigger, String source) {
    public enum Kind {
        /** Runs where the operator is used. */
        OPERATOR,
        /** Runs where the type is named. */
        TYPE,
        /** Runs where the type is named, or a column has it. */
        CAST
    }
}
