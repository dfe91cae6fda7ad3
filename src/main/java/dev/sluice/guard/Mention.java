package dev.sluice.guard;

import dev.sluice.guard.Tokens.Range;

/**
 * One place where a statement names a table, a view or one of its own WITH queries.
 *
 * @param whole all that belongs to it: ONLY, the name, the alias, index hints, TABLESAMPLE
 * @param name the dotted name
 * @param alias the alias's token, or {@link #NONE}
 * @param aliasColumns the bracket that opens a list of column aliases, or {@link #NONE}
 * @param withQuery the token that names the WITH query it refers to, or {@link #NONE}
 * @param block the first token of the SELECT or write that it belongs to
 */
public record Mention(Role role, Range whole, Range name, int alias, int aliasColumns, int withQuery, int block) {
    public static final int NONE = -1;

    public enum Role {
        /** In a FROM list or a join. */
        SOURCE,
        /** After TABLE. */
        WHOLE_TABLE,
        /** After IN. */
        MEMBERS,
        /** A table that the statement may write. */
        TARGET
    }

    /** The token of the table's own name, after any schema. */
    public int tableToken() {
        return name.to() - 1;
    }

    /** The token by which the rest of the statement refers to it. */
    public int handleToken() {
        return alias == NONE ? tableToken() : alias;
    }

    public boolean isQualified() {
        return name.to() - name.from() > 1;
    }
}
