package dev.sluice.product;

import dev.sluice.tool.Caller;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Declares the data-product tools, and says who is offered them. */
@ApplicationScoped
public class ProductTools implements Feature {
    private static final String QUERY = "query";
    private static final Parameter<String> NAME = Parameter.string("name", "From get_data_products.");
    private static final Parameter<Integer> LIMIT =
            Parameter.integer("limit", "Default 500.", 1, 1000).orElse(500);
    private static final Parameter<Optional<String>> OTHER_CLUSTER =
            Parameter.string("cluster", "Default: the product's.").optional();
    private static final Parameter<String> CLUSTER = Parameter.string("cluster", "A product's cluster.");
    private static final Parameter<String> SQL = Parameter.string("sql_query", "One SELECT.");

    @Inject
    private DataProducts products;

    @Override
    public String title() {
        return "Read data products";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                Tool.of(
                        "get_data_products",
                        "Data products",
                        "Published tables, as [name, cluster, description].",
                        Hints.READS,
                        List.of(),
                        call -> products.list(call.caller())),
                Tool.of(
                        "get_data_product_details",
                        "Product details",
                        "[name, cluster, description, columns as JSON].",
                        Hints.READS,
                        List.of(NAME),
                        call -> products.details(call.caller(), call.get(NAME))),
                Tool.of(
                        "read_data_product",
                        "Read product",
                        "A product's rows. A second block tells if more exist.",
                        Hints.READS,
                        List.of(NAME, LIMIT, OTHER_CLUSTER),
                        call -> products.read(call.caller(), call.get(NAME), call.get(LIMIT), call.get(OTHER_CLUSTER))),
                Tool.of(
                        QUERY,
                        "Query",
                        "Runs a SELECT in the cluster's own SQL. Product names work as tables.",
                        Hints.READS,
                        List.of(CLUSTER, SQL),
                        call -> products.query(call.caller(), call.get(CLUSTER), call.get(SQL))));
    }

    @Override
    public boolean offers(Tool tool, Caller caller) {
        return caller.mayQuery() || !tool.name().equals(QUERY);
    }

    @Override
    public @Nullable String connectionOf(Caller caller, JsonNode arguments) {
        return products.connectionOf(
                caller,
                arguments.path(NAME.name()).stringValue(""),
                arguments.path(CLUSTER.name()).stringValue(""));
    }
}
