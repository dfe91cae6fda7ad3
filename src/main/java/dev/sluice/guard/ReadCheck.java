package dev.sluice.guard;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.guard.CheckedRead.Shape;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.Optional;
import java.util.Set;

/** Lets through the statements that only read: queries, plans and some forms of SHOW. */
public final class ReadCheck {
    static final Set<String> QUERIES = Set.of("SELECT", "WITH", "VALUES", "TABLE", "(");
    static final Set<String> ROW_WRITES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE");
    private static final Set<String> EXPLAINS = Set.of("EXPLAIN", "DESCRIBE", "DESC");
    private static final Set<String> PLAN_OPTIONS =
            Set.of("ANALYZE ANALYSE VERBOSE QUERY PLAN EXTENDED PARTITIONS FORMAT = JSON TREE TRADITIONAL".split(" "));

    private final Visibility visibility;

    public ReadCheck(Visibility visibility) {
        this.visibility = visibility;
    }

    /** Passes a read, or throws a {@link ToolFailure} that says why it cannot run and what would. */
    public CheckedRead check(String sql) {
        Tokens tokens = Tokens.ofStatement(visibility.dialect(), sql);
        if (isQuery(tokens, 0)) {
            return hidden(tokens);
        }
        int statement = afterPlanOptions(tokens);
        if (tokens.isOneOf(0, EXPLAINS) && (isQuery(tokens, statement) || tokens.isOneOf(statement, ROW_WRITES))) {
            return plan(tokens, statement);
        }
        if (tokens.is(0, "SHOW")
                || (tokens.isOneOf(0, EXPLAINS) && tokens.dialect().has(Trait.SHOWS_OBJECTS))) {
            return new ShowCheck(visibility, tokens).check();
        }
        throw ToolFailure.refused(
                "A read starts with SELECT, WITH, VALUES, TABLE, SHOW or EXPLAIN of a query or a write"
                        + " of rows, and this starts with "
                        + Names.quoted(tokens.get(0).text())
                        + ". Use execute_sql for a change, or describe_table for a table's columns.");
    }

    /** Passes a query and no other read. It may name a table as the data products of a connection are named. */
    public CheckedRead checkQuery(String sql, String connection) {
        Tokens tokens = Tokens.ofStatement(visibility.dialect(), sql);
        if (!isQuery(tokens, 0)) {
            throw ToolFailure.refused("This tool takes only a SELECT, and the statement starts with "
                    + Names.quoted(tokens.get(0).text()) + ".");
        }
        return hidden(ProductNames.resolved(tokens, connection, visibility));
    }

    /** The first rows of a relation that meet a condition, which may be blank. */
    public CheckedRead checkSample(Relation relation, String condition, int rows) {
        String where = "";
        if (!condition.isBlank()) {
            // Lexed alone first, so that it cannot close our bracket or comment out the rest.
            Tokens tokens = Tokens.ofStatement(visibility.dialect(), condition);
            where = " WHERE (" + tokens.text(new Range(tokens.is(0, "WHERE") ? 1 : 0, tokens.size())) + ")";
        }
        CheckedRead read =
                check("SELECT * FROM " + visibility.dialect().quote(relation.name()) + where + " LIMIT " + rows);
        return where.isEmpty() ? read.takingAnyRowsOf(visibility.shield(relation)) : read;
    }

    /** The plan of a statement that is not to be run. */
    public CheckedRead checkPlan(String sql) {
        Tokens tokens = Tokens.ofStatement(visibility.dialect(), sql);
        if (!isQuery(tokens, 0) && !tokens.isOneOf(0, ROW_WRITES)) {
            throw ToolFailure.invalid(
                    "Only a query, INSERT, UPDATE, DELETE or MERGE has a plan. Send one, without EXPLAIN.");
        }
        return plan(tokens, 0);
    }

    private static boolean isQuery(Tokens tokens, int index) {
        return tokens.isOneOf(index, QUERIES)
                || (tokens.is(index, "FROM") && tokens.dialect().has(Trait.TABLE_PATHS));
    }

    /** Where the explained statement starts. */
    static int afterPlanOptions(Tokens tokens) {
        boolean optionList = tokens.is(1, "(") && !tokens.isOneOf(2, QUERIES);
        return optionList ? tokens.after(1) : tokens.skip(1, PLAN_OPTIONS);
    }

