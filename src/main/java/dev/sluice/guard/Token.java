package dev.sluice.guard;

/**
 * One token of a statement.
 *
 * @param text what the engine is sent for it
 * @param value a name or a string without its quotes; for other kinds, the text
 * @param key an unquoted word in upper case, or a symbol; empty for a word beside a dot, which is always a name
 * @param gap the white space before it, with a space in place of each comment
 * @param position its offset in the caller's text
 */
public record Token(Kind kind, String text, String value, String key, String gap, int position) {
    static final Token END = new Token(Kind.END, "", "", "", "", 0);

    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        OPERATOR,
        PUNCTUATION,
        /** A variable, a setting or a parameter marker. */
        VARIABLE,
        /** What lies before the first token and after the last. */
        END
    }

    public boolean is(String keywordOrSymbol) {
        return key.equals(keywordOrSymbol);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }
}
