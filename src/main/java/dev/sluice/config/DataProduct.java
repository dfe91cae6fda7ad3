package dev.sluice.config;

import dev.sluice.tool.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table or view that an admin has published.
 *
 * @param table {@code [schema.]table}; a part that holds a dot goes in double quotes or backticks
 * @param description null for the database's comment
 * @param cluster where it is read; null for the connection's own endpoint
 * @param columns descriptions by column name, in place of the database's comments
 */
public record DataProduct(
        String table,
        @Nullable String description,
        @Nullable String cluster,
        Map<String, String> columns) {

    /** @throws IllegalArgumentException with a sentence for the person who named the table */
    public DataProduct {
        List<String> parts = DottedName.parts(table);
        if (parts.size() > 2 || parts.contains("")) {
            throw new IllegalArgumentException(Names.quoted(table) + " is not a table: write table or schema.table");
        }
        columns = Map.copyOf(columns);
    }

    public Optional<String> schemaName() {
        List<String> parts = DottedName.parts(table);
        return parts.size() == 2 ? Optional.of(parts.get(0)) : Optional.empty();
    }

    public String tableName() {
        List<String> parts = DottedName.parts(table);
        return parts.get(parts.size() - 1);
    }
}
