package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.guard.WriteShape.Feature;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells the kind of a statement that is neither a query nor a write of rows, and which tables it concerns. */
final class DdlCheck {
    private static final Set<String> OBJECTS = Set.of("""
            TABLE TABLES VIEW INDEX TRIGGER FUNCTION PROCEDURE ROUTINE EVENT POLICY RULE SEQUENCE SCHEMA DATABASE TYPE
            DOMAIN EXTENSION ROLE USER PUBLICATION SUBSCRIPTION STATISTICS OPERATOR AGGREGATE CAST SERVER TABLESPACE
            PRIVILEGES""".split("\\s+"));
    private static final Set<String> HOLD_NO_ROWS = Set.of(
            "INDEX TRIGGER FUNCTION PROCEDURE ROUTINE EVENT POLICY RULE ROLE USER STATISTICS PRIVILEGES".split(" "));
    private static final Set<String> BEFORE_NAME = Set.of("IF", "NOT", "EXISTS", "ONLY", "CONCURRENTLY");
    private static final Set<String> UNUSUAL_STORAGE = Set.of("""
            FOREIGN VIRTUAL INHERITS OF CONNECTION DIRECTORY UNION FEDERATED CONNECT SPIDER TABLE_TYPE""".split("\\s+"));

    private final WriteDraft draft;
    private final Tokens tokens;
    private final DdlNames names;
    private final DdlExposure exposure;
    private final int object;
    private final int name;

    DdlCheck(WriteDraft draft) {
        this.draft = draft;
        this.tokens = draft.tokens;
        this.names = new DdlNames(draft);
        this.exposure = new DdlExposure(draft);
        this.object = tokens.find(tokens.all(), OBJECTS);
        this.name = tokens.skip(object + 1, BEFORE_NAME);
    }

    void check() {
        names.requireOfferedSchemas();
        noteFeatures();
        switch (tokens.get(0).key()) {
            case "CREATE" -> create();
            case "ALTER" -> alter();
            case "DROP" -> drop();
            case "TRUNCATE" -> {
                names.addTargets(tokens.skip(1, Set.of("TABLE")));
                destroy(Verb.EMPTY, "Empty ", "It removes every row.");
            }
            case "RENAME" -> rename();
            case "GRANT", "REVOKE" -> describe("It changes who can do what.");
            case "COMMENT" -> describe("It changes what clients and people are told about the data.");
            case "VACUUM", "ANALYZE", "ANALYSE", "REINDEX", "OPTIMIZE", "CLUSTER", "REFRESH" ->
                describe("It is maintenance, which can lock or load the database.");
            default -> unrecognised();
        }
        if (draft.summary.isEmpty()) {
            boolean defines = tokens.isOneOf(0, Set.of("CREATE", "ALTER", "DROP")) && object < tokens.size();
            draft.summary = "Run " + tokens.get(0).key()
                    + (defines ? " " + tokens.get(object).key() : "")
                    + (draft.tables.isEmpty() ? "" : " on " + draft.tableNames());
        }
        if (tokens.isOneOf(0, Set.of("DROP", "ALTER", "RENAME")) && !draft.isOrdinary()) {
            draft.follows.addAll(Following.around(
                    draft.visibility, draft.verb == Verb.UNKNOWN ? draft.visibility.relations() : draft.tables));
        }
    }

    private void noteFeatures() {
        if (has("CASCADE")) {
            draft.features.add(Feature.CASCADES);
        }
        if (has("CONCURRENTLY")
                || tokens.isOneOf(0, Set.of("GRANT", "REVOKE", "COMMENT", "ANALYZE"))
                || (tokens.is(0, "VACUUM") && !tokens.anyIn(tokens.all(), token -> token.is("FULL")))) {
            draft.features.add(Feature.LOCK_FREE);
        }
        if (has("CONCURRENTLY")
                || tokens.isOneOf(0, Set.of("VACUUM", "REINDEX", "CLUSTER"))
                || tokens.isOneOf(1, Set.of("DATABASE", "TABLESPACE"))) {
            draft.features.add(Feature.STANDALONE);
            draft.raise(WriteKind.SENSITIVE, "It cannot run in a transaction, so it cannot be rolled back.");
        }
    }

