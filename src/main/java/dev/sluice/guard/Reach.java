package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.tool.Sha256;
import dev.sluice.tool.ToolFailure;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a view or a function leads to, through any depth of other views and functions, and whether any of it is
 * off limits. Such code runs as the database has it, with no rewriting.
 */
final class Reach {
    private static final Set<String> SAFE_MODULES = Set.of("FTS3", "FTS4", "FTS5", "RTREE", "RTREE_I32", "GEOPOLY");

    private final Visibility visibility;
    private final Predicate<Relation> vouchedFor;
    private final Set<Shield> shields = new LinkedHashSet<>();
    private final Set<Routine> routines = new HashSet<>();
    private final StringBuilder definitions = new StringBuilder();
    private boolean exposes;
    private @Nullable String hazard;

    private Reach(Visibility visibility, Predicate<Relation> vouchedFor) {
        this.visibility = visibility;
        this.vouchedFor = vouchedFor;
    }

    /** @param vouchedFor the views not to look into */
    static Reach of(Visibility visibility, Relation relation, Predicate<Relation> vouchedFor) {
        Reach reach = new Reach(visibility, vouchedFor);
        reach.visit(visibility.shield(relation));
        return reach;
    }

    static Reach of(Visibility visibility, Routine routine, Predicate<Relation> vouchedFor) {
        Reach reach = new Reach(visibility, vouchedFor);
        reach.visit(routine);
        return reach;
    }

    /** Whether it may read a hidden column. */
    boolean exposes() {
        return exposes;
    }

    /** Why it must not run for a read, as the end of a sentence about it. */
    Optional<String> problem() {
        return exposes ? Optional.of("can reach hidden data") : Optional.ofNullable(hazard);
    }

    /** Every table and view on the way, the first one included. */
    Set<Shield> shields() {
        return shields;
    }

    /** Whether a user's function is on the way. */
    boolean runsRoutines() {
        return routines.stream()
                .anyMatch(routine ->
                        !routine.schema().isEmpty() && !routine.source().isEmpty());
    }

    /** Changes when any definition on the way does. */
    String definitionHash() {
        return Sha256.hex(definitions.toString().getBytes(StandardCharsets.UTF_8), 16);
    }

    private void visit(Shield shield) {
        Relation relation = shield.relation();
        if (!shields.add(shield)) {
            return;
        }
        exposes |= visibility.isClosedTable(relation);
        if (!relation.kind().isDerived() || vouchedFor.test(relation)) {
            return;
        }
        definitions.append(relation.columnNames()).append(relation.definition()).append('\0');
        if (visibility.dialect().has(Trait.TABLE_PATHS)
                && relation.name().schema().contains(".")) {
            note("uses a view of another project, where names mean other tables");
        }
        if (relation.definition().isEmpty()) {
            note("uses a view whose definition the database account may not read");
        } else if (relation.kind() == Relation.Kind.VIRTUAL_TABLE) {
            visitVirtualTable(shield);
        } else {
            visitCode(relation.definition(), null);
        }
    }

    /** A search index holds the text of the table that it covers, under names of its own. */
    private void visitVirtualTable(Shield shield) {
        String definition = shield.relation().definition();
        Tokens tokens = Tokens.of(visibility.dialect(), definition);
        if (!tokens.isOneOf(tokens.find(tokens.all(), Set.of("USING")) + 1, SAFE_MODULES)) {
            note("is a kind of virtual table that can show other tables' data");
        }
        exposes |= shield.withholdsAnything();
        for (String name : Loose.namesIn(tokens, tokens.all())) {
            for (Relation relation : visibility.relationsNamed(name)) {
                Shield covered = visibility.shield(relation);
                exposes |= covered.mentionsHidden(definition) || covered.secretRows() != null;
                visit(covered);
            }
        }
    }

    private void visit(Routine routine) {
        if (!routines.add(routine)) {
            return;
        }
        String name = routine.schema().isEmpty() ? routine.name() : routine.schema() + "." + routine.name();
        switch (routine.trust()) {
            case HARMLESS -> {}
            case READS_CATALOG -> {
                if (!visibility.catalogsAreOpen()) {
                    note("reads the system catalogs through " + name + "()");
                }
            }
            case UNSAFE, ADVANCES_SEQUENCE -> note("runs " + name + "(), which can do more than read");
            case UNKNOWN -> note("runs " + name + "(), which Sluice does not know");
            case BY_SOURCE -> {
                definitions.append(routine.source()).append('\0');
                visitCode(routine.source(), name);
            }
        }
    }

    private void visitCode(String source, @Nullable String routineName) {
        Outline outline;
        try {
            outline = Outline.of(Tokens.of(visibility.dialect(), source), 0);
        } catch (ToolFailure unreadable) {
            note("holds SQL that Sluice cannot check");
            return;
        }
        boolean isRoutine = routineName != null;
        if (isRoutine
                ? !Effects.isReadOnlyBody(outline.tokens())
                : Effects.ofQuery(outline).isPresent()) {
            note(isRoutine ? "runs " + routineName + "(), which does more than read" : "does more than read");
        }
        List<Relation> relations = new ArrayList<>();
        for (Mention mention : outline.mentions()) {
            // A function can have its own search path, so there a name stands for every table that has it.
            List<Relation> named = visibility.candidates(outline.tokens(), mention, isRoutine);
            if (PathHiding.travels(outline.tokens(), mention) && visibility.hasRules()) {
                note("reads an earlier version of a table, whose columns Sluice cannot know");
            }
            if (named.isEmpty() && mention.withQuery() == Mention.NONE && !outline.mayBeArray(mention)) {
                visitUnlisted(outline.tokens(), mention);
            }
            named.forEach(relation -> visitMention(outline, mention, visibility.shield(relation)));
            relations.addAll(named);
        }
        exposes |= RowTypes.firstWithheld(outline, visibility) != Mention.NONE;
        // MariaDB leaves the schema off a function that is in the view's own.
        boolean anySchema = isRoutine || !visibility.dialect().has(Trait.ROW_VALUES);
        visibility.functions().calledBy(outline, relations, anySchema).forEach(this::visit);
    }

    private void visitMention(Outline outline, Mention mention, Shield shield) {
        if (shield.withholdsAnything()) {
            Exposure exposure = new Exposure(outline, mention, shield);
            Secrets.Rows secretRows = shield.secretRows();
            exposes |= exposure.namedColumn() != Mention.NONE
                    || exposure.takesWholeRow()
                    || (secretRows != null
                            && Loose.namesIn(outline.tokens(), outline.tokens().all())
                                    .contains(secretRows.valueColumn()));
        }
        visit(shield);
    }

    private void visitUnlisted(Tokens tokens, Mention mention) {
        switch (visibility.unlisted(tokens, mention)) {
            case HARMLESS -> {}
            case CATALOG -> note("reads the system catalogs");
            case UNKNOWN -> note("reads a table that Sluice cannot see");
        }
    }

    private void note(String problem) {
        hazard = hazard == null ? problem : hazard;
    }
}
