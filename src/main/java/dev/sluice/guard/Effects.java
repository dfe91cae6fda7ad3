package dev.sluice.guard;

import dev.sluice.guard.Tokens.Range;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Spots the syntax by which a query, or the body of a function, does more than read. */
final class Effects {
    private static final Set<String> LOCKS = Set.of("UPDATE", "SHARE", "NO", "KEY");
    private static final Set<String> NEVER_IN_A_BODY =
            Set.of("EXECUTE", "UPDATE", "DELETE", "MERGE", "EXPLAIN", "SHOW", "CALL", "HANDLER", "OUTFILE", "DUMPFILE");
    private static final Set<String> OPEN_A_BLOCK = Set.of("BEGIN", "ATOMIC", "LOOP", "ELSE", "EXCEPTION", "REPEAT");
    private static final Set<String> CONDITIONS =
            Set.of("IF", "ELSIF", "ELSEIF", "WHEN", "CASE", "WHILE", "FOR", "FOREACH");
    private static final Set<String> END_A_CONDITION = Set.of("THEN", "LOOP", "DO");
    private static final Set<String> HARMLESS_STATEMENTS = Set.of(
            "END SELECT WITH VALUES TABLE ( RETURN PERFORM RAISE ASSERT SIGNAL NULL EXIT CONTINUE LEAVE ITERATE UNTIL"
                    .split(" "));

    private Effects() {}

    /** What a query does besides reading, as the end of a sentence that starts "The statement". */
    static Optional<String> ofQuery(Outline outline) {
        Tokens tokens = outline.tokens();
        if (!outline.writes().isEmpty()) {
            return Optional.of("changes data. Use execute_sql");
        }
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.is(index, "INTO") && !tokens.is(index - 1, "AS")) {
                return Optional.of("stores its result. Leave out INTO");
            }
        }
        return ofExpressions(tokens);
    }

    /** The same for the clauses and expressions that any statement can hold. */
    static Optional<String> ofExpressions(Tokens tokens) {
        for (int index = 0; index < tokens.size(); index++) {
            // In a PIVOT, FOR stands before a column.
            if ((tokens.is(index, "FOR")
                            && tokens.isOneOf(index + 1, LOCKS)
                            && !tokens.dialect().has(Trait.TABLE_PATHS))
                    || tokens.follow(index, "LOCK", "IN", "SHARE")) {
                return Optional.of("locks rows. Leave out FOR UPDATE, FOR SHARE or LOCK IN SHARE MODE");
            }
            if (tokens.follow(index, "NEXT", "VALUE", "FOR")) {
                return Optional.of("advances a sequence, which only a write may do");
            }
        }
        return ofVariables(tokens);
    }

    static Optional<String> ofVariables(Tokens tokens) {
        for (int index = 0; tokens.dialect().has(Trait.VARIABLES) && index < tokens.size(); index++) {
            String text = tokens.get(index).text();
            if (tokens.get(index).kind() != Token.Kind.VARIABLE) {
                continue;
            }
            if (!text.startsWith("@@")) {
                return Optional.of("uses a variable, which would outlast it. Use a WITH query or a window function");
            }
            if (Secrets.isSecretSetting(text)
                    || text.endsWith("@")
                    || text.endsWith(".")
                    || tokens.is(index + 1, ".")) {
                return Optional.of("reads a setting that may hold a secret. Write other settings as @@name");
            }
        }
        return Optional.empty();
    }

    /** Whether a function's body holds nothing but queries, control flow and assignments to its own variables. */
    static boolean isReadOnlyBody(Tokens tokens) {
        for (int index = 0; index < tokens.size(); index++) {
            boolean inserts = tokens.is(index, "INSERT") && !tokens.is(index + 1, "(");
            if (inserts || tokens.isOneOf(index, NEVER_IN_A_BODY)) {
                return false;
            }
        }
        Set<String> declared = new HashSet<>();
        boolean declaring = false;
        for (Range statement : tokens.split(tokens.all(), ";")) {
            declaring = tokens.is(statement.from(), "DECLARE")
                    || (declaring
                            && !tokens.is(statement.from(), "BEGIN")
                            && !tokens.dialect().has(Trait.VARIABLES));
            int start = afterControlFlow(tokens, statement);
            if (tokens.is(start, "DECLARE")) {
                declared.addAll(Loose.namesIn(tokens, new Range(start, tokens.find(statement, Set.of("DEFAULT")))));
            } else if (!declaring
                    && start < statement.to()
                    && !isHarmless(tokens, new Range(start, statement.to()), declared)) {
                return false;
            }
        }
        return ofExpressions(tokens).isEmpty();
    }

    private static int afterControlFlow(Tokens tokens, Range statement) {
        int index = statement.from();
        while (index < statement.to()) {
            if (tokens.isOneOf(index, OPEN_A_BLOCK)) {
                index++;
            } else if (tokens.isOneOf(index, CONDITIONS)) {
                index = tokens.find(new Range(index, statement.to()), END_A_CONDITION) + 1;
            } else {
                break;
            }
        }
        return index;
    }

    private static boolean isHarmless(Tokens tokens, Range statement, Set<String> declared) {
        int start = statement.from();
        if (tokens.is(start, "SET")) {
            // MySQL reads a name that was never declared as a setting of the session.
            return tokens.split(new Range(start + 1, statement.to()), ",").stream()
                    .allMatch(part ->
                            declared.contains(Loose.name(tokens, part.from())) && tokens.is(part.from() + 1, "="));
        }
        int afterVariable = tokens.afterName(start);
        while (tokens.is(afterVariable, "[")) {
            afterVariable = tokens.after(afterVariable);
        }
        return tokens.isOneOf(start, HARMLESS_STATEMENTS)
                || tokens.is(afterVariable, ":=")
                || tokens.is(afterVariable, "=");
    }
}
