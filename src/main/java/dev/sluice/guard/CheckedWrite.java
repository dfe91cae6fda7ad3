package dev.sluice.guard;

import dev.sluice.catalog.Column;
import java.util.List;
import java.util.Set;

/**
 * A statement that changes something and keeps clear of hidden columns. Whether it runs is for the policy to say.
 *
 * @param summary what it does, in a few words and with none of its values
 */
public record CheckedWrite(
        WriteKind kind,
        String summary,
        String sql,
        List<Column> columns,
        Mask mask,
        boolean errorsMayHoldHiddenValues,
        WriteShape shape)
        implements Checked {
    /** Stands for SQL that Sluice writes itself, so that errors about it are worded as safely as a client's. */
    public static Checked own(Visibility visibility) {
        return new WriteDraft(visibility, Tokens.of(visibility.dialect(), "")).finish();
    }

    /** For the DELETE that stands in for TRUNCATE: it is about the table, whichever rows that has by then. */
    public CheckedWrite asEmptying() {
        if (shape.verb() != WriteShape.Verb.DELETE) {
            return this;
        }
        WriteShape emptying = new WriteShape(
                WriteShape.Verb.EMPTY,
                shape.tables(),
                Set.of(WriteShape.Feature.CASCADES),
                "It removes every row.",
                null,
                List.of(),
                Set.of());
        return new CheckedWrite(
                kind, "Empty " + shape.tables().get(0).name(), sql, columns, mask, errorsMayHoldHiddenValues, emptying);
    }

    /** For queries made from its parts, in which the engine's positions would mislead. */
    public Checked withoutPositions() {
        return new CheckedWrite(kind, summary, "", columns, mask, errorsMayHoldHiddenValues, shape);
    }

    @Override
    public String scrub(String engineText) {
        return mask.apply(engineText);
    }

    /** The reviewer and the client are both shown {@link #sql}, so positions count in that. */
    @Override
    public int callerPosition(int enginePosition) {
        return enginePosition <= sql.length() ? enginePosition : 0;
    }
}
