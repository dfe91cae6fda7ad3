package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import java.util.List;
import java.util.Optional;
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
    private @Nullable Shield sampled;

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

    /** The relation, if the statement asks for no more than some of its rows. An engine may have a cheaper way. */
    public Optional<Shield> sampled() {
        return Optional.ofNullable(sampled);
    }

    CheckedRead takingAnyRowsOf(Shield shield) {
        sampled = shield;
        return this;
    }

    /** The tables and views that the verdict rests on. */
    public List<Relation> reached() {
        return footprint.reached().stream().map(Shield::relation).toList();
    }

    /** For an engine that tells what it would use: whether the guard knew of a table, or an admin vouched for the way to it. */
    public boolean accountsFor(RelationName table) {
        Visibility visibility = footprint.visibility();
        return reached().stream().anyMatch(relation -> Wildcards.covers(relation.name(), table))
                || (visibility.catalogsAreOpen()
                        && visibility.catalog().find(table).isEmpty())
                // The engine may answer from one in place of its tables.
                || visibility
                        .catalog()
                        .find(table)
                        .filter(found -> found.kind() == Relation.Kind.MATERIALIZED_VIEW)
                        .isPresent()
                || usesVouchedCode();
    }

    /** The same for a function. */
    public boolean mayCall(String schema, String name) {
        Visibility visibility = footprint.visibility();
        return usesVouchedCode()
                || visibility.catalog().routines().stream()
                        .anyMatch(routine -> routine.schema().equals(schema)
                                && routine.name().equals(name)
                                && visibility.reach(routine).problem().isEmpty());
    }

    /** A reviewed view or an allowed function can lead where the guard cannot see. */
    private boolean usesVouchedCode() {
        Visibility visibility = footprint.visibility();
        Tokens tokens = footprint.outline().tokens();
        Set<String> names = Loose.namesIn(tokens, tokens.all());
        return reached().stream()
                        .anyMatch(view -> view.kind().isDerived()
                                && (visibility.reach(view).problem().isPresent()
                                        || visibility.functions().mayCallAllowed(view.definition())))
                || names.stream().anyMatch(visibility.functions()::mayCallAllowed);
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
