package dev.sluice.api;

import dev.sluice.audit.AuditTrail;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The audit trail, newest first. */
@Path("audit")
@RequestScoped
public class AuditResource {
    record Page(
            List<AuditTrail.Row> entries,
            boolean truncated,
            @Nullable Long next) {}

    @Inject
    private AuditTrail trail;

    @GET
    public Response page(
            @QueryParam("before") @Nullable String before, @QueryParam("limit") @DefaultValue("100") String limit) {
        long below = before == null ? Long.MAX_VALUE : Api.number("before", before, Long.MAX_VALUE);
        int most = Api.limit(limit);
        List<AuditTrail.Row> rows = trail.page(below, most + 1);
        return Api.reply(
                Response.Status.OK,
                rows.size() > most
                        ? new Page(
                                rows.subList(0, most), true, rows.get(most - 1).id())
                        : new Page(rows, false, null));
    }
}
