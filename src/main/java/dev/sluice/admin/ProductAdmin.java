package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.catalog.Relation;
import dev.sluice.config.Cluster;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DataProduct;
import dev.sluice.config.Role;
import dev.sluice.connection.Database;
import dev.sluice.guard.Lookup;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A connection's clusters and data products. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ProductAdmin {
    @Inject
    private ConnectionEdits edits;

    /** A cluster of the same name gets the new URL. */
    public void putCluster(Person by, String id, String name, String url) {
        by.require(Role.ADMIN);
        Cluster cluster = new Cluster(Entries.name(name), ConnectionDraft.parse(url));
        UnaryOperator<ConnectionSettings> change = settings -> clustering(settings, cluster.name(), List.of(cluster));
        ConnectionSettings trial =
                Entries.checked(() -> change.apply(edits.open(id).settings()));
        if (trial.bigQuery() != null
                && !Objects.equals(
                        cluster.url().options().get("endpoint"),
                        trial.url().options().get("endpoint"))) {
            throw ToolFailure.invalid(
                    "A cluster signs in with its connection's key, so it must have the same endpoint.");
        }
        Probe.lookIfUp(trial.at(cluster));
        edits.edit(by, id, "put_cluster", cluster.name() + ": " + ConnectionEntry.addressOf(cluster.url()), change);
    }

    public void removeCluster(Person by, String id, String name) {
        by.require(Role.ADMIN);
        edits.edit(by, id, "remove_cluster", name, settings -> clustering(settings, name, List.of()));
    }

    /**
     * Publishes a table, or rewrites its entry. An empty description or cluster stands for the default.
     *
     * @param columns descriptions by column name
     */
    public void publish(
            Person by, String id, String table, String description, String cluster, Map<String, String> columns) {
        by.require(Role.ADMIN);
        DataProduct product = Entries.checked(() -> new DataProduct(
                table.strip(),
                description.isBlank() ? null : description.strip(),
                cluster.isBlank() ? null : cluster,
                columns));
        Database database = edits.open(id);
        database.cluster(cluster).orElse(database).inspect(visibility -> {
            Relation relation =
                    new Lookup(visibility).relation(product.schemaName().orElse(null), product.tableName());
            for (String column : columns.keySet()) {
                if (relation.columnNames().stream().noneMatch(column::equalsIgnoreCase)) {
                    throw ToolFailure.invalid(relation.name() + " has no column " + Names.quoted(column) + ".");
                }
            }
            return relation;
        });
        edits.edit(
                by,
                id,
                "publish_product",
                product.table(),
                settings -> publishing(settings, product.table(), List.of(product)));
    }

    public void withdraw(Person by, String id, String table) {
        by.require(Role.ADMIN);
        edits.edit(by, id, "withdraw_product", table, settings -> publishing(settings, table, List.of()));
    }

    private static ConnectionSettings clustering(ConnectionSettings settings, String name, List<Cluster> added) {
        return settings.publishing(
                Entries.replacing(settings.clusters(), cluster -> cluster.name().equalsIgnoreCase(name), added),
                settings.dataProducts());
    }

    private static ConnectionSettings publishing(ConnectionSettings settings, String table, List<DataProduct> added) {
        return settings.publishing(
                settings.clusters(),
                Entries.replacing(
                        settings.dataProducts(), product -> product.table().equals(table), added));
    }
}
