package dev.sluice.wordpress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.change.Staged;
import dev.sluice.wordpress.site.SiteInfo;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DomainMoveTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRealSiteLoadsAtItsNewDomainAndUndoRestoresEveryRow(boolean network) {
        RealWordPress site = RealWordPress.install(network);
        List<String> paths = network ? List.of("/", "/two/") : List.of("/");
        // A first visit stores caches, which would otherwise count as changes.
        paths.forEach(path -> assertFurnished(site, "http://old.test" + path));
        List<String> before = Blog.checksums(site.database());

        try (Moves moves = new Moves(site.database())) {
            SiteInfo info = new Sites(moves.database).info(null).get(0);
            assertThat(info.home()).isEqualTo("http://old.test");
            assertThat(info.theme()).isEqualTo("twentytwentyone");
            assertThat(info.multisite()).isEqualTo(network);

            Staged done = moves.apply(Moves.search("old.test", "a-much-newer.test"));
            for (String path : paths) {
                assertThat(assertFurnished(site, "http://a-much-newer.test" + path))
                        .doesNotContain("old.test");
            }
            done.undo().applied();
        }

        assertThat(Blog.checksums(site.database())).isEqualTo(before);
        paths.forEach(path -> assertFurnished(site, "http://old.test" + path));
    }

    private static String assertFurnished(RealWordPress site, String url) {
        String page = site.page(url);
        assertThat(page)
                .contains(
                        "Grüße 😀",
                        "<a href=\"" + url + "widget\">Widget link</a>",
                        url + "background.png",
                        "#abcdef",
                        "Moving day");
        return page;
    }
}
