package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.ToolFailure;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells what kind of write a statement is, and refuses one that could reach a hidden column or outlast its call. */
public final class WriteCheck {
    private static final Set<String> SESSION_CONTROL = Set.of("""
            BEGIN START COMMIT END ROLLBACK ABORT SAVEPOINT RELEASE XA SET RESET USE DISCARD LOCK UNLOCK PREPARE
            DEALLOCATE DECLARE FETCH MOVE CLOSE HANDLER LISTEN UNLISTEN PRAGMA ATTACH DETACH""".split("\\s+"));
    private static final Set<String> FILE_ACCESS = Set.of("COPY", "LOAD", "BACKUP", "RESTORE");

    private final Visibility visibility;

    public WriteCheck(Visibility visibility) {
        this.visibility = visibility;
    }

    /** Passes a write, or throws a {@link ToolFailure} that says why it cannot be proposed and what could. */
    public CheckedWrite check(String sql) {
        Tokens tokens = Tokens.ofStatement(visibility.dialect(), sql);
        if (tokens.isOneOf(0, SESSION_CONTROL)) {
            throw ToolFailure.refused(
                    "Transaction control and session settings are refused: each change runs alone, in a"
                            + " transaction of its own. Send the change itself.");
        }
        if (tokens.isOneOf(0, FILE_ACCESS)
                || tokens.anyIn(tokens.all(), token -> token.is("OUTFILE") || token.is("DUMPFILE"))
                || (tokens.is(0, "VACUUM") && tokens.anyIn(tokens.all(), token -> token.is("INTO")))) {
            throw ToolFailure.refused(
                    "Statements that read or write the server's files are refused. Use INSERT or run_query.");
        }
        if (tokens.isOneOf(0, ReadCheck.QUERIES) || tokens.isOneOf(0, ReadCheck.ROW_WRITES)) {
            return rows(tokens);
        }
        if (tokens.is(0, "SHOW") || tokens.is(0, "DESCRIBE") || tokens.is(0, "DESC")) {
            throw onlyReads();
        }
        return other(tokens);
    }

    private CheckedWrite rows(Tokens tokens) {
        Outline outline = Outline.of(tokens, 0);
        Effects.ofVariables(tokens).ifPresent(effect -> {
            throw ToolFailure.refused("The statement " + effect + ".");
        });
        Footprint footprint = new Footprint(visibility, outline);
        Rewrite rewrite = new Hiding(footprint, false).rewrite();
        TargetCheck.protect(footprint, rewrite);
        WriteKind kind = WriteKind.WRITE;
        for (Range write : outline.writes()) {
            kind = kind.orWorse(kindOfRowWrite(tokens, write));
        }
        for (Routine routine : footprint.routines()) {
            kind = kind.orWorse(kindOfCall(tokens, routine));
        }
        if (outline.writes().isEmpty()) {
            if (kind == WriteKind.WRITE
                    && footprint.routines().isEmpty()
                    && Effects.ofQuery(outline).isEmpty()) {
                throw onlyReads();
            }
            kind = WriteKind.UNRECOGNISED;
        }
        String targets = footprint.tables().entrySet().stream()
                .filter(table -> table.getKey().role() == Role.TARGET)
                .map(table -> table.getValue().relation().name().toString())
                .distinct()
                .collect(Collectors.joining(", "));
        return new CheckedWrite(
                kind,
                summary(tokens, outline, targets),
                rewrite.sql(),
                footprint.tables().values().stream()
                        .distinct()
                        .flatMap(shield -> shield.visibleColumns().stream())
                        .toList(),
                footprint.mask(),
                visibility.withholdsAnything());
    }

    private static WriteKind kindOfRowWrite(Tokens tokens, Range write) {
        int verb = write.from();
        boolean destructive = switch (tokens.get(verb).key()) {
            case "UPDATE", "DELETE" -> tokens.find(write, Set.of("WHERE")) == write.to();
            case "MERGE" -> tokens.find(write, Set.of("DELETE")) < write.to();
            default -> tokens.is(verb, "REPLACE");
        };
        return destructive || tokens.follow(verb + 1, "OR", "REPLACE") ? WriteKind.DESTRUCTIVE : WriteKind.WRITE;
    }

    private WriteKind kindOfCall(Tokens tokens, Routine routine) {
        Reach reach = visibility.reach(routine);
        if (reach.exposes()) {
            throw ToolFailure.refused("The code behind " + routine.name() + " can reach hidden data. Leave it out.");
        }
        if (routine.trust() == Routine.Trust.ADVANCES_SEQUENCE
                || reach.problem().isEmpty()) {
            return WriteKind.WRITE;
        }
        requireNoWithheldName(tokens);
        return WriteKind.UNRECOGNISED;
    }

    private static String summary(Tokens tokens, Outline outline, String targets) {
        if (outline.writes().isEmpty()) {
            return "Run a query that does more than read";
        }
        return switch (tokens.get(outline.writes().get(0).from()).key()) {
                    case "INSERT" -> "Insert rows into ";
                    case "UPDATE" -> "Update rows in ";
                    case "DELETE" -> "Delete rows from ";
                    case "MERGE" -> "Merge rows into ";
                    default -> "Replace rows in ";
                }
                + targets;
    }

    private CheckedWrite other(Tokens tokens) {
        requireNoWithheldName(tokens);
        boolean plainTable = tokens.follow(0, "CREATE", "TABLE")
                && tokens.find(tokens.all(), Set.of("AS", "SELECT")) == tokens.size();
        boolean addsColumn = tokens.follow(0, "ALTER", "TABLE")
                && tokens.follow(tokens.afterName(2), "ADD", "COLUMN")
                && tokens.split(tokens.all(), ",").size() == 1;
        WriteKind kind = switch (tokens.get(0).key()) {
            case "DROP", "TRUNCATE" -> WriteKind.DESTRUCTIVE;
            case "ALTER" -> addsColumn ? WriteKind.WRITE : WriteKind.DESTRUCTIVE;
            case "CREATE" ->
                plainTable || tokens.is(1, "INDEX") || tokens.follow(1, "UNIQUE", "INDEX")
                        ? WriteKind.WRITE
                        : WriteKind.SENSITIVE;
            case "GRANT", "REVOKE", "RENAME", "COMMENT" -> WriteKind.SENSITIVE;
            default -> WriteKind.UNRECOGNISED;
        };
        String words = tokens.get(0).text()
                + (tokens.get(1).kind() == Token.Kind.WORD ? " " + tokens.get(1).text() : "");
        return new CheckedWrite(
                kind,
                "Run " + words.toUpperCase(Locale.ROOT),
                tokens.text(tokens.all()),
                List.of(),
                Mask.NONE,
                visibility.withholdsAnything());
    }

    /** Text that the guard does not follow, strings included, must not name a table with anything to withhold. */
    private void requireNoWithheldName(Tokens tokens) {
        for (Relation relation : visibility.catalog().relations()) {
            boolean withheld = visibility.shield(relation).withholdsAnything() || !visibility.isOpen(relation);
            if (withheld
                    && new Mask(Set.of(Loose.name(relation.name().name())), Set.of())
                            .changes(tokens.text(tokens.all()))) {
                throw ToolFailure.refused(
                        relation.name() + " has hidden data, so only INSERT, UPDATE and DELETE can name it.");
            }
        }
    }

    private static ToolFailure onlyReads() {
        return ToolFailure.invalid("The statement only reads. Use run_query.");
    }
}
