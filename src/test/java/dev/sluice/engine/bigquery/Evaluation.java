package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.ViewDefinition;
import com.google.zetasql.Analyzer;
import com.google.zetasql.EvaluatorTableModifyResponse;
import com.google.zetasql.Parser;
import com.google.zetasql.PreparedModify;
import com.google.zetasql.PreparedQuery;
import com.google.zetasql.SimpleColumn;
import com.google.zetasql.SimpleTable;
import com.google.zetasql.SqlException;
import com.google.zetasql.TableContent;
import com.google.zetasql.TypeFactory;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLType.TypeKind;
import com.google.zetasql.resolvedast.ResolvedNodes.ResolvedCreateTableStmt;
import dev.sluice.engine.bigquery.Warehouse.Stored;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One statement in the stand-in. ZetaSQL parses it, says which names are tables, resolves every column and computes the
 * rows, so nothing here rests on Sluice's own reading of SQL. What ZetaSQL leaves to an engine is imitated: datasets,
 * views, wildcards, time travel and the effect of simple DDL.
 */
final class Evaluation {
    private static final Pattern TRAVEL =
            Pattern.compile("(?i)FOR SYSTEM_TIME AS OF (?:\\(TIMESTAMP '([^']+)'\\)|TIMESTAMP '([^']+)')");
    private static final Pattern DDL = Pattern.compile(
            "(?is)(CREATE|DROP|ALTER|TRUNCATE)(?: OR REPLACE)? (TABLE|VIEW)(?: IF (?:NOT )?EXISTS)? (\\S+)\\s*(.*)");

    private static final Pattern INSERT = Pattern.compile("(?s)INSERT (?:INTO )?(\\S+)\\s+(?:\\(([^)]*)\\)\\s+)?(.*)");

    final Set<String> referenced = new LinkedHashSet<>();
    String type = "SELECT";
    String ddlTarget;
    List<SimpleColumn> columns = List.of();
    List<List<Value>> rows = List.of();
    long inserted;
    long updated;
    long deleted;

    private final Warehouse warehouse;
    private final String defaultDataset;
    private final boolean dry;

    Evaluation(Warehouse warehouse, String defaultDataset, boolean dry) {
        this.warehouse = warehouse;
        this.defaultDataset = defaultDataset;
        this.dry = dry;
    }

    Evaluation run(String sql) {
        try {
            String node = Parser.parseStatement(sql, Zeta.LANGUAGE).getClass().getSimpleName();
            Matcher ddl = DDL.matcher(sql);
            if (node.equals("ASTQueryStatement")) {
                query(sql);
            } else if (ddl.matches()) {
                define(
                        ddl.group(1).toUpperCase(Locale.ROOT),
                        ddl.group(2).toUpperCase(Locale.ROOT),
                        ddl.group(3),
                        ddl.group(4));
            } else {
                type = node.replaceAll("^AST|Statement$", "")
                        .replaceAll("(?<=.)(?=[A-Z])", "_")
                        .toUpperCase(Locale.ROOT);
                type = type.equals("CALL") ? "SCRIPT" : type;
                if (Set.of("INSERT", "UPDATE", "DELETE").contains(type)) {
                    modify(sql);
                }
            }
            return this;
        } catch (SqlException invalid) {
            throw new ApiError(400, "invalidQuery", invalid.getMessage().replace(" [at ", " at ["));
        }
    }

    private void query(String sql) {
        bound(sql, binding -> {
            try (PreparedQuery query = PreparedQuery.builder()
                    .setSql(binding.sql())
                    .setAnalyzerOptions(Zeta.OPTIONS)
                    .setCatalog(Zeta.CATALOG)
                    .setTablesContents(binding.contents())
                    .prepare()) {
                columns = query.getColumns();
                rows = dry ? List.of() : List.copyOf(query.execute(Map.of()).getTableData());
                return null;
            }
        });
    }

    /** ZetaSQL's service crashes on the rows of an INSERT, so it only checks one, and computes them as a query. */
    private void modify(String sql) {
        bound(sql, binding -> {
            prepared(binding, binding.sql()).close();
            if (!dry && !type.equals("INSERT")) {
                Stored table = binding.tables().values().iterator().next();
                String last = "`" + table.names().get(table.names().size() - 1) + "`";
                String update = binding.sql()
                        .replaceFirst(
                                "(?is)^DELETE (?:FROM )?(.*?)\\sWHERE",
                                "UPDATE $1 SET " + last + " = " + last + " WHERE");
                try (PreparedModify statement = prepared(binding, update)) {
                    EvaluatorTableModifyResponse changes = statement.execute(Map.of());
                    apply(binding.tables().get(changes.getTableName()), changes);
                }
            }
            return null;
        });
        if (!dry && type.equals("INSERT")) {
            insert(INSERT.matcher(sql).results().findFirst().orElseThrow());
        }
    }

