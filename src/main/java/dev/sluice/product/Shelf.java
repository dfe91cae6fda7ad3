package dev.sluice.product;

import dev.sluice.config.DataProduct;
import dev.sluice.config.DottedName;
import dev.sluice.connection.Database;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.Caps;
import dev.sluice.engine.Rows;
import dev.sluice.guard.ReadCheck;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Json;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The data products and clusters of the connections that one client may use. Every answer is an array of row arrays.
 * That shape has no room for a flag, so whatever was left out is told in a second block.
 */
final class Shelf {
    private static final int LONGEST_NAME = 4096;

    private final List<Database> connections;
    private final String client;

    Shelf(List<OpenConnection> connections, String client) {
        this.connections = connections.stream().map(OpenConnection::database).toList();
        this.client = client;
    }

    /** A product that cannot be read hides no other. */
    Answer list() {
        StringJoiner rows = new StringJoiner(",", "[", "]");
        Set<String> notes = new LinkedHashSet<>();
        Set<Database> down = new HashSet<>();
        int bytes = 0;
        for (Database connection : connections) {
            for (DataProduct product : connection.settings().dataProducts()) {
                Database cluster = Published.clusterOf(connection, product);
                if (down.contains(cluster)) {
                    continue;
                }
                try {
                    String row = Json.MAPPER.writeValueAsString(
                            resolve(cluster, connection, product).summary());
                    bytes += row.getBytes(StandardCharsets.UTF_8).length + 1;
                    if (bytes < Caps.ANSWER_BYTES) {
                        rows.add(row);
                    } else {
                        notes.add("The list was cut at 256 KB: more data products exist.");
                    }
                } catch (ToolFailure failure) {
                    if (failure.code() == Code.NOT_FOUND || failure.code() == Code.REFUSED) {
                        notes.add(failure.getMessage());
                    } else {
                        down.add(cluster);
                        notes.add("The data products on the cluster "
                                + Names.quoted(cluster.settings().name()) + " are left out. " + failure.getMessage());
                    }
                }
            }
        }
        return new Answer(
                notes.isEmpty() ? List.of(rows.toString()) : List.of(rows.toString(), String.join("\n", notes)));
    }

    Answer details(String name) {
        String json = Json.MAPPER.writeValueAsString(
                List.of(find(name, Optional.empty()).details()));
        if (json.getBytes(StandardCharsets.UTF_8).length > Caps.ANSWER_BYTES) {
            throw ToolFailure.invalid("The product's columns take more than the 256 KB that an answer holds."
                    + " Ask an admin to publish a narrower view.");
        }
        return Answer.ofJson(json);
    }

    Answer read(String name, int limit, Optional<String> override) {
        Published published = find(name, override);
        Database connection = published.connection();
        DataProduct product = published.product();
        Rows rows = cluster(connection, product, override)
                .read(
                        visibility -> new ReadCheck(visibility)
                                .checkSample(
                                        Published.in(visibility, connection, product)
                                                .relation(),
                                        "",
                                        limit + 1),
                        Caps.of(limit).by(client));
        return answer(rows, "the limit of " + limit + " rows, or at 256 KB");
    }

    Answer query(String clusterName, String sql, int rowsReturned) {
        Database connection = connectionWith(clusterName).orElseThrow(() -> noSuchCluster(clusterName));
        Rows rows = connection
                .cluster(clusterName)
                .orElseThrow()
                .read(
                        visibility -> new ReadCheck(visibility)
                                .checkQuery(sql, connection.settings().name()),
                        Caps.of(rowsReturned).by(client));
        return answer(rows, rowsReturned + " rows, or at 256 KB. Narrow the query, or aggregate");
    }

    @Nullable
    String connectionOf(String name, String cluster) {
        String first =
                name.length() > LONGEST_NAME ? "" : DottedName.parts(name).get(0);
        return connectionWith(first)
                .or(() -> connectionWith(cluster))
                .map(connection -> connection.settings().name())
                .orElse(null);
    }

