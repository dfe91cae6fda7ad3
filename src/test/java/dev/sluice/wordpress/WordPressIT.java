package dev.sluice.wordpress;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.sluice.served.AiClient;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(Deployed.Once.class)
class WordPressIT {
    private static final String WIDGET = "a:1:{s:4:\"text\";s:15:\"<b>old.test</b>\";}";

    private final Deployed deployed;
    private final AiClient client;
    private final Blog blog;

    WordPressIT(Deployed deployed) {
        this.deployed = deployed;
        client = deployed.sluice().client("webmaster-token-0123456789");
        blog = new Blog(deployed.blog());
    }

    @BeforeEach
    void install() {
        blog.run("DROP TABLE IF EXISTS wp_options, wp_posts")
                .install("wp_")
                .set("home", "http://old.test")
                .set("widget", WIDGET);
        blog.run(
                "INSERT INTO wp_posts (post_content, guid) VALUES ('{\"u\":\"http:\\\\/\\\\/old.test\"}', 'http://old.test/?p=1')");
    }

    @Test
    void aMoveWaitsEvenAtLevelFullIsReviewedWithItsDryRunAndCanBeUndone() {
        List<String> before = blog.checksums();
        assertThat(client.call("wp_site_info", Map.of("connection", "blog"))
                        .at("/installs/0/home")
                        .asString())
                .isEqualTo("http://old.test");
        assertThat(client.call("wp_search_replace", move(true))
                        .get("replacements")
                        .asInt())
                .isEqualTo(3);
        JsonNode change = client.call("wp_search_replace", move(false));
        String id = change.get("change_id").asString();
        assertThat(change.get("status").asString()).isEqualTo("pending");

        try (Console console =
                deployed.browse(change.get("review_url").asString()).signIn("dba", Deployed.PASSWORD)) {
            assertThat(console.content()).containsText("s:17:\"<b>newer.test</b>\"");
            assertThat(console.content()).containsText("post GUIDs");
            assertThat(console.page().locator("del").last()).hasText("old.test");
        }
        deployed.sluice().approve(id, Deployed.APPROVER);
        assertThat(client.await(id).get("rows_affected").asInt()).isEqualTo(3);
        assertThat(blog.option("home")).isEqualTo("http://newer.test");

        String undo = deployed.sluice()
                .post("/api/v1/changes/" + id + "/undo", Deployed.APPROVER, "")
                .json()
                .get("change_id")
                .asString();
        deployed.sluice().approve(undo, Deployed.APPROVER);
        Eventually.holds(() -> assertThat(blog.checksums()).isEqualTo(before));
    }

    @Test
    void anOptionIsUpdatedAtOnceAtLevelFull() {
        JsonNode change =
                client.call("wp_update_option", Map.of("connection", "blog", "name", "home", "value", Map.of("a", 1)));

        assertThat(change.get("status").asString()).isEqualTo("applied");
        assertThat(change.get("note").asString()).contains("object cache");
        assertThat(client.call("wp_get_option", Map.of("connection", "blog", "name", "home"))
                        .get("raw")
                        .asString())
                .isEqualTo("a:1:{s:1:\"a\";i:1;}");
    }

    @Test
    void aCollisionEndsAsAFailedChangeThatNamesTheRow() {
        blog.set("old.test", "1").set("newer.test", "2");
        JsonNode change = client.call("wp_search_replace", move(false));
        assertThat(change.get("would_fail")).hasSize(1);

        deployed.sluice().approve(change.get("change_id").asString(), Deployed.APPROVER);

        JsonNode result = client.await(change.get("change_id").asString());
        assertThat(result.get("status").asString()).isEqualTo("failed");
        assertThat(result.get("error").asString()).contains("wp_options (option_id=3)");
        assertThat(blog.option("widget")).isEqualTo(WIDGET);
    }

    @Test
    void aDbaStartsADryRunWatchesItAndCancelsAnother() throws SQLException {
        try (Console console = deployed.browse(deployed.sluice().address() + "/console/wordpress")
                        .signIn("dba", Deployed.PASSWORD);
                Connection other = blog.database().connect();
                Statement holder = other.createStatement()) {
            startDryRun(console);
            assertThat(console.content()).containsText("3 in 3 rows");

            holder.execute("LOCK TABLES wp_options WRITE");
            console.page().navigate(deployed.sluice().address() + "/console/wordpress");
            startDryRun(console);
            assertThat(console.content()).containsText("Searching wp_options, table 1 of 2");
            console.button("Cancel").click();
            assertThat(console.status()).hasText("running");
            holder.execute("UNLOCK TABLES");
            assertThat(console.content()).containsText("cancelled by dba");
        }
    }

    private static void startDryRun(Console console) {
        console.page().getByLabel("Search for").fill("old.test");
        console.page().getByLabel("Replace with").fill("newer.test");
        console.page().getByRole(AriaRole.COMBOBOX).selectOption("blog");
        console.button("Start dry run").click();
    }

    private static Map<String, Object> move(boolean dryRun) {
        return Map.of("connection", "blog", "search", "old.test", "replace", "newer.test", "dry_run", dryRun);
    }
}
