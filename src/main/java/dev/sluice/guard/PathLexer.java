package dev.sluice.guard;

import dev.sluice.guard.Token.Kind;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@link Lexer} for {@link Trait#TABLE_PATHS}. What GoogleSQL cuts by context is sent in a form that has one reading:
 * {@code `a.b`} as {@code `a`.`b`}, a hyphenated project or a name that begins with a digit in backticks, {@code .5} as
 * {@code 0.5}.
 */
final class PathLexer {
    private static final Set<String> RESERVED = Set.of("""
            ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS CREATE CROSS CUBE
            CURRENT DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXISTS EXTRACT FALSE FETCH FOLLOWING
            FOR FROM FULL GROUP GROUPING GROUPS HASH HAVING IF IGNORE IN INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT
            LIKE LIMIT LOOKUP MERGE NATURAL NEW NO NOT NULL NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO
            QUALIFY RANGE RECURSIVE RESPECT RIGHT ROLLUP ROWS SELECT SET SOME STRUCT TABLESAMPLE THEN TO TREAT TRUE
            UNBOUNDED UNION UNNEST USING WHEN WHERE WINDOW WITH WITHIN""".split("\\s+"));
    private static final Pattern NUMBER =
            Pattern.compile("0[xX]\\p{XDigit}++|(?:\\d++(?:\\.\\d*+)?|\\.\\d++)(?:[eE][+-]?\\d++)?");
    private static final Pattern HYPHENATED = Pattern.compile("[a-z0-9-]{1,63}+(?=\\.)");
    private static final Set<String> STRING_PREFIXES = Set.of("R", "B", "RB", "BR");

    private final Dialect dialect;
    private final String sql;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private int start;
    private String gap = "";

    private PathLexer(Dialect dialect, String sql) {
        this.dialect = dialect;
        this.sql = sql;
    }

    static List<Token> lex(Dialect dialect, String sql) {
        PathLexer lexer = new PathLexer(dialect, sql);
        while (lexer.skipGap()) {
            lexer.readToken();
        }
        return lexer.tokens;
    }

    /** Whether a token can name a table or an alias. */
    static boolean isIdentifier(Token token) {
        return token.isName() && !RESERVED.contains(token.key());
    }

    private boolean skipGap() {
        StringBuilder kept = new StringBuilder();
        while (at < sql.length()) {
            start = at;
            char character = sql.charAt(at);
            if (character == '#' || sql.startsWith("--", at)) {
                while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
                    at++;
                }
            } else if (sql.startsWith("/*", at)) {
                at = sql.indexOf("*/", at + 2) + 2;
                if (at < 2) {
                    throw invalid("a comment that is never closed");
                }
            } else if (Character.isWhitespace(character) || Character.isSpaceChar(character) || character == '\ufeff') {
                at++;
            } else {
                break;
            }
            kept.append(character == '\n' ? '\n' : ' ');
        }
        gap = kept.toString();
        return at < sql.length();
    }

    private void readToken() {
        start = at;
        char character = sql.charAt(at);
        boolean endsValue = isIdentifier(last()) || last().is(")") || last().is("]");
        if (character == '\'' || character == '"') {
            readString();
        } else if (character == '`') {
            readPath();
        } else if (isDigit(character) && last().is(".")) {
            addName(readWordCharacters());
        } else if (isDigit(character)
                || (character == '.' && isDigit(charAt(at + 1)) && !(endsValue && gap.isEmpty()))) {
            readNumber();
        } else if (isWordPart(character)) {
            readWord();
        } else if ("(),.;[]".indexOf(character) >= 0) {
            addSymbol(Kind.PUNCTUATION, 1);
        } else if ("+-*/<>=~!%^&|".indexOf(character) >= 0) {
            addSymbol(Kind.OPERATOR, sql.startsWith("|>", at) ? 2 : 1);
        } else if (character == '@' || character == '?') {
            throw invalid("a parameter, a variable or a decorator. Write the value in its place");
        } else {
            throw invalid("the character U+%04X (%s) outside quotes"
                    .formatted((int) character, Character.getName(character)));
        }
    }

    /** A backslash takes the next character with it even in a raw string, and a doubled quote is no escape. */
    private void readString() {
        String single = String.valueOf(sql.charAt(at));
        String quote = sql.startsWith(single.repeat(3), at) ? single.repeat(3) : single;
        int content = at + quote.length();
        for (at = content; !sql.startsWith(quote, at); at += sql.charAt(at) == '\\' ? 2 : 1) {
            if (at >= sql.length() || (quote.length() == 1 && (sql.charAt(at) == '\n' || sql.charAt(at) == '\r'))) {
                throw invalid("a " + quote + " that is never closed. Write a line break as \\n");
            }
        }
        String value = sql.substring(content, at);
        at += quote.length();
        add(Kind.STRING, sql.substring(start, at), value, "");
    }

    /** A project under a domain is written {@code example.com:project}, and is one part. */
    private void readPath() {
        at = sql.indexOf('`', at + 1) + 1;
        if (at == 0) {
            throw invalid("a ` that is never closed");
        }
        String path = sql.substring(start + 1, at - 1);
        if (path.chars().anyMatch(character -> character == '\\' || Character.isISOControl(character))) {
            throw invalid("an escape or a line break in a name. Write the characters themselves");
        }
        int from = 0;
        for (int dot = path.indexOf('.', path.indexOf(':')); dot >= 0; dot = path.indexOf('.', from)) {
            addName(path.substring(from, dot));
            add(Kind.PUNCTUATION, ".", ".", ".");
            from = dot + 1;
        }
        addName(path.substring(from));
    }

    private void readNumber() {
        Matcher number = NUMBER.matcher(sql).region(at, sql.length());
        at = number.lookingAt() ? number.end() : at + 1;
        if (isWordPart(charAt(at)) || charAt(at) == '.') {
            throw invalid("a number that runs into a name. Put a space between them, or the name in backticks");
        }
        String text = sql.substring(start, at);
        if (text.startsWith(".")) {
            gap = gap.isEmpty() && last().isName() ? " " : gap;
            text = "0" + text;
        }
        add(Kind.NUMBER, text, text, "");
    }

    private void readWord() {
        String word = readWordCharacters();
        String key = word.toUpperCase(Locale.ROOT);
        if (charAt(at) == '-' && !last().is(".")) {
            Matcher project = HYPHENATED.matcher(sql).region(start, sql.length());
            if (project.lookingAt() && dialect.isProject(project.group())) {
                at = project.end();
                addName(project.group());
                return;
            }
        }
        if (STRING_PREFIXES.contains(key) && (charAt(at) == '\'' || charAt(at) == '"')) {
            readString();
        } else {
            boolean besideDot = last().is(".") || (charAt(at) == '.' && !RESERVED.contains(key));
            add(Kind.WORD, word, word, besideDot ? "" : key);
        }
    }

    private String readWordCharacters() {
        while (isWordPart(charAt(at))) {
            at++;
        }
        return sql.substring(start, at);
    }

    private void addName(String name) {
        if (name.isEmpty()) {
            throw invalid("a name with an empty part");
        }
        add(Kind.QUOTED_NAME, '`' + name + '`', name, "");
    }

    private void addSymbol(Kind kind, int length) {
        at += length;
        String text = sql.substring(start, at);
        add(kind, text, text, text);
    }

    private void add(Kind kind, String text, String value, String key) {
        tokens.add(new Token(kind, text, value, key, gap, start));
        gap = "";
    }

    private Token last() {
        return tokens.isEmpty() ? Token.END : tokens.get(tokens.size() - 1);
    }

    private char charAt(int index) {
        return index < sql.length() ? sql.charAt(index) : 0;
    }

    private ToolFailure invalid(String what) {
        return Lexer.invalid(start, what);
    }

    private static boolean isWordPart(char character) {
        return character < 0x80 && (Character.isLetterOrDigit(character) || character == '_');
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
