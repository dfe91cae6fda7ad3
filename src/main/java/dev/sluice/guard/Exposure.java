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
    private static final Set<String> AFTER_STAR = Set.of("FROM", ",", "INTO");
    /** Other names for an integer primary key. */
    private static final Set<String> KEY_ALIASES = Set.of("rowid", "oid", "_rowid_", "_rowid");

    private final Outline outline;
    private final Tokens tokens;
    private final Mention mention;
    private final Shield shield;
    private final BitSet ownTokens = new BitSet();
    private final Set<String> handles = new HashSet<>();

    Exposure(Outline outline, Mention mention, Shield shield) {
        this.outline = outline;
        this.tokens = outline.tokens();
        this.mention = mention;
        this.shield = shield;
        handles.add(Loose.name(tokens, mention.handleToken()));
        String table = tokens.name(mention.tableToken());
        for (Mention other : outline.mentions()) {
            boolean same = other.withQuery() == Mention.NONE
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
                    && isHidden(Loose.name(tokens, index))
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
                || (outline.namesJoin() && tokens.dialect().has(Trait.ROW_VALUES))) {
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

    /** Whether a star stands for columns, and is neither a product nor {@code count(*)}. */
    private boolean isStar(int index) {
        return tokens.is(index, "*")
                && (tokens.isOneOf(index - 1, BEFORE_STAR) || tokens.isOneOf(index + 1, AFTER_STAR));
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
        if (!tokens.dialect().has(Trait.ROW_VALUES)
                || !tokens.isName(index)
                || namesTheTable(index)
                || !handles.contains(Loose.name(tokens, index))) {
            return false;
        }
        if (tokens.is(index + 1, ".")) {
            return !shield.shows(Loose.name(tokens, index + 2));
        }
        return !shield.shows(Loose.name(tokens, index)) && !tokens.is(index - 1, "AS");
    }
}
