package dev.sluice.guard;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.Optional;
import java.util.Set;

/** Resolves the names in DDL, and keeps it inside the schemas that the connection offers. */
final class DdlNames {
    private final WriteDraft draft;
    private final Tokens tokens;
    private final Visibility visibility;

    DdlNames(WriteDraft draft) {
        this.draft = draft;
        this.tokens = draft.tokens;
        this.visibility = draft.visibility;
    }

    void requireOfferedSchemas() {
        Catalog.Naming naming = visibility.catalog().naming();
        for (int index = 0; index < tokens.size(); index++) {
            String name = tokens.name(index);
            boolean exists = naming.schemas().contains(name)
                    || (naming.systemSchemas().contains(Loose.name(name)) && !name.equals("pg_catalog"));
            if (tokens.isName(index) && tokens.is(index + 1, ".") && exists) {
                schema(index);
            }
        }
    }

    String schema(int index) {
        String name = tokens.is(index + 1, ".") ? tokens.schemaOf(index + 2) : tokens.name(index);
        if (!visibility.isOffered(name)) {
            throw ToolFailure.notFound("There is no schema " + Names.quoted(name) + ". list_schemas shows them.");
        }
        return name;
    }

    /** The full name that a new table would get. */
    RelationName ofNew(int index) {
        int last = tokens.afterName(index) - 1;
        if (last > index) {
            return new RelationName(schema(last - 2), tokens.name(last));
        }
        return visibility.catalog().naming().searchPath().stream()
                .findFirst()
                .filter(visibility::isOffered)
                .map(schema -> new RelationName(schema, tokens.name(last)))
                .orElseThrow(() -> ToolFailure.invalid(
                        "Put a schema from list_schemas before " + Names.quoted(tokens.name(last)) + "."));
    }

    /** Adds the table that must be named at an index, and gives the name's tokens. */
    Range addTarget(int index) {
        Range name = new Range(index, tokens.afterName(index));
        if (!addIfPresent(index)) {
            throw new Lookup(visibility).noSuchRelation(tokens.text(name), tokens.name(name.to() - 1));
        }
        return name;
    }

    /** Adds a list of tables, which need not exist after IF EXISTS. */
    void addTargets(int from) {
        for (Range item : tokens.split(new Range(from, tokens.size()), ",")) {
            int name = tokens.skip(item.from(), Set.of("ONLY", "("));
            if (!tokens.is(from - 1, "EXISTS") || visibility.isSystemName(tokens.name(tokens.afterName(name) - 1))) {
                addTarget(name);
            } else if (!addIfPresent(name)) {
                ofNew(name);
            }
        }
    }

    boolean addIfPresent(int index) {
        Optional<Relation> found = resolve(index);
        found.ifPresent(relation -> {
            schemaOf(relation, index);
            if (visibility.isClosedTable(relation)) {
                visibility.requireOpen(relation);
            }
            draft.tables.add(relation);
        });
        return found.isPresent();
    }

    /** Adds every table that the statement may name, itself or by one of its indexes. */
    void addMentioned() {
        Set<String> words = Loose.namesIn(tokens, tokens.all());
        for (Relation relation : visibility.relations()) {
            if (words.contains(Loose.name(relation.name().name()))
                    || relation.indexes().stream()
                            .anyMatch(index ->
                                    !index.name().equals("PRIMARY") && words.contains(Loose.name(index.name())))) {
                draft.tables.add(relation);
            }
        }
    }

    /** Hides under its new name what a table hides now. */
    void follow(Relation table, RelationName renamed) {
        draft.follows.addAll(Following.rules(renamed, Following.hiddenColumns(visibility, table)));
    }

    private void schemaOf(Relation relation, int index) {
        if (!visibility.isOffered(relation.name().schema())) {
            throw new Lookup(visibility).noSuchRelation(tokens.name(index), tokens.name(index));
        }
    }

    private Optional<Relation> resolve(int index) {
        Range name = new Range(index, tokens.afterName(index));
        return visibility.resolve(
                tokens, new Mention(Mention.Role.TARGET, name, name, Mention.NONE, Mention.NONE, Mention.NONE, 0));
    }
}
