package dev.sluice.engine;

import dev.sluice.catalog.Column;
import dev.sluice.guard.Checked;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import org.jspecify.annotations.Nullable;

/**
 * What an engine said went wrong, in terms that all engines share.
 *
 * @param position where in the SQL, counting from 1; 0 if the engine did not say
 * @param unknownColumn the name, if the error is that no such column exists
 */
public record EngineError(
        Kind kind,
        String code,
        String message,
        int position,
        @Nullable String hint,
        @Nullable String unknownColumn) {
    private static final int LONGEST_TEXT = 1000;

    public enum Kind {
        /** About the statement's text, its names or the account's rights. */
        STATEMENT,
        /** A key, a check or NOT NULL. The message can quote the row. */
        CONSTRAINT,
        /** Any other failure while running. The message can quote a value. */
        DATA,
        TIMEOUT,
        LOCKED,
        TOO_LARGE,
        DISCONNECTED
    }

    public static EngineError of(Kind kind, String code, String message) {
        return new EngineError(kind, code, message, 0, null, null);
    }

    /** Words it for a client. The statement is the client's, or null if the SQL was our own. */
    public ToolFailure toFailure(@Nullable Checked statement, long limitSeconds) {
        return switch (kind) {
            case TIMEOUT ->
                new ToolFailure(
                        Code.TIMEOUT,
                        "The statement passed the limit of " + limitSeconds
                                + " s and was stopped. Narrow it with a condition on an indexed column; explain_query shows its plan.");
            case LOCKED ->
                new ToolFailure(Code.BUSY, "Another session holds a lock that the statement needs. Try again shortly.");
            case TOO_LARGE ->
                new ToolFailure(
                        Code.ENGINE,
                        "The database's reply, or one value in it, is too large to read. Select fewer columns, or a part of"
                                + " the large one with substr().");
            case DISCONNECTED ->
                new ToolFailure(Code.UNAVAILABLE, "The connection to the database was lost. Try again.");
            case STATEMENT, CONSTRAINT, DATA ->
                new ToolFailure(
                        Code.ENGINE,
                        statement == null
                                ? "The database refused to describe itself (error " + code
                                        + "). Ask an admin to check the server log."
                                : describe(statement));
        };
    }

    private String describe(Checked statement) {
        if (kind != Kind.STATEMENT && statement.errorsMayHoldHiddenValues()) {
            return (kind == Kind.CONSTRAINT
                            ? "The statement would break a key, NOT NULL or check constraint"
                            : "The statement failed on a value")
                    + " (error " + code + "). The database's words are withheld, since they can quote hidden data."
                    + " Compare the values with describe_table.";
        }
        StringBuilder text = new StringBuilder(sentence(statement.scrub(shortened(message))));
        if (position > 0 && statement.callerPosition(position) > 0) {
            text.append(" At character ")
                    .append(statement.callerPosition(position))
                    .append('.');
        }
        if (hint != null) {
            text.append(' ').append(sentence(statement.scrub(shortened(hint))));
        } else if (unknownColumn != null) {
            String typed = unknownColumn.substring(unknownColumn.lastIndexOf('.') + 1);
            String nearest = Names.suggestion(
                    typed,
                    statement.columns().stream()
                            .map(Column::name)
                            .filter(name -> !name.equals(typed))
                            .toList());
            text.append(nearest.isEmpty() ? " describe_table lists the columns. Text goes in single quotes." : nearest);
        }
        return text.toString();
    }

    /** Cuts at a space, since half of a hidden name would get past the mask. */
    private static String shortened(String text) {
        return text.length() <= LONGEST_TEXT
                ? text
                : text.substring(0, Math.max(0, text.lastIndexOf(' ', LONGEST_TEXT))) + " …";
    }

    private static String sentence(String text) {
        return text.endsWith(".") || text.endsWith("?") ? text : text + ".";
    }
}
