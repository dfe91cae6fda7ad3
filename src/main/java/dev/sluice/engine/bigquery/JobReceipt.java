package dev.sluice.engine.bigquery;

import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Trace;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change keeps in Sluice's store: where its job is, and what it was about to change.
 *
 * @param point the time to travel back to, in BigQuery's own milliseconds; known once the job has started
 */
record JobReceipt(
        @Nullable String location,
        List<Before> tables,
        @Nullable Long point) {

    /**
     * One table or view as it was.
     *
     * @param streaming whether it had streamed rows that a copy would leave out
     * @param view the statement that makes it again, since time travel does not keep a view
     * @param columns every column and field, by its path
     */
    record Before(
            RelationName name,
            long rows,
            boolean streaming,
            @Nullable String view,
            List<String> columns,
            List<String> hidden) {}

    static JobReceipt of(Trace change) {
        if (change.receipt().isEmpty()) {
            throw new ToolFailure(ToolFailure.Code.CONFLICT, "The change never ran, so there is nothing to restore.");
        }
        return Json.MAPPER.readValue(change.receipt(), JobReceipt.class);
    }

    String text() {
        return Json.MAPPER.writeValueAsString(this);
    }
}
