package dev.sluice.wordpress;

import dev.sluice.store.Ids;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Search;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One dry run on this node. One thread runs it, and any other can watch or cancel it. */
final class DryRunJob {
    private volatile DryRunState state;
    private volatile @Nullable String cancelledBy;

    DryRunJob(String connection, Search search) {
        state = new DryRunState(Ids.next(), Instant.now(), connection, search, "Starting", null, null);
    }

    DryRunState state() {
        return state;
    }

    /** It stops before its next statement. */
    void cancel(String who) {
        cancelledBy = who;
    }

    Report run(Sites sites) {
        DryRunState start = state;
        DryRunState end = start.with("", null, "The dry run failed. The server log has the cause.");
        try {
            Report report = sites.dryRun(start.search(), step -> {
                if (cancelledBy != null) {
                    throw new ToolFailure(
                            ToolFailure.Code.CONFLICT, "The dry run was cancelled by " + cancelledBy + ".");
                }
                state = start.with(step, null, null);
            });
            end = start.with("", report, null);
            return report;
        } catch (ToolFailure failure) {
            end = start.with("", null, failure.getMessage());
            throw failure;
        } finally {
            state = end;
        }
    }
}
