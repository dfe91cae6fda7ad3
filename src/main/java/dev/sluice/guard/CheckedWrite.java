package dev.sluice.guard;

import dev.sluice.catalog.Column;
import java.util.List;

/**
 * A statement that changes something and keeps clear of hidden columns. Whether it runs is for the policy to say.
 *
 * @param summary what it does, in a few words and with none of its values
 */
public record CheckedWrite(
        WriteKind kind, String summary, String sql, List<Column> columns, Mask mask, boolean errorsMayHoldHiddenValues)
        implements Checked {

    @Override
    public String scrub(String engineText) {
        return mask.apply(engineText);
    }

    /** The reviewer and the client are both shown {@link #sql}, so positions count in that. */
    @Override
    public int callerPosition(int enginePosition) {
        return enginePosition;
    }
}
