package dev.sluice.wordpress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.EngineKind;
import dev.sluice.config.GuardSettings;
import dev.sluice.connection.Database;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import dev.sluice.wordpress.site.SiteInfo;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SitesTest {
    private final Blog blog = Blog.create();
    private ConnectionSettings settings = blog.database().hiding();

    @Test
    void installsAreToldFromBlogsPluginsAndEachOther() {
        blog.network().install("wp_old_").install("shop").run("CREATE TABLE wp_forms_options LIKE wp_options");

        assertThat(info()).extracting(SiteInfo::prefix).containsExactly("shop", "wp_", "wp_old_");
        assertThat(info()).extracting(SiteInfo::multisite).containsExactly(false, true, false);
        assertThatThrownBy(() -> option("home")).hasMessageContaining("Pass prefix: 'shop', 'wp_', 'wp_old_'");
        assertThat(option(new OptionPlace(null, "WP", 2, "home")).get("value").asString())
                .isEqualTo("http://old.test/two");
        assertThatThrownBy(() -> option(new OptionPlace(null, "wp_", 3, "home")))
                .hasMessageContaining("no blog 3");
    }

    @Test
    void aNumberedPrefixIsAnInstallUnlessThereIsANetwork() {
        blog.install("wp_2_");

        assertThat(info()).extracting(SiteInfo::prefix).containsExactly("wp_", "wp_2_");
    }

    @Test
    void siteInfoGivesAddressesVersionsPluginsAndBlogs() {
        blog.network()
                .set("home", "http://old.test")
                .set("db_version", "53496")
                .set("active_plugins", "a:1:{i:3;s:7:\"a/a.php\";}")
                .run("""
                        INSERT INTO wp_sitemeta (meta_key, meta_value) VALUES
                          ('active_sitewide_plugins', 'a:1:{s:5:"b.php";i:1;}'),
                          ('_site_transient_update_core', 'O:8:"stdClass":1:{s:15:"version_checked";s:5:"6.1.1";}')""");

        assertThat(Json.MAPPER.writeValueAsString(info().get(0))).endsWith("""
                "prefix":"wp_","home":"http://old.test","db_version":53496,"version":"6.1.1","active_plugins":["a/a.php"],\
                "multisite":true,"network_plugins":["b.php"],"blogs":[{"id":1,"domain":"old.test","path":"/","home":"http://old.test"},\
                {"id":2,"domain":"old.test","path":"/two/","home":"http://old.test/two","state":"archived"}]}""");
    }

    @Test
    void anOptionComesAsJsonAndAsStored() {
        blog.set("mods", "a:1:{s:1:\"t\";s:4:\"😀\";}")
                .set("broken", "a:1:{s:1:\"t\";s:1:\"😀\";}")
                .set("note", "i:1; etc");

        assertThat(option("MODS")).hasToString("""
                {"name":"mods","table":"wp_options","serialized":true,"value":{"t":"😀"},"raw":"a:1:{s:1:\\"t\\";s:4:\\"😀\\";}"}""");
        assertThat(option("broken").get("warning").asString()).contains("does not parse");
        assertThat(option("note").get("value").asString()).isEqualTo("i:1; etc");
        assertThatThrownBy(() -> option("modz")).hasMessageContaining("Did you mean 'mods'?");
    }

    @Test
    void anOptionPastTheAnswerCapIsAnErrorAndOneUnderItIsWhole() {
        blog.set("large", "x".repeat(100_000)).set("huge", "x".repeat(140_000));

        assertThat(option("large").get("value").asString()).hasSize(100_000);
        assertThatThrownBy(() -> option("huge")).hasMessageContaining("140000 bytes");
    }

    @Test
    void keysAndSaltsAreWithheldUnderAnySpellingUnlessSecretsAreShown() {
        blog.set("auth_salt", "pepper");

        for (String spelling : List.of("auth_salt", "AUTH_SALT ", "áuth_salt", "auth_sal")) {
            assertThatThrownBy(() -> option(spelling)).hasMessageNotContainingAny("pepper", "Did you mean");
        }
        settings = blog.database().settings(new GuardSettings(List.of(), false, true, List.of(), List.of(), List.of()));
        assertThat(option("auth_salt").get("value").asString()).isEqualTo("pepper");
    }

    @Test
    void hiddenColumnsAreNotRead() {
        blog.network().set("home", "http://old.test");
        settings = blog.database().hiding("*.option_value", "wp_blogs.domain");

        assertThat(Json.MAPPER.writeValueAsString(info())).contains("/two/").doesNotContain("old.test", "domain");
        assertThatThrownBy(() -> option("home"))
                .hasMessageContaining("not open")
                .hasMessageNotContaining("option_value");
    }

    @Test
    void aSchemaThatIsNotOfferedIsNotRead() {
        String other = Blog.create().set("home", "elsewhere").database().schema();

        assertThatThrownBy(() -> option(new OptionPlace(other, null, 1, "home")))
                .hasMessageContaining("no schema");
    }

    @Test
    void otherEnginesAreRefused() {
        settings = TestDatabase.create(EngineKind.SQLITE).hiding();

        assertThatThrownBy(this::info).hasMessageContaining("MySQL or MariaDB");
    }

    private List<SiteInfo> info() {
        return with(sites -> sites.info(null));
    }

    private JsonNode option(String name) {
        return option(new OptionPlace(null, null, 1, name));
    }

    private JsonNode option(OptionPlace place) {
        return Json.MAPPER.readTree(Answers.of(this.<Sites.Option>with(sites -> sites.option(place)))
                .blocks()
                .get(0));
    }

    private <T> T with(Function<Sites, T> read) {
        try (Database database = new Database(settings)) {
            return read.apply(new Sites(database));
        }
    }
}
