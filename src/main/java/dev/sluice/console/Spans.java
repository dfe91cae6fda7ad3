package dev.sluice.console;

import dev.sluice.guard.Dialect;
import dev.sluice.guard.Token;
import dev.sluice.guard.Tokens;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts text into styled pieces. SQL is cut by the guard's own lexer, so a string ends where the engine ends it. */
final class Spans {
    /** Past this, colours would cost the browser more than they give the reader. */
    private static final int LONGEST_HIGHLIGHTED = 200_000;

    private static final Set<String> KEYWORDS =
            Set.of(("ADD ALL ALTER AND AS ASC BETWEEN BY CALL CASCADE CASE CHECK COLUMN"
                            + " CONCURRENTLY CONFLICT CONSTRAINT CREATE CROSS DEFAULT DELETE DESC DISTINCT DO DROP DUPLICATE ELSE END"
                            + " EXISTS FALSE FOREIGN FROM FUNCTION GRANT GROUP HAVING IF IGNORE ILIKE IN INDEX INNER INSERT INTO IS JOIN"
                            + " KEY LEFT LIKE LIMIT MATCHED MERGE MODIFY NOT NULL ON OR ORDER PRIMARY REFERENCES RENAME REPLACE RETURNING"
                            + " REVOKE RIGHT SCHEMA SELECT SET TABLE THEN TO TRIGGER TRUE TRUNCATE UNION UNIQUE UPDATE USING VACUUM"
                            + " VALUES VIEW WHEN WHERE WITH")
                    .split(" "));

    /** Marks and letters that draw nothing: fillers, variation selectors, the blank Braille pattern. */
    private static final Pattern BLANK = Pattern.compile("[\\p{C}\\p{Z}\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}"
            + "\\x{180B}-\\x{180F}\\x{2800}\\x{3164}\\x{FE00}-\\x{FE0F}\\x{FFA0}\\x{E0100}-\\x{E01EF}]");

    enum Style {
        PLAIN,
        KEYWORD,
        STRING,
        NUMBER,
        COMMENT,
        INVISIBLE,
        REVERSED
    }

    record Span(Style style, String text) {}

    private final String text;
    private final List<Span> spans = new ArrayList<>();

    private Spans(String text) {
        this.text = text;
    }

    static List<Span> of(String text, @Nullable Dialect dialect) {
        Spans result = new Spans(text);
        int done = 0;
        for (Token token : tokens(text, dialect)) {
            if (token.position() >= done && text.startsWith(token.text(), token.position())) {
                boolean onlySpace = text.substring(done, token.position()).isBlank();
                result.add(onlySpace ? Style.PLAIN : Style.COMMENT, done, token.position());
                done = token.position() + token.text().length();
                result.add(style(token), token.position(), done);
            } else {
                // The lexer respelled this token, so where it ends is not known. The rest stays plain.
                break;
            }
        }
        result.add(Style.PLAIN, done, text.length());
        return result.spans;
    }

    private static List<Token> tokens(String text, @Nullable Dialect dialect) {
        if (dialect == null || text.length() > LONGEST_HIGHLIGHTED) {
            return List.of();
        }
        try {
            Tokens tokens = Tokens.of(dialect, text);
            return IntStream.range(0, tokens.size()).mapToObj(tokens::get).toList();
        } catch (ToolFailure notSql) {
            return List.of();
        }
    }

    private static Style style(Token token) {
        return switch (token.kind()) {
            case WORD -> KEYWORDS.contains(token.key()) ? Style.KEYWORD : Style.PLAIN;
            case STRING -> Style.STRING;
            case NUMBER -> Style.NUMBER;
            case QUOTED_NAME, OPERATOR, PUNCTUATION, VARIABLE, END -> Style.PLAIN;
        };
    }

    private void add(Style usual, int from, int to) {
        int start = from;
        while (start < to) {
            Style style = styleAt(start, usual);
            int end = text.offsetByCodePoints(start, 1);
            while (end < to && style != Style.INVISIBLE && continues(style, end, to, usual)) {
                end = text.offsetByCodePoints(end, 1);
            }
            spans.add(new Span(
                    style,
                    style == Style.INVISIBLE
                            ? String.format(Locale.ROOT, "U+%04X", text.codePointAt(start))
                            : text.substring(start, end)));
            start = end;
        }
    }

    /** Right-to-left words keep the spaces between them and their accents, so that a phrase reads in its own order. */
    private boolean continues(Style style, int index, int to, Style usual) {
        Style next = styleAt(index, usual);
        if (style != Style.REVERSED || next != usual) {
            return next == style;
        }
        return Character.getType(text.codePointAt(index)) == Character.NON_SPACING_MARK
                || (text.charAt(index) == ' ' && index + 1 < to && styleAt(index + 1, usual) == Style.REVERSED);
    }

    private Style styleAt(int index, Style usual) {
        int letter = text.codePointAt(index);
        if ((letter >= ' ' && letter <= '~') || letter == '\n' || letter == '\t' || text.startsWith("\r\n", index)) {
            return usual;
        }
        if (BLANK.matcher(Character.toString(letter)).matches()) {
            return Style.INVISIBLE;
        }
        return switch (Character.getDirectionality(letter)) {
            case Character.DIRECTIONALITY_RIGHT_TO_LEFT,
                    Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC,
                    Character.DIRECTIONALITY_ARABIC_NUMBER -> Style.REVERSED;
            default -> usual;
        };
    }
}
