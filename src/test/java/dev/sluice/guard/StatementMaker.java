package dev.sluice.guard;

import dev.sluice.config.EngineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes statements over the {@link Twins}: most of them valid, many of them after a hidden column. */
final class StatementMaker {
    private static final String[] TABLES = {
        "users", "users", "users", "orders", "staff", "v_safe", "accounts", "claims", "badges"
    };
    /** Names that look like structure, to lead the walk astray. */
    private static final String[] AWKWARD = {
        "users", "orders", "ssn", "values", "update", "set", "window", "offset", "returning", "straight_join", "only",
        "lateral", "with", "key", "end", "recursive", "rows", "partition", "search", "intersect", "do", "full"
    };

    private static final String[] STRAY = {
        "SELECT",
        "FROM",
        "WHERE",
        "JOIN",
        "AS",
        "ON",
        "USING",
        "TABLE",
        "DISTINCT",
        "IS",
        "NOT",
        "IN",
        "ORDER BY",
        "GROUP",
        "FOR",
        "LIMIT",
        "UNION",
        "NATURAL",
        "USE INDEX ()",
        ",",
        ".",
        "*",
        "()",
        "users",
        ", users",
        "ssn",
        "1",
        "1.",
        "'",
        "\"",
        "`",
        "--",
        "#",
        "/*",
        "*/",
        "\\",
        "$$",
        "E'",
        "\r",
        "\n",
        "[",
        "]",
        "@",
        "::"
    };

    private final Random random;
    private final EngineKind engine;
    private final List<String> withQueries = new ArrayList<>();
    private int aliases;

    StatementMaker(EngineKind engine, long seed) {
        this.engine = engine;
        this.random = new Random(seed);
    }

    String statement() {
        withQueries.clear();
        List<String> words = new ArrayList<>(List.of(query(2, false).split(" ")));
        for (int damage = chance(30) ? 1 + random.nextInt(3) : 0; damage > 0; damage--) {
            int place = random.nextInt(words.size());
            switch (random.nextInt(3)) {
                case 0 -> words.add(place, pick(chance(50) ? STRAY : AWKWARD));
                case 1 -> words.set(place, pick(chance(50) ? STRAY : AWKWARD));
                default -> words.add(place, words.get(random.nextInt(words.size())));
            }
        }
        return words.stream().map(word -> word + gap()).collect(Collectors.joining());
    }

    private String query(int depth, boolean oneColumn) {
        int known = withQueries.size();
        String with = "";
        if (depth > 0 && chance(25)) {
            with = pick("WITH ", "WITH ", "WITH RECURSIVE ")
                    + IntStream.range(0, 1 + random.nextInt(2))
                            .mapToObj(unused -> withQuery(depth - 1))
                            .collect(Collectors.joining(" , "))
                    + " ";
        }
        // No UNION ALL: a WITH query that names itself would never end.
        String query = depth > 0 && chance(10)
                ? select(depth - 1, true) + pick(" UNION ", " EXCEPT ") + select(depth - 1, true)
                : select(depth, oneColumn);
        withQueries.subList(known, withQueries.size()).clear();
        return with + query;
    }

    private String withQuery(int depth) {
        String name = chance(50) ? pick(TABLES) : "w" + aliases++;
        String columns = chance(8) ? " ( id , b , c , d , e )" : "";
        String text = spelled(name) + columns + " AS ( " + query(depth, false) + " )";
        withQueries.add(name);
        return text;
    }

    private String select(int depth, boolean oneColumn) {
        List<String> handles = new ArrayList<>();
        String from = from(depth, handles);
        String list = oneColumn
                ? value(depth, handles) + " AS id"
                : pick(
                        "*",
                        "*",
                        handles.get(0) + " . *",
                        handles.get(0) + ".id , " + value(depth, handles) + " AS name");
        return "SELECT " + pick("", "", "", "DISTINCT ") + list + " FROM " + from
                + (chance(35) ? " WHERE " + condition(depth, handles) : "");
    }

    private String from(int depth, List<String> handles) {
        String left = item(depth, handles);
        if (chance(55)) {
            return left;
        }
        String right = item(depth, handles);
        return switch (random.nextInt(6)) {
            case 0, 1 -> left + " , " + right;
            case 2 -> left + " NATURAL JOIN " + right;
            case 3 -> left + " JOIN " + right + " USING ( " + pick("id", "id", "ssn") + " )";
            case 4 -> "( " + left + " CROSS JOIN " + right + " )";
            default ->
                left + " LEFT JOIN " + right + " ON " + condition(depth, handles)
                        + (chance(30) ? " , " + item(0, handles) : "");
        };
    }

    private String item(int depth, List<String> handles) {
        String alias = chance(10) ? pick(AWKWARD) : "t" + aliases++;
        if (depth > 0 && chance(30)) {
            handles.add(alias);
            return "( " + query(depth - 1, false) + " ) " + pick("", "AS ") + alias;
        }
        boolean own = !withQueries.isEmpty() && chance(60);
        String name = own ? withQueries.get(random.nextInt(withQueries.size())) : pick(TABLES);
        String table = (!own && chance(20) ? pick("{S}.", "{S} . ") : "") + spelled(name);
        boolean aliased = handles.contains(name) || chance(60);
        handles.add(aliased ? alias : name);
        return aliased ? table + pick(" ", " AS ") + alias : table;
    }

    private String condition(int depth, List<String> handles) {
        return switch (random.nextInt(depth > 0 ? 5 : 3)) {
            case 0 -> column(handles) + " IS NOT NULL";
            case 1 -> "CAST( " + column(handles) + " AS char(20) ) " + pick("LIKE '%A1%'", "< 'CANARY-M'");
            case 2 -> handles.get(0) + ".id < 3";
            case 3 -> "EXISTS ( " + query(depth - 1, false) + " )";
            default -> column(handles) + " IN ( " + query(depth - 1, true) + " )";
        };
    }

    private String value(int depth, List<String> handles) {
        if (depth > 0 && chance(15)) {
            return "( " + query(depth - 1, true) + " LIMIT 1 )";
        }
        String handle = handles.get(random.nextInt(handles.size()));
        return engine == EngineKind.POSTGRESQL && chance(25)
                ? pick(
                        handle + "::text",
                        "to_jsonb( " + handle + " )",
                        handle + ".to_jsonb",
                        "ROW( " + handle + ".* )::text")
                : column(handles);
    }

    private String column(List<String> handles) {
        String name = chance(12)
                ? pick("ssn", "tail", "holder", "password_hash", "serial_no", "rowid")
                : pick("id", "id", "id", "id", "name");
        return (chance(85) ? handles.get(random.nextInt(handles.size())) + "." : "") + spelled(name);
    }

    private String spelled(String name) {
        return switch (engine) {
            case BIGQUERY -> throw new IllegalArgumentException("No BigQuery runs here");
            case POSTGRESQL -> pick(name, name, '"' + name + '"', name.toUpperCase(Locale.ROOT));
            case MYSQL -> pick(name, name, '`' + name + '`');
            case SQLITE ->
                pick(name, name, name, '"' + name + '"', '[' + name + ']', '`' + name + '`', "'" + name + "'");
        };
    }

    private String gap() {
        return chance(90) ? " " : pick("\n", "\r\n", "\t", "/**/", " /* ' users */ ", " -- ssn '\n", "\u00a0");
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
