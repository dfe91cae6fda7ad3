package dev.sluice.guard;

import java.util.Set;

/** In PostgreSQL each table is also a type, and a value of that type spells out the names of all its columns. */
final class RowTypes {
    /** Reserved words that an expression follows. After any other word, inside brackets, a name is a type. */
    private static final Set<String> BEFORE_EXPRESSIONS =
            Set.of("DISTINCT ALL WHERE WHEN THEN ELSE AND OR NOT CASE FROM FOR IN LIKE ILIKE ON".split(" "));

    private RowTypes() {}

    /** The first token that uses as a type a table or view with something to withhold, or {@link Mention#NONE}. */
    static int firstWithheld(Outline outline, Visibility visibility) {
        Tokens tokens = outline.tokens();
        if (!tokens.dialect().has(Trait.ROW_VALUES) || !visibility.withholdsAnything()) {
            return Mention.NONE;
        }
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).isName() && !isSurelyDeclaration(outline, index) && isType(outline, index)) {
                String name = Loose.name(tokens, index);
                if (visibility.isWithheldType(name)
                        || (name.startsWith("_") && visibility.isWithheldType(name.substring(1)))) {
                    return index;
                }
            }
        }
        return Mention.NONE;
    }

    private static boolean isSurelyDeclaration(Outline outline, int index) {
        return outline.isDeclaration(index)
                && !outline.mayBeCall(index)
                && outline.tokens().get(index + 1).kind() != Token.Kind.STRING;
    }

    private static boolean isType(Outline outline, int index) {
        Tokens tokens = outline.tokens();
        if (tokens.is(index + 1, ".")) {
            return false;
        }
        int before = index - 1;
        while (tokens.is(before, ".")) {
            before -= 2;
        }
        boolean afterBy = tokens.follow(before - 1, "ORDER", "BY") || tokens.follow(before - 1, "PARTITION", "BY");
        boolean afterName = tokens.get(before).isName() && !afterBy && !tokens.isOneOf(before, BEFORE_EXPRESSIONS);
        boolean inQuery = outline.blockOf(index) != Mention.NONE;
        return tokens.is(before, "::")
                || tokens.get(index + 1).kind() == Token.Kind.STRING
                || tokens.is(index + 1, "(")
                || (afterName && !inQuery);
    }
}
