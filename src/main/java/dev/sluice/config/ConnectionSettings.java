package dev.sluice.config;

import dev.sluice.tool.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One target database, as an admin set it up.
 *
 * @param bigQuery present exactly when the URL is BigQuery's
 */
public record ConnectionSettings(
        String name,
        DatabaseUrl url,
        AiLevel level,
        GuardSettings guard,
        List<Cluster> clusters,
        List<DataProduct> dataProducts,
        @Nullable BigQuerySettings bigQuery) {

    /** @throws IllegalArgumentException with a sentence for the admin, if the parts do not fit together */
    public ConnectionSettings {
        if ((url.engine() == EngineKind.BIGQUERY) != (bigQuery != null)) {
            throw new IllegalArgumentException(
                    bigQuery == null
                            ? "a BigQuery connection needs a service-account key or default credentials"
                            : "a key, default credentials and a cost limit are for BigQuery connections only");
        }
        Set<String> endpoints = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        endpoints.add(name);
        for (Cluster cluster : clusters) {
            if (!endpoints.add(cluster.name())) {
                throw taken(cluster.name());
            }
            if (cluster.url().engine() != url.engine()) {
                throw new IllegalArgumentException(
                        "the cluster " + Names.quoted(cluster.name()) + " is not of its connection's engine");
            }
        }
        Set<List<String>> published = new HashSet<>();
        for (DataProduct product : dataProducts) {
            if (!published.add(DottedName.parts(product.table()))) {
                throw new IllegalArgumentException(Names.quoted(product.table()) + " is published twice");
            }
            if (product.cluster() != null && !endpoints.contains(product.cluster())) {
                throw new IllegalArgumentException("the data product " + Names.quoted(product.table())
                        + " names the cluster " + Names.quoted(product.cluster()) + ", but this connection's are "
                        + String.join(", ", endpoints));
            }
        }
    }

    /** A connection that is not BigQuery's, with no clusters or data products. To change one, use the withers. */
    public ConnectionSettings(String name, DatabaseUrl url, AiLevel level, GuardSettings guard) {
        this(name, url, level, guard, List.of(), List.of(), null);
    }

    public ConnectionSettings withGuard(GuardSettings next) {
        return new ConnectionSettings(name, url, level, next, clusters, dataProducts, bigQuery);
    }

    public ConnectionSettings publishing(List<Cluster> nextClusters, List<DataProduct> nextProducts) {
        return new ConnectionSettings(name, url, level, guard, nextClusters, nextProducts, bigQuery);
    }

    /** The settings under which one of its clusters is read: the same guard at another address. */
    public ConnectionSettings at(Cluster cluster) {
        return new ConnectionSettings(
                cluster.name(), cluster.url(), AiLevel.READ_ONLY, guard, List.of(), List.of(), bigQuery);
    }

    /** Its own name, which is its default cluster, and then the others. */
    public List<String> clusterNames() {
        return Stream.concat(Stream.of(name), clusters.stream().map(Cluster::name))
                .toList();
    }

    /** Throws {@link IllegalArgumentException} if it shares a name, its own or a cluster's, with another connection */
    public void requireNamesApartFrom(ConnectionSettings other) {
        for (String own : clusterNames()) {
            if (other.clusterNames().stream().anyMatch(own::equalsIgnoreCase)) {
                throw taken(own);
            }
        }
    }

    private static IllegalArgumentException taken(String name) {
        return new IllegalArgumentException(
                Names.quoted(name) + " is used twice: every connection and cluster needs a name of its own");
    }
}
