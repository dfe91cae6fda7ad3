package dev.sluice.engine.mysql;

import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Queries;
import dev.sluice.engine.write.Definition;
import dev.sluice.engine.write.Field;
import dev.sluice.engine.write.Mechanics;
import dev.sluice.engine.write.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tables, views, triggers and routines for a backup, as SHOW CREATE gives them. */
final class MySqlDefinition {
    /** Not strict, since the table may hold what it would no longer accept, such as zero dates. */
    static final String RESTORING = "SET SESSION sql_mode = 'NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'";

    private static final Pattern COUNTER = Pattern.compile("(\n\\) .*?ENGINE=\\w+) AUTO_INCREMENT=(\\d{1,18})\\b");

    private MySqlDefinition() {}

    static Optional<Definition> of(Session session, RelationName name) throws SQLException {
        List<Field> fields = new ArrayList<>();
        List<String> kind = session.texts(
                "SELECT table_type FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
                name.schema(),
                name.name());
        if (kind.isEmpty()) {
            return Optional.empty();
        }
        Queries.forEach(
                session.connection(),
                """
                SELECT column_name, column_type FROM information_schema.columns
                WHERE table_schema = ? AND table_name = ? AND coalesce(generation_expression, '') = '' ORDER BY ordinal_position""",
                List.of(name.schema(), name.name()),
                row -> fields.add(new Field(row.getString(1), row.getString(2), false)));
        String create =
                show(session, kind.contains("VIEW") ? "VIEW" : "TABLE", name).get(1);
        Matcher counter = COUNTER.matcher(create);
        Map<String, Long> counters =
                counter.find() ? Map.of("AUTO_INCREMENT", Long.parseLong(counter.group(2))) : Map.of();
        List<String> finish = triggerToggles(session, name).stream()
                .flatMap(trigger -> trigger.on().stream())
                .toList();
        return Optional.of(
                new Definition(fields, List.of(use(name), counter.replaceFirst("$1")), finish, List.of(), counters));
    }

    static List<Mechanics.Trigger> triggers(Session session, RelationName table) throws SQLException {
        List<Mechanics.Trigger> triggers = new ArrayList<>();
        Queries.forEach(
                session.connection(),
                """
                SELECT trigger_name, coalesce(action_statement, '') FROM information_schema.triggers
                WHERE event_object_schema = ? AND event_object_table = ? ORDER BY action_order, trigger_name""",
                List.of(table.schema(), table.name()),
                row -> triggers.add(new Mechanics.Trigger(row.getString(1), row.getString(2))));
        return triggers;
    }

    /** A trigger cannot be disabled. It keeps the mode under which it was made. */
    static List<Definition.Toggle> triggerToggles(Session session, RelationName table) throws SQLException {
        List<Definition.Toggle> toggles = new ArrayList<>();
        for (Mechanics.Trigger trigger : triggers(session, table)) {
            RelationName name = new RelationName(table.schema(), trigger.name());
            List<String> shown = show(session, "TRIGGER", name);
            toggles.add(new Definition.Toggle(
                    List.of("DROP TRIGGER " + session.quote(name)),
                    List.of(
                            use(table),
                            "SET SESSION sql_mode = " + MySqlDialect.literal(shown.get(1)),
                            shown.get(2),
                            RESTORING)));
        }
        return toggles;
    }

    static List<String> code(Session session, Set<String> names) throws SQLException {
        Map<RelationName, String> kinds = new LinkedHashMap<>();
        Queries.forEach(session.connection(), """
                SELECT routine_schema, routine_name, routine_type FROM information_schema.routines WHERE routine_schema = database()
                UNION ALL SELECT trigger_schema, trigger_name, 'TRIGGER' FROM information_schema.triggers
                WHERE event_object_schema = database()""", row -> {
            if (names.contains(row.getString(2).toLowerCase(Locale.ROOT))) {
                kinds.put(new RelationName(row.getString(1), row.getString(2)), row.getString(3));
            }
        });
        List<String> code = new ArrayList<>();
        for (Map.Entry<RelationName, String> named : kinds.entrySet()) {
            code.add(show(session, named.getValue(), named.getKey()).get(2));
        }
        return code;
    }

    /** The first three columns. */
    private static List<String> show(Session session, String kind, RelationName name) throws SQLException {
        List<String> shown = new ArrayList<>();
        session.forEach("SHOW CREATE " + kind + " " + session.quote(name), row -> {
            for (int column = 1; column <= Math.min(3, row.getMetaData().getColumnCount()); column++) {
                shown.add(Objects.toString(row.getString(column), ""));
            }
        });
        return shown;
    }

    /** SHOW CREATE leaves the database out of names. */
    private static String use(RelationName name) {
        return "USE " + MySqlEngine.DIALECT.quote(name.schema());
    }
}
