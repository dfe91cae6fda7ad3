package dev.sluice.wordpress.site;

import dev.sluice.catalog.Relation;
import dev.sluice.tool.ToolFailure;
import java.util.List;
import java.util.Optional;

/**
 * One WordPress, with all its blogs if it is a network.
 *
 * @param tables those that start with its prefix, and with no other install's longer one
 */
public record Install(String schema, String prefix, List<Relation> tables) {
    public boolean isMultisite() {
        return table("blogs").isPresent();
    }

    /** A table by its name without the prefix. */
    public Optional<Relation> table(String name) {
        String full = prefix + name;
        return tables.stream().filter(table -> table.name().name().equals(full)).findFirst();
    }

    public Relation options(long blog) {
        return optionsOf(blog)
                .orElseThrow(() -> ToolFailure.notFound(
                        isMultisite()
                                ? "There is no blog " + blog + ". wp_site_info lists the blogs."
                                : "This install is not a multisite, so its only blog is 1."));
    }

    Optional<Relation> optionsOf(long blog) {
        return blog == 1 || isMultisite() ? table(blog == 1 ? "options" : blog + "_options") : Optional.empty();
    }
}