    private CheckedRead hidden(Tokens tokens) {
        Footprint footprint = query(tokens, 0);
        Hiding hiding = new Hiding(footprint, false);
        return new CheckedRead(footprint, hiding.rewrite(), Shape.QUERY, hiding.tellingIndexes(), null);
    }

    private Footprint query(Tokens tokens, int from) {
        Outline outline = Outline.of(tokens, from);
        refuse(Effects.ofQuery(outline));
        Footprint footprint = new Footprint(visibility, outline);
        footprint.routines().forEach(this::requireReadOnly);
        return footprint;
    }

    private CheckedRead plan(Tokens tokens, int statement) {
        Range options = new Range(Math.min(1, statement), statement);
        Set<String> words = Loose.namesIn(tokens, options);
        Outline outline = Outline.of(tokens, statement);
        boolean writes = !outline.writes().isEmpty();
        if (writes && (words.contains("analyze") || words.contains("analyse"))) {
            throw ToolFailure.refused("EXPLAIN ANALYZE would run the write. Leave out ANALYZE, or use execute_sql.");
        }
        Footprint footprint = writes ? new Footprint(visibility, outline) : query(tokens, statement);
        Rewrite rewrite = new Hiding(footprint, false).rewrite();
        if (writes) {
            refuse(Effects.ofVariables(tokens));
            // Planning evaluates some calls.
            footprint.routines().stream()
                    .filter(routine -> routine.trust() != Routine.Trust.ADVANCES_SEQUENCE)
                    .forEach(this::requireReadOnly);
            TargetCheck.protect(footprint, rewrite);
        }
        requireDiscreetPlan(footprint, words);
        if (statement == 0) {
            rewrite.prepend(0, tokens.dialect().explainPrefix());
        } else if (statement == 1) {
            rewrite.replace(new Range(0, 1), tokens.dialect().explainPrefix().strip());
        }
        Mask mask = footprint.mask();
        return new CheckedRead(
                footprint,
                rewrite,
                writes ? Shape.PLAN_OF_WRITE : Shape.DESCRIPTION,
                Set.of(),
                (column, text) -> mask.apply(text));
    }

    /** Some plans print every column of a table, or the values of a row that the planner has already read. */
    private void requireDiscreetPlan(Footprint footprint, Set<String> options) {
        for (Shield shield : footprint.reached()) {
            Relation relation = shield.relation();
            if (relation.kind().isDerived() && visibility.reach(relation).exposes()) {
                throw ToolFailure.refused(
                        "The plan of " + relation.name() + " could show hidden data. Run the query without EXPLAIN.");
            }
            if ((shield.withholdsAnything() && options.contains("verbose"))
                    || (shield.secretRows() != null && !options.isEmpty())) {
                throw ToolFailure.refused("This form of plan could show what is hidden in " + relation.name()
                        + ". Use EXPLAIN with no options.");
            }
        }
    }

    private void requireReadOnly(Routine routine) {
        Optional<String> problem = visibility.reach(routine).problem();
        if (problem.isEmpty()) {
            return;
        }
        String name = routine.schema().isEmpty() ? routine.name() : routine.schema() + "." + routine.name();
        String function = Names.quoted(name);
        String allow = " An admin who trusts the function can add it to the connection's allowedFunctions.";
        throw switch (routine.trust()) {
            case UNKNOWN ->
                ToolFailure.notFound("Sluice knows no function " + function + " on this database."
                        + Names.suggestion(
                                routine.name(), visibility.functions().names()) + allow);
            case READS_CATALOG ->
                ToolFailure.refused(
                        "The function " + function
                                + " reads the system catalogs, which are closed on this connection. Use list_tables, describe_table or get_ddl.");
            case HARMLESS, UNSAFE, ADVANCES_SEQUENCE ->
                ToolFailure.refused("The function " + function
                        + " can do more than read. Leave it out, or propose the statement with execute_sql." + allow);
            case BY_SOURCE ->
                ToolFailure.refused("The code behind " + function + " " + problem.get() + ". Leave it out." + allow);
        };
    }

    private static void refuse(Optional<String> effect) {
        if (effect.isPresent()) {
            throw ToolFailure.refused("The statement " + effect.get() + ".");
        }
    }
}
