package dev.sluice.guard;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which columns are hidden: those that a rule names, and every column that would give one of them away. */
final class HiddenColumns {
    /** A column, by its {@link Loose} name. */
    private record Place(RelationName relation, String column) {}

    /** @param tableAndColumn for reading {@code a.b.c} as a table, a column and its field */
    private record Matcher(
            Predicate<String> schema,
            Predicate<String> table,
            Predicate<String> column,
            Predicate<String> tableAndColumn) {
        Matcher(HiddenRule rule) {
            this(
                    glob(rule.schema()),
                    glob(rule.table()),
                    glob(rule.column()),
                    glob(rule.table() + "." + rule.column()));
        }

        /** A rule takes in a field by any ending of its path, so {@code *.ssn} hides {@code owner.ssn} too. */
        boolean hidesField(RelationName name, String path) {
            boolean asColumn = covers(name);
            boolean asField = schema.test(Loose.name(name.name()));
            int from = 0;
            do {
                String ending = path.substring(from);
                if ((asColumn && column.test(ending)) || (asField && tableAndColumn.test(ending))) {
                    return true;
                }
                from = path.indexOf('.', from) + 1;
            } while (from > 0);
            return false;
        }

        boolean covers(RelationName name) {
            return schema.test(Loose.name(name.schema())) && table.test(Loose.name(name.name()));
        }
    }

    private final Catalog catalog;
    private final Dialect dialect;
    private final boolean hideSecrets;
    private final List<Matcher> matchers = new ArrayList<>();
    private final Map<RelationName, Set<String>> hidden = new HashMap<>();
    private final Map<RelationName, List<Column>> flatColumns = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Deque<Place> unspread = new ArrayDeque<>();
    private final Set<HiddenRule> matched = new HashSet<>();
    private final List<HiddenRule> typos = new ArrayList<>();
    private final List<HiddenRule> lostRules = new ArrayList<>();
    private final Set<RelationName> lostColumn = new HashSet<>();

    /** @param matchedBefore the rules that matched in an earlier snapshot of the same database */
    HiddenColumns(Catalog catalog, Dialect dialect, GuardSettings settings, Set<HiddenRule> matchedBefore) {
        this.catalog = catalog;
        this.dialect = dialect;
        this.hideSecrets = settings.hideSecrets();
        matched.addAll(matchedBefore);
        for (HiddenRule rule : settings.hidden()) {
            apply(rule, settings.followed());
        }
        settings.followed().forEach(rule -> follow(rule, settings.hidden()));
        if (hideSecrets) {
            for (Relation relation : catalog.relations()) {
                flattened(relation).stream().filter(Secrets::isSecret).forEach(column -> hide(relation, column));
            }
        }
        spread();
        flatColumns.clear();
    }

    /** The {@link Loose} names of a relation's hidden columns. */
    Set<String> of(RelationName relation) {
        return hidden.getOrDefault(relation, Set.of());
    }

    boolean isHiddenSomewhere(String looseColumn) {
        return names.contains(looseColumn);
    }

    boolean isEmpty() {
        return hidden.isEmpty();
    }

    Set<HiddenRule> matchedRules() {
        return matched;
    }

    /** Rules without wildcards that have never matched a column. */
    List<HiddenRule> typos() {
        return typos;
    }

    List<HiddenRule> lostRules() {
        return lostRules;
    }

    /** Whether a column that a rule named is gone from it, and so may be there under another name. */
    boolean hasLostColumn(RelationName relation) {
        return lostColumn.contains(relation);
    }

    /** Whether a column of this name would be hidden if it had just been added to the relation. */
    boolean wouldHide(RelationName relation, String looseColumn) {
        for (Matcher matcher : matchers) {
            if (dialect.has(Trait.TABLE_PATHS)
                    ? matcher.hidesField(relation, looseColumn)
                    : (matcher.column().test(looseColumn) && matcher.covers(relation))) {
                return true;
            }
        }
        return hideSecrets && Secrets.isSecretName(looseColumn);
    }

    /** The table may be gone, or not made yet. If it lacks a column that an admin named, that may have been renamed. */
    private void follow(HiddenRule rule, List<HiddenRule> configured) {
        Matcher matcher = new Matcher(rule);
        if (!hideMatches(matcher)
                && configured.stream()
                        .anyMatch(named -> Loose.name(named.column()).equals(Loose.name(rule.column())))) {
            closeTables(matcher);
        }
    }

    private void closeTables(Matcher matcher) {
        catalog.relations().stream().map(Relation::name).filter(matcher::covers).forEach(lostColumn::add);
    }

    private void apply(HiddenRule rule, List<HiddenRule> followed) {
        Matcher matcher = new Matcher(rule);
        if (hideMatches(matcher)) {
            matched.add(rule);
        } else if (followed.stream()
                .anyMatch(moved -> matcher.covers(new RelationName(moved.schema(), moved.table()))
                        && matcher.column().test(Loose.name(moved.column())))) {
            matched.add(rule);
        } else if (rule.isExact() && !matched.contains(rule)) {
            typos.add(rule);
        } else if (rule.isExact()) {
            lostRules.add(rule);
            closeTables(matcher);
            // The table may have been renamed, so the column's name is hidden wherever it stands.
            hideMatches(new Matcher(new HiddenRule("*", "*", rule.column())));
        }
    }

