package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells what kind of write a statement is, and refuses one that could reach a hidden column or outlast its call. */
public final class WriteCheck {
    private static final Set<String> SESSION_CONTROL = Set.of("""
            BEGIN START COMMIT END ROLLBACK ABORT SAVEPOINT RELEASE XA SET RESET USE DISCARD LOCK UNLOCK PREPARE
            DEALLOCATE DECLARE FETCH MOVE CLOSE HANDLER LISTEN UNLISTEN PRAGMA ATTACH DETACH""".split("\\s+"));
    private static final Set<String> FILE_ACCESS = Set.of("COPY", "LOAD", "BACKUP", "RESTORE");
    private static final Set<String> TEMPORARY = Set.of("TEMP", "TEMPORARY");
    private static final Set<String> BEFORE_TEMPORARY = Set.of("CREATE", "DROP", "REPLACE", "GLOBAL", "LOCAL");

    private final Visibility visibility;

    public WriteCheck(Visibility visibility) {
        this.visibility = visibility;
    }

    /** Passes a write, or throws a {@link ToolFailure} that says why it cannot be proposed and what could. */
    public CheckedWrite check(String sql) {
        Tokens tokens = Tokens.ofStatement(visibility.dialect(), sql);
        requireSelfContained(tokens);
        WriteDraft draft = new WriteDraft(visibility, tokens);
        boolean explains = tokens.isOneOf(0, Set.of("EXPLAIN", "DESCRIBE", "DESC", "ANALYZE"));
        int start = explains ? ReadCheck.afterPlanOptions(tokens) : 0;
        boolean runs = !explains
                || !Collections.disjoint(Loose.namesIn(tokens, new Range(0, start)), Set.of("analyze", "analyse"));
        if (tokens.is(0, "SHOW") || !runs) {
            throw onlyReads();
        }
        boolean maintenance = tokens.is(0, "ANALYZE") && tokens.isOneOf(start, Set.of("TABLE", "("));
        if (!maintenance && (tokens.isOneOf(start, ReadCheck.QUERIES) || tokens.isOneOf(start, ReadCheck.ROW_WRITES))) {
            rows(draft, Outline.of(tokens, start), explains);
        } else {
            new DdlCheck(draft).check();
        }
        return draft.finish();
    }

    private static void requireSelfContained(Tokens tokens) {
        if (tokens.isOneOf(0, SESSION_CONTROL) || tokens.follow(0, "ALTER", "SYSTEM")) {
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
        for (int index = 1; index < tokens.size(); index++) {
            boolean declared = tokens.isOneOf(index, TEMPORARY)
                    && (tokens.isOneOf(index - 1, BEFORE_TEMPORARY)
                            || (tokens.is(index - 1, "INTO") && tokens.isOneOf(0, Set.of("SELECT"))));
            String schema = tokens.is(index + 1, ".") ? Loose.name(tokens, index) : "";
            if (declared
                    || schema.startsWith("pg_temp")
                    || (schema.equals("temp")
                            && tokens.is(0, "CREATE")
                            && tokens.dialect().has(Trait.IN_TABLE))) {
                throw ToolFailure.refused("Temporary objects are refused: each call gets a session of its own, so the"
                        + " next would not see it. Use a WITH query, or an ordinary table.");
            }
        }
    }

    private void rows(WriteDraft draft, Outline outline, boolean explained) {
        Tokens tokens = draft.tokens;
        Effects.ofVariables(tokens).ifPresent(effect -> {
            throw ToolFailure.refused("The statement " + effect + ".");
        });
        Footprint footprint = new Footprint(visibility, outline);
        Rewrite rewrite = new Hiding(footprint, false).rewrite();
        TargetCheck.protect(footprint, rewrite);
        draft.sql = rewrite.sql();
        footprint.routines().forEach(draft::weighCall);
        if (draft.isUnrecognised()) {
            new DdlExposure(draft).requireBlindCode();
        }
        if (outline.writes().isEmpty()) {
            if (draft.isOrdinary()
                    && footprint.routines().isEmpty()
                    && Effects.ofQuery(outline).isEmpty()) {
                throw onlyReads();
            }
            draft.raise(WriteKind.UNRECOGNISED, "It is a query that does more than read.");
            draft.summary = "Run a query that does more than read";
            return;
        }
        Map<Mention, Shield> targets = new LinkedHashMap<>(footprint.tables());
        targets.keySet().removeIf(mention -> mention.role() != Role.TARGET);
        targets.values().forEach(shield -> draft.tables.add(shield.relation()));
        Range write = outline.writes().get(0);
        draft.summary = words(tokens.get(write.from()).key()) + draft.tableNames();
        outline.writes().forEach(each -> weigh(draft, each));

        boolean alone = outline.writes().size() == 1 && write.to() == tokens.size() && targets.size() == 1;
        boolean plain = alone && !explained && !overwritesWhole(tokens, write);
        boolean joined = outline.mentions().stream()
                        .filter(each -> each.role() == Role.TARGET)
                        .count()
                > 1;
        if (plain && !joined && !draft.tables.get(0).kind().isDerived()) {
            targets.forEach((mention, shield) -> draft.rows = RowWrites.of(footprint, rewrite, mention, shield));
        }
        boolean onlyAdds = outline.writes().stream()
                .allMatch(each -> tokens.is(each.from(), "INSERT")
                        && !overwritesWhole(tokens, each)
                        && !RowWrites.upserts(tokens, each));
        draft.verb = draft.rows != null
                ? Verb.valueOf(tokens.get(write.from()).key())
                : onlyAdds ? Verb.INSERT : Verb.REWRITE;
        if (draft.verb == Verb.REWRITE) {
            draft.raise(WriteKind.DESTRUCTIVE, "Sluice cannot tell which rows it overwrites.");
        }
        for (Relation view : List.copyOf(draft.tables)) {
            if (view.kind().isView()) {
                draft.tables.remove(view);
                visibility.reach(view).shields().stream()
                        .map(Shield::relation)
                        .filter(table -> !table.kind().isView())
                        .forEach(draft.tables::add);
            }
        }
    }

    private static void weigh(WriteDraft draft, Range write) {
        Tokens tokens = draft.tokens;
        if (tokens.isOneOf(write.from(), Set.of("UPDATE", "DELETE"))
                && tokens.find(write, Set.of("WHERE")) == write.to()) {
            draft.raise(WriteKind.DESTRUCTIVE, "It has no WHERE, so it reaches every row.");
        }
    }

    private static boolean overwritesWhole(Tokens tokens, Range write) {
        return tokens.isOneOf(write.from(), Set.of("MERGE", "REPLACE"))
                || tokens.follow(write.from() + 1, "OR", "REPLACE");
    }

    private static String words(String verb) {
        return switch (verb) {
            case "INSERT" -> "Insert rows into ";
            case "UPDATE" -> "Update rows in ";
            case "DELETE" -> "Delete rows from ";
            case "MERGE" -> "Merge rows into ";
            default -> "Replace rows in ";
        };
    }

    private static ToolFailure onlyReads() {
        return ToolFailure.invalid("The statement only reads. Use run_query.");
    }
}
