package dev.sluice.catalog;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Everything in a database at one moment, hidden or not. It resolves names as the engine does. */
public final class Catalog {
    /**
     * How the engine finds a name.
     *
     * @param schemas the user schemas
     * @param searchPath where it looks for an unqualified name, in order
     * @param systemSchemas the schemas that hold its own catalogs
     * @param systemRelations its own relations that need no schema, in lower case
     * @param ignoresCase whether {@code Orders} and {@code orders} are one table, even in quotes
     */
    public record Naming(
            List<String> schemas,
            List<String> searchPath,
            Set<String> systemSchemas,
            Set<String> systemRelations,
            boolean ignoresCase) {}

    private final Naming naming;
    private final Map<RelationName, Relation> relations = new LinkedHashMap<>();
    private final List<Routine> routines;
    private final List<Hook> hooks;
    private final Map<RelationName, Long> created;

    public Catalog(Naming naming, List<Relation> relations, List<Routine> routines, List<Hook> hooks) {
        this(naming, relations, routines, hooks, Map.of());
    }

    /** With the time at which each relation was made, for an engine where that decides something. */
    public Catalog(
            Naming naming,
            List<Relation> relations,
            List<Routine> routines,
            List<Hook> hooks,
            Map<RelationName, Long> created) {
        this.created = created;
        this.naming = naming;
        this.routines = List.copyOf(routines);
        this.hooks = List.copyOf(hooks);
        for (Relation relation : relations) {
            this.relations.put(key(relation.name()), relation);
        }
    }

    public Naming naming() {
        return naming;
    }

    public Collection<Relation> relations() {
        return Collections.unmodifiableCollection(relations.values());
    }

    public List<Routine> routines() {
        return routines;
    }

    public List<Hook> hooks() {
        return hooks;
    }

    /** In milliseconds since 1970; 0 if the engine did not say. */
    public long createdAt(RelationName name) {
        return created.getOrDefault(name, 0L);
    }

    public Optional<Relation> find(RelationName name) {
        return Optional.ofNullable(relations.get(key(name)));
    }

    public Optional<Relation> findOnSearchPath(String name) {
        for (String schema : naming.searchPath()) {
            Relation relation = relations.get(key(new RelationName(schema, name)));
            if (relation != null) {
                return Optional.of(relation);
            }
        }
        return Optional.empty();
    }

    /** The same text for any two spellings of a table's name that the engine takes as one. */
    public String fold(String name) {
        return naming.ignoresCase() ? name.toLowerCase(Locale.ROOT) : name;
    }

    private RelationName key(RelationName name) {
        return naming.ignoresCase() ? new RelationName(fold(name.schema()), fold(name.name())) : name;
    }
}
