package dev.sluice.guard;

import org.jspecify.annotations.Nullable;

/** Edits a result that describes the database, such as a plan or the answer to SHOW, one cell at a time. */
@FunctionalInterface
public interface TextFilter {
    /** The text to show in a cell's place, or null to leave its whole row out. */
    @Nullable
    String apply(String column, String text);
}
