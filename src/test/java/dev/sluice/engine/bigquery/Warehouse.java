package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.Routine;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.zetasql.SimpleColumn;
import com.google.zetasql.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The tables of the stand-in's one project, each with its earlier versions. Names are {@code dataset.table}. */
final class Warehouse {
    static final String PROJECT = "my-project";

    /** Some rows, and the resource that describes them. */
    record Stored(Table resource, List<SimpleColumn> columns, List<List<Value>> rows) {
        List<String> names() {
            return columns.stream().map(SimpleColumn::getName).toList();
        }

        String name() {
            return nameOf(resource.getTableReference());
        }
    }

    final Map<String, Routine> routines = new TreeMap<>();
    private final Map<String, NavigableMap<Long, Optional<Stored>>> history = new TreeMap<>();
    private long clock = System.currentTimeMillis();

    static String nameOf(TableReference table) {
        return table.getDatasetId() + "." + table.getTableId();
    }

    static TableReference reference(String name) {
        String[] parts = name.split("\\.", 2);
        return new TableReference().setProjectId(PROJECT).setDatasetId(parts[0]).setTableId(parts[1]);
    }

    static TableSchema schema(List<SimpleColumn> columns) {
        List<com.google.api.services.bigquery.model.TableFieldSchema> fields = new ArrayList<>();
        for (SimpleColumn column : columns) {
            boolean unnamed = column.getName().isEmpty() || column.getName().startsWith("$");
            fields.add(Zeta.field(unnamed ? "f" + fields.size() + "_" : column.getName(), column.getType()));
        }
        return new TableSchema().setFields(fields);
    }

    /** Every event has a time of its own. */
    long tick() {
        clock += 2;
        return clock;
    }

    Optional<Stored> find(String name) {
        return at(name, Long.MAX_VALUE);
    }

    Stored get(String name) {
        return find(name).orElseThrow(() -> ApiError.notFound("Table " + PROJECT + ":" + name));
    }

    Optional<Stored> at(String name, long time) {
        return Optional.ofNullable(history.get(name))
                .map(versions -> versions.floorEntry(time))
                .flatMap(Map.Entry::getValue);
    }

    Stream<Stored> all() {
        return history.keySet().stream().flatMap(name -> find(name).stream());
    }

    void create(String name, List<SimpleColumn> columns, List<List<Value>> rows, Consumer<Table> details) {
        Table resource = new Table()
                .setTableReference(reference(name))
                .setType("TABLE")
                .setCreationTime(tick())
                .setSchema(schema(columns));
        details.accept(resource);
        store(resource, columns, rows);
    }

    /** Stores a new version. */
    void store(Table resource, List<SimpleColumn> columns, List<List<Value>> rows) {
        long now = tick();
        Table next = resource.clone()
                .setLastModifiedTime(BigInteger.valueOf(now))
                .setNumRows(BigInteger.valueOf(rows.size()));
        history.computeIfAbsent(nameOf(next.getTableReference()), unused -> new TreeMap<>())
                .put(now, Optional.of(new Stored(next, columns, rows)));
    }

    void drop(String name) {
        history.get(name).put(tick(), Optional.empty());
    }
}
