package dev.sluice.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.sluice.config.EngineKind;
import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.served.Shop;
import dev.sluice.served.Sluice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Approval rules, OAuth clients and webhooks as an admin sets them up, and as approvers then meet them. */
@ExtendWith(Deployed.Once.class)
class AccessPagesIT {
    private final Deployed deployed;
    private final Sluice sluice;

    AccessPagesIT(Deployed deployed) {
        this.deployed = deployed;
        sluice = deployed.sluice();
    }

    @Test
    void whatAnAdminSetsInTheConsoleHolds() {
        Shop shop = new Shop(EngineKind.SQLITE);
        int order = shop.newOrder();
        try (Admin admin = Admin.of(deployed)) {
            admin.addConnection("vault", shop.url())
                    .follow("Approval")
                    .tick("Require two")
                    .press("Save")
                    .sees("Saved.");
            admin.addUser("keeper", "Approver")
                    .follow("keeper")
                    .tick("vault")
                    .press("Update access")
                    .sees("Saved.");
            String keepersPage = admin.console().page().url();
            String keeper = admin.press("Issue a token").token();
            admin.addClient("vault app", "vault");
            admin.fill("Belongs to", "dbb").field("Belongs to").press("Enter");
            admin.sees("There is no user 'dbb'");
            admin.fill("Belongs to", " DBA")
                    .fill("OAuth apps", "other\r\n vault-app \n")
                    .press("Update access")
                    .sees("Saved.");
            admin.open("admin/webhooks")
                    .fill("Name", Admin.MARKUP)
                    .fill("URL", deployed.receiver().address() + "/hunter2")
                    .fill("Only these connections", "Vault")
                    .press("Add")
                    .sees("The webhook is added");
            assertThat(admin.console().page().content()).doesNotContain("hunter2");

            AiClient ai = sluice.client(deployed.provider()
                    .sign(deployed.provider()
                            .claims("u-eve", sluice.address() + "/mcp")
                            .claim("azp", "vault-app")));
            String id = ai.propose("vault", Shop.addOne(order));
            String elsewhere = sluice.client(Deployed.ASSISTANT).propose("sqlite", Shop.addOne(0));
            assertThat(sluice.approve(id, Deployed.APPROVER).body()).contains("Your own AI");
            assertThat(sluice.approve(elsewhere, keeper).status()).isEqualTo(403);
            sluice.post("/api/v1/changes/" + elsewhere + "/reject", Deployed.APPROVER, "");
            assertThat(sluice.approve(id, keeper).json().get("status").asString())
                    .isEqualTo("pending");

            // With the account goes its approval, so the next one is a first again.
            admin.console().page().navigate(keepersPage);
            admin.confirm("Remove the user", "Remove");
            admin.open("change?id=" + id)
                    .sees("keeper has approved")
                    .press("Approve")
                    .sees("owner has approved");
            assertThat(admin.console().button("Approve")).hasCount(0);
            assertThat(shop.quantity(order)).isEqualTo(1);

            try (Console second = deployed.browse(admin.console().page().url()).signOn("u-dee", "dee", "dbas")) {
                second.button("Approve").click();
                assertThat(ai.await(id).get("status").asString()).isEqualTo("applied");
            }
            Eventually.holds(() ->
                    assertThat(deployed.receiver().received("/hunter2", id)).hasSize(4));
            admin.open("admin/webhooks").press("Remove").sees("The webhook is removed");
            assertThat(sluice.get("/api/v1/audit", Deployed.VIEWER).body())
                    .contains("add_webhook")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void thePageSaysWhyAnApproverCannotApprove() {
        String address = sluice.address() + "/console/change?id=";
        AiClient ai =
                sluice.client(deployed.provider().sign(deployed.provider().claims("u-fay", sluice.address() + "/mcp")));
        String id = ai.propose("sqlite", Shop.addOne(deployed.shop("sqlite").newOrder()));

        try (Console limited = deployed.browse(address + id).signOn("u-gil", "gil", "staff", "sandboxers");
                Console proposer = deployed.browse(address + id).signOn("u-fay", "fay", "dbas", "sandboxers")) {
            assertThat(limited.content()).containsText("You are not an approver for this connection");
            assertThat(limited.button("Reject")).hasCount(0);
            limited.page().navigate(sluice.address() + "/console/wordpress");
            assertThat(limited.page().getByRole(AriaRole.COMBOBOX)).hasCount(0);
            assertThat(proposer.content()).containsText("Your own AI proposed this change");
            assertThat(proposer.button("Approve")).hasCount(0);
            proposer.button("Reject").click();
            assertThat(proposer.status()).hasText("rejected");
        }
    }
}
