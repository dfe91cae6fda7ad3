package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.RangePartitioning;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TimePartitioning;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a CREATE statement from a table's metadata. INFORMATION_SCHEMA has one ready, but bills for it. */
final class BigQueryDdl {
    private final BigQueryDialect dialect;
    private final Table table;
    private final Relation relation;
    private final List<Column> columns;

    /** @param columns those to write; a key or a partitioning that needs another is left out */
    BigQueryDdl(BigQueryDialect dialect, Table table, List<Column> columns) {
        this.dialect = dialect;
        this.table = table;
        this.relation = Definitions.relation(table, dialect);
        this.columns = columns;
    }

    String create() {
        String name = dialect.quote(relation.name());
        if (relation.kind().isView()) {
            return "CREATE " + relation.kind().label().toUpperCase(Locale.ROOT) + " " + name + viewColumns() + layout()
                    + options() + "\nAS " + relation.definition();
        }
        List<String> elements = new ArrayList<>();
        columns.forEach(column -> elements.add(column(column)));
        if (!relation.primaryKey().isEmpty() && areWritten(relation.primaryKey())) {
            elements.add("PRIMARY KEY (" + list(relation.primaryKey()) + ") NOT ENFORCED");
        }
        for (ForeignKey key : relation.foreignKeys()) {
            if (areWritten(key.columns())) {
                elements.add("FOREIGN KEY (" + list(key.columns()) + ") REFERENCES " + dialect.quote(key.target())
                        + " (" + list(key.targetColumns()) + ") NOT ENFORCED");
            }
        }
        return (relation.kind() == Relation.Kind.FOREIGN_TABLE ? "CREATE EXTERNAL TABLE " : "CREATE TABLE ") + name
                + " (\n  " + String.join(",\n  ", elements) + "\n)" + layout() + options();
    }

    /** A view can name its columns otherwise than its query does. */
    private String viewColumns() {
        boolean named =
                table.getView() != null && Boolean.TRUE.equals(table.getView().getUseExplicitColumnNames());
        return named ? " (" + list(columns.stream().map(Column::name).toList()) + ")" : "";
    }

    private String column(Column column) {
        String type = column.type();
        if (!column.fields().isEmpty()) {
            type = column.fields().stream().map(this::column).collect(Collectors.joining(", ", "STRUCT<", ">"));
            type = column.isArray() ? "ARRAY<" + type + ">" : type;
        }
        return dialect.quote(column.name()) + " " + type
                + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue())
                + (column.nullable() || column.isArray() ? "" : " NOT NULL")
                + (column.comment() == null
                        ? ""
                        : " OPTIONS (description = " + BigQueryDialect.string(column.comment()) + ")");
    }

    private String layout() {
        boolean clustered = table.getClustering() != null
                && areWritten(table.getClustering().getFields());
        return partitioning().map(expression -> "\nPARTITION BY " + expression).orElse("")
                + (clustered ? "\nCLUSTER BY " + list(table.getClustering().getFields()) : "");
    }

    private Optional<String> partitioning() {
        RangePartitioning ranges = table.getRangePartitioning();
        if (ranges != null) {
            RangePartitioning.Range range = ranges.getRange();
            return written(ranges.getField())
                    .map(column -> "RANGE_BUCKET(" + dialect.quote(column.name()) + ", GENERATE_ARRAY("
                            + range.getStart() + ", " + range.getEnd() + ", " + range.getInterval() + "))");
        }
        TimePartitioning times = table.getTimePartitioning();
        if (times == null) {
            return Optional.empty();
        }
        String unit = Objects.requireNonNullElse(times.getType(), "DAY");
        if (times.getField() == null) {
            return Optional.of("TIMESTAMP_TRUNC(" + Definitions.LOAD_TIME + ", " + unit + ")");
        }
        return written(times.getField())
                .map(column -> column.type().equals("DATE") && unit.equals("DAY")
                        ? dialect.quote(column.name())
                        : column.type() + "_TRUNC(" + dialect.quote(column.name()) + ", " + unit + ")");
    }

    private String options() {
        List<String> options = new ArrayList<>();
        if (relation.comment() != null) {
            options.add("description = " + BigQueryDialect.string(relation.comment()));
        }
        if (Boolean.TRUE.equals(table.getRequirePartitionFilter())) {
            options.add("require_partition_filter = TRUE");
        }
        return options.isEmpty() ? "" : "\nOPTIONS (" + String.join(", ", options) + ")";
    }

    private boolean areWritten(List<String> names) {
        return names.stream().allMatch(name -> written(name).isPresent());
    }

    private Optional<Column> written(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    private String list(List<String> names) {
        return names.stream().map(dialect::quote).collect(Collectors.joining(", "));
    }
}
