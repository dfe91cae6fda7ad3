package dev.sluice.api;

import dev.sluice.change.ChangeStatus;
import dev.sluice.change.Reviews;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/** Reading changes and deciding on them. */
@Path("changes")
@RequestScoped
public class ChangesResource {
    private static final int LARGEST_BODY = 64 << 10;

    @Inject
    private Reviews reviews;

    @Inject
    private ApiUser user;

    record Rejection(@Nullable String reason) {}

    @GET
    public Response list(
            @QueryParam("status") @Nullable String status, @QueryParam("limit") @DefaultValue("100") String limit) {
        List<ChangeStatus> statuses = Arrays.stream(ChangeStatus.values())
                .filter(known -> status == null || known.label().equalsIgnoreCase(status))
                .toList();
        if (statuses.isEmpty()) {
            throw ToolFailure.invalid("'status' is pending, approved, applied, rejected, expired or failed.");
        }
        return Api.reply(Response.Status.OK, reviews.newest(statuses, Api.limit(limit)));
    }

    @GET
    @Path("{id}")
    public Response one(@PathParam("id") String id) {
        return Api.reply(Response.Status.OK, reviews.find(id));
    }

    @POST
    @Path("{id}/approve")
    public Response approve(@PathParam("id") String id) {
        return Api.reply(Response.Status.ACCEPTED, reviews.approve(user.person(), id));
    }

    @POST
    @Path("{id}/reject")
    public Response reject(@PathParam("id") String id, InputStream body) throws IOException {
        return Api.reply(Response.Status.OK, reviews.reject(user.person(), id, reason(body.readNBytes(LARGEST_BODY))));
    }

    private static String reason(byte[] body) {
        try {
            Rejection rejection = body.length == 0
                    ? null
                    : Json.MAPPER
                            .readerFor(Rejection.class)
                            .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                            .readValue(body);
            return (rejection == null || rejection.reason() == null) ? "" : rejection.reason();
        } catch (JacksonException malformed) {
            throw ToolFailure.invalid("Send {\"reason\": \"…\"} with a short reason, or no body.");
        }
    }
}