    private static PreparedModify prepared(Binding binding, String sql) {
        return PreparedModify.builder()
                .setSql(sql)
                .setAnalyzerOptions(Zeta.OPTIONS)
                .setCatalog(Zeta.CATALOG)
                .setTablesContents(binding.contents())
                .prepare();
    }

    /** The evaluator tells rows apart by their first column. */
    private void apply(Stored table, EvaluatorTableModifyResponse changes) {
        List<List<Value>> next = new ArrayList<>(table.rows());
        for (EvaluatorTableModifyResponse.Row change : changes.getContent()) {
            next.removeIf(row ->
                    row.get(0).equals(change.getOriginalPrimaryKeysValues().get(0)));
            if (type.equals("UPDATE")) {
                next.add(change.getContent());
                updated++;
            } else {
                deleted++;
            }
        }
        warehouse.store(table.resource(), table.columns(), next);
    }

    private void insert(MatchResult statement) {
        Stored table = warehouse.get(resolve(parts(statement.group(1))));
        List<String> given = statement.group(2) == null
                ? table.names()
                : List.of(statement.group(2).replace("`", "").split(", "));
        String types = given.stream()
                .map(name -> table.columns().get(table.names().indexOf(name)).getType())
                .map(Zeta::sql)
                .collect(Collectors.joining(", "));
        String source = statement.group(3);
        query(
                source.startsWith("VALUES")
                        ? "SELECT * FROM UNNEST(ARRAY<" + (given.size() > 1 ? "STRUCT<" + types + ">" : types) + ">["
                                + source.substring("VALUES".length()).replace("DEFAULT", "NULL") + "])"
                        : source);
        List<List<Value>> next = new ArrayList<>(table.rows());
        for (List<Value> row : rows) {
            next.add(table.columns().stream()
                    .map(column -> given.contains(column.getName())
                            ? row.get(given.indexOf(column.getName()))
                            : Value.createNullValue(column.getType()))
                    .toList());
        }
        inserted = rows.size();
        warehouse.store(table.resource(), table.columns(), next);
    }

    private static List<String> parts(String path) {
        return List.of(path.replace("`", "").split("\\."));
    }

    private void define(String verb, String object, String typed, String rest) {
        type = verb + "_" + object;
        ddlTarget = resolve(parts(typed));
        if (verb.equals("CREATE") && rest.startsWith("AS ")) {
            type += object.equals("TABLE") ? "_AS_SELECT" : "";
            query(rest.substring(3));
        } else if (verb.equals("CREATE") && rest.startsWith("(")) {
            columns = declared(rest);
        }
        if (dry) {
            return;
        }
        switch (type) {
            case "CREATE_VIEW" ->
                warehouse.create(
                        ddlTarget,
                        columns,
                        List.of(),
                        view -> view.setType("VIEW")
                                .setView(new ViewDefinition()
                                        .setUseLegacySql(false)
                                        .setQuery(rest.substring(3))));
            case "CREATE_TABLE", "CREATE_TABLE_AS_SELECT" -> warehouse.create(ddlTarget, columns, rows, table -> {});
            case "DROP_TABLE", "DROP_VIEW" ->
                warehouse.drop(warehouse.get(ddlTarget).name());
            case "TRUNCATE_TABLE" -> {
                Stored table = warehouse.get(ddlTarget);
                deleted = table.rows().size();
                warehouse.store(table.resource(), table.columns(), List.of());
            }
            default -> alter(warehouse.get(ddlTarget), rest.split(" ", 3));
        }
        rows = List.of();
    }

    private void alter(Stored table, String[] action) {
        if (action[0].equals("RENAME")) {
            String name = table.name().replaceFirst("\\..*", "." + action[2]);
            warehouse.create(name, table.columns(), table.rows(), renamed -> {});
            warehouse.drop(table.name());
            return;
        }
        query(
                action[0].equals("DROP")
                        ? "SELECT * EXCEPT (" + action[2] + ") FROM " + table.name()
                        : "SELECT *, CAST(NULL AS " + action[2].split(" ", 2)[1] + ") AS "
                                + action[2].split(" ", 2)[0] + " FROM " + table.name());
        warehouse.store(table.resource().clone().setSchema(Warehouse.schema(columns)), columns, rows);
    }

    private static List<SimpleColumn> declared(String list) {
        synchronized (Zeta.CATALOG) {
            var table = (ResolvedCreateTableStmt)
                    Analyzer.analyzeStatement("CREATE TABLE t " + list, Zeta.OPTIONS, Zeta.CATALOG);
            return table.getColumnDefinitionList().stream()
                    .map(column -> new SimpleColumn("t", column.getName(), column.getType()))
                    .toList();
        }
    }

