package dev.sluice.api;

import dev.sluice.audit.AuditTrail;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The audit trail, newest first. */
@Path("audit")
@RequestScoped
public class AuditResource {
    @Inject
    private AuditTrail trail;

    @GET
    public Response page(
            @QueryParam("before") @Nullable String before, @QueryParam("limit") @DefaultValue("100") String limit) {
        long below = before == null ? Long.MAX_VALUE : Api.number("before", before, Long.MAX_VALUE);
        return Api.reply(Response.Status.OK, Map.of("entries", trail.page(below, Api.limit(limit))));
    }
}
