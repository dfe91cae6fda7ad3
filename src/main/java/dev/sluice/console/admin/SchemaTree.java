package dev.sluice.console.admin;

import dev.sluice.admin.PersonalData;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.HiddenRule;
import dev.sluice.console.Pages;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A catalog as the tree in which columns are hidden. However large the catalog, a page gets a bounded part of it. */
public final class SchemaTree {
    private static final int MOST_TABLES = 300;
    private static final int MOST_SUGGESTIONS = 100;

    public record Schema(String name, List<Table> tables) {}

    public record Table(RelationName name, int hidden) {}

    /**
     * A column.
     *
     * @param rule the rule that names it, or would
     * @param implied whether something other than that rule hides it: a wildcard, its name, or a related column
     * @param personal what it probably holds; empty if nothing personal
     */
    public record Leaf(
            RelationName table, Column column, HiddenRule rule, boolean hidden, boolean implied, String personal) {
        /** Stands for the column in a form, whatever its names hold. */
        public String key() {
            return Json.MAPPER.writeValueAsString(rule);
        }
    }

    private final Visibility visibility;
    private final List<HiddenRule> rules;
    private final List<Relation> matching;

    SchemaTree(Visibility visibility, List<HiddenRule> rules, String search) {
        this.visibility = visibility;
        this.rules = rules;
        String wanted = search.toLowerCase(Locale.ROOT);
        Predicate<String> matches = name -> name.toLowerCase(Locale.ROOT).contains(wanted);
        matching = visibility.relations().stream()
                .filter(relation -> matches.test(relation.name().toString())
                        || relation.columnNames().stream().anyMatch(matches))
                .toList();
    }

    /** The rules behind the keys that a form sent under a name. */
    static List<HiddenRule> posted(String name) {
        return Pages.parameters(name).stream()
                .map(key -> Json.MAPPER.readValue(key, HiddenRule.class))
                .toList();
    }

    List<Schema> schemas() {
        Map<String, List<Table>> schemas = new LinkedHashMap<>();
        for (Relation relation : matching.subList(0, matching.size() - omitted())) {
            int hidden = relation.columns().size()
                    - visibility.shield(relation).visibleColumns().size();
            schemas.computeIfAbsent(relation.name().schema(), unused -> new ArrayList<>())
                    .add(new Table(relation.name(), hidden));
        }
        return schemas.entrySet().stream()
                .map(schema -> new Schema(schema.getKey(), schema.getValue()))
                .toList();
    }

    int omitted() {
        return Math.max(0, matching.size() - MOST_TABLES);
    }

    List<Leaf> columnsOf(RelationName name) {
        return visibility.catalog().find(name).stream()
                .flatMap(relation -> relation.columns().stream().map(column -> leaf(relation, column)))
                .toList();
    }

    /** Visible columns that look personal. */
    List<Leaf> suggestions() {
        // Large catalogs repeat their column names, and only a column called "name" depends on its table.
        Map<String, Boolean> personal = new HashMap<>();
        return matching.stream()
                .filter(relation -> !relation.kind().isDerived())
                .flatMap(relation -> visibility.shield(relation).visibleColumns().stream()
                        .filter(column -> personal.computeIfAbsent(
                                column.name(),
                                name -> PersonalData.kindOf("people", name).isPresent()))
                        .map(column -> leaf(relation, column)))
                .filter(leaf -> !leaf.personal().isEmpty())
                .limit(MOST_SUGGESTIONS)
                .toList();
    }

    private Leaf leaf(Relation relation, Column column) {
        RelationName table = relation.name();
        Optional<HiddenRule> own = rules.stream()
                .filter(rule -> rule.column().equalsIgnoreCase(column.name())
                        && rule.table().equalsIgnoreCase(table.name())
                        && (rule.schema().equals("*") || rule.schema().equalsIgnoreCase(table.schema())))
                .findFirst();
        boolean hidden = visibility.shield(relation).hides(column.name());
        return new Leaf(
                table,
                column,
                own.orElseGet(() -> new HiddenRule(table.schema(), table.name(), column.name())),
                hidden,
                hidden && own.isEmpty(),
                PersonalData.kindOf(table.name(), column.name()).orElse(""));
    }
}
