package dev.sluice.engine.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.CloneDefinition;
import com.google.api.services.bigquery.model.Clustering;
import com.google.api.services.bigquery.model.GeneratedColumn;
import com.google.api.services.bigquery.model.GeneratedExpressionInfo;
import com.google.api.services.bigquery.model.MaterializedViewDefinition;
import com.google.api.services.bigquery.model.SnapshotDefinition;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableConstraints;
import com.google.api.services.bigquery.model.TableConstraints.ForeignKeys.ColumnReferences;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.api.services.bigquery.model.ViewDefinition;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationDraft;
import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine;
import java.util.List;
import java.util.Optional;

/** The API's resources as catalog records. */
final class Definitions {
    /** The pseudo-column of a table that is partitioned by the time of loading. */
    static final String LOAD_TIME = "_PARTITIONTIME";

    private Definitions() {}

    static Relation relation(Table table, BigQueryDialect dialect) {
        RelationDraft draft = new RelationDraft(dialect.nameOf(table.getTableReference()), kind(table));
        draft.columns.addAll(columns(Optional.ofNullable(table.getSchema())
                .map(TableSchema::getFields)
                .orElse(List.of())));
        // Legacy SQL is the API's default, and another language.
        draft.definition = Optional.ofNullable(table.getView())
                .filter(view -> Boolean.FALSE.equals(view.getUseLegacySql()))
                .map(ViewDefinition::getQuery)
                .or(() -> Optional.ofNullable(table.getMaterializedView()).map(MaterializedViewDefinition::getQuery))
                .orElse("");
        Optional.ofNullable(table.getSnapshotDefinition())
                .map(SnapshotDefinition::getBaseTableReference)
                .or(() -> Optional.ofNullable(table.getCloneDefinition()).map(CloneDefinition::getBaseTableReference))
                .map(dialect::nameOf)
                // A table that was restored from its own past is its own base.
                .filter(base -> !base.equals(draft.name))
                .ifPresent(draft.parents::add);
        if (table.getTimePartitioning() != null) {
            draft.arrangedBy.add(requireNonNullElse(table.getTimePartitioning().getField(), LOAD_TIME));
        } else if (table.getRangePartitioning() != null) {
            draft.arrangedBy.add(table.getRangePartitioning().getField());
        }
        Optional.ofNullable(table.getClustering()).map(Clustering::getFields).ifPresent(draft.arrangedBy::addAll);
        Optional.ofNullable(table.getTableConstraints()).ifPresent(keys -> addKeys(keys, draft, dialect));
        if (table.getNumRows() != null
                && draft.kind != Relation.Kind.VIEW
                && draft.kind != Relation.Kind.FOREIGN_TABLE) {
            draft.rowEstimate = table.getNumRows().longValue();
        }
        draft.comment = table.getDescription();
        return draft.finish();
    }

    /** Whether the guard would judge a statement the same by either. */
    static boolean sameShape(Relation one, Relation other) {
        return one.kind() == other.kind()
                && one.columns().equals(other.columns())
                && one.definition().equals(other.definition())
                && one.parents().equals(other.parents())
                && one.arrangedBy().equals(other.arrangedBy())
                && one.foreignKeys().equals(other.foreignKeys());
    }

    static List<Column> columns(List<TableFieldSchema> fields) {
        return fields.stream().map(Definitions::column).toList();
    }

    /** JavaScript, Python and remote functions run code that the guard cannot read, or send their arguments elsewhere. */
    static Routine routine(String schema, String name, Optional<com.google.api.services.bigquery.model.Routine> found) {
        Optional<String> source = found.filter(routine -> routine.getRemoteFunctionOptions() == null
                        && routine.getDefinitionBody() != null
                        && requireNonNullElse(routine.getLanguage(), "SQL").equals("SQL")
                        && !"PROCEDURE".equals(routine.getRoutineType()))
                .map(routine -> "SELECT (" + routine.getDefinitionBody() + "\n)");
        return new Routine(
                schema,
                name,
                // In another project, the names in its body mean other tables.
                source.isPresent() && !schema.contains(".") ? Routine.Trust.BY_SOURCE : Routine.Trust.UNSAFE,
                source.orElse(""),
                Routine.DotCall.NOTHING);
    }

    private static Relation.Kind kind(Table table) {
        return switch (requireNonNullElse(table.getType(), "")) {
            case "TABLE", "SNAPSHOT" -> Relation.Kind.TABLE;
            case "EXTERNAL" -> Relation.Kind.FOREIGN_TABLE;
            case "MATERIALIZED_VIEW" -> Relation.Kind.MATERIALIZED_VIEW;
            // A kind that is new to us stays closed, as a view with no definition does.
            default -> Relation.Kind.VIEW;
        };
    }

    private static Column column(TableFieldSchema field) {
        String type = typeOf(field);
        Column column = new Column(
                field.getName(),
                "REPEATED".equals(field.getMode()) ? "ARRAY<" + type + ">" : type,
                requireNonNullElse(field.getMode(), "NULLABLE").equals("NULLABLE"),
                field.getDefaultValueExpression(),
                Optional.ofNullable(field.getGeneratedColumn())
                        .map(GeneratedColumn::getGeneratedExpressionInfo)
                        .map(GeneratedExpressionInfo::getGenerationExpression)
                        .orElse(null),
                false,
                field.getDescription());
        return field.getFields() == null ? column : column.withFields(columns(field.getFields()));
    }

    /** The API still uses legacy SQL's names. */
    private static String typeOf(TableFieldSchema field) {
        String type = field.getType();
        return switch (type) {
            case "INTEGER" -> "INT64";
            case "FLOAT" -> "FLOAT64";
            case "BOOLEAN" -> "BOOL";
            case "RECORD" -> "STRUCT";
            case "RANGE" -> "RANGE<" + field.getRangeElementType().getType() + ">";
            case "TIMESTAMP" -> requireNonNullElse(field.getTimestampPrecision(), 6L) == 12 ? "TIMESTAMP(12)" : type;
            case "STRING", "BYTES" -> field.getMaxLength() == null ? type : type + "(" + field.getMaxLength() + ")";
            default ->
                field.getPrecision() == null
                        ? type
                        : type + "(" + field.getPrecision() + "," + requireNonNullElse(field.getScale(), 0L) + ")";
        };
    }

    private static void addKeys(TableConstraints keys, RelationDraft draft, BigQueryDialect dialect) {
        if (keys.getPrimaryKey() != null) {
            draft.primaryKey.addAll(keys.getPrimaryKey().getColumns());
        }
        for (TableConstraints.ForeignKeys key :
                requireNonNullElse(keys.getForeignKeys(), List.<TableConstraints.ForeignKeys>of())) {
            TableConstraints.ForeignKeys.ReferencedTable target = key.getReferencedTable();
            draft.foreignKeys.add(new ForeignKey(
                    requireNonNullElse(key.getName(), ""),
                    key.getColumnReferences().stream()
                            .map(ColumnReferences::getReferencingColumn)
                            .toList(),
                    new RelationName(
                            dialect.schemaIn(target.getProjectId(), target.getDatasetId()), target.getTableId()),
                    key.getColumnReferences().stream()
                            .map(ColumnReferences::getReferencedColumn)
                            .toList(),
                    ForeignKey.Action.NO_ACTION,
                    ForeignKey.Action.NO_ACTION));
        }
    }
}
