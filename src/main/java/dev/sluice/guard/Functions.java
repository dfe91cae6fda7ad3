package dev.sluice.guard;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Hook;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.catalog.Routine.DotCall;
import dev.sluice.catalog.Routine.Trust;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the code that a statement can run: by name, in dot notation, or behind an operator or a type. */
final class Functions {
    private static final Set<Hook.Kind> ON_TYPES = Set.of(Hook.Kind.TYPE, Hook.Kind.CAST);
    private static final List<String> COMPARISONS = List.of("=", "<>", "<", ">", "<=", ">=");
    private static final Map<String, List<String>> IMPLIED_OPERATORS = Map.ofEntries(
            Map.entry("!=", List.of("<>")),
            Map.entry("LIKE", List.of("~~", "!~~")),
            Map.entry("ILIKE", List.of("~~*", "!~~*")),
            Map.entry("SIMILAR", List.of("~", "!~")),
            Map.entry("IN", COMPARISONS),
            Map.entry("BETWEEN", COMPARISONS),
            Map.entry("CASE", COMPARISONS),
            Map.entry("NULLIF", COMPARISONS),
            Map.entry("DISTINCT", COMPARISONS),
            Map.entry("USING", COMPARISONS),
            Map.entry("NATURAL", COMPARISONS));

    private final Catalog catalog;
    private final Dialect dialect;
    private final Set<String> allowed;
    private final boolean hasCasts;
    private final Map<String, List<Routine>> byName = new HashMap<>();
    private final Map<String, List<Hook>> hooks = new HashMap<>();

    Functions(Catalog catalog, Dialect dialect, List<String> allowedFunctions) {
        this.catalog = catalog;
        this.dialect = dialect;
        this.allowed = Loose.names(allowedFunctions);
        this.hasCasts = catalog.hooks().stream().anyMatch(hook -> hook.kind() == Hook.Kind.CAST);
        for (Routine routine : catalog.routines()) {
            byName.computeIfAbsent(Loose.name(routine.name()), unused -> new ArrayList<>())
                    .add(routine);
        }
        for (Hook hook : catalog.hooks()) {
            hooks.computeIfAbsent(Loose.name(hook.trigger()), unused -> new ArrayList<>())
                    .add(hook);
        }
    }

