package dev.sluice.wordpress;

import dev.sluice.config.EngineKind;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;

/** WordPress itself, installed at {@code http://old.test} in a new database, with outbound HTTP, cron and mail off. */
public record RealWordPress(TestDatabase database, boolean network) {
    public static final Path ROOT =
            Path.of(System.getenv().getOrDefault("SLUICE_TEST_WORDPRESS", "target/wordpress/usr/share/wordpress"));

    /** Each blog has a post with JSON and an encoded URL in it, a widget and a background image. */
    public static RealWordPress install(boolean network) {
        if (!Files.isDirectory(ROOT)) {
            throw new IllegalStateException("There is no WordPress in " + ROOT + ". bin/test unpacks it.");
        }
        RealWordPress site = new RealWordPress(TestDatabase.create(EngineKind.MYSQL), network);
        site.run("install", "http://old.test/");
        site.run("furnish", "http://old.test/");
        if (network) {
            site.run("furnish", "http://old.test/two/");
        }
        return site;
    }

    public String page(String url) {
        return run("page", url);
    }

    private String run(String command, String url) {
        return Php.run(
                "site.php",
                "",
                ROOT.toString(),
                database.url().address(),
                database.schema(),
                network ? "network" : "single",
                command,
                url);
    }
}
