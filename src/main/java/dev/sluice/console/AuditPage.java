package dev.sluice.console;

import dev.sluice.audit.AuditSearch;
import dev.sluice.audit.AuditTrail;
import dev.sluice.store.Found;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** The audit trail, under a chart of the last month's calls. */
@Named
@RequestScoped
public class AuditPage {
    private static final int ROWS = 50;
    private static final int DAYS = 30;

    @Inject
    private AuditSearch audit;

    @Inject
    private Search search;

    private Found<AuditTrail.Row> found = Found.nothing();
    private List<AuditSearch.Day> days = List.of();
    private long peak;

    @PostConstruct
    void load() {
        Pages.attempt(() -> found = audit.find(search.auditFilter(), search.before(), ROWS));
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        days = audit.days(today.minusDays(DAYS - 1), today);
        peak = days.stream().mapToLong(AuditSearch.Day::calls).max().orElse(0);
    }

    public long getCalls() {
        return days.stream().mapToLong(AuditSearch.Day::calls).sum();
    }

    public long getRefusals() {
        return days.stream().mapToLong(AuditSearch.Day::refusals).sum();
    }

    /** As a share of the busiest day, and never too small to see. */
    public long percent(long count) {
        return count == 0 ? 0 : Math.max(2, 100 * count / peak);
    }

    public Found<AuditTrail.Row> getFound() {
        return found;
    }

    public List<AuditSearch.Day> getDays() {
        return days;
    }

    public long getPeak() {
        return peak;
    }
}
