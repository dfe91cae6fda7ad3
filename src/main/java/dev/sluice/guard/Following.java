package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.HiddenRule;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps hidden data hidden when it moves, or when the key or inheritance that hid it is cut. */
public final class Following {
    private Following() {}

    /** The columns and fields of a table that are hidden now. */
    public static List<String> hiddenColumns(Visibility visibility, Relation table) {
        return Column.flattened(table.columns()).stream()
                .map(Column::name)
                .filter(visibility.shield(table)::hides)
                .toList();
    }

    /** The columns that no rule names and that are hidden for what they are tied to, under any schema's name. */
    public static List<HiddenRule> spread(Visibility visibility) {
        return visibility.catalog().relations().stream()
                .flatMap(table -> hiddenColumns(visibility, table).stream()
                        .filter(column -> !visibility.wouldHide(table.name(), Loose.name(column)))
                        .map(column -> new HiddenRule("*", table.name().name(), column)))
                .distinct()
                .toList();
    }

    /** Whether a column of a table that may no longer exist is one to hide. */
    public static boolean hides(Visibility visibility, RelationName table, String column) {
        return visibility.wouldHide(table, Loose.name(column))
                || visibility
                        .catalog()
                        .find(table)
                        .filter(found -> visibility.shield(found).hides(column))
                        .isPresent();
    }

    public static List<HiddenRule> rules(RelationName table, List<String> columns) {
        return columns.stream()
                .map(column -> new HiddenRule(table.schema(), table.name(), column))
                .toList();
    }

    /** Names the hidden columns of some tables, and of all that a key or inheritance ties to them. */
    static List<HiddenRule> around(Visibility visibility, Collection<Relation> tables) {
        Set<RelationName> names = tables.stream().map(Relation::name).collect(Collectors.toSet());
        Set<RelationName> tied = tables.stream().flatMap(Following::ties).collect(Collectors.toSet());
        return visibility.catalog().relations().stream()
                .filter(other -> names.contains(other.name())
                        || tied.contains(other.name())
                        || ties(other).anyMatch(names::contains))
                .flatMap(other -> rules(other.name(), hiddenColumns(visibility, other)).stream())
                .toList();
    }

    /** For text that could be about any table. */
    static Mask mask(Visibility visibility, Set<String> kept) {
        Set<String> hidden = new HashSet<>();
        for (Relation relation : visibility.catalog().relations()) {
            Shield shield = visibility.shield(relation);
            hidden.addAll(shield.hiddenNames());
            shield.hiddenIndexes().stream()
                    .filter(index -> !index.name().equals("PRIMARY"))
                    .forEach(index -> hidden.add(Loose.name(index.name())));
        }
        return new Mask(hidden, kept);
    }

    private static Stream<RelationName> ties(Relation table) {
        return Stream.concat(
                table.parents().stream(), table.foreignKeys().stream().map(ForeignKey::target));
    }
}
