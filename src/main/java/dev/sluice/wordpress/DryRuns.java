package dev.sluice.wordpress;

import dev.sluice.connection.Database;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Search;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/** The dry runs of this node, whoever started them, so that people can watch and cancel them. */
@ApplicationScoped
public class DryRuns {
    /** Each reads a whole site, which is enough load for a database that is serving it. */
    private static final int AT_ONCE_PER_CONNECTION = 2;

    private static final int REMEMBERED = 20;

    private final List<DryRunJob> jobs = new ArrayList<>();

    /** The running ones and the last few that ended, newest first. */
    synchronized List<DryRunJob> list() {
        return List.copyOf(jobs);
    }

    Report run(Database database, Search search) {
        Sites sites = new Sites(database);
        return admit(database, search).run(sites);
    }

    DryRunJob start(Database database, Search search, Executor executor) {
        Sites sites = new Sites(database);
        DryRunJob job = admit(database, search);
        executor.execute(() -> {
            try {
                job.run(sites);
            } catch (ToolFailure shown) {
                // The job holds the message for its page.
            }
        });
        return job;
    }

    private synchronized DryRunJob admit(Database database, Search search) {
        String connection = database.settings().name();
        DryRunJob job = new DryRunJob(connection, search.checked());
        if (jobs.stream()
                        .filter(other -> other.state().isRunning()
                                && other.state().connection().equals(connection))
                        .count()
                >= AT_ONCE_PER_CONNECTION) {
            throw new ToolFailure(
                    ToolFailure.Code.BUSY,
                    AT_ONCE_PER_CONNECTION + " searches are already running on this connection. Try again shortly.");
        }
        jobs.removeAll(jobs.stream()
                .filter(other -> !other.state().isRunning())
                .skip(REMEMBERED)
                .toList());
        jobs.add(0, job);
        return job;
    }
}
