package dev.sluice.guard;

/** A way in which one engine's SQL differs from another's. A dialect is the set of those that it has. */
public enum Trait {
    /** A block comment can hold another. */
    NESTED_COMMENTS,
    /** {@code #} starts a comment, and {@code --} does only before a space. */
    HASH_COMMENTS,
    /** {@code /*!} starts code, not a comment. */
    EXECUTABLE_COMMENTS,
    /** A carriage return ends a line comment, as a line feed does. */
    RETURN_ENDS_COMMENT,
    /** A backslash escapes in every string, and double quotes make a string too. */
    BACKSLASH_STRINGS,
    /** A backslash escapes in {@code E'…'}, and {@code $tag$…$tag$} is a string. */
    DOLLAR_STRINGS,
    BACKTICK_NAMES,
    /** {@code [a name]}. */
    BRACKET_NAMES,
    /** A name can begin with a digit. */
    DIGIT_NAMES,
    /** A string is a name where a name is expected, and an unknown name in double quotes is a string. */
    STRINGS_AS_NAMES,
    /** Any run of symbols is one operator. */
    LONG_OPERATORS,
    /** {@code @variable} and {@code @@setting}. */
    VARIABLES,
    /** Unquoted names are lower-cased, and every name is cut at 63 bytes. */
    FOLDS_NAMES,
    /** A table is also a type, its alias is a value, and {@code x.f} can mean {@code f(x)}. */
    ROW_VALUES,
    /** {@code ONLY} and {@code LATERAL} can stand before a table. */
    TABLE_PREFIXES,
    /** {@code STRAIGHT_JOIN}, and several targets in one UPDATE or DELETE. */
    JOINED_WRITES,
    /** {@code x IN table}. */
    IN_TABLE,
    /** RETURNING is a reserved word. */
    RESERVED_RETURNING,
    /** Every query of a WITH list sees every other, even without RECURSIVE. */
    ALWAYS_RECURSIVE,
    /** Recursion through a nested WITH can bring the server down. */
    FRAGILE_RECURSION,
    /** Grouping by a primary key makes the table's other columns usable, but not through a derived table. */
    GROUPS_BY_KEY,
    /** {@code USE INDEX (…)} limits the indexes that the planner may choose. */
    INDEX_HINTS,
    /** {@code NOT INDEXED} keeps the planner from every index. */
    NOT_INDEXED,
    /**
     * GoogleSQL, with a lexer, a walk and a rewrite of its own. A path in FROM is a table or an array, an alias is a row,
     * a column can have fields, and a query can begin with FROM.
     */
    TABLE_PATHS,
    /** SHOW and DESCRIBE list objects; without this trait, SHOW reads one setting. */
    SHOWS_OBJECTS
}
