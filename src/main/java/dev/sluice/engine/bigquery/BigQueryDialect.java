package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.TableReference;
import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine.Trust;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Trait;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** GoogleSQL. A schema is a dataset of the connection's project or, written {@code project.dataset}, of another. */
public final class BigQueryDialect implements Dialect {
    /** A user's function is always written with its dataset, so every other bare name is built in and computes a value. */
    private static final Set<String> UNSAFE =
            Set.of("external_query", "external_object_transform", "appends", "changes");

    /** Not ML, AI, OBJ or KEYS, whose functions call other services. */
    private static final Set<String> FUNCTION_PREFIXES = Set.of("safe", "net", "hll_count", "kll_quantiles");

    private final String project;
    private final Set<String> projects = new HashSet<>();

    /** @param schemas those that the settings name, which can be in other projects */
    public BigQueryDialect(String project, Collection<String> schemas) {
        this.project = project;
        projects.add(project);
        schemas.forEach(schema -> projects.add(projectOf(schema)));
    }

    @Override
    public boolean has(Trait trait) {
        return trait == Trait.TABLE_PATHS;
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("\\", "\\\\").replace("`", "\\`") + '`';
    }

    @Override
    public String quote(RelationName name) {
        return quoteSchema(name.schema()) + "." + quote(name.name());
    }

    @Override
    public boolean isProject(String name) {
        return projects.contains(name);
    }

    /** No project's id is as short as SAFE, which can stand before any function. */
    @Override
    public String schemaIn(String qualifier, String schema) {
        return qualifier.equals(project) || qualifier.equalsIgnoreCase("SAFE") ? schema : qualifier + "." + schema;
    }

    @Override
    public boolean isFunctionPrefix(String lowerCaseName) {
        return FUNCTION_PREFIXES.contains(lowerCaseName);
    }

    @Override
    public Trust trustOfUnlisted(String lowerCaseName) {
        return UNSAFE.contains(lowerCaseName) ? Trust.UNSAFE : Trust.HARMLESS;
    }

    @Override
    public boolean isBuiltInTable(String lowerCaseName) {
        return false;
    }

    /** A plan is a dry run of the statement itself. */
    @Override
    public String explainPrefix() {
        return "";
    }

    /** Arrays and structs cannot be sorted, and any order that no column decides will do. Without a LIMIT it is dropped. */
    @Override
    public String orderByAll(List<String> quotedColumns) {
        return "ORDER BY RAND() LIMIT " + Long.MAX_VALUE;
    }

    String quoteSchema(String schema) {
        return quote(projectOf(schema)) + "." + quote(datasetOf(schema));
    }

    String projectOf(String schema) {
        int dot = schema.lastIndexOf('.');
        return dot < 0 ? project : schema.substring(0, dot);
    }

    static String datasetOf(String schema) {
        return schema.substring(schema.lastIndexOf('.') + 1);
    }

    RelationName nameOf(TableReference table) {
        return new RelationName(schemaIn(table.getProjectId(), table.getDatasetId()), table.getTableId());
    }

    TableReference referenceTo(RelationName name) {
        return new TableReference()
                .setProjectId(projectOf(name.schema()))
                .setDatasetId(datasetOf(name.schema()))
                .setTableId(name.name());
    }

    /** The one place where text becomes a literal. */
    static String string(String text) {
        StringBuilder literal = new StringBuilder(text.length() + 2).append('\'');
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == '\'' || character == '\\') {
                literal.append('\\').append(character);
            } else if (Character.isISOControl(character)) {
                literal.append("\\u%04x".formatted((int) character));
            } else {
                literal.append(character);
            }
        }
        return literal.append('\'').toString();
    }
}
