package dev.sluice.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.sluice.config.EngineKind;
import dev.sluice.served.AiClient;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Deployed.Once.class)
class ReviewIT {
    private static final String LITERAL = "'" + Admin.MARKUP.replace("'", "''") + "'";

    private final Deployed deployed;

    ReviewIT(Deployed deployed) {
        this.deployed = deployed;
    }

    @Test
    void aChangeArrivesIsReadApprovedFoundAndUndone() throws IOException {
        TestDatabase database = TestDatabase.create(EngineKind.POSTGRESQL)
                .run("CREATE TABLE notes (id int PRIMARY KEY, body text, api_key text)")
                .run("CREATE TABLE replies (id int PRIMARY KEY, note int REFERENCES notes ON DELETE CASCADE)")
                .run("INSERT INTO notes VALUES (1, 'plain', 'key-1'), (2, " + LITERAL
                        + ", 'key-2'); INSERT INTO replies VALUES (1, 2)");
        try (Admin admin = Admin.of(deployed).addConnection("notebook", database.urlText())) {
            AiClient ai = deployed.sluice().client(admin.addClient("=writer", "notebook"));
            Page page = admin.console().page();
            admin.open("queue?connection=notebook").sees("Nothing that waits matches");
            String update = ai.call(
                            "execute_sql",
                            Map.of(
                                    "connection",
                                    "notebook",
                                    "reason",
                                    Admin.MARKUP,
                                    "sql",
                                    "UPDATE notes SET body = " + LITERAL + " || '\u202e' WHERE id = 1"))
                    .get("change_id")
                    .asString();

            admin.sees(Admin.MARKUP)
                    .follow("notes")
                    .sees("=writer")
                    .sees("U+202E")
                    .sees("[hidden]");
            assertThat(page.locator(".sql .keyword").first()).hasText("UPDATE");
            assertThat(page.getByRole(AriaRole.DELETION)).hasText("plain");
            assertThat(page.getByRole(AriaRole.INSERTION)).containsText("<img src=x>");
            assertThat(page.content()).doesNotContain("key-1", "\u202e");
            admin.press("Show hidden values")
                    .sees("key-1")
                    .press("Approve")
                    .sees("Applied.")
                    .sees("Approved by owner");

            assertThat(admin.console().content().getByRole(AriaRole.BUTTON)).hasText(new String[] {"Undo"});

            String wipe = ai.propose("notebook", "DELETE FROM notes");
            admin.open("change?id=" + wipe)
                    .sees("destructive")
                    .sees("by cascade")
                    .press("Approve")
                    .sees("To approve it, type 'notes'");
            assertThat(admin.console().button("Undo")).hasCount(0);
            page.getByLabel("to approve").fill("Notes ");
            page.getByLabel("to approve").press("Enter");
            assertThat(admin.console().status()).hasText("pending");
            admin.press("Approve").sees("Applied.");
            assertThat(database.rows("SELECT id FROM notes")).isEmpty();

            admin.open("backups?connection=notebook").sees("tables").sees("changed rows");
            assertThat(download(admin, "Download")).startsWith("PK");
            admin.open("history").fill("Search", "<IMG src=x>").press("Filter").sees(Admin.MARKUP);
            assertThat(download(admin, "Export CSV"))
                    .contains(update, "\"'=writer\"")
                    .doesNotContain(wipe);
            admin.open("audit?connection=notebook")
                    .sees("reveal")
                    .sees("download")
                    .sees("Last 30 days");
            assertThat(download(admin, "Export CSV")).contains("execute_sql", "\"'=writer\"");

            admin.open("change?id=" + wipe)
                    .press("Undo")
                    .sees("an earlier change")
                    .press("Approve")
                    .sees("Applied.");
            assertThat(database.rows("SELECT id FROM notes ORDER BY id")).containsExactly("1", "2");
            admin.open("history?connection=notebook").sees("undone");
        }
    }

    @Test
    void settingsTakeEffectAtOnceAndBadOnesAreExplained() {
        deployed.shop("sqlite").newOrder();
        deployed.shop("sqlite").newOrder();
        AiClient ai = deployed.sluice().client(Deployed.ASSISTANT);
        try (Admin admin = Admin.of(deployed).open("admin/settings")) {
            admin.fill("A change waits for", "soon").press("Save").sees("'soon' is not a duration");
            admin.fill("A change waits for", "24 Hours")
                    .fill("Rows in an answer", "1")
                    .press("Save")
                    .sees("Saved.");
            String rows = ai.rows("sqlite", "SELECT 1 FROM orders");
            admin.fill("Rows in an answer", "200").press("Save").sees("Saved.");
            assertThat(rows).isEqualTo("[[1]]");
        }
    }

    @Test
    void theAuditTrailIsPagedAndEntriesPastTheRetentionGo() {
        long old = Instant.now().minus(Duration.ofDays(400)).toEpochMilli();
        deployed.store().run("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
                INSERT INTO audit (at, actor_kind, actor_name, action, outcome, detail)
                SELECT %d + i, 'client', 'elder', 'run_query', 'ok', 'number ' || i || ' of 100%%' FROM n""".formatted(old));
        try (Admin admin = Admin.of(deployed)) {
            admin.open("audit?q=of+100%25")
                    .sees("number 60 ")
                    .sees("number 11 ")
                    .follow("Older")
                    .sees("number 10 ")
                    .sees("number 1 ");
            assertThat(admin.console().content()).not().containsText("number 11 ");
            admin.open("audit?q=of+1_0")
                    .sees("No entry matches")
                    .open("audit?from=tomorrow")
                    .sees("is not a day");
            admin.open("admin/settings")
                    .fill("Days to keep audit entries", "365")
                    .press("Save")
                    .sees("Saved.");
            Eventually.holds(() -> assertThat(deployed.store().rows("SELECT id FROM audit WHERE actor_name = 'elder'"))
                    .isEmpty());
            admin.open("audit?who=user").sees("update_settings");
        }
    }

    private static String download(Admin admin, String link) throws IOException {
        return Files.readString(
                admin.console().page().waitForDownload(() -> admin.follow(link)).path(), StandardCharsets.ISO_8859_1);
    }
}
