package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what a tool's argument names, as a person types it: exactly, or else ignoring case if only one name fits. */
public final class Lookup {
    private final Visibility visibility;

    public Lookup(Visibility visibility) {
        this.visibility = visibility;
    }

    /** The one of some names that was meant. Quotes and spaces around the typed name do not count. */
    public static Optional<String> match(String typed, Collection<String> names) {
        List<String> matches = matches(typed, names);
        return matches.size() == 1 ? Optional.of(matches.get(0)) : Optional.empty();
    }

    /** The schema that a tool uses when it is given none. */
    public Optional<String> defaultSchema() {
        return visibility.catalog().naming().searchPath().stream()
                .filter(visibility::isOffered)
                .findFirst()
                .or(() -> visibility.schemas().size() == 1
                        ? visibility.schemas().stream().findFirst()
                        : Optional.empty());
    }

    /** An offered schema, or the default one. */
    public String schema(@Nullable String typed) {
        if (typed == null) {
            return defaultSchema()
                    .orElseThrow(() ->
                            ToolFailure.invalid("This connection has no default schema. Pass one from list_schemas."));
        }
        return only(typed, visibility.schemas())
                .orElseThrow(() -> ToolFailure.notFound("There is no schema " + Names.quoted(typed) + "."
                        + Names.suggestion(typed, visibility.schemas()) + " list_schemas shows them."));
    }

    /** An offered table or view that clients may read. Without a schema, the table can be {@code schema.table}. */
    public Relation relation(@Nullable String schema, String table) {
        Relation relation = anyRelation(schema, table);
        visibility.requireOpen(relation);
        return relation;
    }

    /** The same, even if clients may not read it. */
    public Relation anyRelation(@Nullable String schema, String table) {
        Optional<Relation> found = schema == null ? withoutSchema(table) : in(schema(schema), table);
        return found.orElseThrow(() -> noSuchRelation(schema == null ? table : schema + "." + table, table));
    }

    ToolFailure noSuchRelation(String typed, String table) {
        List<Relation> offered = visibility.relations();
        String suggestion = Names.nearest(
                        table,
                        offered.stream().map(relation -> relation.name().name()).toList())
                .flatMap(name -> offered.stream()
                        .filter(relation -> relation.name().name().equals(name))
                        .findFirst())
                .map(relation -> " Did you mean " + visibility.dialect().quote(relation.name()) + "?")
                .orElse("");
        return ToolFailure.notFound(
                "There is no table or view " + Names.quoted(typed) + "." + suggestion + " search_schema finds names.");
    }

    private Optional<Relation> withoutSchema(String table) {
        Optional<Relation> found = defaultSchema().flatMap(schema -> in(schema, table));
        int dot = table.indexOf('.');
        if (found.isPresent() || dot < 0) {
            return found;
        }
        return only(table.substring(0, dot), visibility.schemas())
                .flatMap(schema -> in(schema, table.substring(dot + 1)));
    }

    private Optional<Relation> in(String schema, String table) {
        return visibility.catalog().find(new RelationName(schema, table)).or(() -> {
            List<String> names = visibility.relationsNamed(Loose.name(unquoted(table))).stream()
                    .map(Relation::name)
                    .filter(name -> name.schema().equals(schema))
                    .map(RelationName::name)
                    .toList();
            return only(table, names).flatMap(name -> visibility.catalog().find(new RelationName(schema, name)));
        });
    }

    private static Optional<String> only(String typed, Collection<String> names) {
        List<String> matches = matches(typed, names);
        if (matches.size() > 1) {
            throw ToolFailure.invalid(
                    Names.quoted(typed) + " could be any of " + matches + ". Use the exact letter case.");
        }
        return matches.stream().findFirst();
    }

    private static List<String> matches(String typed, Collection<String> names) {
        String bare = names.contains(typed) ? typed : unquoted(typed);
        return names.contains(bare)
                ? List.of(bare)
                : names.stream().filter(bare::equalsIgnoreCase).toList();
    }

    private static String unquoted(String typed) {
        return typed.strip().replaceAll("^[\"`\\[](.*)[\"`\\]]$", "$1");
    }
}
