package dev.sluice.engine.write;

import dev.sluice.engine.Trace;
import dev.sluice.tool.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change on a JDBC engine leaves in Sluice's store just before it commits.
 *
 * @param witness see {@link Mechanics#witness}
 * @param imaged whether its rows are in the archive
 * @param after each table of its backup as the change left it, if no other writer can have had a part in that
 */
record Receipt(
        String witness, long rows, boolean imaged, @Nullable List<TableState> after) {
    static Receipt of(Trace change) {
        return change.receipt().isEmpty()
                ? new Receipt("", 0, false, null)
                : Json.MAPPER.readValue(change.receipt(), Receipt.class);
    }
}