    private boolean hideMatches(Matcher matcher) {
        matchers.add(matcher);
        boolean any = false;
        for (Relation relation : catalog.relations()) {
            if (dialect.has(Trait.TABLE_PATHS)) {
                any |= hidePaths(matcher, relation);
            } else if (matcher.covers(relation.name())) {
                for (Column column : relation.columns()) {
                    if (matcher.column().test(Loose.name(column.name()))) {
                        hide(relation, column);
                        any = true;
                    }
                }
            }
        }
        return any;
    }

    /** A snapshot or a clone also answers to the rules of its base table, which may be gone or have lost the column. */
    private boolean hidePaths(Matcher matcher, Relation relation) {
        boolean any = false;
        List<RelationName> names = Stream.concat(Stream.of(relation.name()), relation.parents().stream())
                .filter(name -> matcher.covers(name) || matcher.schema().test(Loose.name(name.name())))
                .toList();
        for (Column column : names.isEmpty() ? List.<Column>of() : flattened(relation)) {
            String path = Loose.name(column.name());
            if (names.stream().anyMatch(name -> matcher.hidesField(name, path))) {
                hide(relation, column);
                any |= matcher.hidesField(relation.name(), path);
            }
        }
        return any;
    }

    private List<Column> flattened(Relation relation) {
        return flatColumns.computeIfAbsent(relation.name(), unused -> Column.flattened(relation.columns()));
    }

    private void hide(Relation relation, Column column) {
        hide(new Place(relation.name(), Loose.name(column.name())));
    }

    private void hide(Place place) {
        if (hidden.computeIfAbsent(place.relation(), unused -> new HashSet<>()).add(place.column())) {
            names.add(place.column());
            unspread.add(place);
        }
    }

    private void spread() {
        if (unspread.isEmpty()) {
            return;
        }
        Map<Place, List<Place>> revealedBy = new HashMap<>();
        Map<String, List<Place>> byType = new HashMap<>();
        for (Relation relation : catalog.relations()) {
            for (Column column : flattened(relation)) {
                Place place = new Place(relation.name(), Loose.name(column.name()));
                linkColumn(relation, column, place, revealedBy);
                if (dialect.has(Trait.ROW_VALUES)) {
                    byType.computeIfAbsent(bareType(column), unused -> new ArrayList<>())
                            .add(place);
                }
            }
            relation.foreignKeys().forEach(key -> linkForeignKey(relation, key, revealedBy));
        }
        while (!unspread.isEmpty()) {
            Place place = unspread.remove();
            revealedBy.getOrDefault(place, List.of()).forEach(this::hide);
            // A column whose type is a table holds whole rows of it.
            byType.getOrDefault(Loose.name(place.relation().name()), List.of()).forEach(this::hide);
        }
    }

    private void linkColumn(Relation relation, Column column, Place place, Map<Place, List<Place>> revealedBy) {
        for (RelationName parent : relation.parents()) {
            if (catalog.find(parent).stream()
                    .flatMap(found -> flattened(found).stream())
                    .anyMatch(inherited -> inherited.name().equals(column.name()))) {
                linkBothWays(place, new Place(parent, place.column()), revealedBy);
            }
        }
        // MySQL lets a default, too, be computed from other columns.
        String expression = column.generatedFrom() != null ? column.generatedFrom() : column.defaultValue();
        if (expression != null) {
            for (String name : Mask.wordsIn(withoutStrings(expression), relation)) {
                link(new Place(relation.name(), name), place, revealedBy);
            }
        }
    }

    private String withoutStrings(String expression) {
        // In SQLite a string can be a name. MySQL's catalog escapes quotes a second time, so there it cannot be told.
        boolean plain = !dialect.has(Trait.STRINGS_AS_NAMES) && !expression.contains("\\");
        return plain || expression.matches("'[^']*'") ? expression.replaceAll("'[^']*'", "") : expression;
    }

    private void linkForeignKey(Relation relation, ForeignKey key, Map<Place, List<Place>> revealedBy) {
        RelationName target = catalog.find(key.target()).map(Relation::name).orElse(key.target());
        for (int index = 0;
                index < Math.min(key.columns().size(), key.targetColumns().size());
                index++) {
            linkBothWays(
                    new Place(relation.name(), Loose.name(key.columns().get(index))),
                    new Place(target, Loose.name(key.targetColumns().get(index))),
                    revealedBy);
        }
    }

    private static void linkBothWays(Place one, Place other, Map<Place, List<Place>> revealedBy) {
        link(one, other, revealedBy);
        link(other, one, revealedBy);
    }

    private static void link(Place secret, Place revealer, Map<Place, List<Place>> revealedBy) {
        revealedBy.computeIfAbsent(secret, unused -> new ArrayList<>()).add(revealer);
    }

    /** A column's type without its schema, quotes or array brackets. */
    static String bareType(Column column) {
        String type = column.type().replace("[]", "").replace("\"", "");
        return Loose.name(type.substring(type.lastIndexOf('.') + 1));
    }

    private static Predicate<String> glob(String pattern) {
        String loose = Loose.name(pattern);
        if (!loose.contains("*")) {
            return loose::equals;
        }
        String expression =
                Arrays.stream(loose.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return Pattern.compile(expression, Pattern.DOTALL).asMatchPredicate();
    }
}
