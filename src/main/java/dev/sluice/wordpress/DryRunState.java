package dev.sluice.wordpress;

import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Search;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A dry run at one moment: how far it is, and once it has ended, its report or why it stopped. */
public record DryRunState(
        String id,
        Instant startedAt,
        String connection,
        Search search,
        String progress,
        @Nullable Report report,
        @Nullable String error) {

    public boolean isRunning() {
        return report == null && error == null;
    }

    DryRunState with(String step, @Nullable Report found, @Nullable String failure) {
        return new DryRunState(id, startedAt, connection, search, step, found, failure);
    }
}