    private record Binding(String sql, Map<String, Stored> tables, Map<String, TableContent> contents) {}

    /** The evaluator takes rows only for tables with names of one part, so each path is cut to its last. */
    private void bound(String typed, Function<Binding, Void> work) {
        Matcher travel = TRAVEL.matcher(typed);
        long time = travel.find()
                ? Instant.parse(travel.group(1) == null ? travel.group(2) : travel.group(1))
                        .toEpochMilli()
                : Long.MAX_VALUE;
        String sql = travel.replaceAll("");
        Map<String, Stored> tables = new LinkedHashMap<>();
        List<List<String>> paths = new ArrayList<>(Analyzer.extractTableNamesFromStatement(sql, Zeta.OPTIONS));
        paths.sort(Comparator.comparingInt(path -> -path.size()));
        for (List<String> path : paths) {
            List<String> parts = List.of(String.join(".", path).split("\\."));
            String last = parts.get(parts.size() - 1);
            tables.put(last, table(resolve(parts), time));
            String spelled =
                    parts.stream().map(Pattern::quote).collect(Collectors.joining("`?\\s*\\.\\s*`?", "`?", "\\b?`?"));
            if (parts.size() > 1) {
                sql = Pattern.compile(spelled.replace("\\b?", "(?!\\w)"))
                        .matcher(sql)
                        .replaceAll(found -> {
                            String name = "`" + last + "`";
                            return " ".repeat(Math.max(0, found.group().length() - name.length())) + name;
                        });
            }
        }
        Map<String, TableContent> contents = new HashMap<>();
        synchronized (Zeta.CATALOG) {
            tables.forEach((name, stored) -> {
                SimpleTable table = new SimpleTable(name);
                stored.columns()
                        .forEach(column -> table.addSimpleColumn(
                                column.getName(),
                                column.getType(),
                                column.getName().equals("_TABLE_SUFFIX"),
                                true));
                if (!type.equals("SELECT") && !type.startsWith("CREATE")) {
                    table.setPrimaryKey(List.of(0));
                }
                Zeta.CATALOG.addSimpleTable(table);
                contents.put(name, TableContent.create(stored.rows()));
            });
            try {
                work.apply(new Binding(sql, tables, contents));
            } finally {
                tables.keySet().forEach(Zeta.CATALOG::removeSimpleTable);
            }
        }
    }

    private String resolve(List<String> path) {
        if (path.size() == 1 && defaultDataset == null) {
            throw new ApiError(400, "invalid", "Table \"" + path.get(0) + "\" must be qualified with a dataset.");
        }
        if (path.size() > 3 || (path.size() == 3 && !path.get(0).equals(Warehouse.PROJECT))) {
            throw new ApiError(403, "accessDenied", "Access Denied: Table " + String.join(".", path));
        }
        return (path.size() == 1 ? defaultDataset : path.get(path.size() - 2)) + "." + path.get(path.size() - 1);
    }

    private Stored table(String name, long time) {
        if (name.endsWith("*")) {
            return union(name.substring(0, name.length() - 1));
        }
        Stored stored = warehouse.at(name, time).orElseThrow(() -> ApiError.notFound("Table " + name));
        if (stored.resource().getView() == null) {
            referenced.add(name);
            return stored;
        }
        Evaluation view = new Evaluation(warehouse, null, dry)
                .run(stored.resource().getView().getQuery());
        referenced.addAll(view.referenced);
        return new Stored(stored.resource(), view.columns, view.rows);
    }

    /** With the newest table's columns. */
    private Stored union(String prefix) {
        List<Stored> members =
                warehouse.all().filter(table -> table.name().startsWith(prefix)).toList();
        Stored newest = members.stream()
                .max(Comparator.comparing(table -> table.resource().getCreationTime()))
                .orElseThrow(() -> ApiError.notFound("Table " + prefix + "*"));
        List<List<Value>> all = new ArrayList<>();
        for (Stored member : members) {
            referenced.add(member.name());
            for (List<Value> row : member.rows()) {
                Stream<Value> values = newest.columns().stream()
                        .map(column -> member.names().contains(column.getName())
                                ? row.get(member.names().indexOf(column.getName()))
                                : Value.createNullValue(column.getType()));
                all.add(Stream.concat(
                                values,
                                Stream.of(Value.createStringValue(member.name().substring(prefix.length()))))
                        .toList());
            }
        }
        SimpleColumn suffix = new SimpleColumn("", "_TABLE_SUFFIX", TypeFactory.createSimpleType(TypeKind.TYPE_STRING));
        return new Stored(
                new Table(),
                Stream.concat(newest.columns().stream(), Stream.of(suffix)).toList(),
                all);
    }
}