    private Optional<Database> connectionWith(String cluster) {
        return connections.stream()
                .filter(connection -> connection.cluster(cluster).isPresent())
                .findFirst();
    }

    /** By its exact name or, if that leaves no doubt, without quotes, letter case or leading parts. */
    private Published find(String name, Optional<String> override) {
        List<String> typed = name.length() > LONGEST_NAME ? List.of("") : DottedName.parts(name);
        String table = typed.get(typed.size() - 1);
        List<Published> found = new ArrayList<>();
        for (Database connection : connections) {
            if (typed.size() == 3 && !connection.settings().name().equalsIgnoreCase(typed.get(0))) {
                continue;
            }
            for (DataProduct product : connection.settings().dataProducts()) {
                boolean inSchema = typed.size() < 2
                        || product.schemaName()
                                .map(typed.get(typed.size() - 2)::equalsIgnoreCase)
                                .orElse(true);
                if (inSchema && product.tableName().equalsIgnoreCase(table)) {
                    found.add(resolve(cluster(connection, product, override), connection, product));
                }
            }
        }
        List<Published> exact = named(found, typed, String::equals);
        List<Published> meant = exact.isEmpty() ? named(found, typed, String::equalsIgnoreCase) : exact;
        List<String> names = meant.stream().map(Published::name).distinct().toList();
        if (names.size() > 1) {
            throw ToolFailure.invalid(Names.quoted(name) + " could be any of " + names + ". Use the exact name.");
        }
        return meant.stream().findFirst().orElseThrow(() -> noSuchProduct(name, table));
    }

    private static List<Published> named(List<Published> found, List<String> typed, BiPredicate<String, String> same) {
        int skipped = 3 - typed.size();
        return found.stream()
                .filter(published -> skipped >= 0
                        && IntStream.range(0, typed.size())
                                .allMatch(part -> same.test(
                                        typed.get(part), published.nameParts().get(skipped + part))))
                .toList();
    }

    /** The guard's own words would send the client to tools that it may not have. */
    private static Published resolve(Database cluster, Database connection, DataProduct product) {
        return cluster.inspect(visibility -> {
            try {
                return Published.in(visibility, connection, product);
            } catch (ToolFailure failure) {
                String cause = failure.code() == Code.REFUSED
                        ? failure.getMessage()
                        : "The cluster has no such table or view. Ask an admin.";
                throw new ToolFailure(
                        failure.code() == Code.REFUSED ? Code.REFUSED : Code.NOT_FOUND,
                        "The data product " + Names.quoted(product.table()) + " cannot be read on the cluster "
                                + Names.quoted(cluster.settings().name()) + ". " + cause);
            }
        });
    }

    private static Database cluster(Database connection, DataProduct product, Optional<String> override) {
        return override.filter(name -> !name.isBlank())
                .map(name -> connection
                        .cluster(name)
                        .orElseThrow(() -> ToolFailure.notFound("The product's connection has no cluster "
                                + Names.quoted(name) + ". Its clusters are: "
                                + String.join(", ", connection.settings().clusterNames()) + ".")))
                .orElseGet(() -> Published.clusterOf(connection, product));
    }

    private static Answer answer(Rows rows, String cutAt) {
        return rows.truncated()
                ? new Answer(List.of(rows.rowsJson(), "More rows exist. The answer was cut at " + cutAt + "."))
                : Answer.ofJson(rows.rowsJson());
    }

    private ToolFailure noSuchProduct(String name, String table) {
        List<String> tables = connections.stream()
                .flatMap(connection -> connection.settings().dataProducts().stream())
                .map(DataProduct::tableName)
                .toList();
        return ToolFailure.notFound("There is no data product " + Names.quoted(name) + "."
                + Names.suggestion(table, tables) + " get_data_products lists them.");
    }

    private ToolFailure noSuchCluster(String name) {
        List<String> names = connections.stream()
                .flatMap(connection -> connection.settings().clusterNames().stream())
                .toList();
        return ToolFailure.notFound("There is no cluster " + Names.quoted(name) + "." + Names.suggestion(name, names)
                + " get_data_products shows each product's.");
    }
}
