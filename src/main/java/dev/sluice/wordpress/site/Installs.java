package dev.sluice.wordpress.site;

import dev.sluice.catalog.Relation;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the installs in one schema by their tables, since the prefix itself is only in {@code wp-config.php}. */
public final class Installs {
    private static final Pattern BLOG_PREFIX = Pattern.compile("\\d+_");
    private static final String OPTIONS = "options";

    private final String schema;
    private final Map<String, Relation> tables = new TreeMap<>();
    private final List<String> prefixes = new ArrayList<>();

    /** The schema is as a client typed it, or null for the connection's. */
    public Installs(Connection connection, Visibility visibility, @Nullable String typedSchema) throws SQLException {
        schema = new Lookup(visibility).schema(typedSchema);
        for (Relation relation : visibility.relationsIn(schema)) {
            if (!relation.kind().isView()) {
                tables.put(relation.name().name(), relation);
            }
        }
        List<Relation> candidates = tables.values().stream()
                .filter(table -> table.name().name().endsWith(OPTIONS)
                        && table.columnNames().containsAll(List.of("option_name", "option_value")))
                .sorted(Comparator.comparingInt(table -> table.name().name().length()))
                .toList();
        for (Relation options : candidates) {
            String name = options.name().name();
            String prefix = name.substring(0, name.length() - OPTIONS.length());
            if (isInstall(prefix, new OptionTable(connection, visibility, options))) {
                prefixes.add(prefix);
            }
        }
    }

    public List<Install> all() {
        return prefixes.stream().sorted().map(this::install).toList();
    }

    /** The install that a client means. It need not name the only one. */
    public Install pick(@Nullable String typedPrefix) {
        if (prefixes.isEmpty()) {
            throw ToolFailure.notFound("There is no WordPress install in " + Names.quoted(schema)
                    + ": it has no options table. Pass the schema that holds one.");
        }
        String known = String.join(
                ", ", prefixes.stream().sorted().limit(50).map(Names::quoted).toList());
        if (typedPrefix == null) {
            if (prefixes.size() > 1) {
                throw ToolFailure.invalid("There are several WordPress installs here. Pass prefix: " + known + ".");
            }
            return install(prefixes.get(0));
        }
        return install(Lookup.match(typedPrefix, prefixes)
                .or(() -> Lookup.match(typedPrefix.strip() + "_", prefixes))
                .orElseThrow(() -> ToolFailure.notFound("There is no install with the prefix "
                        + Names.quoted(typedPrefix) + ". The prefixes are: " + known + ".")));
    }

    /** Every table of the schema, whoever owns it. */
    public List<Relation> tables() {
        return List.copyOf(tables.values());
    }

    private Install install(String prefix) {
        Optional<String> owner = Optional.of(prefix);
        return new Install(
                schema,
                prefix,
                tables.values().stream()
                        .filter(table -> table.name().name().startsWith(prefix)
                                && ownerOf(table.name().name()).equals(owner))
                        .toList());
    }

    /** The longest prefix that a name starts with. They are listed shortest first. */
    private Optional<String> ownerOf(String name) {
        return prefixes.stream().filter(name::startsWith).reduce((shorter, longer) -> longer);
    }

    /** Under another install's prefix, an options table can also be a blog's, or a plugin's copy of the design. */
    private boolean isInstall(String prefix, OptionTable options) throws SQLException {
        Optional<String> outer = ownerOf(prefix);
        if (outer.isEmpty() || tables.containsKey(prefix + "users")) {
            return true;
        }
        Matcher blog = BLOG_PREFIX.matcher(prefix.substring(outer.get().length()));
        if (blog.lookingAt() && tables.containsKey(outer.get() + "blogs")) {
            return false;
        }
        return tables.containsKey(prefix + "posts")
                || !options.isReadable()
                || options.find("siteurl").isPresent();
    }
}
