package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** DDL is not rewritten, so it may concern a table with hidden data only where it can neither name nor copy any. */
final class DdlExposure {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]+");

    /** Ways to read a table, or a file, whose name is computed. */
    private static final Pattern COMPUTED_ACCESS = Pattern.compile("""
            (?ix) \\b( execute\\b(?!\\s+(function|procedure|on)\\b) | prepare\\b | \\w+_to_xml | dblink | ts_stat\\b
                     | ts_rewrite\\b | crosstab | connectby\\b | pg_read_ | lo_import\\b | load_file\\b | get_raw_page\\b
                     | pg_stats?\\b | pg_statistic | pg_toast | pg_attribute\\b | pg_get_ | pg_logical_ | information_schema\\b
                     | sqlite_(master|schema|dbpage)\\b | pragma_ | publication\\b | program\\b
                     | language\\s+(?!'?(sql|plpgsql)\\b)\\S )""");

    private static final Pattern WHOLE_TRIGGER_ROW =
            Pattern.compile("(?i)(?<!return\\s)\\b(new|old)\\b(?!\\s*\\.\\s*\\w)");
    private static final Set<String> BEFORE_NEW_COLUMN = Set.of("ADD", "COLUMN", "EXISTS");

    private final WriteDraft draft;
    private final Tokens tokens;
    private final Visibility visibility;

    DdlExposure(WriteDraft draft) {
        this.draft = draft;
        this.tokens = draft.tokens;
        this.visibility = draft.visibility;
    }

    /** For the columns, constraints and options of a table or an index. */
    void requireClearDefinition(Range definition, Range target) {
        List<Relation> concerned = new ArrayList<>(draft.tables);
        int elements = tokens.is(0, "CREATE") && draft.tables.isEmpty() ? target.to() : tokens.size();
        Set<String> columns = new HashSet<>();
        draft.tables.forEach(table -> columns.addAll(Loose.names(table.columnNames())));
        if (tokens.is(elements, "(")) {
            tokens.split(tokens.inside(elements), ",")
                    .forEach(element -> columns.add(Loose.name(tokens, element.from())));
        }
        for (int index = definition.from(); index < definition.to(); index++) {
            if ((index >= target.from() && index < target.to())
                    || !tokens.get(index).isName()) {
                continue;
            }
            List<Relation> named = visibility.relationsNamed(Loose.name(tokens, index));
            int before = tokens.is(index - 1, ".") ? index - 3 : index - 1;
            if (tokens.is(before, "REFERENCES")) {
                concerned.addAll(named);
                boolean implied = !tokens.is(index + 1, "(");
                requireNoneWithheld(named.stream()
                        .filter(table ->
                                implied && table.primaryKey().stream().anyMatch(visibility.shield(table)::hides))
                        .toList());
            } else if (tokens.follow(before - 1, "DETACH", "PARTITION")) {
                concerned.addAll(named);
            } else if (tokens.isOneOf(before, Set.of("LIKE", "OF", "::", "INHERIT", "PARTITION", "TABLE"))
                    || tokens.is(index + 1, ".")
                    || !(tokens.isOneOf(before, BEFORE_NEW_COLUMN)
                            || tokens.is(before, "TO")
                            || tokens.is(index + 1, "ON")
                            || columns.contains(Loose.name(tokens, index)))) {
                requireNoneWithheld(named);
            }
        }
        if (tokens.is(0, "CREATE") && draft.tables.isEmpty() && !draft.isOrdinary()) {
            // Such a table can be told in a string where its rows are.
            requireBlindCode();
        }
        requireNoHiddenName(definition, concerned);
    }

    void requireNoHiddenName(Range range, List<Relation> tables) {
        for (Relation table : tables) {
            Shield shield = visibility.shield(table);
            Set<String> withheld = new HashSet<>(shield.hiddenNames());
            shield.hiddenIndexes().forEach(index -> withheld.add(Loose.name(index.name())));
            withheld.remove("primary");
            // Under another name, a STRUCT would slip from the rules that hide its fields.
            table.columnNames().stream().filter(shield::hidesInside).forEach(name -> withheld.add(Loose.name(name)));
            if (shield.secretRows() != null) {
                withheld.add(shield.secretRows().valueColumn());
            }
            for (int index = range.from(); index < range.to(); index++) {
                if (tokens.isName(index) && withheld.contains(Loose.name(tokens, index))) {
                    throw ToolFailure.refused("There is no column or index " + Names.quoted(tokens.name(index))
                            + " that you can use here. describe_table lists a table's.");
                }
            }
        }
    }

    /** For the query of a view or a new table, which must name its columns where some are hidden. */
    Footprint clearQuery(Range query) {
        Outline outline = Outline.of(Tokens.of(tokens.dialect(), tokens.text(query)), 0);
        Footprint footprint = new Footprint(visibility, outline);
        footprint.tables().forEach((mention, shield) -> {
            if (shield.secretRows() != null) {
                requireNoneWithheld(List.of(shield.relation()));
            } else if (shield.withholdsAnything()) {
                TargetCheck.requireClear(outline, mention, shield);
            }
        });
        return footprint;
    }

    /** For code that the guard does not follow. Neither it nor its strings may lead to anything withheld. */
    void requireBlindCode() {
        if (!visibility.withholdsAnything()) {
            return;
        }
        String text = tokens.text(tokens.all());
        Set<String> words = Loose.namesIn(tokens, tokens.all());
        WORD.matcher(text).results().forEach(word -> words.add(Loose.name(word.group())));
        String loose = Loose.name(text);
        requireNoneWithheld(visibility.catalog().relations().stream()
                .filter(relation -> {
                    String name = Loose.name(relation.name().name());
                    return words.contains(name) || (!WORD.matcher(name).matches() && loose.contains(name));
                })
                .toList());
        requireNoHiddenName(tokens.all(), draft.tables);
        for (Routine routine : visibility.catalog().routines()) {
            if (routine.trust() == Routine.Trust.BY_SOURCE
                    && words.contains(Loose.name(routine.name()))
                    && visibility.reach(routine).exposes()) {
                draft.weighCall(routine);
            }
        }
        // A trigger function gets its rows without naming their table.
        boolean replacesTrigger = tokens.follow(0, "CREATE", "OR", "REPLACE", "FUNCTION") && words.contains("trigger");
        if (COMPUTED_ACCESS.matcher(text).find()
                || (replacesTrigger
                        && (WHOLE_TRIGGER_ROW.matcher(text).find()
                                || Following.mask(visibility, Set.of()).changes(text)))) {
            throw ToolFailure.refused("This connection has hidden data, and the statement could reach it through SQL"
                    + " that is put together as it runs, the catalogs or a trigger's row. Write the statement out, or give"
                    + " it to the user.");
        }
    }

    void requireNoneWithheld(List<Relation> relations) {
        for (Relation relation : relations) {
            if (visibility.shield(relation).withholdsAnything() || !visibility.isOpen(relation)) {
                throw ToolFailure.refused(
                        relation.name() + " has hidden data, which this statement could copy or expose."
                                + " Leave that table out, or give the user the statement.");
            }
        }
    }
}
