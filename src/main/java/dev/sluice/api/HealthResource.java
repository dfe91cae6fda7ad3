package dev.sluice.api;

import dev.sluice.store.StoreHealth;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Map;

/** Whether this node should get traffic. A target database that is down does not count against it. */
@Path("health")
@RequestScoped
public class HealthResource {
    @Inject
    private StoreHealth store;

    @GET
    public Response health() {
        return store.isUp()
                ? Api.reply(Response.Status.OK, Map.of("status", "up"))
                : Api.reply(Response.Status.SERVICE_UNAVAILABLE, Map.of("status", "down"));
    }
}
