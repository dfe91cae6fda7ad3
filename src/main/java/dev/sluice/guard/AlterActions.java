package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.guard.WriteShape.Feature;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.util.Set;

/** Weighs the actions of an ALTER TABLE. One that is not known to keep every value counts as lossy. */
final class AlterActions {
    private static final Set<String> CONSTRAINTS =
            Set.of("CONSTRAINT PRIMARY UNIQUE FOREIGN CHECK INDEX KEY FULLTEXT SPATIAL EXCLUDE".split(" "));
    private static final Set<String> FILLED_OR_CHECKED = Set.of("""
            PRIMARY UNIQUE CHECK REFERENCES STORED PERSISTENT SERIAL BIGSERIAL SMALLSERIAL IDENTITY AUTO_INCREMENT
            PARTITION SYSTEM""".split("\\s+"));
    private static final Set<String> KEEP_ROWS = Set.of("""
            OWNER ENABLE DISABLE FORCE NO VALIDATE SET RESET COMMENT AUTO_INCREMENT REPLICA CLUSTER ATTACH DETACH
            INHERIT""".split("\\s+"));

    private final WriteDraft draft;
    private final Tokens tokens;
    private final DdlNames names;
    private final Relation table;

    AlterActions(WriteDraft draft, DdlNames names) {
        this.draft = draft;
        this.tokens = draft.tokens;
        this.names = names;
        this.table = draft.tables.get(0);
    }

    void weigh(Range actions) {
        if (tokens.find(new Range(0, actions.from()), Set.of("IGNORE")) < actions.from()) {
            lossy("With IGNORE, rows that break a new key are deleted.");
        }
        for (Range action : tokens.split(actions, ",")) {
            int next = action.from() + 1;
            switch (tokens.get(action.from()).key()) {
                case "ADD" -> add(action);
                case "RENAME" -> rename(action);
                case "DROP" -> {
                    if (tokens.isOneOf(next, CONSTRAINTS)) {
                        draft.raise(WriteKind.DESTRUCTIVE, "It removes a constraint or an index.");
                    } else {
                        lossy("It removes a column or a partition, with its values.");
                    }
                }
                case "ALTER" -> {
                    int change = tokens.skip(next, Set.of("COLUMN")) + 1;
                    if (tokens.is(change, "TYPE") || tokens.isOneOf(change + 1, Set.of("DATA", "EXPRESSION"))) {
                        lossy("It converts every value of a column.");
                    } else {
                        draft.raise(WriteKind.SENSITIVE, "It changes what a column accepts or defaults to.");
                    }
                }
                case "ALGORITHM", "LOCK" -> {}
                default -> other(action);
            }
        }
    }

    private void add(Range action) {
        int defaultValue = tokens.find(action, Set.of("DEFAULT"));
        if (tokens.isOneOf(action.from() + 1, CONSTRAINTS)
                || tokens.anyIn(action, token -> FILLED_OR_CHECKED.contains(token.key()))
                || tokens.anyIn(new Range(defaultValue, action.to()), token -> token.is("("))) {
            draft.features.add(Feature.SCANS_UNDER_LOCK);
        }
    }

    private void rename(Range action) {
        draft.raise(WriteKind.SENSITIVE, "Whatever uses the old name will break.");
        int name = tokens.skip(action.from() + 1, Set.of("TO", "AS"));
        if (tokens.afterName(name) == action.to()) {
            // Where a bare name lands differs: beside the table, or in the session's own schema.
            names.follow(table, new RelationName(table.name().schema(), tokens.name(action.to() - 1)));
            if (tokens.dialect().has(Trait.SHOWS_OBJECTS)) {
                names.follow(table, names.ofNew(name));
            }
        } else {
            requireNoSecretRows();
        }
    }

    private void other(Range action) {
        if (tokens.follow(action.from(), "SET", "SCHEMA")) {
            names.follow(
                    table,
                    new RelationName(
                            names.schema(action.from() + 2), table.name().name()));
        }
        // MySQL needs no comma between table options, and some engines store nothing.
        if (tokens.isOneOf(action.from(), KEEP_ROWS) && tokens.find(action, Set.of("ENGINE")) == action.to()) {
            draft.raise(WriteKind.SENSITIVE, "It changes how the table behaves, or who can use it.");
        } else {
            lossy("It can convert or remove values.");
        }
        // A partition can be swapped with another table, or moved to one.
        int other = tokens.find(action, Set.of("TABLE"));
        if (other < action.to()) {
            names.addIfPresent(other + 1);
        }
        if (other < action.to() || tokens.isOneOf(action.from(), Set.of("ATTACH", "INHERIT"))) {
            new DdlExposure(draft).requireNoneWithheld(draft.tables);
        }
    }

    private void lossy(String risk) {
        requireNoSecretRows();
        draft.verb = Verb.ALTER;
        draft.raise(WriteKind.DESTRUCTIVE, risk);
    }

    /** Such a table is known by its columns. */
    private void requireNoSecretRows() {
        if (draft.visibility.shield(table).secretRows() != null) {
            throw ToolFailure.refused(table.name() + " holds secrets among its rows, so its columns must stay as they"
                    + " are. Give the user the statement instead.");
        }
    }
}
