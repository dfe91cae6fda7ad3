package dev.sluice.guard;

import dev.sluice.catalog.RelationName;
import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Turns each mention of a table with hidden columns into a derived table of its visible ones. {@code SELECT *} then
 * works, and the engine itself says of a hidden column what it says of any that does not exist.
 */
final class Hiding {
    private final Footprint footprint;
    private final Visibility visibility;
    private final Tokens tokens;
    private final Dialect dialect;
    private final Rewrite rewrite;
    private final Set<String> tellingIndexes = new HashSet<>();

    /** @param avoidIndexes whether the plain rewrite was found to scan one of the {@link #tellingIndexes} */
    Hiding(Footprint footprint, boolean avoidIndexes) {
        this.footprint = footprint;
        this.visibility = footprint.visibility();
        this.tokens = footprint.outline().tokens();
        this.dialect = tokens.dialect();
        this.rewrite = new Rewrite(tokens);
        renameWithQueries();
        if (dialect.has(Trait.TABLE_PATHS)) {
            PathHiding.apply(footprint, rewrite);
            return;
        }
        Map<Mention, Shield> derived = new HashMap<>();
        footprint.tables().forEach((mention, shield) -> {
            if (mention.role() != Role.TARGET && derive(mention, shield, avoidIndexes)) {
                derived.put(mention, shield);
            }
        });
        if (!derived.isEmpty()) {
            dropSchemaQualifiers(derived);
            if (dialect.has(Trait.GROUPS_BY_KEY)) {
                new KeyGrouping(footprint.outline(), rewrite).complete(derived);
            }
        }
    }

    Rewrite rewrite() {
        return rewrite;
    }

    /** Indexes that the plan must not use. If it does, the statement is rewritten to avoid them. */
    Set<String> tellingIndexes() {
        return tellingIndexes;
    }

    private boolean derive(Mention mention, Shield shield, boolean avoidIndexes) {
        Set<String> telling = new HashSet<>();
        boolean storedInOrder = false;
        if (shield.relation().kind().isDerived()) {
            for (Shield table : visibility.reach(shield.relation()).shields()) {
                telling.addAll(table.tellingIndexes());
                storedInOrder |= table.isArrangedByHidden();
            }
        } else if (!dialect.has(Trait.INDEX_HINTS)) {
            telling.addAll(shield.tellingIndexes());
        }
        tellingIndexes.addAll(telling);
        boolean reorder = storedInOrder || (avoidIndexes && !telling.isEmpty());
        if (!shield.withholdsAnything() && !reorder) {
            return false;
        }
        Range whole = mention.whole();
        int sample = tokens.find(whole, Set.of("TABLESAMPLE"));
        String query = shield.query(
                whole.from() < mention.name().from() ? "ONLY " : "",
                sample < whole.to() ? " " + tokens.text(new Range(sample, whole.to())) : "",
                reorder);
        String table = "(" + query + ") AS " + handle(mention);
        switch (mention.role()) {
            case SOURCE, TARGET -> rewrite.replace(whole, table + aliasColumns(mention));
            case WHOLE_TABLE -> rewrite.replace(new Range(whole.from() - 1, whole.to()), "SELECT * FROM " + table);
            case MEMBERS -> rewrite.replace(whole, "(" + query + ")");
        }
        return true;
    }

    private String handle(Mention mention) {
        return dialect.quote(tokens.name(mention.handleToken()));
    }

    private String aliasColumns(Mention mention) {
        int bracket = mention.aliasColumns();
        return bracket == Mention.NONE ? "" : tokens.text(new Range(bracket, tokens.after(bracket)));
    }

    /**
     * Engines differ on how far the name of a WITH query reaches. One that is named like a table gets a name of its
     * own, so that no mention which we took for the query can be taken by the engine for the table.
     */
    private void renameWithQueries() {
        Map<Integer, String> renamed = new HashMap<>();
        for (int token : footprint.outline().withQueries()) {
            String name = Loose.name(tokens, token);
            if (!visibility.relationsNamed(name).isEmpty() || visibility.isSystemName(name)) {
                String fresh = dialect.quote("with " + token + " " + Integer.toHexString(name.hashCode()));
                renamed.put(token, fresh);
                rewrite.replace(new Range(token, token + 1), fresh);
            }
        }
        for (Mention mention : footprint.outline().mentions()) {
            String fresh = renamed.get(mention.withQuery());
            if (fresh != null) {
                boolean needsAlias = mention.alias() == Mention.NONE
                        && (mention.role() == Role.SOURCE || mention.role() == Role.TARGET);
                rewrite.replace(mention.name(), needsAlias ? fresh + " AS " + handle(mention) : fresh);
            }
        }
    }

    /** A derived table has no schema, so {@code public.users.name} becomes {@code users.name}. */
    private void dropSchemaQualifiers(Map<Mention, Shield> derived) {
        for (int index = 2; index < tokens.size(); index++) {
            if (tokens.is(index - 1, ".")
                    && tokens.is(index + 1, ".")
                    && !footprint.outline().isDeclaration(index)) {
                boolean isDerived = visibility
                        .catalog()
                        .find(new RelationName(tokens.name(index - 2), tokens.name(index)))
                        .map(relation -> derived.containsValue(visibility.shield(relation)))
                        .orElse(false);
                if (isDerived) {
                    int first = tokens.is(index - 3, ".") ? index - 4 : index - 2;
                    rewrite.replace(new Range(Math.max(first, 0), index + 1), dialect.quote(tokens.name(index)));
                }
            }
        }
    }
}
