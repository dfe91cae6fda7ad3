package dev.sluice.console.admin;

import dev.sluice.admin.ConnectionEntry;
import dev.sluice.admin.ProductAdmin;
import dev.sluice.config.Cluster;
import dev.sluice.config.DataProduct;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A connection's data products and clusters. */
@Named
@RequestScoped
public class ProductsPage {
    @Inject
    private ProductAdmin products;

    @Inject
    private ChosenConnection chosen;

    @Inject
    private Visitor visitor;

    private String table = "";
    private String description = "";
    private String cluster = "";
    private String columns = "";
    private String clusterName = "";
    private String clusterUrl = "";

    @PostConstruct
    void load() {
        ConnectionEntry entry = chosen.getEntry();
        if (entry != null) {
            entry.settings().dataProducts().stream()
                    .filter(product -> product.table().equals(Pages.exactParameter("edit")))
                    .forEach(this::show);
        }
    }

    public void publish() {
        perform(
                () -> products.publish(
                        visitor.getPerson(), chosen.getId(), table, description, cluster, columnDescriptions()),
                "Published.");
    }

    public void withdraw() {
        perform(
                () -> products.withdraw(visitor.getPerson(), chosen.getId(), Pages.exactParameter("item")),
                "The data product is withdrawn.");
    }

    public void putCluster() {
        perform(
                () -> products.putCluster(visitor.getPerson(), chosen.getId(), clusterName, clusterUrl),
                "The cluster is saved.");
    }

    public void removeCluster() {
        perform(
                () -> products.removeCluster(visitor.getPerson(), chosen.getId(), Pages.exactParameter("item")),
                "The cluster is removed.");
    }

    public String addressOf(Cluster endpoint) {
        return ConnectionEntry.addressOf(endpoint.url());
    }

    public String getTable() {
        return table;
    }

    public void setTable(String table) {
        this.table = table;
    }

    public String getDescription() {
        return description;
    }

    public void setDescription(String description) {
        this.description = description;
    }

    public String getCluster() {
        return cluster;
    }

    /** Faces sends a menu's empty choice as null. */
    public void setCluster(@Nullable String cluster) {
        this.cluster = Objects.toString(cluster, "");
    }

    public String getColumns() {
        return columns;
    }

    public void setColumns(String columns) {
        this.columns = columns;
    }

    public String getClusterName() {
        return clusterName;
    }

    public void setClusterName(String clusterName) {
        this.clusterName = clusterName;
    }

    public String getClusterUrl() {
        return clusterUrl;
    }

    public void setClusterUrl(String clusterUrl) {
        this.clusterUrl = clusterUrl;
    }

    private void show(DataProduct product) {
        table = product.table();
        description = Objects.toString(product.description(), "");
        cluster = Objects.toString(product.cluster(), "");
        columns = product.columns().entrySet().stream()
                .map(each -> each.getKey() + ": " + each.getValue())
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    private Map<String, String> columnDescriptions() {
        Map<String, String> described = new HashMap<>();
        for (String line : columns.lines().filter(each -> !each.isBlank()).toList()) {
            String[] parts = line.split(":", 2);
            if (parts.length < 2 || described.put(parts[0].strip(), parts[1].strip()) != null) {
                throw ToolFailure.invalid("Write each column once, on a line of its own, as name: description. See "
                        + Names.quoted(line) + ".");
            }
        }
        return described;
    }

    private void perform(Runnable action, String notice) {
        Pages.perform(action, chosen.tab("products"), notice);
    }
}
