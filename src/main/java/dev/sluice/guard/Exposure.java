package dev.sluice.guard;

import dev.sluice.guard.Mention.Role;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides whether SQL that cannot be rewritten could reach a hidden column of a table that it mentions: the target of a
 * write, or the source of a view or function. It answers no only when it is sure.
 */
final class Exposure {
    private static final Set<String> BEFORE_STAR =
            Set.of("SELECT", "DISTINCT", "DISTINCTROW", "ALL", "RETURNING", "PERFORM", ",", ".");
    private static final Set<String> AFTER_STAR = Set.of("FROM", ",", "INTO", "EXCEPT");
    /** Other names for an integer primary key. */
    private static final Set<String> KEY_ALIASES = Set.of("rowid", "oid", "_rowid_", "_rowid");

    private final Outline outline;
    private final Tokens tokens;
    private final Mention mention;
    private final Shield shield;
    private final boolean paths;
    private final BitSet ownTokens = new BitSet();
    private final Set<String> handles = new HashSet<>();

    Exposure(Outline outline, Mention mention, Shield shield) {
        this.outline = outline;
        this.tokens = outline.tokens();
        this.mention = mention;
        this.shield = shield;
        this.paths = tokens.dialect().has(Trait.TABLE_PATHS);
        handles.add(Loose.name(tokens, mention.handleToken()));
        String table = tokens.name(mention.tableToken());
        for (Mention other : outline.mentions()) {
            boolean same = other.withQuery() == Mention.NONE
                    && !outline.mayBeArray(other)
                    && tokens.name(other.tableToken()).equals(table);
            if (same || other.equals(mention)) {
                ownTokens.set(other.whole().from(), other.handleToken() + 1);
            }
        }
        if (mention.role() == Role.TARGET) {
            handles.addAll(Set.of("excluded", "old", "new"));
        }
    }

    /** The first token that may name one of the hidden columns, or {@link Mention#NONE}. */
    int namedColumn() {
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.isName(index)
                    && !namesTheTable(index)
                    && (paths ? leadsToHidden(index) : isHidden(Loose.name(tokens, index)))
                    && !isValue(index)
                    && mayBeOurs(index)) {
                return index;
            }
        }
        return Mention.NONE;
    }

    /** Whether it may take every column at once: by a star, by position, or as a row value. */
    boolean takesWholeRow() {
        if (mention.role() == Role.WHOLE_TABLE
                || mention.role() == Role.MEMBERS
                || mention.aliasColumns() != Mention.NONE
                || (outline.namesJoin() && (paths || tokens.dialect().has(Trait.ROW_VALUES)))
                || (paths && passesRowsOn())) {
            return true;
        }
        for (int index = 0; index < tokens.size(); index++) {
            boolean ourBlock = outline.blockOf(index) == mention.block();
            boolean star = isStar(index) && (tokens.is(index - 1, ".") ? mayBeOurs(index) : ourBlock);
            // RETURNING WITH gives the old and the new row further names.
            if (star || tokens.is(index, "NATURAL") || tokens.follow(index, "RETURNING", "WITH") || isRowValue(index)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a whole row becomes one value, in which the names of its columns do not show. */
    boolean takesRowAsValue() {
        return tokens.dialect().has(Trait.ROW_VALUES)
                && IntStream.range(0, tokens.size())
                        .anyMatch(index -> isRowValue(index)
                                && !(tokens.follow(index + 1, ".", "*") && outline.blockOf(index) != Mention.NONE));
    }

    /** A query that begins with FROM selects every column, and a PIVOT groups by them. */
    private boolean passesRowsOn() {
        return tokens.is(mention.block(), "FROM")
                || IntStream.range(0, tokens.size())
                        .anyMatch(index -> tokens.is(index, "|>") || PathWalk.isTableOperator(tokens, index));
    }

    /** Whether the path that begins at a token reaches a hidden column or field, or stops at a STRUCT that has one. */
    private boolean leadsToHidden(int index) {
        String path = tokens.name(index);
        for (int next = index + 1; !shield.hides(path); next += 2) {
            if (!shield.hidesInside(path)) {
                return false;
            }
            if (!tokens.is(next, ".") || !tokens.isName(next + 1) || tokens.is(next + 2, "(")) {
                return true;
            }
            path += "." + tokens.name(next + 1);
        }
        return true;
    }

    /** Whether a star stands for columns, and is neither a product nor {@code count(*)}. */
    private boolean isStar(int index) {
        return tokens.is(index, "*")
                && (tokens.isOneOf(index - 1, BEFORE_STAR)
                        || tokens.isOneOf(index + 1, AFTER_STAR)
                        || (paths && tokens.is(index + 1, "REPLACE")));
    }

    /** Whether a token belongs to a mention of this same table. What looks like any other could be a column. */
    private boolean namesTheTable(int index) {
        return ownTokens.get(index);
    }

    private boolean isHidden(String name) {
        return shield.hiddenNames().contains(name) || (shield.isArrangedByHidden() && KEY_ALIASES.contains(name));
    }

    /** SQLite takes a string for a name only after a dot, or in a list of columns. */
    private boolean isValue(int index) {
        return tokens.get(index).kind() == Token.Kind.STRING
                && !tokens.isOneOf(index - 1, Set.of(".", "(", ",", "SET"));
    }

    private boolean mayBeOurs(int index) {
        return !tokens.is(index - 1, ".")
                || !tokens.isName(index - 2)
                || outline.namesJoin()
                || handles.contains(Loose.name(tokens, index - 2));
    }

    /** The alias alone, or before a name that is not a column of the table and so calls a function on the row. */
    private boolean isRowValue(int index) {
        if (!(paths || tokens.dialect().has(Trait.ROW_VALUES))
                || !tokens.isName(index)
                || namesTheTable(index)
                || !handles.contains(Loose.name(tokens, index))) {
            return false;
        }
        if (tokens.is(index + 1, ".")) {
            return !shield.shows(Loose.name(tokens, index + 2)) || (paths && tokens.is(index + 3, "("));
        }
        // In GoogleSQL the alias wins over a column of the same name.
        return (paths || !shield.shows(Loose.name(tokens, index))) && !tokens.is(index - 1, "AS");
    }
}
