package dev.sluice.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.testing.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Deployed.Once.class)
class ConnectionsIT {
    private final Deployed deployed;

    ConnectionsIT(Deployed deployed) {
        this.deployed = deployed;
    }

    @Test
    void aDatabaseIsConnectedGuardedPublishedTriedAndRemoved() {
        String odd = '"' + Admin.MARKUP.replace("\"", "\"\"") + '"';
        TestDatabase database = TestDatabase.create(EngineKind.POSTGRESQL)
                .run("CREATE TABLE people (id int PRIMARY KEY, email text, note text, " + odd + " text)")
                .run("INSERT INTO people VALUES (1, 'ada@example.org', '<b id=made>', 'odd value')")
                .run("CREATE VIEW contacts AS SELECT id, upper(email) AS shout FROM people")
                .run("CREATE FUNCTION mails() RETURNS bigint LANGUAGE sql AS 'SELECT count(email) FROM people'");
        try (Admin admin = Admin.of(deployed)) {
            admin.addConnection("crm", database.urlText()).sees("people.email").sees("email address");
            String columns = admin.console().page().url();
            AiClient ai = deployed.sluice().client(admin.addClient("crm reader", "crm"));

            admin.console().page().navigate(columns);
            admin.tick("people.email").press("Save").sees("Saved.");
            admin.follow("people")
                    .tick("<img src=x>")
                    .press("Save")
                    .sees("Saved.")
                    .sees(Admin.MARKUP);
            assertThat(ai.rows("crm", "SELECT * FROM people")).isEqualTo("[[1,\"<b id=made>\"]]");
            admin.console().page().getByLabel("<img src=x>").first().uncheck();
            admin.press("Save")
                    .fill("New rule", "people.emial")
                    .press("Add the rule")
                    .sees("No column matches");
            assertThat(ai.rows("crm", "SELECT * FROM people"))
                    .contains("odd value")
                    .doesNotContain("ada@");

            assertThat(ai.failure("run_query", Map.of("connection", "crm", "sql", "SELECT * FROM contacts")))
                    .contains("hidden");
            admin.follow("Views and functions").follow("public.contacts").sees("upper(");
            admin.console().page().getByLabel(Pattern.compile("^\\s*id\\b")).check();
            admin.press("Open the view").sees("Reviewed views").press("Allow").sees("Allowed functions");
            assertThat(ai.rows("crm", "SELECT *, mails() FROM contacts")).isEqualTo("[[1,1]]");
            admin.press("Withdraw").press("Block").sees("no longer allowed");
            assertThat(ai.failure("run_query", Map.of("connection", "crm", "sql", "SELECT mails()")))
                    .contains("hidden");

            admin.follow("Data products")
                    .fill("Cluster's name", "crm-replica")
                    .fill("Cluster's URL", database.urlText())
                    .press("Save the cluster");
            admin.fill("Table or view", "peeple").press("Publish").sees("people");
            admin.field("Read from").selectOption("crm-replica");
            admin.fill("Table or view", "people")
                    .fill("Description", Admin.MARKUP)
                    .press("Publish")
                    .sees("Published.")
                    .sees(Admin.MARKUP);
            assertThat(ai.call("get_data_products", Map.of()).toString()).contains("people", "crm-replica");

            String sql = "SELECT * FROM people";
            admin.follow("Try as a client")
                    .fill("sql", sql)
                    .press("Try as crm reader")
                    .sees("<b id=made>");
            assertThat(admin.field("Answer").textContent().strip())
                    .isEqualTo(ai.call("run_query", Map.of("connection", "crm", "sql", sql))
                            .toString());
            admin.fill("sql", "DELETE FROM people").press("Try as crm reader").sees("an error");

            admin.follow("Setup")
                    .press("Test")
                    .sees("Connected.")
                    .tick("Off:")
                    .press("Save")
                    .sees("Saved.");
            assertThat(ai.failure("run_query", Map.of("connection", "crm", "sql", sql)))
                    .contains("no connection");
            admin.confirm("Remove the connection", "Remove").sees("The connection is removed");
            admin.open("audit?connection=crm&who=user")
                    .sees("add_connection")
                    .sees("hide_columns")
                    .sees("accept_view")
                    .sees("remove_connection");
        }
    }

    @Test
    void aStoredPasswordNeverComesBackAndTheFilesEntriesAreReadOnly() {
        try (Admin admin = Admin.of(deployed)) {
            admin.open("admin/connections")
                    .follow("down")
                    .sees("read-only here")
                    .sees("postgresql://app@127.0.0.1");
            assertThat(admin.console().button("Save").count()).isZero();
            admin.press("Test").sees("Sluice cannot connect");
            assertThat(admin.console().page().content()).doesNotContain("hunter2");
            assertThat(admin.open("audit?q=hunter2")
                            .sees("No entry matches")
                            .console()
                            .content()
                            .textContent())
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void theStoreCannotBeAConnectionUnderAnyAddress() {
        TestDatabase lookalike =
                TestDatabase.create(EngineKind.SQLITE).run("CREATE TABLE installation (key_check text)");
        try (Admin admin = Admin.of(deployed)) {
            for (String url : List.of("sqlite:store.db", "jdbc:sqlite:./x/../store.db", lookalike.urlText())) {
                admin.open("admin/connection")
                        .fill("Name", "store")
                        .fill("URL", url)
                        .press("Add")
                        .sees("Sluice's own store");
            }
        }
    }
}
