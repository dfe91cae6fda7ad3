package dev.sluice.change;

import static dev.sluice.served.Deployed.APPROVER;
import static dev.sluice.served.Deployed.ASSISTANT;
import static dev.sluice.served.Deployed.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import dev.sluice.served.Sluice.Response;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Who may approve what. The connection {@code ledger} needs two approvers, and {@code sandbox} allows one's own AI. */
@ExtendWith(Deployed.Once.class)
class ApprovalIT {
    /** Kim's AI. */
    private static final String HELPER = "helper-token-0123456789abc";

    private static final String KIM = "kim-token-0123456789abcdef";

    /** An approver on {@code ledger} alone. */
    private static final String LEE = "lee-token-0123456789abcdef";

    private static final String ADMIN = "owner-token-0123456789abcd";

    private final Deployed deployed;
    private final Sluice sluice;
    private final Shop shop;
    private final AiClient helper;
    private final int order;

    ApprovalIT(Deployed deployed) {
        this.deployed = deployed;
        sluice = deployed.sluice();
        shop = deployed.shop("sqlite");
        helper = sluice.client(HELPER);
        order = shop.newOrder();
    }

    @Test
    void nothingRunsUntilTwoDifferentPeopleHaveApproved() {
        String id = helper.propose("ledger", Shop.addOne(order));
        assertThat(status(helper, id).get("approvals_missing").asInt()).isEqualTo(2);

        List<CompletableFuture<Response>> clicks = Stream.generate(
                        () -> sluice.send(sluice.postRequest(path(id, "approve"), APPROVER, "")))
                .limit(6)
                .toList();
        assertThat(clicks.stream().map(click -> click.join().status()))
                .containsExactlyInAnyOrder(202, 409, 409, 409, 409, 409);
        assertThat(sluice.approve(id, KIM).status()).isEqualTo(403);
        assertThat(status(helper, id).get("status").asString()).isEqualTo("pending");
        assertThat(status(helper, id).get("approvals_missing").asInt()).isEqualTo(1);
        assertThat(shop.quantity(order)).isEqualTo(1);

        JsonNode approved = sluice.approve(id, LEE).json();
        assertThat(approved.get("first_approver").asString()).isEqualTo("dba");
        assertThat(approved.get("decided_by").asString()).isEqualTo("lee");
        assertThat(helper.await(id).get("status").asString()).isEqualTo("applied");
        assertThat(shop.quantity(order)).isEqualTo(2);

        JsonNode undo = sluice.post(path(id, "undo"), LEE, "").json();
        assertThat(undo.get("approvals_missing").asInt()).isEqualTo(2);
        sluice.post(path(undo.get("change_id").asString(), "reject"), LEE, "");
    }

    @Test
    void theSecondApproverCannotAddAWaiverAndOneRejectionIsEnough() {
        String id = helper.propose("ledger", Shop.addOne(order));
        sluice.approve(id, LEE);

        for (String terms : List.of("{\"waive_backup\":\"Hurry\"}", "{\"longest_block_seconds\":600}")) {
            assertThat(sluice.post(path(id, "approve"), ADMIN, terms).status()).isEqualTo(409);
        }
        assertThat(sluice.post(path(id, "reject"), KIM, "").status()).isEqualTo(200);
        assertThat(sluice.approve(id, ADMIN).status()).isEqualTo(409);
        assertThat(shop.quantity(order)).isEqualTo(1);
    }

    @Test
    void aLimitedApproverTakesNoStepOnAnotherConnection() {
        String id = sluice.client(ASSISTANT).propose("sqlite", Shop.addOne(order));

        for (String step : List.of("approve", "reject", "cancel", "undo", "restore")) {
            Response refusal = sluice.post(path(id, step), LEE, "");
            assertThat(refusal.status()).as(step).isEqualTo(403);
            assertThat(refusal.body()).contains("not an approver for this change's connection");
        }
        assertThat(sluice.post(path(id, "reject"), APPROVER, "").status()).isEqualTo(200);
    }

    @Test
    void nobodyApprovesWhatTheirOwnAiProposedUnlessTheConnectionAllowsIt() {
        for (AiClient kims : List.of(helper, desk("u-kim"))) {
            String id = kims.propose("sqlite", Shop.addOne(order));
            Response refusal = sluice.approve(id, KIM);
            assertThat(refusal.status()).isEqualTo(403);
            assertThat(refusal.body()).contains("Your own AI");
            assertApplied(kims, id, APPROVER);

            assertApplied(kims, kims.propose("sandbox", Shop.addOne(order)), KIM);
        }
        AiClient someoneElses = desk("u-max");
        assertApplied(someoneElses, someoneElses.propose("sqlite", Shop.addOne(order)), KIM);
        assertThat(shop.quantity(order)).isEqualTo(6);
    }

    @Test
    void peopleWhoShareAClientSeeOnlyTheirOwnChanges() {
        AiClient ann = desk("u-ann");
        AiClient bob = desk("u-bob");
        String anns = ann.propose("sqlite", Shop.addOne(order));
        String bobs = bob.propose("sqlite", Shop.addOne(order));

        assertThat(bobs).isNotEqualTo(anns);
        assertThat(desk("u-ann").propose("sqlite", Shop.addOne(order))).isEqualTo(anns);
        for (String tool : List.of("get_change_status", "wait_for_change")) {
            assertThat(bob.failure(tool, Map.of("change_id", anns))).contains("There is no change");
        }
        assertThat(bob.call("list_pending_changes", Map.of()).toString())
                .contains(bobs)
                .doesNotContain(anns);
        assertThat(sluice.get("/api/v1/changes/" + anns, VIEWER)
                        .json()
                        .get("client")
                        .asString())
                .isEqualTo("desk (u-ann)");
        List.of(anns, bobs).forEach(id -> sluice.post(path(id, "reject"), APPROVER, ""));
    }

    private void assertApplied(AiClient ai, String id, String approver) {
        assertThat(sluice.approve(id, approver).status()).isEqualTo(202);
        assertThat(ai.await(id).get("status").asString()).isEqualTo("applied");
    }

    private AiClient desk(String subject) {
        return sluice.client(deployed.provider().sign(deployed.provider().claims(subject, sluice.address() + "/mcp")));
    }

    private static JsonNode status(AiClient ai, String id) {
        return ai.call("get_change_status", Map.of("change_id", id));
    }

    private static String path(String id, String step) {
        return "/api/v1/changes/" + id + "/" + step;
    }
}
