package dev.sluice.engine.mysql;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.engine.Queries;
import dev.sluice.guard.Lookup;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads the databases in use and those that their views and functions lead to. A server can hold thousands more. */
final class MySqlCatalog {
    private static final Set<String> SYSTEM_SCHEMAS =
            Set.of("information_schema", "mysql", "performance_schema", "sys");

    private MySqlCatalog() {}

    /**
     * Reading {@code information_schema} opens every table, so the server's counts of DDL stand in for it. They go up
     * as a statement starts; the number still running shows when it ends.
     */
    static String fingerprint(Connection connection) throws SQLException {
        List<String> counts = Queries.texts(
                connection,
                "SHOW GLOBAL STATUS WHERE Variable_name REGEXP '^Com_(create|alter|drop|rename)_(table|view|index|db|function|spfunction)$'");
        List<String> running = Queries.texts(
                connection,
                "SELECT count(*) FROM information_schema.processlist WHERE info REGEXP '^[[:space:]]*(create|alter|drop|rename)'");
        return counts + " " + running;
    }

    static Catalog load(Connection connection, Collection<String> named) throws SQLException {
        List<String> all =
                Queries.texts(connection, "SELECT schema_name FROM information_schema.schemata ORDER BY 1").stream()
                        .filter(schema -> !SYSTEM_SCHEMAS.contains(schema.toLowerCase(Locale.ROOT)))
                        .toList();
        List<String> current = Queries.texts(connection, "SELECT database()");
        Deque<String> waiting = new ArrayDeque<>(current.isEmpty() ? all : current);
        named.forEach(name -> Lookup.match(name, all).ifPresent(waiting::add));
        Set<String> loaded = new HashSet<>(SYSTEM_SCHEMAS);
        List<Relation> relations = new ArrayList<>();
        List<Routine> routines = new ArrayList<>();
        while (!waiting.isEmpty()) {
            String name = waiting.remove();
            if (loaded.add(name)) {
                MySqlSchema schema = new MySqlSchema(connection, name);
                List<Relation> itsRelations = schema.relations();
                List<Routine> itsRoutines = schema.routines();
                relations.addAll(itsRelations);
                routines.addAll(itsRoutines);
                String code = Stream.concat(
                                itsRelations.stream().map(MySqlCatalog::references),
                                itsRoutines.stream().map(Routine::source))
                        .collect(Collectors.joining(" "))
                        .replace("`", "");
                all.stream().filter(other -> code.contains(other + ".")).forEach(waiting::add);
            }
        }
        boolean ignoresCase =
                !Queries.texts(connection, "SELECT @@lower_case_table_names").equals(List.of("0"));
        return new Catalog(
                new Catalog.Naming(all, current, SYSTEM_SCHEMAS, Set.of(), ignoresCase),
                relations,
                routines,
                List.of());
    }

    private static String references(Relation relation) {
        return relation.definition()
                + relation.foreignKeys().stream().map(key -> " " + key.target()).collect(Collectors.joining());
    }
}
