package dev.sluice.guard;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One catalog snapshot seen through one connection's rules: what is offered, what is hidden and what is closed. */
public final class Visibility {
    /** A view that stays closed until an admin lists it, with this hash, under {@code reviewedViews}. */
    public record BlockedView(RelationName name, String problem, String definitionHash) {}

    /** A user's function that reads may not call until an admin lists it under {@code allowedFunctions}. */
    public record BlockedFunction(String name, String problem, String source) {}

    /** What a name is that the catalog does not hold. */
    enum Unlisted {
        HARMLESS,
        CATALOG,
        UNKNOWN
    }

    private final Catalog catalog;
    private final Dialect dialect;
    private final GuardSettings settings;
    private final HiddenColumns hidden;
    private final Functions functions;
    private final Wildcards wildcards;
    private final List<String> schemas;
    private final Set<String> foldedSchemas;
    private final List<Relation> offered;
    private final boolean withholdsAnything;
    private final Map<String, List<Relation>> byLooseName = new HashMap<>();
    private final Map<RelationName, Shield> shields = new ConcurrentHashMap<>();
    private final Map<RelationName, Reach> wholeReaches = new ConcurrentHashMap<>();
    private final Map<RelationName, Reach> unreviewedReaches = new ConcurrentHashMap<>();
    private final Map<Routine, Reach> routineReaches = new ConcurrentHashMap<>();

    /**
     * @param defaultSchemas the schemas to offer when the settings name none
     * @param matchedBefore {@link #matchedRules} of the snapshot before this one
     */
    public Visibility(
            Catalog catalog,
            Dialect dialect,
            GuardSettings settings,
            List<String> defaultSchemas,
            Set<HiddenRule> matchedBefore) {
        this.catalog = catalog;
        this.dialect = dialect;
        this.settings = settings;
        hidden = new HiddenColumns(catalog, dialect, settings, matchedBefore);
        functions = new Functions(catalog, dialect, settings.allowedFunctions());
        wildcards = new Wildcards(catalog);
        List<String> existing = catalog.naming().schemas();
        schemas = (settings.schemas().isEmpty() ? defaultSchemas : settings.schemas())
                .stream()
                        .flatMap(name -> Lookup.match(name, existing).stream())
                        .distinct()
                        .toList();
        foldedSchemas = Set.copyOf(schemas.stream().map(catalog::fold).toList());
        for (Relation relation : catalog.relations()) {
            byLooseName
                    .computeIfAbsent(Loose.name(relation.name().name()), unused -> new ArrayList<>())
                    .add(relation);
        }
        offered = catalog.relations().stream()
                .filter(relation -> isOffered(relation.name().schema()))
                .toList();
        withholdsAnything = !hidden.isEmpty()
                || !settings.hidden().isEmpty()
                || catalog.relations().stream()
                        .anyMatch(relation -> secretRows(relation).isPresent());
    }

