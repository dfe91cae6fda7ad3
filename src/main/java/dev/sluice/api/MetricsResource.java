package dev.sluice.api;

import dev.sluice.audit.AuditSearch;
import dev.sluice.change.ChangeQueries;
import dev.sluice.notify.Outbox;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/** Counts from the store, and so the same on every node. */
@Path("metrics")
@RequestScoped
public class MetricsResource {
    record Metrics(Map<String, Long> changes, long callsToday, long refusalsToday, long noticesWaiting) {}

    @Inject
    private ChangeQueries changes;

    @Inject
    private AuditSearch audit;

    @Inject
    private Outbox outbox;

    @GET
    public Response metrics() {
        LocalDate date = LocalDate.now(ZoneOffset.UTC);
        AuditSearch.Day today = audit.days(date, date).get(0);
        return Api.reply(
                Response.Status.OK,
                new Metrics(changes.countByStatus(), today.calls(), today.refusals(), outbox.waiting()));
    }
}
