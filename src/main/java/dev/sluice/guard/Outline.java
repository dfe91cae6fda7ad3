package dev.sluice.guard;

import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement names tables, and where writes begin in it.
 *
 * <p>It errs on one side only. A FROM list is left only at a word that every engine reserves, so no alias can end it
 * early and slip a table past. Staying in it too long takes words of an expression for a table and its alias,
 * so no other check may skip a token only because it was taken for one.
 */
public final class Outline {
    /** Never taken for a table's name or an alias, since each moves the walk on. */
    private static final Set<String> STRUCTURE =
            Set.of("SELECT", "FROM", "JOIN", "TABLE", "WHERE", "AS", "USING", "ON", "IN");

    private static final Set<String> NOT_ALIASES = Set.of("""
            SELECT FROM JOIN TABLE WHERE AS USING ON GROUP HAVING ORDER LIMIT OFFSET FETCH FOR UNION INTERSECT EXCEPT
            INNER LEFT RIGHT FULL CROSS NATURAL STRAIGHT_JOIN WINDOW SET RETURNING INTO TABLESAMPLE USE FORCE IGNORE
            INDEXED NOT PARTITION LOCK WITH VALUES VALUE DEFAULT OVERRIDING WHEN PROCEDURE LOOP""".split("\\s+"));
    private static final Set<String> WRITE_MODIFIERS =
            Set.of("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "QUICK", "IGNORE");
    private static final Set<String> INDEX_HINTS = Set.of("USE", "FORCE", "IGNORE");
    private static final Set<String> INDEX_HINT_WORDS = Set.of("INDEX", "KEY", "FOR", "JOIN", "ORDER", "GROUP", "BY");
    private static final Set<String> MATERIALIZATION = Set.of("NOT", "MATERIALIZED");
    private static final Set<String> AFTER_WITH_QUERY =
            Set.of(",", "SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "TABLE", "VALUES");

    private final Tokens tokens;
    private final Dialect dialect;
    private final List<Mention> mentions = new ArrayList<>();
    private final List<Range> writes = new ArrayList<>();
    private final List<Integer> withQueries = new ArrayList<>();
    private final Map<Integer, Integer> groupings = new HashMap<>();
    private final BitSet declarations = new BitSet();
    private final BitSet bareAliases = new BitSet();
    private final Map<String, Integer> handles = new HashMap<>();
    private final int[] blocks;
    private boolean readsFunction;
    private boolean namesJoin;

    private Outline(Tokens tokens) {
        this.tokens = tokens;
        this.dialect = tokens.dialect();
        this.blocks = new int[tokens.size()];
    }

    /** Outlines the statements that begin at an index. */
    public static Outline of(Tokens tokens, int from) {
        Outline outline = new Outline(tokens);
        for (Range statement : tokens.split(new Range(from, tokens.size()), ";")) {
            if (tokens.dialect().has(Trait.TABLE_PATHS)) {
                PathWalk.statement(outline, statement);
            } else {
                outline.new Level(statement, null, Mention.NONE).walkStatement();
            }
        }
        return outline;
    }

    public Tokens tokens() {
        return tokens;
    }

    public List<Mention> mentions() {
        return mentions;
    }

    /** Each INSERT, UPDATE, DELETE, MERGE or REPLACE from its verb on, those in WITH queries first. */
    public List<Range> writes() {
        return writes;
    }

    /** The token that names each WITH query. */
    List<Integer> withQueries() {
        return withQueries;
    }

    /** For each SELECT with a GROUP BY, the first token of its list. */
    Map<Integer, Integer> groupings() {
        return groupings;
    }

    /** Whether a token was taken for the name of a table, an alias or a WITH query. */
    boolean isDeclaration(int index) {
        return declarations.get(index);
    }

    /** Whether an alias with a list of columns could also be a call, as {@code f} is in {@code NOT f(x)}. */
    boolean mayBeCall(int index) {
        return tokens.is(index + 1, "(") && bareAliases.get(index);
    }

    /** The SELECT or write that a token stands directly in, or {@link Mention#NONE} inside other brackets. */
    int blockOf(int index) {
        return blocks[index];
    }

    /** Whether an alias or a WITH query gives columns new names by their position. */
    boolean renamesColumns() {
        return declarations.stream().anyMatch(index -> tokens.is(index + 1, "("));
    }

    /** Whether a FROM list holds a function. */
    boolean readsFunction() {
        return readsFunction;
    }

    /** Whether a join in brackets has an alias, which then stands for all of its tables. */
    boolean namesJoin() {
        return namesJoin;
    }

    /** Whether a dotted name begins with another item's alias, and so is an array in its rows unless it is a table. */
    boolean mayBeArray(Mention mention) {
        String first = Loose.name(tokens, mention.name().from());
        int own = first.equals(Loose.name(tokens, mention.handleToken())) ? 1 : 0;
        return mention.role() == Role.SOURCE && mention.isQualified() && handles.getOrDefault(first, 0) > own;
    }

    void noteHandle(int index) {
        handles.merge(Loose.name(tokens, index), 1, Integer::sum);
    }

    void noteNamedJoin() {
        namesJoin = true;
    }

    void declare(Range name) {
        declarations.set(name.from(), name.to());
    }

    void setBlock(int index, int block) {
        blocks[index] = block;
    }

    /** The walk through one pair of brackets. */
    private final class Level {
        private final Range range;
        private @Nullable WithScope scope;
        private int block;
        private boolean isQuery;
        private boolean inFromList;
        private boolean expectsTable;
        private Role role = Role.SOURCE;
        private int at;

        Level(Range range, @Nullable WithScope scope, int block) {
            this.range = range;
            this.scope = scope;
            this.block = block;
            this.at = range.from();
        }

        void walkStatement() {
            if (startsWithList()) {
                readWithList();
            }
            int verb = at;
            boolean isWrite = readWriteHead();
            walk();
            if (isWrite) {
                writes.add(new Range(verb, range.to()));
            }
        }

        private void walk() {
            while (at < range.to()) {
                if (expectsTable) {
                    expectsTable = false;
                    readFromItem();
                } else {
                    step();
                }
            }
        }

        private void step() {
            int index = at;
            at = tokens.after(index);
            blocks[index] = isQuery ? block : Mention.NONE;
            switch (tokens.get(index).key()) {
                case "(", "[" -> {
                    Level inner = new Level(tokens.inside(index), scope, block);
                    if (tokens.is(index - 1, "AS") || tokens.is(index - 1, "MATERIALIZED")) {
                        inner.walkStatement();
                    } else {
                        inner.walk();
                    }
                }
                case "," -> expectsTable = inFromList;
                case "SELECT" -> beginBlock(index);
                case "FROM" -> {
                    if (isQuery && !isDistinctFrom(index)) {
                        beginFromList(Role.SOURCE);
                    }
                }
                case "JOIN" -> beginFromList(role);
                case "STRAIGHT_JOIN" -> expectsTable = inFromList && dialect.has(Trait.JOINED_WRITES);
                case "USING" -> {
                    // Straight after the target of a DELETE or MERGE. Later, it belongs to a join.
                    if (role == Role.TARGET && !inFromList) {
                        beginFromList(Role.SOURCE);
                    }
                }
                case "TABLE" -> readTable(Role.WHOLE_TABLE);
                case "IN" -> {
                    if (dialect.has(Trait.IN_TABLE)) {
                        readTable(Role.MEMBERS);
                    }
                }
                case "WITH" -> {
                    at = index;
                    if (startsWithList()) {
                        readWithList();
                    } else {
                        at++;
                    }
                }
                default -> leaveFromListAt(index);
            }
        }

        private void leaveFromListAt(int index) {
            boolean leaves = switch (tokens.get(index).key()) {
                case "WHERE", "HAVING", "LIMIT", "UNION" -> true;
                case "GROUP", "ORDER" -> tokens.is(index + 1, "BY") && !tokens.is(index - 1, "FOR");
                case "WINDOW" -> tokens.follow(index + 2, "AS", "(");
                case "RETURNING" -> dialect.has(Trait.RESERVED_RETURNING);
                case "SET" -> (role == Role.TARGET && inFromList) || tokens.is(index - 1, "UPDATE");
                case "UPDATE" -> tokens.follow(index - 2, "DUPLICATE", "KEY");
                default -> false;
            };
            if (leaves) {
                inFromList = false;
                role = Role.SOURCE;
            }
            if (leaves && tokens.is(index, "GROUP")) {
                groupings.put(block, index + 2);
            }
        }

        private void beginBlock(int index) {
            block = index;
            isQuery = true;
            inFromList = false;
            role = Role.SOURCE;
        }

        private void beginFromList(Role listRole) {
            role = listRole;
            inFromList = true;
            expectsTable = true;
        }

        private boolean isDistinctFrom(int index) {
            return tokens.follow(index - 2, "IS", "DISTINCT") || tokens.follow(index - 3, "IS", "NOT", "DISTINCT");
        }

        /** Reads a write up to its target. */
        private boolean readWriteHead() {
            int verb = at;
            int next = tokens.is(verb + 1, "OR") ? verb + 3 : verb + 1;
            next = dialect.has(Trait.JOINED_WRITES) ? tokens.skip(next, WRITE_MODIFIERS) : next;
            switch (tokens.get(verb).key()) {
                case "INSERT", "REPLACE", "MERGE" -> {
                    beginBlock(verb);
                    at = tokens.is(next, "INTO") ? next + 1 : next;
                    readTable(Role.TARGET);
                    role = tokens.is(verb, "MERGE") ? Role.TARGET : Role.SOURCE;
                }
                case "UPDATE" -> {
                    beginBlock(verb);
                    at = next;
                    beginFromList(Role.TARGET);
                }
                case "DELETE" -> {
                    beginBlock(verb);
                    readDeleteHead(next);
                }
                default -> {
                    return false;
                }
            }
            return true;
        }

        private void readDeleteHead(int next) {
            Range rest = new Range(next, range.to());
            at = Math.min(tokens.find(rest, Set.of("FROM")) + 1, range.to());
            if (!dialect.has(Trait.JOINED_WRITES)) {
                readTable(Role.TARGET);
                role = Role.TARGET;
                return;
            }
            // Each joined table counts as written. In DELETE a FROM … and DELETE FROM a USING …, the first list
            // repeats names from the second.
            int using = tokens.find(rest, Set.of("USING", "JOIN", "WHERE"));
            at = tokens.is(using, "USING") ? using + 1 : at;
            beginFromList(Role.TARGET);
        }

        private void readFromItem() {
            boolean prefixes = dialect.has(Trait.TABLE_PREFIXES);
            if (tokens.is(at, "LATERAL") && (prefixes || tokens.is(at + 1, "("))) {
                at++;
            }
            if (tokens.is(at, "(")) {
                readBracketedItem();
            } else if (tokens.follow(at, "VALUES", "(") || tokens.follow(at, "VALUES", "ROW", "(")) {
                inFromList = false;
            } else if (tokens.follow(at, "ROWS", "FROM", "(") && prefixes) {
                at += 2;
                readFunctionItem();
            } else if (tokens.is(at, ".")) {
                throw ToolFailure.refused("A table's name cannot begin with a dot. Remove the dot.");
            } else if (startsWithList()) {
                readWithList();
            } else if (startsFunction() && !(prefixes && tokens.is(at, "ONLY"))) {
                at = tokens.afterName(at);
                readFunctionItem();
            } else {
                readTable(role);
            }
        }

        /** In SQLite, what looks like a function here is a table with arguments. */
        private boolean startsFunction() {
            return isName(at) && tokens.is(tokens.afterName(at), "(") && !dialect.has(Trait.IN_TABLE);
        }

        private void readBracketedItem() {
            Level inner = new Level(tokens.inside(at), scope, block);
            inner.beginFromList(role);
            inner.walk();
            at = tokens.after(at);
            namesJoin |= readAlias() != Mention.NONE && inner.block == block;
        }

        private void readFunctionItem() {
            readsFunction = true;
            new Level(tokens.inside(at), scope, block).walk();
            at = tokens.after(at);
            at += tokens.follow(at, "WITH", "ORDINALITY") ? 2 : 0;
            readAlias();
        }

        private void readTable(Role tableRole) {
            int first = at;
            boolean only = dialect.has(Trait.TABLE_PREFIXES) && tokens.is(at, "ONLY");
            boolean bracketed = only && tokens.is(at + 1, "(");
            int from = at + (bracketed ? 2 : only ? 1 : 0);
            if (from >= range.to() || !isName(from)) {
                return;
            }
            Range name = new Range(from, tokens.afterName(from));
            declarations.set(name.from(), name.to());
            at = bracketed ? tokens.after(first + 1) : name.to();
            int alias = Mention.NONE;
            int aliasColumns = Mention.NONE;
            if (tableRole == Role.SOURCE || tableRole == Role.TARGET) {
                at += tokens.is(at, "*") ? 1 : 0;
                alias = readAlias();
                if (alias != Mention.NONE && tableRole == Role.SOURCE && tokens.is(at, "(")) {
                    aliasColumns = at;
                    bareAliases.set(alias, !tokens.is(alias - 1, "AS"));
                    step();
                }
                skipHints();
            }
            // A write's one target is the table, even where a WITH query has its name.
            boolean joined = inFromList && dialect.has(Trait.JOINED_WRITES);
            boolean mayBeWithQuery = name.to() == from + 1 && (tableRole != Role.TARGET || joined);
            int withQuery = scope != null && mayBeWithQuery ? scope.find(withName(from)) : Mention.NONE;
            if (withQuery != Mention.NONE && scope != null && dialect.has(Trait.FRAGILE_RECURSION)) {
                scope.requirePlainRecursion(withName(from));
            }
            mentions.add(new Mention(tableRole, new Range(first, at), name, alias, aliasColumns, withQuery, block));
        }

        private int readAlias() {
            int alias = tokens.is(at, "AS") ? at + 1 : at;
            if (alias >= range.to() || !isName(alias) || (alias == at && tokens.isOneOf(alias, NOT_ALIASES))) {
                return Mention.NONE;
            }
            declarations.set(alias);
            at = alias + 1;
            return alias;
        }

        private void skipHints() {
            while (tokens.isOneOf(at, INDEX_HINTS)
                    && dialect.has(Trait.INDEX_HINTS)
                    && tokens.is(tokens.skip(at + 1, INDEX_HINT_WORDS), "(")) {
                at = tokens.after(tokens.skip(at + 1, INDEX_HINT_WORDS));
            }
            if (dialect.has(Trait.NOT_INDEXED) && tokens.follow(at, "NOT", "INDEXED")) {
                at += 2;
            } else if (dialect.has(Trait.NOT_INDEXED) && tokens.follow(at, "INDEXED", "BY") && isName(at + 2)) {
                at += 3;
            }
            // Only a sample with plain numbers: anything else may hold a query, and is left to the walk.
            while ((tokens.is(at, "REPEATABLE") || tokens.is(at, "TABLESAMPLE")) && dialect.has(Trait.TABLE_PREFIXES)) {
                int bracket = at + (tokens.is(at, "TABLESAMPLE") ? 2 : 1);
                if (!tokens.is(bracket, "(") || tokens.anyIn(tokens.inside(bracket), Token::isName)) {
                    return;
                }
                at = tokens.after(bracket);
            }
        }

        private boolean isName(int index) {
            return tokens.isName(index) && !tokens.isOneOf(index, STRUCTURE);
        }

        private boolean startsWithList() {
            return tokens.is(at, "WITH") && bodyOfWithQuery(firstWithQuery()) != Mention.NONE;
        }

        private int firstWithQuery() {
            return tokens.is(at + 1, "RECURSIVE") && !tokens.is(at + 2, "AS") ? at + 2 : at + 1;
        }

        /** The bracket that opens the body in {@code name (columns) AS MATERIALIZED (body)}. */
        private int bodyOfWithQuery(int name) {
            int as = tokens.is(name + 1, "(") ? tokens.after(name + 1) : name + 1;
            int body = tokens.skip(as + 1, MATERIALIZATION);
            return isName(name) && tokens.is(as, "AS") && tokens.is(body, "(") ? body : Mention.NONE;
        }

        private void readWithList() {
            List<Integer> names = new ArrayList<>();
            boolean recursive = firstWithQuery() == at + 2 || dialect.has(Trait.ALWAYS_RECURSIVE);
            for (int name = firstWithQuery(); bodyOfWithQuery(name) != Mention.NONE; name = at + 1) {
                names.add(name);
                at = afterSearchAndCycle(tokens.after(bodyOfWithQuery(name)));
                if (!tokens.is(at, ",")) {
                    break;
                }
            }
            WithScope inner = new WithScope(scope, recursive);
            if (recursive) {
                names.forEach(name -> inner.add(withName(name), name));
            }
            for (int name : names) {
                declarations.set(name);
                withQueries.add(name);
                new Level(tokens.inside(bodyOfWithQuery(name)), inner, block).walkStatement();
                inner.add(withName(name), name);
            }
            inner.endDefinitions();
            scope = inner;
        }

        /** These clauses hold only names, commas and constants; a comma before another WITH query ends them. */
        private int afterSearchAndCycle(int index) {
            if (!tokens.is(index, "SEARCH") && !tokens.is(index, "CYCLE")) {
                return index;
            }
            int end = index;
            while (end < range.to()
                    && !tokens.is(end, "(")
                    && (!tokens.isOneOf(end, AFTER_WITH_QUERY)
                            || (tokens.is(end, ",") && bodyOfWithQuery(end + 1) == Mention.NONE))) {
                end++;
            }
            return end;
        }

        private String withName(int index) {
            String name = tokens.name(index);
            return dialect.has(Trait.FOLDS_NAMES) ? name : name.toLowerCase(Locale.ROOT);
        }
    }
}