    private void create() {
        switch (tokens.get(object).key()) {
            case "TABLE" -> createTable();
            case "VIEW" -> createView();
            case "INDEX" -> {
                int table = tokens.skip(tokens.find(tokens.all(), Set.of("ON")) + 1, Set.of("ONLY"));
                exposure.requireClearDefinition(tokens.all(), names.addTarget(table));
                draft.summary = "Create an index on " + draft.tableNames();
                draft.features.addAll(Set.of(Feature.INDEXES, Feature.SCANS_UNDER_LOCK));
                if (tokens.is(1, "OR")) {
                    draft.raise(WriteKind.SENSITIVE, "It can replace an index.");
                }
                weighCalls(tokens.all());
            }
            case "DATABASE", "SCHEMA" -> {
                if (tokens.is(1, "OR")) {
                    throw ToolFailure.refused("CREATE OR REPLACE would drop all that is there. Leave out OR REPLACE.");
                }
                defineCode();
            }
            default -> defineCode();
        }
    }

    private void createTable() {
        draft.summary = "Create table " + names.ofNew(name);
        if (tokens.is(1, "OR") && names.addIfPresent(name)) {
            destroy(Verb.ALTER, "Replace table ", "It drops the table that has this name.");
        }
        int query = startOfQuery();
        Range definition = new Range(0, query);
        if (tokens.find(definition, UNUSUAL_STORAGE) < query) {
            draft.raise(WriteKind.SENSITIVE, "The table shares rows with another, or keeps them elsewhere.");
        }
        exposure.requireClearDefinition(definition, new Range(name, tokens.afterName(name)));
        weighCalls(definition);
        if (query < tokens.size()) {
            Footprint footprint = exposure.clearQuery(new Range(query, tokens.size()));
            footprint.routines().forEach(draft::weighCall);
            if (!footprint.outline().writes().isEmpty()) {
                throw ToolFailure.refused("Create the table first, and then fill it with a statement of its own.");
            }
            if (draft.isUnrecognised()) {
                exposure.requireBlindCode();
            }
            draft.sql = tokens.text(definition) + " "
                    + new Hiding(footprint, false).rewrite().sql();
        }
    }

    /** MySQL needs no AS, and lets the query stand in brackets. */
    private int startOfQuery() {
        for (int index = tokens.afterName(name); index < tokens.size(); index = tokens.after(index)) {
            int word = tokens.skip(index, Set.of("("));
            if (tokens.is(index - 1, "AS")
                    || tokens.isOneOf(word, Set.of("SELECT", "TABLE", "VALUES"))
                    || (tokens.is(word, "WITH")
                            && tokens.dialect().has(Trait.JOINED_WRITES)
                            && !tokens.is(word + 1, "SYSTEM"))) {
                return index;
            }
        }
        return tokens.size();
    }

    private void createView() {
        if (names.addIfPresent(name)) {
            draft.verb = Verb.ALTER;
        }
        draft.summary = (draft.tables.isEmpty() ? "Create view " : "Replace view ") + names.ofNew(name);
        draft.raise(WriteKind.SENSITIVE, "It changes what other statements see.");
        exposure.requireNoneWithheld(draft.tables);
        int as = tokens.find(new Range(name, tokens.size()), Set.of("AS"));
        Footprint footprint = exposure.clearQuery(new Range(Math.min(as + 1, tokens.size()), tokens.size()));
        footprint.routines().forEach(draft::weighCall);
        if (draft.isUnrecognised()) {
            exposure.requireBlindCode();
        }
    }

    private void defineCode() {
        draft.raise(WriteKind.SENSITIVE, "It changes what other statements do, or who can run them.");
        names.addMentioned();
        exposure.requireBlindCode();
    }

