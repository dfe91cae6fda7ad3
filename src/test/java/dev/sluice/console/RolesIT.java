package dev.sluice.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import dev.sluice.config.EngineKind;
import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/**
 * Collects every button of every page as an admin sees them, then sends each one's form again as nobody, and from the
 * same session after its role has been lowered.
 */
@ExtendWith(Deployed.Once.class)
class RolesIT {
    private static final String EVERY_BUTTON = """
            () => [...document.querySelectorAll('main form[method=post] button[type=submit]')].map(button =>
                [button.textContent, button.form.action, new URLSearchParams(new FormData(button.form, button)).toString()])""";

    private record Action(String label, String url, String form) {
        boolean isAdmins() {
            return url.contains("/console/admin/");
        }

        /** Not the whole page, whose history lists earlier refusals. */
        String error(Page page) {
            Matcher error = Pattern.compile("ui-messages-error-summary\">([^<]*)")
                    .matcher(send(page).text());
            return error.find() ? error.group(1) : "";
        }

        APIResponse send(Page page) {
            return page.request()
                    .post(
                            url,
                            RequestOptions.create()
                                    .setMaxRedirects(0)
                                    .setHeader("Content-Type", "application/x-www-form-urlencoded")
                                    .setData(form));
        }
    }

    @Test
    void everyActionIsRefusedToThoseWhoLackItsRole(Deployed deployed) {
        TestDatabase database = TestDatabase.create(EngineKind.SQLITE)
                .run(
                        "CREATE TABLE t (id integer PRIMARY KEY, email text, api_key text)",
                                "CREATE TABLE old (id integer PRIMARY KEY)",
                        "INSERT INTO t VALUES (1, 'a', 'k')", "CREATE VIEW v AS SELECT id, api_key AS k FROM t");
        try (Admin owner = Admin.of(deployed).addUser("probe", "Admin");
                Admin probe = new Admin(
                        deployed.browse(owner.address()).signIn("probe", Deployed.PASSWORD), owner.address());
                Console nobody = deployed.browse(owner.address())) {
            String probesPage = pathOf(owner.follow("probe").press("Issue a token"));
            String id = pathOf(owner.addConnection("roles", database.urlText())
                            .fill("New rule", "*.x")
                            .press("Add the rule"))
                    .replaceAll(".*id=(\\w+).*", "$1");
            owner.follow("Views and functions")
                    .fill("Allow another function", "f")
                    .press("Allow by name");
            owner.follow("Data products")
                    .fill("Table or view", "t")
                    .press("Publish")
                    .fill("Cluster's name", "roles-2")
                    .fill("Cluster's URL", database.urlText())
                    .press("Save the cluster");
            AiClient ai = deployed.sluice().client(owner.addClient("roles client", "roles"));
            String clientsPage = pathOf(owner);
            String applied = ai.propose("roles", "DROP TABLE old");
            deployed.sluice().approve(applied, Deployed.APPROVER);
            assertThat(ai.await(applied).get("status").asString()).isEqualTo("applied");
            String pending = ai.propose("roles", "UPDATE t SET email = 'b' WHERE id = 1");
            String risky = ai.propose("roles", "DROP VIEW v");

            List<String> pages = new ArrayList<>(List.of(
                    "queue",
                    "history",
                    "backups",
                    "audit",
                    "change?id=" + pending,
                    "change?id=" + applied,
                    "admin/settings",
                    "admin/provider",
                    "admin/webhooks",
                    "admin/users",
                    "admin/user",
                    probesPage,
                    "admin/clients",
                    "admin/client",
                    clientsPage,
                    "admin/connections",
                    "admin/connection"));
            Stream.of("connection", "columns", "blocked", "approval", "products", "try")
                    .forEach(tab -> pages.add("admin/" + tab + "?view=main.v&id=" + id));
            List<Action> actions =
                    pages.stream().flatMap(page -> actionsOn(probe.open(page))).toList();
            Action approveRisky = actionsOn(probe.open("change?id=" + risky))
                    .filter(action -> action.label().equals("Approve"))
                    .findAny()
                    .orElseThrow();
            pages.addAll(List.of(
                    "account",
                    "wordpress",
                    "audit.csv",
                    "history.csv",
                    "backups.csv",
                    "admin/backup.zip?id=" + applied));
            assertThat(actions)
                    .extracting(Action::label)
                    .hasSizeGreaterThan(28)
                    .contains(
                            "Approve",
                            "Reject",
                            "Undo",
                            "Restore as copies",
                            "Show hidden values",
                            "Rotate",
                            "Open the view");

            for (Action action : actions) {
                assertThat(action.send(nobody.page()).headers().get("location"))
                        .as(action.label())
                        .endsWith("/sign-in");
            }
            for (String page : pages) {
                assertThat(nobody.page().request().get(owner.address() + page).url())
                        .contains("/sign-in");
            }

            owner.open(probesPage).tick("Viewer:").press("Save").sees("Saved.");
            requireAdminsPartClosed(probe, pages, actions);
            for (Action action :
                    actions.stream().filter(each -> !each.isAdmins()).toList()) {
                assertThat(action.error(probe.console().page()))
                        .as(action.label())
                        .contains("Only an approver");
            }
            owner.tick("Approver:").press("Save").sees("Saved.");
            requireAdminsPartClosed(probe, pages, actions);
            Action waive = new Action(
                    "Waive",
                    approveRisky.url(),
                    approveRisky.form().replaceAll("&(typed|waiver)=", "") + "&typed=v&waive=on&waiver=why");
            assertThat(waive.error(probe.console().page())).contains("Only an admin");
            assertThat(
                            deployed.store()
                                    .rows(
                                            "SELECT DISTINCT action FROM audit WHERE actor_name = 'probe' AND outcome <> 'refused'"))
                    .isSubsetOf("sign_in", "export");

            // The same requests do work with the role, so it was the role that stopped them.
            for (Action action :
                    actions.stream().filter(each -> !each.isAdmins()).toList()) {
                assertThat(action.error(probe.console().page()))
                        .as(action.label())
                        .doesNotContain("Only an");
            }
            assertThat(ai.await(pending).get("status").asString()).isEqualTo("applied");
            owner.tick("Admin:").press("Save").sees("Saved.");
            for (Action action : actions.stream().filter(Action::isAdmins).toList()) {
                assertThat(action.send(probe.console().page()).status())
                        .as(action.label())
                        .isIn(200, 303);
            }
            assertThat(deployed.store().rows("SELECT action FROM audit WHERE actor_name = 'probe' AND outcome = 'ok'"))
                    .contains("update_settings", "rotate_client", "remove_client", "remove_connection");
        }
    }

    private static void requireAdminsPartClosed(Admin probe, List<String> pages, List<Action> actions) {
        Page browser = probe.console().page();
        for (String page : pages) {
            assertThat(browser.request().get(probe.address() + page).status())
                    .as(page)
                    .isEqualTo(page.startsWith("admin/") ? 403 : 200);
        }
        actions.stream()
                .filter(Action::isAdmins)
                .forEach(action -> assertThat(action.send(browser).status())
                        .as(action.label())
                        .isEqualTo(403));
    }

    private static Stream<Action> actionsOn(Admin admin) {
        JsonNode buttons = Json.MAPPER.valueToTree(admin.console().page().evaluate(EVERY_BUTTON));
        return buttons.valueStream()
                .map(button -> new Action(
                        button.get(0).asString(),
                        button.get(1).asString(),
                        button.get(2).asString()));
    }

    private static String pathOf(Admin admin) {
        return admin.console().page().url().substring(admin.address().length());
    }
}