    public Catalog catalog() {
        return catalog;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The schemas that clients may use. */
    public List<String> schemas() {
        return schemas;
    }

    /** The tables and views in those schemas, closed ones too. */
    public List<Relation> relations() {
        return offered;
    }

    public List<Relation> relationsIn(String schema) {
        return offered.stream()
                .filter(relation -> relation.name().schema().equals(schema))
                .toList();
    }

    public boolean isOffered(String schema) {
        return foldedSchemas.contains(catalog.fold(schema));
    }

    public Set<HiddenRule> matchedRules() {
        return hidden.matchedRules();
    }

    /** Rules that name a column which has never existed. Any of them closes the connection. */
    public List<HiddenRule> mistypedRules() {
        return hidden.typos();
    }

    /** Those, and the rules whose column has since vanished, which close its table. */
    public List<HiddenRule> unmatchedRules() {
        return Stream.concat(hidden.typos().stream(), hidden.lostRules().stream())
                .toList();
    }

    public boolean withholdsAnything() {
        return withholdsAnything;
    }

    public Shield shield(Relation relation) {
        return shields.computeIfAbsent(
                relation.name(),
                name -> new Shield(
                        relation,
                        dialect,
                        hiddenIn(relation),
                        secretRows(relation).orElse(null)));
    }

    /** Whether clients may read it at all. */
    public boolean isOpen(Relation relation) {
        return refusal(relation).isEmpty();
    }

    /** Refuses what clients may not read, with the reason and what would open it. */
    public void requireOpen(Relation relation) {
        Optional<String> refusal = refusal(relation);
        if (refusal.isPresent()) {
            throw ToolFailure.refused(refusal.get());
        }
    }

    public List<BlockedView> blockedViews() {
        return offered.stream()
                .filter(relation -> relation.kind().isDerived())
                .flatMap(view -> unreviewedReach(view).problem().stream()
                        .map(problem -> new BlockedView(
                                view.name(), problem, reach(view).definitionHash())))
                .toList();
    }

    public List<BlockedFunction> blockedFunctions() {
        return catalog.routines().stream()
                .filter(routine -> isOffered(routine.schema()) && !functions.isAllowed(routine))
                .flatMap(routine -> reach(routine).problem().stream()
                        .map(problem -> new BlockedFunction(
                                routine.schema() + "." + routine.name(), problem, routine.source())))
                .distinct()
                .toList();
    }

    Functions functions() {
        return functions;
    }

    boolean catalogsAreOpen() {
        return !settings.restrictToUserObjects() && !withholdsAnything;
    }

    boolean hasRules() {
        return settings.hideSecrets() || !settings.hidden().isEmpty();
    }

    boolean wouldHide(RelationName relation, String looseColumn) {
        return hidden.wouldHide(relation, looseColumn);
    }

    boolean wouldHide(Relation relation, String looseColumn) {
        return hidden.wouldHide(relation.name(), looseColumn);
    }

    /** All that a view leads to, reviewed or not. */
    Reach reach(Relation relation) {
        return remembered(wholeReaches, relation.name(), () -> Reach.of(this, relation, view -> false));
    }

    Reach reach(Routine routine) {
        return remembered(routineReaches, routine, () -> Reach.of(this, routine, this::isReviewed));
    }

    /** A partition's bounds, or a column under a new name, would give hidden values away. */
    boolean isClosedTable(Relation relation) {
        return hidden.hasLostColumn(relation.name())
                || relation.parents().stream()
                        .flatMap(parent -> catalog.find(parent).stream())
                        .anyMatch(parent -> shield(parent).isArrangedByHidden() || isClosedTable(parent));
    }

    boolean isWithheldType(String looseName) {
        return relationsNamed(looseName).stream()
                .anyMatch(relation -> !hidden.of(relation.name()).isEmpty() || mayShowHiddenName(relation));
    }

    List<Relation> relationsNamed(String looseName) {
        return byLooseName.getOrDefault(looseName, List.of());
    }

    /** The relation that the engine would take a mention for, whether or not it is offered. */
    Optional<Relation> resolve(Tokens tokens, Mention mention) {
        String name = tokens.name(mention.tableToken());
        if (mention.isQualified()) {
            return find(new RelationName(tokens.schemaOf(mention.tableToken()), name));
        }
        return isSystemName(name)
                ? Optional.empty()
                : catalog.findOnSearchPath(name)
                        .or(() -> catalog.naming().searchPath().stream()
                                .findFirst()
                                .flatMap(schema -> find(new RelationName(schema, name))));
    }

    private Optional<Relation> find(RelationName name) {
        return isUnion(name) ? wildcards.find(name) : catalog.find(name);
    }

    private boolean isUnion(RelationName name) {
        return dialect.has(Trait.TABLE_PATHS) && Wildcards.isWildcard(name);
    }

    private Set<String> hiddenIn(Relation relation) {
        return isUnion(relation.name())
                ? relation.parents().stream()
                        .flatMap(member -> hidden.of(member).stream())
                        .collect(Collectors.toSet())
                : hidden.of(relation.name());
    }

    /** The same for stored code. A WITH query does not count: engines differ on how far its name reaches. */
    List<Relation> candidates(Tokens tokens, Mention mention, boolean anySchema) {
        boolean anywhere = anySchema && !mention.isQualified() && !isSystemName(tokens.name(mention.tableToken()));
        return anywhere
                ? relationsNamed(Loose.name(tokens, mention.tableToken()))
                : resolve(tokens, mention).stream().toList();
    }

    Unlisted unlisted(Tokens tokens, Mention mention) {
        String name = tokens.name(mention.tableToken()).toLowerCase(Locale.ROOT);
        String schema = mention.isQualified() ? Loose.name(tokens, mention.tableToken() - 2) : "";
        boolean systemSchema = catalog.naming().systemSchemas().contains(schema);
        if (systemSchema || (isSystemName(name) && (schema.isEmpty() || dialect.has(Trait.IN_TABLE)))) {
            return catalogsAreOpen() && !(settings.hideSecrets() && Secrets.isSecretCatalog(schema, name))
                    ? Unlisted.HARMLESS
                    : Unlisted.CATALOG;
        }
        return schema.isEmpty() && dialect.isBuiltInTable(name) ? Unlisted.HARMLESS : Unlisted.UNKNOWN;
    }

    boolean isSystemName(String name) {
        return catalog.naming().systemRelations().contains(name.toLowerCase(Locale.ROOT));
    }

    private Optional<String> refusal(Relation relation) {
        String name = relation.name().toString();
        if (hidden.hasLostColumn(relation.name())) {
            return Optional.of(name + " is closed, because a hidden column of it was dropped or renamed."
                    + " Ask an admin to check the connection's hidden columns.");
        }
        if (isClosedTable(relation) && dialect.has(Trait.TABLE_PATHS)) {
            return Optional.of(name + " is closed, because it copies or takes in a table that is closed, or that is"
                    + " partitioned or clustered by a hidden column. Query such a table by its own name.");
        }
        if (isClosedTable(relation)) {
            return Optional.of(
                    name + " is closed, because it is a partition by a hidden column. Query its parent table.");
        }
        if (!relation.columns().isEmpty() && shield(relation).visibleColumns().isEmpty()) {
            return Optional.of("Every column of " + name + " is hidden. Use another table.");
        }
        if (!relation.kind().isDerived()) {
            return Optional.empty();
        }
        return unreviewedReach(relation)
                .problem()
                .map(problem -> "The " + relation.kind().label() + " " + name + " " + problem
                        + ". Query its tables instead, or ask an admin to add it to the connection's reviewedViews.");
    }

    private Reach unreviewedReach(Relation relation) {
        return remembered(unreviewedReaches, relation.name(), () -> Reach.of(this, relation, this::isReviewed));
    }

    private boolean isReviewed(Relation view) {
        Set<String> spellings =
                Loose.names(List.of(view.name().toString(), view.name().name()));
        return settings.reviewedViews().stream()
                .anyMatch(review -> spellings.contains(Loose.name(review.view()))
                        && review.definitionHash().equalsIgnoreCase(reach(view).definitionHash()));
    }

    /** Told without following the view, since this is asked while views are being followed. */
    private boolean mayShowHiddenName(Relation relation) {
        return relation.kind().isView()
                && relation.columns().stream().anyMatch(column -> hidden.isHiddenSomewhere(Loose.name(column.name())));
    }

    private Optional<Secrets.Rows> secretRows(Relation relation) {
        return settings.hideSecrets() ? Secrets.rowsOf(relation) : Optional.empty();
    }

    /** Not computeIfAbsent, which must not be entered again while it computes. */
    private static <K> Reach remembered(Map<K, Reach> known, K key, Supplier<Reach> computation) {
        Reach reach = known.get(key);
        if (reach == null) {
            reach = computation.get();
            known.put(key, reach);
        }
        return reach;
    }
}
