package dev.sluice.product;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.config.DataProduct;
import dev.sluice.connection.Database;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.Redaction;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One data product, as one catalog snapshot has it. */
record Published(Database connection, DataProduct product, Visibility visibility, Relation relation) {
    /** @param position counts visible columns only, since a gap would show where one is hidden */
    record ColumnPart(String type, int position, @Nullable String description) {}

    /** Fails if the table is gone, or closed to clients. */
    static Published in(Visibility visibility, Database connection, DataProduct product) {
        Relation relation = new Lookup(visibility).relation(product.schemaName().orElse(null), product.tableName());
        return new Published(connection, product, visibility, relation);
    }

    static Database clusterOf(Database connection, DataProduct product) {
        return product.cluster() == null
                ? connection
                : connection.cluster(product.cluster()).orElseThrow();
    }

    List<String> nameParts() {
        return List.of(
                connection.settings().name(),
                relation.name().schema(),
                relation.name().name());
    }

    /** In double quotes on every engine. */
    String name() {
        return nameParts().stream()
                .map(part -> '"' + part.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("."));
    }

    /** Its name, cluster and description. */
    List<@Nullable String> summary() {
        Redaction redaction = new Redaction(visibility);
        List<@Nullable String> row = new ArrayList<>();
        row.add(name());
        row.add(clusterOf(connection, product).settings().name());
        row.add(
                product.description() == null
                        ? redaction.comment(relation)
                        : redaction.text(relation, product.description()));
        return row;
    }

    /** The summary, and then its columns as the text of a JSON object. */
    List<@Nullable String> details() {
        Redaction redaction = new Redaction(visibility);
        Map<String, ColumnPart> columns = new LinkedHashMap<>();
        for (Column column : redaction.visible(relation).columns()) {
            String description = Lookup.match(column.name(), product.columns().keySet())
                    .map(product.columns()::get)
                    .map(text -> redaction.text(relation, text))
                    .orElse(column.comment());
            columns.put(column.name(), new ColumnPart(column.type(), columns.size() + 1, description));
        }
        List<@Nullable String> row = summary();
        row.add(Json.MAPPER.writeValueAsString(columns));
        return row;
    }
}
