package dev.sluice.tool;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What one part of Sluice offers to AI clients. Every {@code @ApplicationScoped} bean of this type is served, with no
 * list to add it to. The reference page builds each through its no-argument constructor, outside the container, so
 * only the handlers may touch injected fields.
 */
public interface Feature {
    /** The order in which features are listed: those that only read come first, since a client starts with them. */
    Comparator<Feature> ORDER = Comparator.comparing(
                    (Feature feature) -> feature.tools().stream().anyMatch(tool -> tool.hints() != Hints.READS))
            .thenComparing(Feature::title);

    /** The heading of its tools in the reference page. */
    String title();

    List<Tool> tools();

    /** Whether a caller may see and call one of its tools. */
    default boolean offers(Tool tool, Caller caller) {
        return !caller.dataProductsOnly();
    }

    /** The connection that the audit trail files a call under. The arguments have not been checked. */
    default @Nullable String connectionOf(Caller caller, JsonNode arguments) {
        return arguments.path(Tool.CONNECTION.name()).stringValue(null);
    }

    default List<Resource> resources() {
        return List.of();
    }

    default List<Prompt> prompts() {
        return List.of();
    }
}
