package dev.sluice.guard;

import dev.sluice.guard.Token.Kind;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts SQL into tokens exactly where the engine would. The engine is then sent these tokens and no comments, so it
 * cannot read anything that the guard did not. What two versions of an engine would cut differently is refused.
 */
final class Lexer {
    private static final Pattern NUMBER = Pattern.compile(
            "0[xX]\\p{XDigit}++|0[bB][01]++|(?:\\d++(?:_\\d++)*+(?:\\.(?!\\.)\\d*+)?|\\.\\d++)(?:[eE][+-]?\\d++)?");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_]\\w*+)?\\$");
    private static final Pattern CLOSING = Pattern.compile("[;\\s]*+");
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
    private static final char NO_BREAK_SPACE = '\u00a0';
    private static final char BYTE_ORDER_MARK = '\ufeff';

    private final Dialect dialect;
    private final String sql;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private int start;
    private String gap = "";

    private Lexer(Dialect dialect, String sql) {
        this.dialect = dialect;
        this.sql = sql;
    }

    static List<Token> lex(Dialect dialect, String sql) {
        Lexer lexer = new Lexer(dialect, sql);
        lexer.requireSendableCharacters();
        if (dialect.has(Trait.TABLE_PATHS)) {
            return PathLexer.lex(dialect, sql);
        }
        while (lexer.skipGap()) {
            lexer.readToken();
        }
        return lexer.tokens;
    }

    /** A driver would send these as something else, and the engine would stop at or misread them. */
    private void requireSendableCharacters() {
        for (int index = 0; index < sql.length(); index++) {
            char character = sql.charAt(index);
            if (Character.isSurrogatePair(character, charAt(index + 1))) {
                index++;
            } else if (character == 0 || Character.isSurrogate(character)) {
                start = index;
                throw invalid("a NUL or half of a surrogate pair. Write it as an escape or in hexadecimal");
            }
        }
    }

    private boolean skipGap() {
        if (charAt(at) == ' ' && isAsciiLetter(charAt(at + 1))) {
            gap = " ";
            at++;
            return true;
        }
        StringBuilder kept = new StringBuilder();
        while (at < sql.length()) {
            start = at;
            char character = sql.charAt(at);
            if (isSpace(character)) {
                kept.append(character == '\n' || character == '\r' || character == '\t' ? character : ' ');
                at++;
            } else if (startsLineComment()) {
                skipLineComment();
                kept.append(' ');
            } else if (sql.startsWith("/*", at)) {
                skipBlockComment();
                kept.append(' ');
            } else {
                break;
            }
        }
        gap = kept.toString();
        return at < sql.length();
    }

    private boolean startsLineComment() {
        boolean dashes = sql.startsWith("--", at);
        if (!dialect.has(Trait.HASH_COMMENTS)) {
            return dashes;
        }
        if (!dashes) {
            return charAt(at) == '#';
        }
        // The server drops closing semicolons first, and the end of the text counts as a space.
        return charAt(at + 2) <= ' '
                || charAt(at + 2) == 0x7f
                || CLOSING.matcher(sql).region(at + 2, sql.length()).matches();
    }

    private void skipLineComment() {
        boolean returnEnds = dialect.has(Trait.RETURN_ENDS_COMMENT);
        while (at < sql.length() && sql.charAt(at) != '\n' && !(returnEnds && sql.charAt(at) == '\r')) {
            at++;
        }
    }

    private void skipBlockComment() {
        if (dialect.has(Trait.EXECUTABLE_COMMENTS) && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at))) {
            throw ToolFailure.refused("Executable comments (/*! … */) are refused. Write the code outside a comment.");
        }
        at += 2;
        for (int depth = 1; depth > 0; ) {
            if (at >= sql.length()) {
                throw invalid("a comment that is never closed");
            } else if (sql.startsWith("*/", at)) {
                depth--;
                at += 2;
            } else if (dialect.has(Trait.NESTED_COMMENTS) && sql.startsWith("/*", at)) {
                depth++;
                at += 2;
            } else {
                at++;
            }
        }
    }

    private void readToken() {
        start = at;
        char character = sql.charAt(at);
        boolean backslashes = dialect.has(Trait.BACKSLASH_STRINGS);
        if (character == '\'' || (character == '"' && backslashes)) {
            readString(backslashes);
        } else if (character == '"' || (character == '`' && dialect.has(Trait.BACKTICK_NAMES))) {
            addQuotedName(readQuoted(false));
        } else if (character == '[' && dialect.has(Trait.BRACKET_NAMES)) {
            at = endOf("]", at + 1);
            addQuotedName(sql.substring(start + 1, at - 1));
        } else if (isDigit(character) || (character == '.' && isDigit(charAt(at + 1)) && !touchesName())) {
            readNumber();
        } else if (character == '$') {
            readDollar();
        } else if (isWordPart(character)) {
            readWord();
        } else if ("(),.;[]".indexOf(character) >= 0) {
            at++;
            add(Kind.PUNCTUATION);
        } else if (character == ':' && (charAt(at + 1) == ':' || charAt(at + 1) == '=')) {
            at += 2;
            add(Kind.PUNCTUATION);
        } else {
            readSymbol(character);
        }
    }

    private void readString(boolean backslashes) {
        // PostgreSQL would go on reading escapes in the second string, and its driver would not.
        if (last().kind() == Kind.STRING && isAsciiLetter(last().text().charAt(0))) {
            throw invalid("a string that continues an E'…' string. Join the two with ||");
        }
        String value = readQuoted(backslashes);
        tokens.add(new Token(Kind.STRING, sql.substring(start, at), value, "", gap, start));
    }

    /** Reads past the closing quote. In the value, an escaped character stands for itself. */
    private String readQuoted(boolean backslashes) {
        char quote = sql.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (at < sql.length()) {
            char character = sql.charAt(at++);
            if ((character == quote && charAt(at) == quote) || (character == '\\' && backslashes)) {
                value.append(charAt(at++));
            } else if (character == quote) {
                return value.toString();
            } else {
                value.append(character);
            }
        }
        throw invalid("a " + quote + " that is never closed");
    }

    private void addQuotedName(String name) {
        tokens.add(new Token(Kind.QUOTED_NAME, sql.substring(start, at), name, "", gap, start));
    }

    private void readNumber() {
        Matcher number = NUMBER.matcher(sql).region(at, sql.length());
        at = number.lookingAt() ? number.end() : at + 1;
        boolean followsDot = last().is(".") && gap.isEmpty();
        boolean digitNames = dialect.has(Trait.DIGIT_NAMES);
        if (digitNames && (followsDot || (isWordPart(charAt(at)) && isAllDigits(start, at)))) {
            at = start;
            readWord();
        } else if (isWordPart(charAt(at))
                || (digitNames && sql.substring(start, at).contains("_"))) {
            throw invalid("a number that runs into a name. Put a space between them, or quote the name");
        } else {
            add(Kind.NUMBER);
        }
    }

    private void readDollar() {
        Matcher tag = DOLLAR_TAG.matcher(sql).region(at, sql.length());
        if (dialect.has(Trait.DOLLAR_STRINGS) && tag.lookingAt()) {
            at = endOf(tag.group(), tag.end());
            String value = sql.substring(tag.end(), at - tag.group().length());
            tokens.add(new Token(Kind.STRING, sql.substring(start, at), value, "", gap, start));
        } else {
            readVariable();
        }
    }

    private void readVariable() {
        do {
            at++;
        } while (isWordPart(charAt(at)) || (sql.charAt(start) == '@' && (charAt(at) == '@' || charAt(at) == '.')));
        add(Kind.VARIABLE);
    }

    private void readWord() {
        while (isWordPart(charAt(at))) {
            at++;
        }
        String word = sql.substring(start, at);
        if (dialect.has(Trait.DOLLAR_STRINGS) && word.equalsIgnoreCase("E") && charAt(at) == '\'') {
            readString(true);
        } else if (dialect.has(Trait.DOLLAR_STRINGS) && word.equalsIgnoreCase("U") && sql.startsWith("&\"", at)) {
            throw ToolFailure.refused("Names written as U&\"…\" are refused. Write the characters themselves.");
        } else {
            boolean besideDot = last().is(".") || (charAt(at) == '.' && startsName(at + 1));
            tokens.add(new Token(Kind.WORD, word, word, besideDot ? "" : upperCase(word), gap, start));
        }
    }

    private void readSymbol(char character) {
        if (dialect.has(Trait.LONG_OPERATORS) && OPERATOR_CHARACTERS.indexOf(character) >= 0) {
            readLongOperator();
        } else if (dialect.has(Trait.LONG_OPERATORS) && character == ':') {
            at++;
            add(Kind.PUNCTUATION);
        } else if ("@?:#".indexOf(character) >= 0) {
            readVariable();
        } else if (OPERATOR_CHARACTERS.indexOf(character) >= 0) {
            at++;
            add(Kind.OPERATOR);
        } else {
            throw invalid("the character U+%04X (%s) outside quotes"
                    .formatted((int) character, Character.getName(character)));
        }
    }

    private void readLongOperator() {
        boolean unusual = false;
        do {
            unusual |= "~!@#%^&|`?".indexOf(sql.charAt(at++)) >= 0;
        } while (OPERATOR_CHARACTERS.indexOf(charAt(at)) >= 0
                && !sql.startsWith("--", at)
                && !sql.startsWith("/*", at));
        if (at - start > 63 || sql.substring(start, at).contains("??")) {
            throw invalid("an operator that does not exist. Put spaces between operators");
        }
        // So that a*-1 is a times minus one, only an operator with an unusual character can end in a sign.
        while (!unusual && at - start > 1 && (sql.charAt(at - 1) == '+' || sql.charAt(at - 1) == '-')) {
            at--;
        }
        add(Kind.OPERATOR);
    }

    private void add(Kind kind) {
        String text = sql.substring(start, at);
        // Two minus signs were no comment as typed, and must not become one through what is put after them.
        String before = gap.isEmpty() && text.equals("-") && last().is("-") && !isDigit(charAt(at)) ? " " : gap;
        boolean symbol = kind == Kind.OPERATOR || kind == Kind.PUNCTUATION;
        tokens.add(new Token(kind, text, text, symbol ? text : "", before, start));
    }

    private int endOf(String closing, int from) {
        int found = sql.indexOf(closing, from);
        if (found < 0) {
            throw invalid("a quote that is never closed");
        }
        return found + closing.length();
    }

    private boolean touchesName() {
        return dialect.has(Trait.DIGIT_NAMES) && gap.isEmpty() && last().isName();
    }

    private boolean startsName(int index) {
        return isWordPart(charAt(index)) && (dialect.has(Trait.DIGIT_NAMES) || !isDigit(charAt(index)));
    }

    private boolean isAllDigits(int from, int to) {
        return sql.substring(from, to).chars().allMatch(character -> character == '_' || isDigit((char) character));
    }

    private Token last() {
        return tokens.isEmpty() ? Token.END : tokens.get(tokens.size() - 1);
    }

    private char charAt(int index) {
        return index < sql.length() ? sql.charAt(index) : 0;
    }

    private ToolFailure invalid(String what) {
        return invalid(start, what);
    }

    static ToolFailure invalid(int start, String what) {
        return ToolFailure.invalid("At character " + (start + 1) + ", the statement has " + what + ".");
    }

    /** ASCII only: Java would turn a dotless i or a long s into a keyword's letter, and no engine does. */
    private static String upperCase(String word) {
        char[] letters = word.toCharArray();
        for (int index = 0; index < letters.length; index++) {
            if (letters[index] >= 'a' && letters[index] <= 'z') {
                letters[index] = Character.toUpperCase(letters[index]);
            }
        }
        return new String(letters);
    }

    /** Pasted text brings the last two, which the engines would take as letters. */
    private static boolean isSpace(char character) {
        return character == ' '
                || (character >= '\t' && character <= '\r')
                || character == NO_BREAK_SPACE
                || character == BYTE_ORDER_MARK;
    }

    private static boolean isWordPart(char character) {
        return isAsciiLetter(character)
                || isDigit(character)
                || character == '_'
                || character == '$'
                || (character >= 0x80 && !isSpace(character));
    }

    private static boolean isAsciiLetter(char character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
