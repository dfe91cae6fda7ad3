package dev.sluice.guard;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationDraft;
import dev.sluice.catalog.RelationName;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A name that ends in {@code *} is the union of the tables that begin with the rest. It has the columns of the newest of
 * them, and all of them as its parents, so that it hides whatever any of them does.
 */
public final class Wildcards {
    private final Catalog catalog;
    private final Map<RelationName, Relation> known = new ConcurrentHashMap<>();

    Wildcards(Catalog catalog) {
        this.catalog = catalog;
    }

    public static boolean isWildcard(RelationName name) {
        return name.name().endsWith("*");
    }

    /** Whether a name is that of a table, or a wildcard that takes it in. */
    public static boolean covers(RelationName name, RelationName table) {
        return isWildcard(name)
                ? name.schema().equals(table.schema())
                        && table.name()
                                .regionMatches(0, name.name(), 0, name.name().length() - 1)
                : name.equals(table);
    }

    Optional<Relation> find(RelationName name) {
        return Optional.ofNullable(known.get(name)).or(() -> union(name));
    }

    /** The engine fails a wildcard that takes in a view. */
    private Optional<Relation> union(RelationName name) {
        List<Relation> members = catalog.relations().stream()
                .filter(table -> !table.kind().isDerived() && covers(name, table.name()))
                .toList();
        return members.stream()
                .max(Comparator.comparingLong(table -> catalog.createdAt(table.name())))
                .map(newest -> {
                    RelationDraft union = new RelationDraft(name, Relation.Kind.TABLE);
                    union.columns.addAll(newest.columns());
                    union.arrangedBy.addAll(newest.arrangedBy());
                    members.forEach(member -> union.parents.add(member.name()));
                    return known.computeIfAbsent(name, unused -> union.finish());
                });
    }
}
