package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that the guard lets a client run as a read, in the form that the engine is to get. */
public final class CheckedRead implements Checked {
    public enum Shape {
        QUERY,
        /** The plan of a query, or the answer to SHOW. */
        DESCRIPTION,
        /** The plan of a write, which some engines refuse to give in a read-only session. */
        PLAN_OF_WRITE
    }

    private final Footprint footprint;
    private final Rewrite rewrite;
    private final Shape shape;
    private final Set<String> tellingIndexes;
    private final @Nullable TextFilter filter;
    private final String sql;

    CheckedRead(
            Footprint footprint,
            Rewrite rewrite,
            Shape shape,
            Set<String> tellingIndexes,
            @Nullable TextFilter filter) {
        this.footprint = footprint;
        this.rewrite = rewrite;
        this.shape = shape;
        this.tellingIndexes = tellingIndexes;
        this.filter = filter;
        this.sql = rewrite.sql();
    }

    @Override
    public String sql() {
        return sql;
    }

    public Shape shape() {
        return shape;
    }

    /** For every shape but a query. */
    public @Nullable TextFilter filter() {
        return filter;
    }

    /** The views whose definitions the verdict rests on. */
    public List<Relation> views() {
        return footprint.reached().stream()
                .map(Shield::relation)
                .filter(relation -> relation.kind().isView())
                .toList();
    }

    /** Whether the catalog must be confirmed as current before this runs. */
    public boolean needsFreshCatalog() {
        return footprint.needsFreshCatalog();
    }

    /** Whether a result column of this name shows that the catalog was out of date. */
    public boolean isSurprisedBy(String columnName) {
        String loose = Loose.name(columnName);
        Tokens tokens = footprint.outline().tokens();
        return shape == Shape.QUERY
                && footprint.isSurprising(loose)
                && !Loose.namesIn(tokens, tokens.all()).contains(loose);
    }

    /** Indexes that would return rows in the order of a hidden column. If the plan uses one, run {@link #avoidingIndexes}. */
    public Set<String> tellingIndexes() {
        return tellingIndexes;
    }

    public CheckedRead avoidingIndexes() {
        return new CheckedRead(footprint, new Hiding(footprint, true).rewrite(), shape, Set.of(), filter);
    }

    /** The name that the caller expects of a result column. */
    public String columnName(String engineName) {
        return rewrite.restore(engineName);
    }

    @Override
    public List<Column> columns() {
        return footprint.tables().values().stream()
                .distinct()
                .flatMap(shield -> shield.visibleColumns().stream())
                .toList();
    }

    @Override
    public String scrub(String engineText) {
        return footprint.mask().apply(rewrite.restore(engineText));
    }

    @Override
    public int callerPosition(int enginePosition) {
        return rewrite.callerPosition(enginePosition);
    }

    @Override
    public boolean errorsMayHoldHiddenValues() {
        return footprint.reached().stream()
                .map(Shield::relation)
                .anyMatch(relation -> relation.kind().isDerived()
                        && footprint.visibility().reach(relation).exposes());
    }
}
