package dev.sluice.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.change.ChangeStatus;
import dev.sluice.change.Listing;
import dev.sluice.change.Review;
import dev.sluice.change.Reviews;
import dev.sluice.change.Terms;
import dev.sluice.engine.Preview;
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
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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

    record Approval(@Nullable String waiveBackup, @Nullable Long longestBlockSeconds) {}

    record Page(
            @JsonUnwrapped Listing<Review> listing,
            @Nullable String next) {}

    record Detail(@JsonUnwrapped Review review, Preview preview) {}

    @GET
    public Response list(
            @QueryParam("status") @Nullable String status,
            @QueryParam("connection") @DefaultValue("") String connection,
            @QueryParam("before") @Nullable String before,
            @QueryParam("limit") @DefaultValue("100") String limit) {
        List<ChangeStatus> statuses = Arrays.stream(ChangeStatus.values())
                .filter(known -> status == null || known.label().equalsIgnoreCase(status))
                .toList();
        if (statuses.isEmpty()) {
            throw ToolFailure.invalid("'status' is pending, approved, applied, rejected, expired or failed.");
        }
        if (connection.chars().anyMatch(Character::isISOControl)) {
            throw ToolFailure.invalid("'connection' is a connection's name.");
        }
        Listing<Review> found = reviews.page(statuses, connection.strip(), before, Api.limit(limit));
        List<Review> changes = found.changes();
        String next =
                found.truncated() ? changes.get(changes.size() - 1).change().changeId() : null;
        return Api.reply(Response.Status.OK, new Page(found, next));
    }

    @GET
    @Path("{id}")
    public Response one(@PathParam("id") String id) {
        return Api.reply(Response.Status.OK, new Detail(reviews.find(id), reviews.preview(id)));
    }

    @POST
    @Path("{id}/approve")
    public Response approve(@PathParam("id") String id, InputStream body) throws IOException {
        Terms terms = read(body, Approval.class, "{\"waive_backup\": \"why\", \"longest_block_seconds\": 60}")
                .map(approval -> new Terms(
                        approval.waiveBackup(),
                        approval.longestBlockSeconds() == null
                                ? Terms.USUAL.longestBlock()
                                : Duration.ofSeconds(approval.longestBlockSeconds())))
                .orElse(Terms.USUAL);
        return Api.reply(Response.Status.ACCEPTED, reviews.approve(user.person(), id, terms));
    }

    @POST
    @Path("{id}/reject")
    public Response reject(@PathParam("id") String id, InputStream body) throws IOException {
        String reason = read(body, Rejection.class, "{\"reason\": \"…\"} with a short reason")
                .map(Rejection::reason)
                .orElse("");
        return Api.reply(Response.Status.OK, reviews.reject(user.person(), id, reason));
    }

    @POST
    @Path("{id}/cancel")
    public Response cancel(@PathParam("id") String id) {
        return Api.reply(Response.Status.ACCEPTED, reviews.cancel(user.person(), id));
    }

    @POST
    @Path("{id}/undo")
    public Response undo(@PathParam("id") String id) {
        return Api.reply(Response.Status.CREATED, reviews.undo(user.person(), id));
    }

    @POST
    @Path("{id}/restore")
    public Response restore(@PathParam("id") String id) {
        return Api.reply(Response.Status.CREATED, reviews.restore(user.person(), id));
    }

    @GET
    @Path("{id}/backup")
    public Response backup(@PathParam("id") String id) {
        return Response.ok(reviews.download(user.person(), id).toFile(), "application/zip")
                .header("Content-Disposition", "attachment; filename=sluice-" + id + ".zip")
                .header("Cache-Control", "no-store")
                .build();
    }

    private static <T> Optional<T> read(InputStream body, Class<T> shape, String example) throws IOException {
        byte[] bytes = body.readNBytes(LARGEST_BODY);
        try {
            return bytes.length == 0
                    ? Optional.empty()
                    : Optional.ofNullable(Json.MAPPER
                            .readerFor(shape)
                            .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                            .readValue(bytes));
        } catch (JacksonException malformed) {
            throw ToolFailure.invalid("Send " + example + ", or no body.");
        }
    }
}
