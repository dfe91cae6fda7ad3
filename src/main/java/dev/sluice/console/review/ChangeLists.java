package dev.sluice.console.review;

import dev.sluice.change.ChangeFilter;
import dev.sluice.change.ChangeLine;
import dev.sluice.change.ChangeSearch;
import dev.sluice.change.Reviews;
import dev.sluice.console.Pages;
import dev.sluice.console.Search;
import dev.sluice.store.Found;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.primefaces.PrimeFaces;

/** The queue, the history and the backups, which are one search on three shelves. */
@Named
@RequestScoped
public class ChangeLists {
    private static final int ROWS = 50;

    @Inject
    private ChangeSearch changes;

    @Inject
    private Search search;

    @Inject
    private Reviews reviews;

    private final Map<ChangeFilter.Shelf, Found<ChangeLine>> found = new EnumMap<>(ChangeFilter.Shelf.class);

    public Found<ChangeLine> getWaiting() {
        return on(ChangeFilter.Shelf.WAITING);
    }

    public Found<ChangeLine> getDecided() {
        return on(ChangeFilter.Shelf.DECIDED);
    }

    public Found<ChangeLine> getBackedUp() {
        return on(ChangeFilter.Shelf.BACKED_UP);
    }

    public boolean hasTables(ChangeLine line) {
        return reviews.hasBackup(line.id());
    }

    /** Stands for what the queue shows, to the minute. */
    public String getMark() {
        return getWaiting().rows().stream().map(ChangeLine::id).toList().hashCode() + "@"
                + Instant.now().getEpochSecond() / 60;
    }

    /** Redraws the queue only if it would differ, so that it holds still under the pointer. */
    public void refresh() {
        if (!getMark().equals(Pages.parameter("mark"))) {
            PrimeFaces.current().ajax().update("queue:list", "waiting");
        }
    }

    private Found<ChangeLine> on(ChangeFilter.Shelf shelf) {
        if (!found.containsKey(shelf)) {
            found.put(shelf, Found.nothing());
            Pages.attempt(() -> found.put(shelf, changes.find(search.changeFilter(shelf), search.before(), ROWS)));
        }
        return Objects.requireNonNull(found.get(shelf));
    }
}
