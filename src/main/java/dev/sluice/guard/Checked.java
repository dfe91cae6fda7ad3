package dev.sluice.guard;

import dev.sluice.catalog.Column;
import java.util.List;

/** A statement that has passed the guard, with what is needed to word the engine's errors about it safely. */
public interface Checked {
    /** What the engine gets. */
    String sql();

    /** The visible columns of the tables that it names. */
    List<Column> columns();

    /** Takes hidden names, and our rewriting, out of what the engine said. */
    String scrub(String engineText);

    /** Where a position in {@link #sql} is in the caller's text. Both count from 1. */
    int callerPosition(int enginePosition);

    /** Whether it reads or writes rows whole, so that an error about data or a constraint can quote a hidden value. */
    boolean errorsMayHoldHiddenValues();
}
