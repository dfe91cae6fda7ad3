package dev.sluice.api;

import static dev.sluice.served.Deployed.APPROVER;
import static dev.sluice.served.Deployed.ASSISTANT;
import static dev.sluice.served.Deployed.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.ApiDescription.Route;
import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.served.Sluice.Response;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(Deployed.Once.class)
class ApiIT {
    private static final List<String> RANKS = List.of("anyone", "viewer", "approver", "admin");
    private static final AtomicInteger TABLES = new AtomicInteger();

    private final Deployed deployed;
    private final Sluice sluice;
    private final Shop shop;
    private final AiClient ai;

    ApiIT(Deployed deployed) {
        this.deployed = deployed;
        sluice = deployed.sluice();
        shop = deployed.shop("sqlite");
        ai = sluice.client(ASSISTANT);
    }

    private record Visitor(String name, String token, int rank) {}

    @Test
    void everyRouteAnswersEachRoleAnAiClientAndNobodyAsTheOpenApiFileSays() {
        String oauth = deployed.provider().sign(deployed.provider().claims("u-kim", sluice.address() + "/mcp"));
        List<Visitor> visitors = List.of(
                new Visitor("nobody", null, 0),
                new Visitor("an AI client", ASSISTANT, 0),
                new Visitor("an approver's AI, by OAuth", oauth, 0),
                new Visitor("a viewer", VIEWER, 1),
                new Visitor("an approver", APPROVER, 2),
                new Visitor("an admin", "owner-token-0123456789abcd", 3));
        for (Route route : ApiDescription.routes()) {
            String id = null;
            for (Visitor visitor : visitors) {
                id = id == null ? changeFor(route) : id;
                Response response = send(route, id, visitor.token());
                route.assertDescribes(response);
                boolean allowed = visitor.rank() >= RANKS.indexOf(route.role());
                assertThat(response.status())
                        .as("%s as %s: %s", route, visitor.name(), response.body())
                        .isEqualTo(allowed ? success(route) : visitor.rank() == 0 ? 401 : 403);
                if (allowed && route.method().equals("POST")) {
                    sluice.post(
                            "/api/v1/changes/"
                                    + response.json().path("change_id").asString(id) + "/reject",
                            APPROVER,
                            "");
                    ai.await(id);
                    id = null;
                }
            }
            if (id != null && route.path().contains("{id}")) {
                sluice.post("/api/v1/changes/" + id + "/reject", APPROVER, "");
            }
        }
    }

    @Test
    void pagesOfChangesNeitherRepeatNorMissOneWhileNewOnesArrive() {
        AiClient helper = sluice.client("helper-token-0123456789abc");
        List<String> proposed = new ArrayList<>();
        for (int count = 0; count < 5; count++) {
            proposed.add(0, rejected(helper));
        }
        String list = "/api/v1/changes?status=Rejected&connection=SANDBOX&limit=2";
        List<String> seen = new ArrayList<>();
        JsonNode page = sluice.get(list, VIEWER).json();
        rejected(helper);
        while (page.get("truncated").asBoolean()) {
            page.get("changes")
                    .forEach(change -> seen.add(change.get("change_id").asString()));
            page = sluice.get(list + "&before=" + page.get("next").asString(), VIEWER)
                    .json();
        }
        page.get("changes").forEach(change -> seen.add(change.get("change_id").asString()));

        assertThat(seen).startsWith(proposed.toArray(String[]::new)).doesNotHaveDuplicates();
        assertThat(page.has("next")).isFalse();
        assertThat(sluice.get("/api/v1/metrics", VIEWER)
                        .json()
                        .at("/changes/rejected")
                        .asInt())
                .isGreaterThanOrEqualTo(6);
    }

    @Test
    void theAuditTrailPagesNewestFirst() {
        rejected(sluice.client("helper-token-0123456789abc"));
        JsonNode first = sluice.get("/api/v1/audit?limit=1", VIEWER).json();
        long newest = first.at("/entries/0/id").asLong();
        JsonNode second = sluice.get(
                        "/api/v1/audit?limit=1&before=" + first.get("next").asString(), VIEWER)
                .json();

        assertThat(first.get("truncated").asBoolean()).isTrue();
        assertThat(second.at("/entries/0/id").asLong()).isEqualTo(newest - 1);
        assertThat(sluice.get("/api/v1/audit?before=1", VIEWER).body())
                .isEqualTo("{\"entries\":[],\"truncated\":false}");
    }

    @Test
    void aBadParameterIsA400() {
        for (String query : List.of("limit=0", "limit=1001", "status=done", "before=x", "connection=%00")) {
            Response response = sluice.get("/api/v1/changes?" + query, VIEWER);
            assertThat(response.status()).as(query).isEqualTo(400);
            ApiDescription.route("GET /changes").assertDescribes(response);
        }
    }

    private String rejected(AiClient client) {
        String id = client.propose("sandbox", Shop.addOne(shop.newOrder()));
        sluice.post("/api/v1/changes/" + id + "/reject", APPROVER, "");
        return id;
    }

    /** A change in the state that the route needs. */
    private String changeFor(Route route) {
        if (!route.path().contains("{id}")) {
            return "";
        }
        if (!route.path().matches(".*/(undo|restore|backup)")) {
            return ai.propose("sqlite", Shop.addOne(shop.newOrder()));
        }
        String table = "api_" + TABLES.incrementAndGet();
        shop.database().run("CREATE TABLE " + table + " (id int PRIMARY KEY)", "INSERT INTO " + table + " VALUES (1)");
        String id = ai.call("drop_object", Map.of("connection", "sqlite", "table", table))
                .get("change_id")
                .asString();
        sluice.approve(id, APPROVER);
        assertThat(ai.await(id).get("status").asString()).isEqualTo("applied");
        return id;
    }

    /** A change is cancelled only while it runs, so here an allowed caller gets as far as the conflict. */
    private static int success(Route route) {
        return route.path().endsWith("/cancel")
                ? 409
                : Integer.parseInt(route.operation()
                        .get("responses")
                        .propertyNames()
                        .iterator()
                        .next());
    }

    private Response send(Route route, String id, String token) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(sluice.address() + "/api/v1" + route.path().replace("{id}", id)))
                .method(route.method(), BodyPublishers.noBody());
        return sluice.send(token == null ? request : request.header("Authorization", "Bearer " + token))
                .join();
    }
}
