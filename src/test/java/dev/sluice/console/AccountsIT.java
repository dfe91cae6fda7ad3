package dev.sluice.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.SameSiteAttribute;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.served.Sluice;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Deployed.Once.class)
class AccountsIT {
    private final Deployed deployed;

    AccountsIT(Deployed deployed) {
        this.deployed = deployed;
    }

    @Test
    void aClientIsCreatedGrantedRotatedRevokedAndRemoved() {
        try (Admin admin = Admin.of(deployed)) {
            String name = "client " + Admin.MARKUP;
            String first = admin.addClient(name, "reports");
            admin.sees(name)
                    .sees("claude mcp add --transport http sluice "
                            + deployed.sluice().address() + "/mcp")
                    .sees("mcpServers");
            assertThat(connections(first).body()).contains("reports").doesNotContain("trusted");
            admin.console().page().reload();
            assertThat(admin.console().page().content()).doesNotContain(first);

            admin.tick("trusted").fill("Last day", "2001-01-01").press("Save").sees("That day has passed");
            admin.fill("Last day", "2099-12-31").press("Save").sees("Saved.");
            assertThat(admin.field("Last day").inputValue()).isEqualTo("2099-12-31");
            assertThat(connections(first).body()).contains("reports", "trusted");

            deployed.store().run("UPDATE clients SET expires_at = 1 WHERE name LIKE 'client <%'");
            Eventually.holds(() -> assertThat(connections(first).status()).isEqualTo(401));
            admin.console().page().reload();
            admin.sees("expired").fill("Last day", "").press("Save").sees("active");
            assertThat(connections(first).status()).isEqualTo(200);

            String second = admin.confirm("Rotate the token", "Rotate").token();
            assertThat(connections(first).status()).isEqualTo(401);
            assertThat(connections(second).status()).isEqualTo(200);
            admin.confirm("Revoke the token", "Revoke").sees("revoked");
            assertThat(connections(second).status()).isEqualTo(401);

            admin.open("admin/client")
                    .fill("Name", "ASSISTANT")
                    .press("Create and show the token")
                    .sees("is taken");
            admin.open("admin/clients")
                    .sees(name)
                    .follow(name)
                    .confirm("Remove the client", "Remove")
                    .sees("The client is removed");
            admin.open("audit?who=user")
                    .sees("create_client")
                    .sees("rotate_client")
                    .sees("remove_client")
                    .sees(name);
            assertThat(admin.console().page().content()).doesNotContain(first, second);
        }
    }

    @Test
    void aNewPasswordEndsOtherSessionsAndARemovedUserIsOutAtOnce() {
        String name = "user " + Admin.MARKUP;
        try (Admin admin = Admin.of(deployed).addUser(name, "Approver");
                Admin user =
                        new Admin(deployed.browse(admin.address()).signIn(name, Deployed.PASSWORD), admin.address());
                Admin elsewhere =
                        new Admin(deployed.browse(admin.address()).signIn(name, Deployed.PASSWORD), admin.address())) {
            user.open("account")
                    .fill("Present password", Deployed.PASSWORD)
                    .fill("New password", "a new long password")
                    .fill("Repeat it", "a new long password")
                    .press("Change the password")
                    .sees("Your password is changed");
            elsewhere.open("queue").sees("Sign in to Sluice");

            String token = admin.follow(name).press("Issue a token").token();
            assertThat(deployed.sluice().get("/api/v1/changes", token).status()).isEqualTo(200);
            admin.fill("New password", "short").press("Save").sees("from 12 to");
            admin.confirm("Remove the user", "Remove").sees("The user is removed");
            user.open("queue").sees("Sign in to Sluice");
            assertThat(deployed.sluice().get("/api/v1/changes", token).status()).isEqualTo(401);
        }
    }

    @Test
    void guessingIsSlowedAndOtherSitesCannotSendForms() {
        try (Console visitor = deployed.browse(deployed.sluice().address() + "/console/sign-in")) {
            for (int attempt = 0; attempt < 6; attempt++) {
                visitor.signIn("nobody", "guess");
            }
            assertThat(visitor.content().textContent()).contains("Too many wrong passwords");

            visitor.signIn("guest", Deployed.PASSWORD);
            com.microsoft.playwright.Response page = visitor.page().reload();
            assertThat(page.headerValue("Content-Security-Policy"))
                    .contains("default-src 'self'", "frame-ancestors 'none'");
            Cookie session = visitor.page().context().cookies().stream()
                    .filter(cookie -> cookie.name.equals("SLUICE_SESSION"))
                    .findAny()
                    .orElseThrow();
            assertThat(session.httpOnly).isTrue();
            assertThat(session.sameSite).isEqualTo(SameSiteAttribute.LAX);
            APIResponse foreign = visitor.page()
                    .request()
                    .post(
                            deployed.sluice().address() + "/console/sign-out",
                            RequestOptions.create().setHeader("Sec-Fetch-Site", "same-site"));
            assertThat(foreign.status()).isEqualTo(403);
            assertThat(visitor.page().reload().url()).endsWith("/queue");
        }
    }

    private Sluice.Response connections(String token) {
        return deployed.sluice().call(token, "list_connections", Map.of()).join();
    }
}
