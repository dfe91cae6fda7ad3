package dev.sluice.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(Deployed.Once.class)
class ConsoleIT {
    private static final String MARKUP = "<img src=x> & #{1+1} ünï";

    private final Deployed deployed;
    private final AiClient ai;
    private final String console;

    ConsoleIT(Deployed deployed) {
        this.deployed = deployed;
        ai = deployed.sluice().client(Deployed.ASSISTANT);
        console = deployed.sluice().address() + "/console";
    }

    @Test
    void pagesAreClosedBeforeSigningInAndAfterSigningOut() {
        try (Console visitor = deployed.browse(deployed.sluice().address())) {
            visitor.signIn("dba", "wrong");
            assertThat(visitor.content()).containsText("The name or the password is wrong.");

            visitor.signIn(" DBA ", Deployed.PASSWORD);
            assertThat(visitor.content()).containsText("Waiting for review");

            visitor.button("Sign out").click();
            visitor.page().navigate(console + "/queue.xhtml");
            assertThat(visitor.button("Sign in")).isVisible();
        }
    }

    @Test
    void signingInLeadsNowhereButTheConsole() {
        try (Console visitor = deployed.browse(console + "/sign-in?next=//127.0.0.1/elsewhere")) {
            visitor.signIn("dba", Deployed.PASSWORD);
            assertThat(visitor.page()).hasURL(console + "/queue");
        }
    }

    @Test
    void aChangeIsRejectedFromTheQueueAndMarkupStaysText() {
        String id = ai.propose("sqlite", "UPDATE orders SET quantity = length('" + MARKUP + "') WHERE id = 0");
        List<String> requested = new ArrayList<>();
        try (Console dba = deployed.browse(console).signIn("dba", Deployed.PASSWORD)) {
            dba.page().onRequest(request -> requested.add(request.url()));
            dba.page().locator("a[href*='" + id + "']").click();
            assertThat(dba.content()).containsText(MARKUP);

            dba.page().getByLabel("Reason").fill(MARKUP);
            dba.button("Reject").click();
            assertThat(dba.status()).hasText("rejected");
            assertThat(dba.content()).containsText("Reason: " + MARKUP);
        }
        assertThat(ai.await(id).get("reason").asString()).isEqualTo(MARKUP);
        assertThat(requested)
                .isNotEmpty()
                .allMatch(url -> url.startsWith(deployed.sluice().address()));
    }

    @Test
    void aViewerSeesAChangeButNoButtons() {
        try (Console guest =
                deployed.browse(console + "/change?id=" + propose()).signIn("guest", Deployed.PASSWORD)) {
            assertThat(guest.status()).hasText("pending");
            assertThat(guest.button("Approve")).hasCount(0);
        }
    }

    @Test
    void aDecisionOnAStalePageIsRefused() {
        String id = propose();
        try (Console dba = deployed.browse(console + "/change?id=" + id).signIn("dba", Deployed.PASSWORD)) {
            assertThat(dba.status()).hasText("pending");
            deployed.sluice().post("/api/v1/changes/" + id + "/reject", Deployed.APPROVER, "");

            dba.button("Approve").click();
            assertThat(dba.content()).containsText("no longer pending");
            assertThat(dba.status()).hasText("rejected");

            dba.page().navigate(console + "/change?id=unknown");
            assertThat(dba.content()).containsText("There is no change 'unknown'.");
        }
    }

    @Test
    void aSlowChangeShowsAsApprovedUntilItIsApplied() throws SQLException {
        Shop shop = deployed.shop("postgresql");
        int order = shop.newOrder();
        String id = ai.propose("postgresql", Shop.addOne(order));
        try (Console dba = deployed.browse(console + "/change?id=" + id).signIn("dba", Deployed.PASSWORD);
                Connection other = shop.database().connect();
                Statement blocker = other.createStatement()) {
            blocker.execute("BEGIN; SELECT FROM orders WHERE id = " + order + " FOR UPDATE");
            dba.button("Approve").click();
            assertThat(dba.status()).hasText("approved");
            JsonNode meanwhile = ai.call("wait_for_change", Map.of("change_id", id, "timeout_seconds", 1));
            assertThat(meanwhile.get("status").asString()).isEqualTo("approved");

            blocker.execute("ROLLBACK");
            assertThat(dba.status()).hasText("applied");
        }
        assertThat(shop.quantity(order)).isEqualTo(2);
    }

    private String propose() {
        return ai.propose("sqlite", Shop.addOne(deployed.shop("sqlite").newOrder()));
    }
}
