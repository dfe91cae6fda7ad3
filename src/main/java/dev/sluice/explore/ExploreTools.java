package dev.sluice.explore;

import static dev.sluice.tool.Tool.CONNECTION;

import dev.sluice.tool.Answer;
import dev.sluice.tool.Call;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Prompt;
import dev.sluice.tool.Resource;
import dev.sluice.tool.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Declares the tools that read, the two resources and the two prompts. */
@ApplicationScoped
public class ExploreTools implements Feature {
    public static final Parameter<String> TABLE = Parameter.string("table", "Table or view.");
    public static final Parameter<Optional<String>> SCHEMA =
            Parameter.string("schema", "Default: the connection's.").optional();

    private static final Parameter<Optional<String>> ONLY_SCHEMA =
            Parameter.string("schema", "Default: every schema.").optional();
    private static final Parameter<Optional<String>> CURSOR =
            Parameter.string("cursor", "The last answer's next_cursor.").optional();
    private static final Parameter<String> QUERY = Parameter.string("query", "Part of a name.");
    private static final Parameter<String> TEXT = Parameter.string("text", "Plain text, with no wildcards.");
    private static final Parameter<Integer> LIMIT = Parameter.integer(
                    "limit", "Rows, up to the row cap. Default 20.", 1, Integer.MAX_VALUE)
            .orElse(20);
    private static final Parameter<Optional<String>> WHERE =
            Parameter.string("where", "An SQL condition, without WHERE.").optional();
    private static final Parameter<String> SQL = Parameter.string("sql", "One statement.");
    private static final Parameter<String> SQL_TO_PLAN = Parameter.string("sql", "One statement, without EXPLAIN.");
    private static final Parameter<String> NAME = Parameter.string("name", "A table, or schema.table.");
    private static final Parameter<String> PAGE = Parameter.string("cursor", "The page before's next_cursor.");
    private static final Parameter<String> GOAL = Parameter.string("goal", "What the schema should allow.");

    @Inject
    private Explorer explorer;

    @Override
    public String title() {
        return "Explore and read";
    }

    @Override
    public List<Tool> tools() {
        Function<Call, String> plan = call -> explorer.plan(call.caller(), call.get(CONNECTION), call.get(SQL_TO_PLAN));
        return List.of(
                read(
                        "list_connections",
                        "List connections",
                        "The databases you may use, each with its engine and level: read-only, ask (a person approves"
                                + " each write) or full. Start here.",
                        List.of(),
                        call -> explorer.connections(call.caller())),
                read(
                        "list_schemas",
                        "List schemas",
                        "A connection's schemas, with the default one marked.",
                        List.of(CONNECTION, CURSOR),
                        call -> explorer.schemas(call.caller(), call.get(CONNECTION), call.get(CURSOR))),
                read(
                        "list_tables",
                        "List tables",
                        "Tables and views, with row estimates and comments.",
                        List.of(CONNECTION, ONLY_SCHEMA, CURSOR),
                        call -> explorer.tables(
                                call.caller(), call.get(CONNECTION), call.get(ONLY_SCHEMA), call.get(CURSOR))),
                read(
                        "describe_table",
                        "Describe table",
                        "A table's columns, keys, references, indexes, constraints and row estimate.",
                        List.of(CONNECTION, TABLE, SCHEMA),
                        call -> explorer.describe(
                                call.caller(), call.get(CONNECTION), call.get(SCHEMA), call.get(TABLE))),
                read(
                        "get_ddl",
                        "Get DDL",
                        "The statements that create a table or view.",
                        List.of(CONNECTION, TABLE, SCHEMA),
                        call -> explorer.ddl(call.caller(), call.get(CONNECTION), call.get(SCHEMA), call.get(TABLE))),
                read(
                        "search_schema",
                        "Search schema",
                        "Finds tables and columns by name, in every schema and any letter case.",
                        List.of(CONNECTION, QUERY, CURSOR),
                        call -> explorer.searchSchema(
                                call.caller(), call.get(CONNECTION), call.get(QUERY), call.get(CURSOR))),
                read(
                        "search_values",
                        "Search values",
                        "Finds text, in any letter case, in the text columns of a schema's tables. Reads 100,000 rows and"
                                + " shows 20 matches per table, and names the tables it did not finish.",
                        List.of(CONNECTION, TEXT, SCHEMA),
                        call -> explorer.searchValues(
                                call.caller(), call.get(CONNECTION), call.get(SCHEMA), call.get(TEXT))),
                read(
                        "sample_rows",
                        "Sample rows",
                        "Some rows of a table.",
                        List.of(CONNECTION, TABLE, SCHEMA, WHERE, LIMIT),
                        call -> explorer.sample(
                                call.caller(),
                                call.get(CONNECTION),
                                call.get(SCHEMA),
                                call.get(TABLE),
                                call.get(WHERE),
                                call.get(LIMIT))),
                read(
                        "run_query",
                        "Run query",
                        "Runs one SELECT, WITH, VALUES, TABLE, SHOW or EXPLAIN, read-only, for up to 30 s. truncated means"
                                + " more rows exist. A cell over 2 KB comes as {cut,bytes}; decimals and huge integers"
                                + " come as strings. To change data use execute_sql.",
                        List.of(CONNECTION, SQL),
                        call -> explorer.query(call.caller(), call.get(CONNECTION), call.get(SQL))),
                read(
                        "explain_query",
                        "Explain query",
                        "The plan of a query or a write, which is not run.",
                        List.of(CONNECTION, SQL_TO_PLAN),
                        plan),
                read(
                        "estimate_query_cost",
                        "Estimate query cost",
                        "What a statement would cost, as the planner's estimate. Nothing is run.",
                        List.of(CONNECTION, SQL_TO_PLAN),
                        plan));
    }