    private void alter() {
        if (tokens.is(object, "TABLE") || (tokens.is(object, "VIEW") && !has("AS"))) {
            Range table = names.addTarget(name);
            draft.summary = "Alter " + draft.tableNames();
            new AlterActions(draft, names).weigh(new Range(tokens.skip(table.to(), Set.of("*")), tokens.size()));
            exposure.requireClearDefinition(tokens.all(), table);
            weighCalls(tokens.all());
        } else if (tokens.is(object, "VIEW")) {
            createView();
        } else if (tokens.is(object, "SCHEMA") && has("RENAME")) {
            exposure.requireNoneWithheld(draft.visibility.relationsIn(names.schema(name)));
            defineCode();
        } else if (tokens.isOneOf(object, HOLD_NO_ROWS)
                || tokens.is(object, "SEQUENCE")
                || (tokens.is(object, "TYPE") && has("VALUE"))) {
            defineCode();
        } else {
            unrecognised();
        }
    }

    private void drop() {
        if (tokens.isOneOf(object, Set.of("TABLE", "TABLES", "VIEW"))) {
            names.addTargets(name);
            boolean view = tokens.is(object, "VIEW");
            destroy(
                    Verb.DROP,
                    view ? "Drop view " : "Drop table ",
                    view ? "It removes the view." : "It removes the table and all its rows.");
            return;
        }
        boolean unrestorable = tokens.dialect().has(Trait.SHOWS_OBJECTS)
                ? tokens.isOneOf(object, Set.of("SCHEMA", "DATABASE"))
                        && draft.visibility.catalog().naming().searchPath().contains(tokens.name(name))
                : tokens.is(object, "DATABASE");
        if (unrestorable) {
            throw ToolFailure.refused(
                    "Sluice could not bring that database back. Give the user the statement instead.");
        }
        if (tokens.isOneOf(object, Set.of("SCHEMA", "DATABASE"))) {
            tokens.split(new Range(name, tokens.size()), ",").forEach(schema -> names.schema(schema.from()));
        }
        names.addMentioned();
        exposure.requireNoHiddenName(tokens.all(), draft.tables);
        draft.verb = tokens.isOneOf(object, HOLD_NO_ROWS) && !has("CASCADE") ? Verb.DEFINE : Verb.UNKNOWN;
        draft.raise(
                WriteKind.DESTRUCTIVE,
                draft.verb == Verb.DEFINE ? "It removes a definition." : "It can remove tables or columns with it.");
    }

    private void rename() {
        if (!tokens.isOneOf(1, Set.of("TABLE", "TABLES"))) {
            defineCode();
            return;
        }
        draft.raise(WriteKind.SENSITIVE, "Whatever uses the old name will break.");
        // A later pair can rename what an earlier one has just named, as a swap does.
        Map<RelationName, Relation> moved = new HashMap<>();
        for (Range pair : tokens.split(new Range(name, tokens.size()), ",")) {
            Relation table = moved.remove(names.ofNew(pair.from()));
            if (table == null) {
                names.addTarget(pair.from());
                table = draft.tables.get(draft.tables.size() - 1);
            }
            RelationName renamed = names.ofNew(tokens.find(pair, Set.of("TO")) + 1);
            moved.put(renamed, table);
            names.follow(table, renamed);
        }
        draft.summary = "Rename " + draft.tableNames();
    }

    private void describe(String risk) {
        draft.raise(WriteKind.SENSITIVE, risk);
        names.addMentioned();
        exposure.requireNoHiddenName(tokens.all(), draft.tables);
    }

    private void unrecognised() {
        draft.raise(WriteKind.UNRECOGNISED, "Sluice cannot tell what it does.");
        draft.verb = Verb.UNKNOWN;
        exposure.requireBlindCode();
    }

    private void destroy(Verb verb, String words, String risk) {
        draft.verb = verb;
        draft.summary = words + (draft.tables.isEmpty() ? "that does not exist" : draft.tableNames());
        draft.raise(WriteKind.DESTRUCTIVE, risk);
    }

    /** In a definition a bracket also follows types and keywords, so only names known to be functions count. */
    private void weighCalls(Range range) {
        Outline outline = Outline.of(Tokens.of(tokens.dialect(), tokens.text(range)), 0);
        draft.visibility.functions().calledBy(outline, List.of(), false).stream()
                .filter(routine -> routine.trust() != Routine.Trust.UNKNOWN)
                .forEach(draft::weighCall);
        if (draft.isUnrecognised()) {
            exposure.requireBlindCode();
        }
    }

    private boolean has(String keyword) {
        return tokens.find(tokens.all(), Set.of(keyword)) < tokens.size();
    }
}
