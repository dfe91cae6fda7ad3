package dev.sluice.engine;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs Sluice's own SQL, with its values bound. */
public final class Queries {
    @FunctionalInterface
    public interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    private Queries() {}

    public static void forEach(Connection connection, String sql, List<?> values, RowHandler handler)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.size(); index++) {
                statement.setObject(index + 1, values.get(index));
            }
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    handler.handle(row);
                }
            }
        }
    }

    public static void forEach(Connection connection, String sql, RowHandler handler) throws SQLException {
        forEach(connection, sql, List.of(), handler);
    }

    /** Every cell that is not null, row by row. */
    public static List<String> texts(Connection connection, String sql, Object... values) throws SQLException {
        List<String> texts = new ArrayList<>();
        forEach(connection, sql, List.of(values), row -> addTexts(row, texts));
        return texts;
    }

    public static List<String> texts(ResultSet rows) throws SQLException {
        List<String> texts = new ArrayList<>();
        while (rows.next()) {
            addTexts(rows, texts);
        }
        return texts;
    }

    private static void addTexts(ResultSet row, List<String> texts) throws SQLException {
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            String text = row.getString(column);
            if (text != null) {
                texts.add(text);
            }
        }
    }
}
