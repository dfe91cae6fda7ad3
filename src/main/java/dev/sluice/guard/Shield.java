package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What must be withheld from one table or view, and the derived table that withholds it. */
public final class Shield {
    private final Relation relation;
    private final Dialect dialect;
    private final Set<String> hidden;
    private final Set<String> hiddenNames;
    private final Secrets.@Nullable Rows secretRows;
    private final List<Column> visible;
    private final Set<String> visibleNames;
    private final Mask mask;
    private final List<Index> hiddenIndexes;
    private final boolean arrangedByHidden;
    private final String selectList;
    private final String indexHint;

    Shield(Relation relation, Dialect dialect, Set<String> hidden, Secrets.@Nullable Rows secretRows) {
        this.relation = relation;
        this.dialect = dialect;
        this.hidden = hidden;
        this.secretRows = secretRows;
        visible = pruned("", relation.columns());
        hiddenNames = new HashSet<>(hidden);
        // A field is spoken of by its own name, not its path.
        if (dialect.has(Trait.TABLE_PATHS)) {
            hiddenNames.clear();
            hidden.forEach(path -> hiddenNames.add(lastPart(path)));
        }
        visibleNames = Loose.names(visible.stream().map(Column::name).toList());
        Set<String> kept = new HashSet<>(visibleNames);
        if (dialect.has(Trait.TABLE_PATHS)) {
            Column.flattened(visible).forEach(field -> kept.add(lastPart(Loose.name(field.name()))));
        }
        kept.add(Loose.name(relation.name().name()));
        mask = new Mask(hiddenNames, kept);
        hiddenIndexes = relation.indexes().stream().filter(this::coversHidden).toList();
        arrangedByHidden = relation.arrangedBy().stream().anyMatch(this::mentionsHidden);
        selectList = visible.stream().map(this::selectItem).collect(Collectors.joining(","));
        indexHint = dialect.has(Trait.INDEX_HINTS) && !hiddenIndexes.isEmpty() ? useVisibleIndexes() : "";
    }

    public Relation relation() {
        return relation;
    }

    public List<Column> visibleColumns() {
        return visible;
    }

    /** Takes a column, or a field by its path. */
    public boolean hides(String column) {
        return !hidden.isEmpty() && hidden.contains(Loose.name(column));
    }

    /** Whether a column or field has a hidden field, at any depth. */
    public boolean hidesInside(String path) {
        String prefix = Loose.name(path) + ".";
        return hidden.stream().anyMatch(name -> name.startsWith(prefix));
    }

    public boolean withholdsAnything() {
        return !hidden.isEmpty() || secretRows != null;
    }

    public Secrets.@Nullable Rows secretRows() {
        return secretRows;
    }

    /** For text about this relation. */
    public Mask mask() {
        return mask;
    }

    Set<String> hiddenNames() {
        return hiddenNames;
    }

    boolean shows(String looseColumn) {
        return visibleNames.contains(looseColumn);
    }

    List<Index> hiddenIndexes() {
        return hiddenIndexes;
    }

    /** Whether the rows are stored in an order that a hidden column decides. */
    public boolean isArrangedByHidden() {
        return arrangedByHidden;
    }

    /** The indexes that the planner might scan, and so return rows in the order of a hidden column. */
    Set<String> tellingIndexes() {
        // PostgreSQL's indexes hold no key of the row, so one on hidden columns alone answers no query of ours.
        boolean carryTheKey = dialect.has(Trait.INDEX_HINTS) || dialect.has(Trait.NOT_INDEXED);
        return hiddenIndexes.stream()
                .filter(index -> carryTheKey
                        || parts(index)
                                .anyMatch(part -> !Collections.disjoint(Mask.wordsIn(part, relation), visibleNames)))
                .map(Index::name)
                .collect(Collectors.toSet());
    }

    boolean mentionsHidden(String expression) {
        return !hidden.isEmpty() && !Collections.disjoint(Mask.wordsIn(expression, relation), hidden);
    }

    /**
     * A query for the visible part of the relation.
     *
     * @param prefix ONLY, or nothing
     * @param suffix a TABLESAMPLE clause, or nothing
     * @param avoidIndexes whether the plain form was found to scan one of the {@link #tellingIndexes}
     */
    String query(String prefix, String suffix, boolean avoidIndexes) {
        boolean notIndexed = avoidIndexes
                && dialect.has(Trait.NOT_INDEXED)
                && !relation.kind().isView();
        boolean sorted = arrangedByHidden || (avoidIndexes && !notIndexed);
        List<String> names = sorted
                ? visible.stream().map(column -> dialect.quote(column.name())).toList()
                : List.of();
        return "SELECT " + selectList + " FROM " + prefix + dialect.quote(relation.name()) + suffix + indexHint
                + (notIndexed ? " NOT INDEXED" : "")
                + (secretRows == null ? "" : " WHERE " + secretRows.allowing(dialect))
                + (sorted ? " " + dialect.orderByAll(names) : "");
    }

    /** A STRUCT whose fields are all hidden goes with them. */
    private List<Column> pruned(String prefix, List<Column> columns) {
        List<Column> kept = new ArrayList<>();
        for (Column column : columns) {
            String path = prefix + column.name();
            if (hides(path)) {
                continue;
            }
            if (column.fields().isEmpty() || !hidesInside(path)) {
                kept.add(column);
                continue;
            }
            List<Column> fields = pruned(path + ".", column.fields());
            if (!fields.isEmpty()) {
                kept.add(column.withFields(fields));
            }
        }
        return List.copyOf(kept);
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    private String selectItem(Column column) {
        String name = dialect.quote(column.name());
        // The planner may test the caller's conditions before our filter, and an error in one could show the value.
        return secretRows != null && secretRows.valueColumn().equals(column.name())
                ? "CASE WHEN " + secretRows.allowing(dialect) + " THEN " + name + " END AS " + name
                : name;
    }

    /** Lists the others, since the name of an index to ignore could come back in an error or a column's name. */
    private String useVisibleIndexes() {
        return relation.indexes().stream()
                .filter(index -> index.enabled() && !hiddenIndexes.contains(index) && !mask.changes(index.name()))
                .map(index -> dialect.quote(index.name()))
                .collect(Collectors.joining(",", " USE INDEX (", ")"));
    }

    private boolean coversHidden(Index index) {
        return parts(index).anyMatch(this::mentionsHidden);
    }

    private static Stream<String> parts(Index index) {
        return Stream.of(index.keys().stream(), index.included().stream(), Stream.ofNullable(index.predicate()))
                .flatMap(part -> part);
    }
}
