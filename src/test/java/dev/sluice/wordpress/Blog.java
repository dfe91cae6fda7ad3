package dev.sluice.wordpress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.config.EngineKind;
import dev.sluice.testing.TestDatabase;
import java.util.HexFormat;
import java.util.List;

/** A database with the tables of WordPress that the tests need, cut down to the columns that matter. */
public record Blog(TestDatabase database) {
    public static Blog create() {
        return new Blog(TestDatabase.create(EngineKind.MYSQL)).install("wp_");
    }

    public static String literal(String text) {
        return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
    }

    /** Every row of every table, as checksums. */
    public static List<String> checksums(TestDatabase database) {
        return database.rows("CHECKSUM TABLE " + String.join(", ", database.rows("SHOW TABLES")));
    }

    public Blog install(String prefix) {
        return run("""
                CREATE TABLE %1$soptions (option_id bigint unsigned AUTO_INCREMENT PRIMARY KEY,
                  option_name varchar(191) NOT NULL UNIQUE, option_value longtext NOT NULL, autoload varchar(20) DEFAULT 'yes');
                CREATE TABLE %1$sposts (ID bigint unsigned AUTO_INCREMENT PRIMARY KEY, post_title text, post_content longtext,
                  guid varchar(255), comment_count bigint DEFAULT 0)""".formatted(prefix));
    }

    /** Makes {@code wp_} a network of two blogs on old.test. */
    public Blog network() {
        return install("wp_2_").run("""
                CREATE TABLE wp_blogs (blog_id bigint PRIMARY KEY, domain varchar(200), path varchar(100), archived tinyint);
                CREATE TABLE wp_site (id bigint PRIMARY KEY, domain varchar(200));
                CREATE TABLE wp_sitemeta (meta_id bigint AUTO_INCREMENT PRIMARY KEY, site_id bigint, meta_key varchar(255), meta_value longtext);
                INSERT INTO wp_blogs VALUES (1, 'old.test', '/', 0), (2, 'old.test', '/two/', 1);
                INSERT INTO wp_site VALUES (1, 'old.test');
                INSERT INTO wp_2_options (option_name, option_value) VALUES ('home', 'http://old.test/two')""");
    }

    public Blog run(String script) {
        database.run(script);
        return this;
    }

    public Blog set(String option, String value) {
        return run("REPLACE INTO wp_options (option_name, option_value) VALUES ('" + option + "', " + literal(value)
                + ")");
    }

    public String option(String name) {
        return rows("SELECT option_value FROM wp_options WHERE option_name = '" + name + "'")
                .get(0);
    }

    public List<String> rows(String sql) {
        return database.rows(sql);
    }

    public List<String> checksums() {
        return checksums(database);
    }
}