    /**
     * Every overload that may be called and is not known to be harmless. A hook comes as a routine with no schema.
     *
     * @param anySchema whether an unqualified name may be looked up on a search path other than ours
     */
    Set<Routine> calledBy(Outline outline, Collection<Relation> relations, boolean anySchema) {
        Tokens tokens = outline.tokens();
        Set<Routine> called = new LinkedHashSet<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).isName() && !outline.isDeclaration(index)) {
                if (tokens.is(index + 1, "(")) {
                    addCall(tokens, index, anySchema, called);
                } else if (tokens.is(index - 1, ".") && dialect.has(Trait.ROW_VALUES)) {
                    addDotCall(outline, index, called);
                }
            }
            if (outline.mayBeCall(index)) {
                Set<Routine> named = new LinkedHashSet<>();
                addCall(tokens, index, anySchema, named);
                // Where the catalog lists every function, a name that it lacks is just an alias.
                named.removeIf(routine -> routine.trust() == Trust.UNKNOWN && dialect.has(Trait.ROW_VALUES));
                called.addAll(named);
            }
            if (!hooks.isEmpty()) {
                addHooks(tokens, index, called);
            }
        }
        if (hasCasts) {
            relations.stream()
                    .flatMap(relation -> relation.columns().stream())
                    .forEach(column -> addHooks(HiddenColumns.bareType(column), Set.of(Hook.Kind.CAST), called));
        }
        called.removeIf(this::isAllowed);
        return called;
    }

    /** Whether some SQL holds the name of a function that an admin allowed. */
    boolean mayCallAllowed(String sql) {
        String loose = Loose.name(sql);
        return allowed.stream().anyMatch(name -> loose.contains(name.substring(name.lastIndexOf('.') + 1)));
    }

    /** To suggest one for a typo. */
    Set<String> names() {
        return byName.keySet();
    }

    private void addCall(Tokens tokens, int index, boolean anySchema, Set<Routine> called) {
        String name = Loose.name(tokens, index);
        // After a bracket or a string, the dot chains a call onto a value.
        boolean chained = dialect.has(Trait.TABLE_PATHS) && !tokens.isName(index - 2);
        String schema = tokens.is(index - 1, ".") && !chained ? Loose.name(tokens.schemaOf(index)) : "";
        if (name.equals("current_setting") && readsPlainSetting(tokens, index + 2)) {
            return;
        }
        boolean listed = false;
        for (Routine routine : byName.getOrDefault(name, List.of())) {
            if (schema.isEmpty() ? anySchema || isOnPath(routine) : schema.equals(Loose.name(routine.schema()))) {
                listed = true;
                addUnlessHarmless(routine, called);
            }
        }
        // In MySQL a built-in function wins over a stored one, so a stored one cannot vouch for an unsafe name.
        Trust unlisted = dialect.trustOfUnlisted(tokens.name(index).toLowerCase(Locale.ROOT));
        if (!listed && dialect.isFunctionPrefix(schema)) {
            addUnlessHarmless(new Routine("", tokens.name(index), unlisted, "", DotCall.NOTHING), called);
        } else if (!listed && !schema.isEmpty()) {
            called.add(new Routine(tokens.schemaOf(index), tokens.name(index), Trust.UNKNOWN, "", DotCall.NOTHING));
        } else if (schema.isEmpty() && (!listed || unlisted == Trust.UNSAFE)) {
            addUnlessHarmless(new Routine("", tokens.name(index), unlisted, "", DotCall.NOTHING), called);
        }
    }

    private static boolean readsPlainSetting(Tokens tokens, int argument) {
        Token setting = tokens.get(argument);
        int next = tokens.follow(argument + 1, "::", "TEXT") ? argument + 3 : argument + 1;
        return setting.text().startsWith("'")
                && !Secrets.isSecretSetting(setting.value())
                && (tokens.is(next, ")") || tokens.is(next, ","));
    }

    /** An alias is a row unless it stands for a function in FROM, so a function of one value rarely applies. */
    private void addDotCall(Outline outline, int index, Set<Routine> called) {
        boolean mayBeValue = outline.readsFunction() || !outline.tokens().isName(index - 2);
        for (Routine routine : byName.getOrDefault(Loose.name(outline.tokens(), index), List.of())) {
            if (routine.dotCall() == DotCall.A_ROW || (routine.dotCall() == DotCall.A_VALUE && mayBeValue)) {
                addUnlessHarmless(routine, called);
            }
        }
    }

    private void addHooks(Tokens tokens, int index, Set<Routine> called) {
        Token token = tokens.get(index);
        if (token.isName()) {
            String name = Loose.name(tokens, index);
            addHooks(name, ON_TYPES, called);
            if (name.startsWith("_")) {
                addHooks(name.substring(1), ON_TYPES, called);
            }
        } else if (token.kind() == Token.Kind.OPERATOR && !tokens.follow(index - 1, "(", "*", ")")) {
            addHooks(token.text(), Set.of(Hook.Kind.OPERATOR), called);
        }
        for (String operator : IMPLIED_OPERATORS.getOrDefault(token.key(), List.of())) {
            addHooks(operator, Set.of(Hook.Kind.OPERATOR), called);
        }
    }

    private void addHooks(String trigger, Set<Hook.Kind> kinds, Set<Routine> called) {
        for (Hook hook : hooks.getOrDefault(trigger, List.of())) {
            if (kinds.contains(hook.kind())) {
                called.add(new Routine("", hook.trigger(), Trust.BY_SOURCE, hook.source(), DotCall.NOTHING));
            }
        }
    }

    private boolean isOnPath(Routine routine) {
        return catalog.naming().systemSchemas().contains(routine.schema())
                || catalog.naming().searchPath().contains(routine.schema());
    }

    boolean isAllowed(Routine routine) {
        return !allowed.isEmpty()
                && (allowed.contains(Loose.name(routine.name()))
                        || allowed.contains(Loose.name(routine.schema() + "." + routine.name())));
    }

    private static void addUnlessHarmless(Routine routine, Set<Routine> called) {
        if (routine.trust() != Trust.HARMLESS) {
            called.add(routine);
        }
    }
}