    @Override
    public List<Resource> resources() {
        return List.of(
                new Resource(
                        "gadwal://{connection}/schema",
                        "schema",
                        "Every table with its columns. If it ends with next_cursor, add /that to the URI for the rest.",
                        List.of(CONNECTION),
                        caller -> explorer.connectionNames(caller).stream()
                                .map(List::of)
                                .toList(),
                        call -> explorer.outline(call.caller(), call.get(CONNECTION), Optional.empty())),
                new Resource(
                        "gadwal://{connection}/schema/{cursor}",
                        "schema-page",
                        "A later page of a large schema.",
                        List.of(CONNECTION, PAGE),
                        caller -> List.of(),
                        call -> explorer.outline(call.caller(), call.get(CONNECTION), Optional.of(call.get(PAGE)))),
                new Resource(
                        "gadwal://{connection}/table/{name}",
                        "table",
                        "One table, as describe_table gives it.",
                        List.of(CONNECTION, NAME),
                        caller -> List.of(),
                        call -> explorer.describe(
                                call.caller(), call.get(CONNECTION), Optional.empty(), call.get(NAME))));
    }

    @Override
    public List<Prompt> prompts() {
        return List.of(
                new Prompt(
                        "explore-database",
                        "Explore a database",
                        "Looks around a connection and explains what it holds.",
                        List.of(CONNECTION),
                        call -> """
                                Explain what the database on the connection "%s" holds. Start with list_tables, then use \
                                describe_table and sample_rows on the tables that matter most. Tell me what the main tables \
                                are for, how they relate and how large they are, and suggest three questions that the data \
                                could answer. Change nothing.""".formatted(connectionName(call))),
                new Prompt(
                        "write-migration",
                        "Write a migration",
                        "Drafts a schema change as SQL for you to review.",
                        List.of(CONNECTION, GOAL),
                        call -> """
                                Draft a schema change for the connection "%s". Read the tables involved with describe_table \
                                and get_ddl, and follow their naming. Show me the SQL, one statement at a time in the order to \
                                run it, with what each locks, what data it could lose and how to reverse it. Do not call \
                                execute_sql until I agree.

                                The goal: %s""".formatted(connectionName(call), call.get(GOAL))));
    }

    private String connectionName(Call call) {
        return explorer.connectionName(call.caller(), call.get(CONNECTION));
    }

    private static Tool read(
            String name, String title, String description, List<Parameter<?>> parameters, Function<Call, String> json) {
        return Tool.of(name, title, description, Hints.READS, parameters, json.andThen(Answer::ofJson));
    }
}
