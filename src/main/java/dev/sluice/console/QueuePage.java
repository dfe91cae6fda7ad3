package dev.sluice.console;

import dev.sluice.change.ChangeStatus;
import dev.sluice.change.Listing;
import dev.sluice.change.Review;
import dev.sluice.change.Reviews;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.EnumSet;
import java.util.List;

/** The changes that wait for a decision, and the latest that no longer do. */
@Named
@RequestScoped
public class QueuePage {
    private static final int MOST_PENDING = 200;
    private static final int MOST_DECIDED = 20;

    @Inject
    private Reviews reviews;

    private Listing<Review> pending;
    private Listing<Review> decided;

    @PostConstruct
    void load() {
        pending = reviews.newest(List.of(ChangeStatus.PENDING), MOST_PENDING);
        decided = reviews.newest(List.copyOf(EnumSet.complementOf(EnumSet.of(ChangeStatus.PENDING))), MOST_DECIDED);
    }

    public Listing<Review> getPending() {
        return pending;
    }

    public Listing<Review> getDecided() {
        return decided;
    }
}
