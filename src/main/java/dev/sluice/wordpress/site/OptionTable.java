package dev.sluice.wordpress.site;

import dev.sluice.catalog.Relation;
import dev.sluice.engine.Queries;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Secrets;
import dev.sluice.guard.Shield;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.php.Lengths;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A table of names and values: a blog's options, or a network's. It never reads a secret row. */
public final class OptionTable {
    private static final int MOST_SUGGESTED = 5000;

    private final Connection connection;
    private final Relation table;
    private final Shield shield;
    private final Dialect dialect;
    private final boolean open;
    private final String nameColumn;
    private final String valueColumn;

    public OptionTable(Connection connection, Visibility visibility, Relation table) {
        this.connection = connection;
        this.table = table;
        shield = visibility.shield(table);
        dialect = visibility.dialect();
        open = visibility.isOpen(table);
        boolean options = table.column("option_name").isPresent();
        nameColumn = options ? "option_name" : "meta_key";
        valueColumn = options ? "option_value" : "meta_value";
    }

    /** The option, or a failure that says why a client cannot have it. */
    public StoredValue require(String typedName) throws SQLException {
        if (!isReadable()) {
            throw ToolFailure.refused("The options in " + table.name() + " are not open to AI clients.");
        }
        String name = typedName.strip();
        Secrets.Rows secrets = shield.secretRows();
        if (secrets != null && secrets.names().contains(name.toLowerCase(Locale.ROOT))) {
            throw ToolFailure.refused("The option " + Names.quoted(name)
                    + " is a key, salt or password, which this connection hides from AI clients.");
        }
        Optional<StoredValue> found = find(name);
        if (found.isPresent()) {
            return found.get();
        }
        List<String> names = Queries.texts(connection, "SELECT " + nameColumn + from() + " LIMIT " + MOST_SUGGESTED);
        throw ToolFailure.notFound("There is no option " + Names.quoted(name) + " in " + table.name() + "."
                + Names.suggestion(name, names) + " run_query can list the names.");
    }

    boolean isReadable() {
        return open
                && shield.visibleColumns().stream()
                                .filter(column ->
                                        List.of(nameColumn, valueColumn).contains(column.name()))
                                .count()
                        == 2;
    }

    Optional<StoredValue> find(String name) throws SQLException {
        return findAll(List.of(name)).values().stream().findFirst();
    }

    /** Those that exist and may be read, by name. */
    Map<String, StoredValue> findAll(List<String> names) throws SQLException {
        Map<String, StoredValue> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (isReadable()) {
            String sql = "SELECT %1$s, %2$s, CHARSET(%2$s)%3$s AND %1$s IN (%4$s)"
                    .formatted(
                            nameColumn, valueColumn, from(), String.join(",", Collections.nCopies(names.size(), "?")));
            Queries.forEach(connection, sql, names, row -> {
                byte[] bytes = Optional.ofNullable(row.getBytes(2)).orElse(new byte[0]);
                Lengths lengths = Lengths.of(bytes, row.getString(3).equals("latin1"));
                found.putIfAbsent(row.getString(1), new StoredValue(row.getString(1), lengths.units(bytes), lengths));
            });
        }
        return found;
    }

    private String from() {
        Secrets.Rows secrets = shield.secretRows();
        return " FROM " + dialect.quote(table.name()) + " WHERE "
                + (secrets == null ? "TRUE" : secrets.allowing(dialect));
    }
}
