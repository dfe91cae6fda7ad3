package dev.sluice.guard;

import dev.sluice.guard.Token.Kind;
import dev.sluice.tool.ToolFailure;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lexed SQL whose brackets match. Looking past either end gives {@link Kind#END}, so lookahead needs no bounds. */
public final class Tokens {
    static final int MOST_CHARACTERS = 1_000_000;
    static final int DEEPEST_BRACKETS = 200;
    private static final int LONGEST_FOLDED_NAME = 63;
    private static final Set<String> HAVE_BODIES = Set.of("TRIGGER", "FUNCTION", "PROCEDURE", "EVENT");
    private static final Set<String> OTHER_BLOCKS = Set.of("IF", "LOOP", "WHILE", "REPEAT", "FOR");

    /** Tokens from one index up to, and without, another. */
    public record Range(int from, int to) {}

    private final Dialect dialect;
    private final List<Token> tokens;
    private final int[] closers;
    private final @Nullable String[] looseNames;

    private Tokens(Dialect dialect, List<Token> tokens) {
        this.dialect = dialect;
        this.tokens = tokens;
        this.closers = matchBrackets(tokens);
        this.looseNames = new String[tokens.size()];
    }

    /** Lexes a definition or an expression from the catalog, which may hold several statements. */
    public static Tokens of(Dialect dialect, String sql) {
        return new Tokens(dialect, Lexer.lex(dialect, sql));
    }

    /** Lexes what a caller sent, which must be exactly one statement. Closing semicolons are dropped. */
    public static Tokens ofStatement(Dialect dialect, String sql) {
        if (sql.length() > MOST_CHARACTERS) {
            throw ToolFailure.invalid(
                    "The statement is longer than the limit of 1,000,000 characters. Split the work.");
        }
        List<Token> lexed = Lexer.lex(dialect, sql);
        int size = lexed.size();
        while (size > 0 && lexed.get(size - 1).is(";")) {
            size--;
        }
        if (size == 0) {
            throw ToolFailure.invalid("The statement is empty. Send one SQL statement.");
        }
        Tokens statement = new Tokens(dialect, lexed.subList(0, size));
        statement.requireOneStatement();
        return statement;
    }

    public Dialect dialect() {
        return dialect;
    }

    public int size() {
        return tokens.size();
    }

    public Token get(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.END;
    }

    public boolean is(int index, String key) {
        return get(index).is(key);
    }

    public boolean isOneOf(int index, Set<String> keys) {
        return keys.contains(get(index).key());
    }

    /** Whether these keywords or symbols stand in a row from an index on. */
    public boolean follow(int index, String... keys) {
        for (int offset = 0; offset < keys.length; offset++) {
            if (!is(index + offset, keys[offset])) {
                return false;
            }
        }
        return true;
    }

    /** The index after a token or, for an opening bracket, after its closing one. */
    public int after(int index) {
        return (index < closers.length && closers[index] > 0 ? closers[index] : index) + 1;
    }

    /** What lies between an opening bracket and its closing one. */
    public Range inside(int bracket) {
        return new Range(bracket + 1, closers[bracket]);
    }

    /** The first index at or after one that is not among some keywords. */
    public int skip(int index, Set<String> keys) {
        int next = index;
        while (isOneOf(next, keys)) {
            next++;
        }
        return next;
    }

    /** The first of some keywords or symbols in a range that is outside brackets, or else the range's end. */
    public int find(Range range, Set<String> keys) {
        int index = range.from();
        while (index < range.to() && !isOneOf(index, keys)) {
            index = after(index);
        }
        return index;
    }

    /** Cuts a range at each separator that is outside brackets. */
    public List<Range> split(Range range, String separator) {
        List<Range> parts = new ArrayList<>();
        Set<String> separators = Set.of(separator);
        for (int from = range.from(); from < range.to(); ) {
            int to = find(new Range(from, range.to()), separators);
            parts.add(new Range(from, to));
            from = to + 1;
        }
        return parts;
    }

    public Range all() {
        return new Range(0, size());
    }

    public boolean anyIn(Range range, Predicate<Token> test) {
        return tokens.subList(range.from(), range.to()).stream().anyMatch(test);
    }

    /** A range's text, without comments. */
    public String text(Range range) {
        StringBuilder text = new StringBuilder();
        for (int index = range.from(); index < range.to(); index++) {
            text.append(index == range.from() ? "" : get(index).gap())
                    .append(get(index).text());
        }
        return text.toString();
    }

    /** Whether the token can name a table or an alias. */
    public boolean isName(int index) {
        Token token = get(index);
        return token.isName() || (token.kind() == Kind.STRING && dialect.has(Trait.STRINGS_AS_NAMES));
    }

    /** The index after a dotted name. */
    public int afterName(int index) {
        int end = index + 1;
        while (is(end, ".") && isName(end + 1)) {
            end += 2;
        }
        return end;
    }

    /** The schema that stands before the last part of a dotted name, as the catalog would call it. */
    public String schemaOf(int last) {
        StringBuilder qualifier = new StringBuilder();
        for (int part = last - 4; is(part + 1, ".") && isName(part) && part >= last - 8; part -= 2) {
            qualifier.insert(0, qualifier.isEmpty() ? name(part) : name(part) + ".");
        }
        return qualifier.isEmpty() ? name(last - 2) : dialect.schemaIn(qualifier.toString(), name(last - 2));
    }

    /** The name that the engine looks up for a token. */
    public String name(int index) {
        Token token = get(index);
        if (!dialect.has(Trait.FOLDS_NAMES)) {
            return token.value();
        }
        char[] letters = token.value().toCharArray();
        for (int letter = 0; token.kind() == Kind.WORD && letter < letters.length; letter++) {
            if (letters[letter] >= 'A' && letters[letter] <= 'Z') {
                letters[letter] = Character.toLowerCase(letters[letter]);
            }
        }
        if (letters.length * 3 <= LONGEST_FOLDED_NAME) {
            return new String(letters);
        }
        CharBuffer name = CharBuffer.wrap(letters);
        StandardCharsets.UTF_8.newEncoder().encode(name, ByteBuffer.allocate(LONGEST_FOLDED_NAME), true);
        return name.flip().toString();
    }

    /** Remembered, since several checks ask for each. */
    String looseName(int index) {
        if (index < 0 || index >= looseNames.length) {
            return "";
        }
        String name = looseNames[index];
        if (name == null) {
            name = Loose.name(name(index));
            looseNames[index] = name;
        }
        return name;
    }

    private void requireOneStatement() {
        boolean hasBody = is(0, "CREATE") && find(all(), HAVE_BODIES) < size();
        int depth = 0;
        for (int index = 0; index < size(); index++) {
            Token token = get(index);
            if (hasBody) {
                depth += blockDepthChange(index, depth);
            }
            if (token.is(";") && depth <= 0) {
                throw ToolFailure.refused("There is a second statement after character " + (token.position() + 1)
                        + ". Send one statement in each call.");
            }
            if (token.kind() == Kind.VARIABLE && !hasBody && !isVariable(token)) {
                throw ToolFailure.invalid("At character " + (token.position() + 1)
                        + ", the statement has a parameter marker. Write the value in its place.");
            }
        }
    }

    private boolean isVariable(Token token) {
        return dialect.has(Trait.VARIABLES) && token.text().startsWith("@");
    }

    private int blockDepthChange(int index, int depth) {
        if (is(index, "BEGIN")) {
            return !dialect.has(Trait.DOLLAR_STRINGS) || is(index + 1, "ATOMIC") ? 1 : 0;
        }
        if (is(index, "CASE")) {
            return depth > 0 && !is(index - 1, "END") ? 1 : 0;
        }
        return depth > 0 && is(index, "END") && !isOneOf(index + 1, OTHER_BLOCKS) ? -1 : 0;
    }

    private static int[] matchBrackets(List<Token> tokens) {
        int[] closers = new int[tokens.size()];
        int[] open = new int[Math.min(tokens.size(), DEEPEST_BRACKETS)];
        int depth = 0;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            if (token.is("(") || token.is("[")) {
                if (depth == DEEPEST_BRACKETS) {
                    throw ToolFailure.invalid(
                            "Brackets are nested deeper than the limit of 200. Flatten the statement.");
                }
                open[depth++] = index;
            } else if (token.is(")") || token.is("]")) {
                if (depth == 0 || tokens.get(open[depth - 1]).is("(") != token.is(")")) {
                    throw unmatched(token);
                }
                closers[open[--depth]] = index;
            }
        }
        if (depth > 0) {
            throw unmatched(tokens.get(open[depth - 1]));
        }
        return closers;
    }

    private static ToolFailure unmatched(Token bracket) {
        return ToolFailure.invalid(
                "The " + bracket.text() + " at character " + (bracket.position() + 1) + " has no matching bracket.");
    }
}
