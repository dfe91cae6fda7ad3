package dev.sluice.wordpress.site;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.engine.Queries;
import dev.sluice.guard.Visibility;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What {@code wp_site_info} says of an install. Whatever is missing or hidden is left out.
 *
 * @param version the release at WordPress's last check for updates; the database holds it nowhere else
 */
public record SiteInfo(
        String schema,
        String prefix,
        @Nullable String name,
        @Nullable String siteurl,
        @Nullable String home,
        @Nullable Long dbVersion,
        @Nullable String version,
        @Nullable String theme,
        @Nullable List<String> activePlugins,
        boolean multisite,
        @Nullable List<String> networkPlugins,
        @Nullable List<Blog> blogs,
        @Nullable Boolean blogsTruncated) {
    private static final int MOST_BLOGS = 500;
    private static final String UPDATE_CHECK = "_site_transient_update_core";
    private static final String NETWORK_PLUGINS = "active_sitewide_plugins";
    private static final List<String> OPTIONS =
            List.of("blogname", "siteurl", "home", "db_version", "stylesheet", "active_plugins", UPDATE_CHECK);
    private static final List<String> STATES = List.of("archived", "spam", "deleted");

    /** One site of a network. Its state is null unless it is archived, spam or deleted. */
    public record Blog(
            long id,
            @Nullable String domain,
            @Nullable String path,
            @Nullable String siteurl,
            @Nullable String home,
            @Nullable String state) {}

    public static SiteInfo of(Connection connection, Visibility visibility, Install install) throws SQLException {
        Map<String, StoredValue> options = new OptionTable(connection, visibility, install.options(1)).findAll(OPTIONS);
        Optional<Relation> sitemeta = install.table("sitemeta");
        Map<String, StoredValue> network = sitemeta.isEmpty()
                ? Map.of()
                : new OptionTable(connection, visibility, sitemeta.get())
                        .findAll(List.of(NETWORK_PLUGINS, UPDATE_CHECK));
        List<Blog> blogs = install.isMultisite() ? blogs(connection, visibility, install) : null;
        boolean cut = blogs != null && blogs.size() > MOST_BLOGS;
        return new SiteInfo(
                install.schema(),
                install.prefix(),
                text(options, "blogname"),
                text(options, "siteurl"),
                text(options, "home"),
                Optional.ofNullable(text(options, "db_version"))
                        .filter(digits -> digits.matches("\\d{1,15}"))
                        .map(Long::valueOf)
                        .orElse(null),
                parsed(network, UPDATE_CHECK)
                        .or(() -> parsed(options, UPDATE_CHECK))
                        .flatMap(check -> check.path("version_checked").stringValueOpt())
                        .orElse(null),
                text(options, "stylesheet"),
                parsed(options, "active_plugins")
                        .map(plugins -> plugins.valueStream()
                                .flatMap(plugin -> plugin.stringValueOpt().stream())
                                .toList())
                        .orElse(null),
                install.isMultisite(),
                parsed(network, NETWORK_PLUGINS)
                        .map(plugins -> List.copyOf(plugins.propertyNames()))
                        .orElse(null),
                blogs != null && cut ? blogs.subList(0, MOST_BLOGS) : blogs,
                cut ? true : null);
    }

    private static @Nullable List<Blog> blogs(Connection connection, Visibility visibility, Install install)
            throws SQLException {
        Relation table = install.table("blogs").orElseThrow();
        List<String> visible = visibility.shield(table).visibleColumns().stream()
                .map(Column::name)
                .toList();
        if (!visibility.isOpen(table) || !visible.contains("blog_id")) {
            return null;
        }
        List<String> states = STATES.stream()
                .filter(visible::contains)
                .map(state -> "IF(%1$s = '1', '%1$s', NULL)".formatted(state))
                .toList();
        String sql = "SELECT blog_id, %s, %s, COALESCE(%s) FROM %s ORDER BY blog_id LIMIT %d"
                .formatted(
                        visible.contains("domain") ? "domain" : "NULL",
                        visible.contains("path") ? "path" : "NULL",
                        states.isEmpty() ? "NULL" : String.join(", ", states),
                        visibility.dialect().quote(table.name()),
                        MOST_BLOGS + 1);
        List<Blog> blogs = new ArrayList<>();
        Queries.forEach(connection, sql, row -> {
            Optional<Relation> own = install.optionsOf(row.getLong(1));
            Map<String, StoredValue> options = own.isEmpty()
                    ? Map.of()
                    : new OptionTable(connection, visibility, own.get()).findAll(List.of("siteurl", "home"));
            blogs.add(new Blog(
                    row.getLong(1),
                    row.getString(2),
                    row.getString(3),
                    text(options, "siteurl"),
                    text(options, "home"),
                    row.getString(4)));
        });
        return blogs;
    }

    private static @Nullable String text(Map<String, StoredValue> options, String name) {
        return Optional.ofNullable(options.get(name)).map(StoredValue::raw).orElse(null);
    }

    private static Optional<JsonNode> parsed(Map<String, StoredValue> options, String name) {
        return Optional.ofNullable(options.get(name)).map(StoredValue::json).filter(JsonNode::isContainer);
    }
}
