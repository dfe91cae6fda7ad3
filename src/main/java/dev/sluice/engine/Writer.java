package dev.sluice.engine;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.Visibility;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * How one database is changed, and changed back. Nothing here assumes JDBC, transactions or backup files: an engine
 * says in its {@link Preview} what it can promise, and the policy acts on that.
 */
public interface Writer {
    /** The SQL for a value in any form that a read of the column returns. It is neither null nor a cut cell. */
    String literal(Column column, JsonNode value);

    /** What stands in a VALUES list for a column that the row leaves out. */
    default String defaultOf(Column column) {
        return "DEFAULT";
    }

    /** The statement that removes every row. */
    default String truncate(String quotedTable) {
        return "TRUNCATE TABLE " + quotedTable;
    }

    /** The statement that drops a table or a view. */
    default String drop(Relation relation, String quoted) {
        boolean special = relation.kind().isView() || relation.kind() == Relation.Kind.FOREIGN_TABLE;
        return "DROP " + (special ? relation.kind().label().toUpperCase(Locale.ROOT) : "TABLE") + " " + quoted;
    }

    /**
     * Finds out what a write would do, with reads alone.
     *
     * @param byKey whether a row tool wrote it, so that it may reach every row, and none may differ when it runs
     */
    Preview preview(CheckedWrite write, Visibility visibility, boolean byKey);

    /** Runs a write if it still does what the preview said, after the backup that the preview names. Gives its row count. */
    long apply(CheckedWrite write, Visibility visibility, Preview approved, Attempt attempt);

    /**
     * What undoing a change would do.
     *
     * @param beside whether to restore copies of its backup's tables, and leave the present ones alone
     * @throws dev.sluice.tool.ToolFailure if it cannot be undone, or that would overwrite newer data
     */
    Preview previewUndo(Trace change, Visibility visibility, boolean beside);

    long undo(Trace change, Visibility visibility, Preview approved, Attempt attempt);

    /** What became of a change whose node said it was committing, and then no more. It must write nothing. */
    Outcome outcome(Trace change, Visibility visibility);
}
