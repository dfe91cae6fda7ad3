package dev.sluice.guard;

import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The walk that fills an {@link Outline} for {@link Trait#TABLE_PATHS}, through one pair of brackets.
 *
 * <p>It errs on the same one side. Every FROM begins a list of tables but the two that are part of an expression, only a
 * reserved word or a pipe ends the list, and an item of a form that it does not know is refused.
 */
final class PathWalk {
    private static final Set<String> END_A_LIST =
            Set.of("WHERE GROUP HAVING QUALIFY WINDOW ORDER LIMIT UNION INTERSECT EXCEPT SET |>".split(" "));
    private static final Set<String> END_AN_ITEM = Set.of("""
            , JOIN INNER LEFT RIGHT FULL CROSS NATURAL ON USING TABLESAMPLE PIVOT UNPIVOT MATCH_RECOGNIZE""".split(" "));
    private static final Set<String> BEGIN_A_QUERY = Set.of("SELECT", "WITH", "FROM");
    private static final Set<String> HOLD_A_TABLE = Set.of("SELECT", "FROM", "TABLE", "JOIN");
    private static final Set<String> OPERATORS = Set.of("PIVOT", "UNPIVOT", "MATCH_RECOGNIZE");
    private static final Set<String> AFTER_OPERATOR = Set.of("(", "INCLUDE", "EXCLUDE");
    /** The others read history, models or other systems. */
    private static final Set<String> ROW_FUNCTIONS = Set.of("UNNEST", "GAP_FILL", "RANGE_SESSIONIZE", "VECTOR_SEARCH");

    private final Outline outline;
    private final Tokens tokens;
    private final Range range;
    private @Nullable WithScope scope;
    private int block;
    private boolean isQuery;
    private boolean awaitsFrom;
    private boolean inFromList;
    private int at;

    private PathWalk(Outline outline, Range range, @Nullable WithScope scope, int block) {
        this.outline = outline;
        this.tokens = outline.tokens();
        this.range = range;
        this.scope = scope;
        this.block = block;
        this.at = range.from();
    }

    static void statement(Outline outline, Range statement) {
        PathWalk walk = new PathWalk(outline, statement, null, Mention.NONE);
        if (walk.readWriteHead()) {
            outline.writes().add(statement);
        }
        walk.walk();
    }

    /** Whether an operator follows that works on all the columns of what stands before it. */
    static boolean isTableOperator(Tokens tokens, int index) {
        return tokens.isOneOf(index, OPERATORS) && tokens.isOneOf(index + 1, AFTER_OPERATOR);
    }

    private boolean readWriteHead() {
        int verb = at;
        if (!tokens.isOneOf(verb, Set.of("INSERT", "UPDATE", "DELETE", "MERGE"))) {
            return false;
        }
        beginBlock(verb);
        at = tokens.skip(verb + 1, Set.of("INTO", "FROM"));
        readTable(Role.TARGET, !tokens.is(verb, "INSERT"));
        if (tokens.is(verb, "MERGE") && tokens.is(at, "USING")) {
            at++;
            readFromItem();
        }
        return true;
    }

    private void walk() {
        while (at < range.to()) {
            int index = at;
            at = tokens.after(index);
            outline.setBlock(index, isQuery ? block : Mention.NONE);
            step(index);
        }
    }

    private void step(int index) {
        switch (tokens.get(index).key()) {
            case "(", "[" -> {
                if (tokens.is(index - 1, ".")) {
                    throw ToolFailure.refused("A call written as x.(f)(…) is refused. Write it as f(x, …).");
                }
                inside(index).walk();
            }
            case "," -> {
                if (inFromList) {
                    readFromItem();
                }
            }
            case "SELECT" -> beginBlock(index);
            case "FROM" -> readFrom(index);
            case "JOIN" -> readFromItem();
            case "TABLE" -> {
                if (isIdentifier(at)) {
                    readTable(Role.WHOLE_TABLE, false);
                }
            }
            case "WITH" -> readWithList();
            default -> {
                if (tokens.isOneOf(index, END_A_LIST)) {
                    inFromList = false;
                }
                // EXCEPT also follows a star, and SET stands before an UPDATE's FROM.
                awaitsFrom &= !tokens.is(index, "|>") && !isSetOperation(index);
            }
        }
    }

    private boolean isSetOperation(int index) {
        return tokens.is(index, "UNION")
                || tokens.is(index, "INTERSECT")
                || (tokens.is(index, "EXCEPT") && !tokens.is(index - 1, "*"));
    }

    private void beginBlock(int index) {
        block = index;
        isQuery = true;
        awaitsFrom = true;
        inFromList = false;
    }

    private void readFrom(int index) {
        boolean inExpression = tokens.follow(range.from() - 2, "EXTRACT", "(")
                || tokens.follow(index - 2, "IS", "DISTINCT")
                || tokens.follow(index - 3, "IS", "NOT", "DISTINCT");
        if (!inExpression) {
            if (!awaitsFrom) {
                beginBlock(index);
            }
            awaitsFrom = false;
            readFromItem();
        }
    }

    private void readFromItem() {
        inFromList = true;
        int end = tokens.afterName(at);
        if (tokens.is(at, "(")) {
            PathWalk inner = inside(at);
            if (!tokens.isOneOf(at + 1, BEGIN_A_QUERY)) {
                inner.readFromItem();
            }
            inner.walk();
            at = tokens.after(at);
            if (readAlias() != Mention.NONE && inner.block == block) {
                outline.noteNamedJoin();
            }
        } else if (tokens.isName(at) && tokens.is(end, "(")) {
            if (end == at + 1 && !tokens.isOneOf(at, ROW_FUNCTIONS)) {
                throw ToolFailure.refused("The table function " + Names.quoted(tokens.name(at))
                        + " can reach data that Sluice cannot check. Read the tables themselves.");
            }
            inside(end).walk();
            at = tokens.after(end);
            readAlias();
        } else {
            readTable(Role.SOURCE, true);
        }
    }

    private void readTable(Role role, boolean takesAlias) {
        if (!isIdentifier(at) || tokens.is(at, "TABLE")) {
            throw ToolFailure.invalid(
                    "A table must follow " + tokens.get(at - 1).text() + " at character "
                            + (tokens.get(at - 1).position() + 1) + ". A name that is a keyword goes in backticks.");
        }
        Range name = new Range(at, tokens.afterName(at));
        at = name.to();
        if (tokens.get(at).kind() == Token.Kind.OPERATOR && !tokens.is(at, "|>")) {
            throw ToolFailure.invalid(
                    "The name at character " + (tokens.get(name.from()).position() + 1)
                            + " holds a " + tokens.get(at).text() + ", so put it in backticks: `project.dataset.table`."
                            + " list_schemas shows the datasets that you may use.");
        }
        outline.declare(name);
        int alias = takesAlias ? readAlias() : Mention.NONE;
        if (role == Role.SOURCE) {
            skipVersionAndSample();
        }
        boolean mayBeWithQuery = name.to() == name.from() + 1 && role != Role.TARGET;
        int withQuery = scope != null && mayBeWithQuery ? scope.find(Loose.name(tokens, name.from())) : Mention.NONE;
        Mention mention = new Mention(role, new Range(name.from(), at), name, alias, Mention.NONE, withQuery, block);
        outline.mentions().add(mention);
        if (alias == Mention.NONE) {
            outline.noteHandle(mention.tableToken());
        }
    }

    private int readAlias() {
        int alias = tokens.is(at, "AS") ? at + 1 : at;
        if (!isIdentifier(alias) || (alias == at && isTableOperator(tokens, alias))) {
            return Mention.NONE;
        }
        outline.declare(new Range(alias, alias + 1));
        outline.noteHandle(alias);
        at = alias + 1;
        return alias;
    }

    /** Both clauses move inside a derived table, and the walk does not look into them, so they may name no table. */
    private void skipVersionAndSample() {
        if (tokens.is(at, "FOR")) {
            Range rest = new Range(at, range.to());
            int end = Math.min(tokens.find(rest, END_AN_ITEM), tokens.find(rest, END_A_LIST));
            int of = tokens.find(new Range(at, end), Set.of("OF"));
            boolean plain = of - at <= 4
                    && of + 1 < end
                    && !tokens.anyIn(new Range(at, end), token -> HOLD_A_TABLE.contains(token.key()));
            if (!plain) {
                throw ToolFailure.refused(
                        "After FOR SYSTEM_TIME AS OF, write a timestamp with no query or EXTRACT in it.");
            }
            at = end;
        }
        if (tokens.follow(at, "TABLESAMPLE", "SYSTEM", "(") && tokens.follow(at + 4, "PERCENT", ")")) {
            at += 6;
        }
    }

    /** WITH also begins an expression and an offset. */
    private void readWithList() {
        boolean recursive = tokens.is(at, "RECURSIVE");
        List<Integer> names = new ArrayList<>();
        for (int name = recursive ? at + 1 : at;
                isIdentifier(name) && tokens.follow(name + 1, "AS", "(");
                name = at + 1) {
            names.add(name);
            at = tokens.after(name + 2);
            if (!tokens.is(at, ",")) {
                break;
            }
        }
        if (names.isEmpty()) {
            return;
        }
        WithScope inner = new WithScope(scope, recursive);
        if (recursive) {
            names.forEach(name -> inner.add(Loose.name(tokens, name), name));
        }
        scope = inner;
        for (int name : names) {
            outline.declare(new Range(name, name + 1));
            outline.withQueries().add(name);
            inside(name + 2).walk();
            inner.add(Loose.name(tokens, name), name);
        }
    }

    private PathWalk inside(int bracket) {
        return new PathWalk(outline, tokens.inside(bracket), scope, block);
    }

    private boolean isIdentifier(int index) {
        return index < range.to() && PathLexer.isIdentifier(tokens.get(index));
    }
}
