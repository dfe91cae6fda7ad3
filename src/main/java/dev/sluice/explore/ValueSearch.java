package dev.sluice.explore;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.engine.Spending;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.ReadCheck;
import dev.sluice.guard.Shield;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One search for some text in the visible text columns of a schema's tables, within one time limit and one answer. */
final class ValueSearch {
    private static final int ROWS_PER_TABLE = 100_000;
    private static final int MATCHES_PER_TABLE = 20;
    private static final int LONGEST_TEXT = 1000;
    private static final int MOST_TABLES_NAMED = 200;
    /** The rest of the answer is kept for the names of unfinished tables. */
    private static final int MOST_MATCH_BYTES = Caps.ANSWER_BYTES * 3 / 4;

    /**
     * One row that holds the text.
     *
     * @param key the row's primary key, if the table has a visible one
     * @param values the columns that hold the text
     */
    record Match(String table, @Nullable Map<String, JsonNode> key, Map<String, JsonNode> values) {}

    /** @param more how many further tables the reason holds for */
    record Unfinished(
            String reason, List<String> tables, @Nullable Integer more) {}

    record Result(String schema, int tablesSearched, List<Match> matches, List<Unfinished> unfinished) {}

    private final Database database;
    private final String text;
    private final String client;
    private final long deadline;
    private final Spending spending = new Spending();
    private final List<Match> matches = new ArrayList<>();
    private final Map<String, List<String>> unfinished = new LinkedHashMap<>();
    private int matchBytes;
    private int searched;

    ValueSearch(Database database, String text, String client) {
        if (text.isEmpty() || text.length() > LONGEST_TEXT) {
            throw ToolFailure.invalid("The text to find must have 1 to 1,000 characters.");
        }
        this.database = database;
        this.text = text;
        this.client = client;
        this.deadline = System.nanoTime() + database.timeLimit().toNanos();
    }

    String run(Optional<String> typedSchema) {
        String schema = database.inspect(visibility -> new Lookup(visibility).schema(typedSchema.orElse(null)));
        Visibility visibility = database.inspect(current -> current);
        for (Relation relation : visibility.relationsIn(schema)) {
            // A view repeats the rows of tables, and so does the parent of partitions.
            boolean partition = relation.parents().stream()
                    .flatMap(parent -> visibility.catalog().find(parent).stream())
                    .anyMatch(parent -> parent.kind() == Relation.Kind.PARTITIONED_TABLE
                            && parent.name().schema().equals(schema));
            if (!relation.kind().isView() && !partition) {
                search(visibility, relation)
                        .ifPresent(reason -> unfinished
                                .computeIfAbsent(reason, unused -> new ArrayList<>())
                                .add(relation.name().name()));
            }
        }
        List<Unfinished> left = unfinished.entrySet().stream()
                .map(entry -> unfinished(entry.getKey(), entry.getValue()))
                .toList();
        return Json.MAPPER.writeValueAsString(new Result(schema, searched, matches, left));
    }

    /** Searches one table, and gives the reason if it did not finish. */
    private Optional<String> search(Visibility visibility, Relation relation) {
        if (!visibility.isOpen(relation)) {
            return Optional.of("closed to clients");
        }
        Shield shield = visibility.shield(relation);
        Map<String, String> conditions = new LinkedHashMap<>();
        for (Column column : shield.visibleColumns()) {
            database.engine().contains(column, text).ifPresent(condition -> conditions.put(column.name(), condition));
        }
        if (conditions.isEmpty()) {
            return Optional.empty();
        }
        if (matchBytes > MOST_MATCH_BYTES) {
            return Optional.of("the answer was full");
        }
        int denials = spending.denials();
        try {
            return scan(visibility.dialect(), shield, conditions);
        } catch (ToolFailure failure) {
            if (spending.denials() > denials) {
                return Optional.of("it would pass the cost limit, which is for the whole search");
            }
            return switch (failure.code()) {
                case TIMEOUT -> Optional.of("the time limit passed");
                case ENGINE, REFUSED, NOT_FOUND, INVALID, CONFLICT ->
                    Optional.of("could not be read; sample_rows tells why");
                case BUSY -> Optional.of("locked or busy");
                case UNAVAILABLE -> throw failure;
            };
        }
    }

    private Optional<String> scan(Dialect dialect, Shield shield, Map<String, String> conditions) {
        Relation relation = shield.relation();
        List<String> key = relation.primaryKey().stream().anyMatch(shield::hides) ? List.of() : relation.primaryKey();
        String table = dialect.quote(relation.name());
        String needed = Stream.concat(key.stream(), conditions.keySet().stream())
                .distinct()
                .map(dialect::quote)
                .collect(Collectors.joining(","));
        String selected = Stream.concat(
                        key.stream().map(dialect::quote),
                        conditions.entrySet().stream()
                                .map(entry -> "CASE WHEN " + entry.getValue() + " THEN " + dialect.quote(entry.getKey())
                                        + " END"))
                .collect(Collectors.joining(","));
        JsonNode answer =
                read("SELECT " + selected + " FROM (SELECT " + needed + " FROM " + table + " AS scanned LIMIT "
                        + ROWS_PER_TABLE + ") AS searched WHERE " + String.join(" OR ", conditions.values()) + " LIMIT "
                        + (MATCHES_PER_TABLE + 1));
        searched++;
        for (JsonNode row : answer.get("rows")) {
            Match match = new Match(
                    relation.name().name(),
                    key.isEmpty() ? null : named(key, row, 0),
                    named(List.copyOf(conditions.keySet()), row, key.size()));
            matchBytes += Json.MAPPER.writeValueAsBytes(match).length + 1;
            if (matchBytes > MOST_MATCH_BYTES) {
                return Optional.of("the answer was full");
            }
            matches.add(match);
        }
        if (answer.get("truncated").asBoolean()) {
            return Optional.of("more rows match than are shown");
        }
        // An engine that bills knows its row counts, and each further query takes it a second or so.
        boolean longer = (spending.bytes() > 0 && relation.rowEstimate() != null)
                ? relation.rowEstimate() > ROWS_PER_TABLE
                : !read("SELECT 1 FROM " + table + " LIMIT 1 OFFSET " + ROWS_PER_TABLE)
                        .get("rows")
                        .isEmpty();
        return longer ? Optional.of("only the first 100,000 rows were searched") : Optional.empty();
    }

    private JsonNode read(String sql) {
        Duration left = Duration.ofNanos(deadline - System.nanoTime());
        if (left.isNegative()) {
            throw new ToolFailure(ToolFailure.Code.TIMEOUT, "The time limit passed.");
        }
        Caps caps = new Caps(MATCHES_PER_TABLE, left, client, spending);
        return Json.MAPPER.readTree(database.read(visibility -> new ReadCheck(visibility).check(sql), caps)
                .json());
    }

    private static Map<String, JsonNode> named(List<String> names, JsonNode row, int offset) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            JsonNode value = row.get(offset + index);
            // BigQuery gives an empty array for a NULL one.
            if (!value.isNull() && !(value.isArray() && value.isEmpty())) {
                values.put(names.get(index), value);
            }
        }
        return values;
    }

    private static Unfinished unfinished(String reason, List<String> tables) {
        int named = Math.min(tables.size(), MOST_TABLES_NAMED);
        return new Unfinished(reason, tables.subList(0, named), named < tables.size() ? tables.size() - named : null);
    }
}
