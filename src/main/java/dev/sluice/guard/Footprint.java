package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables and functions that one statement uses, each resolved against the catalog and checked to be open. */
final class Footprint {
    private static final int MOST_MENTIONS = 1000;
    /** Past this many tokens times tables, asking the database is quicker than working out whether to. */
    private static final int MOST_STEPS = 50_000;

    private static final Set<String> SET_OPERATIONS = Set.of("UNION", "INTERSECT", "EXCEPT");

    private final Visibility visibility;
    private final Outline outline;
    private final Map<Mention, Shield> tables = new LinkedHashMap<>();
    private final List<Mention> arrays = new ArrayList<>();
    private final Set<Shield> reached = new LinkedHashSet<>();
    private final Set<Routine> routines;
    private boolean runsRoutines;

    Footprint(Visibility visibility, Outline outline) {
        this.visibility = visibility;
        this.outline = outline;
        if (outline.mentions().size() > MOST_MENTIONS) {
            throw ToolFailure.invalid("The statement names tables more often than the limit of 1,000. Split the work.");
        }
        List<Relation> relations = new ArrayList<>();
        for (Mention mention : outline.mentions()) {
            if (mention.withQuery() == Mention.NONE) {
                add(mention, relations);
            }
        }
        int type = RowTypes.firstWithheld(outline, visibility);
        if (type != Mention.NONE) {
            throw ToolFailure.refused(outline.tokens().get(type).text()
                    + " has hidden columns, so it cannot be used as a type. Select its columns from it instead.");
        }
        routines = visibility.functions().calledBy(outline, relations, false);
        for (Routine routine : routines) {
            if (routine.trust() == Routine.Trust.BY_SOURCE) {
                include(visibility.reach(routine));
            }
        }
    }

    Visibility visibility() {
        return visibility;
    }

    Outline outline() {
        return outline;
    }

    /** Each mention of a table or view, in the statement's order. */
    Map<Mention, Shield> tables() {
        return tables;
    }

    /** Each path in a FROM list that is no table, but an array in the rows of another item. */
    List<Mention> arrays() {
        return arrays;
    }

    /** The tables, and all that their views and functions lead to. */
    Set<Shield> reached() {
        return reached;
    }

    /** The functions that it calls and that are not known to be harmless. */
    Set<Routine> routines() {
        return routines;
    }

    /** For whatever the engine says about the statement. */
    Mask mask() {
        Set<String> hidden = new HashSet<>();
        for (Shield shield : reached) {
            hidden.addAll(shield.hiddenNames());
            shield.hiddenIndexes().stream()
                    .filter(index -> !index.name().equals("PRIMARY"))
                    .forEach(index -> hidden.add(Loose.name(index.name())));
        }
        Set<String> kept = Loose.namesIn(outline.tokens(), outline.tokens().all());
        tables.values().forEach(shield -> kept.addAll(shield.mask().kept()));
        return new Mask(hidden, kept);
    }

    /**
     * Whether the verdict could be wrong on a catalog that is a moment old. A function may have been replaced, or a
     * column added that would be hidden and that the result would show under another name.
     */
    boolean needsFreshCatalog() {
        if (runsRoutines) {
            return true;
        }
        if (tables.values().stream().allMatch(Shield::withholdsAnything) || !visibility.hasRules()) {
            return false;
        }
        if (visibility.dialect().has(Trait.TABLE_PATHS)) {
            // Such an engine confirms each table that a read reaches.
            return false;
        }
        Tokens tokens = outline.tokens();
        if ((long) tokens.size() * tables.size() > MOST_STEPS) {
            return true;
        }
        boolean byPosition = outline.renamesColumns();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).isName()
                    && !outline.isDeclaration(index)
                    && isSurprising(Loose.name(tokens, index))) {
                return true;
            }
            byPosition |= tokens.isOneOf(index, SET_OPERATIONS);
        }
        for (Map.Entry<Mention, Shield> table : tables.entrySet()) {
            Exposure exposure = new Exposure(outline, table.getKey(), table.getValue());
            if (!table.getValue().withholdsAnything()
                    && (byPosition ? exposure.takesWholeRow() : exposure.takesRowAsValue())) {
                return true;
            }
        }
        return false;
    }

    /** Whether a column of this name is not known to be visible, and would be hidden in one of the tables. */
    boolean isSurprising(String looseColumn) {
        boolean surprising = false;
        for (Shield shield : tables.values()) {
            if (!shield.shows(looseColumn) && !shield.withholdsAnything()) {
                surprising |= visibility.wouldHide(shield.relation(), looseColumn);
            }
        }
        return surprising;
    }

    private void add(Mention mention, List<Relation> relations) {
        Tokens tokens = outline.tokens();
        Relation relation = visibility
                .resolve(tokens, mention)
                .filter(found -> visibility.isOffered(found.name().schema()))
                .orElse(null);
        if (relation == null && outline.mayBeArray(mention)) {
            arrays.add(mention);
            return;
        }
        if (relation == null) {
            requireHarmlessUnlisted(mention);
            return;
        }
        visibility.requireOpen(relation);
        Shield shield = visibility.shield(relation);
        relations.add(relation);
        tables.put(mention, shield);
        reached.add(shield);
        if (relation.kind().isDerived()) {
            include(visibility.reach(relation));
        }
    }

    private void include(Reach reach) {
        reached.addAll(reach.shields());
        runsRoutines |= reach.runsRoutines();
    }

    private void requireHarmlessUnlisted(Mention mention) {
        Tokens tokens = outline.tokens();
        String typed = tokens.text(mention.name());
        switch (visibility.unlisted(tokens, mention)) {
            case HARMLESS -> {
                if (mention.role() == Mention.Role.TARGET
                        || visibility.resolve(tokens, mention).isPresent()) {
                    throw ToolFailure.refused(typed + " is not a table that clients may use.");
                }
            }
            case CATALOG ->
                throw ToolFailure.refused("The system catalog " + typed + " is closed on this connection. Use "
                        + toolFor(Loose.name(tokens, mention.tableToken())) + ".");
            case UNKNOWN -> throw new Lookup(visibility).noSuchRelation(typed, tokens.name(mention.tableToken()));
        }
    }

    private static String toolFor(String catalog) {
        if (catalog.matches(".*(column|attr|table_x?info|index|constraint|key|statistics).*")) {
            return "describe_table for one table's columns, keys and indexes, or search_schema to find a column";
        }
        if (catalog.matches("schemata|.*(namespace|database).*")) {
            return "list_schemas";
        }
        return "list_tables for tables and views, describe_table for columns, or get_ddl for a definition";
    }
}
