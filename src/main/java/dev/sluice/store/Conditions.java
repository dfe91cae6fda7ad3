package dev.sluice.store;

import jakarta.ejb.EJBException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The WHERE of a search in the store, with the values to bind. A condition whose value is null or empty is left out. */
public final class Conditions {
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final List<String> conditions = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    /** Adds SQL that has one {@code ?}. */
    public Conditions and(String condition, @Nullable Object value) {
        if (value != null && !value.equals("")) {
            conditions.add(condition);
            values.add(value instanceof Instant time ? (Object) time.toEpochMilli() : value);
        }
        return this;
    }

    public Conditions andIf(boolean wanted, String condition) {
        if (wanted) {
            conditions.add(condition);
        }
        return this;
    }

    /** That one of some columns holds the text, in any letter case. SQLite knows the case of ASCII letters only. */
    public Conditions containing(String text, String... columns) {
        String all = Stream.of(columns)
                .map(column -> "coalesce(" + column + ", '')")
                .collect(Collectors.joining(" || ' ' || "));
        return and(
                "lower(" + all + ") LIKE lower(?) ESCAPE '!'",
                text.isEmpty() ? null : "%" + text.replaceAll("[!%_]", "!$0") + "%");
    }

    public String where() {
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }

    /** Runs a query that holds {@link #where} once. */
    public <T> List<T> select(DataSource store, String sql, RowReader<T> reader) {
        try (Connection connection = store.getConnection();
                PreparedStatement select = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.size(); index++) {
                select.setObject(index + 1, values.get(index));
            }
            List<T> found = new ArrayList<>();
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    found.add(reader.read(rows));
                }
            }
            return found;
        } catch (SQLException failure) {
            throw new EJBException(failure);
        }
    }
}
