package dev.sluice.engine.write;

import dev.sluice.catalog.RelationName;
import dev.sluice.tool.ToolFailure;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Rows as lines of JSON, each an array of the SQL literals that the engine itself wrote for the values. */
final class LiteralLines {
    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .rootValueSeparator("")
            .build();

    private static final int STATEMENT_CHARACTERS = 256 << 10;

    private LiteralLines() {}

    static void dump(Session session, RelationName table, List<Field> fields, OutputStream lines) throws SQLException {
        String list = fields.stream()
                .map(field -> session.mechanics().literalOf(session.dialect().quote(field.name()), field.type()))
                .collect(Collectors.joining(", "));
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), lines)) {
            session.forEach("SELECT " + list + " FROM " + session.quote(table), row -> {
                try {
                    writeRow(row, fields.size(), session.mechanics(), json);
                } catch (RuntimeException stopped) {
                    // Closing a streamed result would first read the rest of it.
                    session.markAltered();
                    session.connection().abort(Runnable::run);
                    throw stopped;
                }
            });
        }
    }

    static void load(Session session, RelationName table, List<Field> fields, InputStream lines) throws SQLException {
        String head =
                "INSERT INTO " + session.quote(table) + " (" + Field.names(fields, session.dialect()) + ") VALUES ";
        StringBuilder sql = new StringBuilder();
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), lines)) {
            while (json.nextToken() == JsonToken.START_ARRAY) {
                sql.append(sql.isEmpty() ? head : ",");
                for (char before = '('; json.nextToken() == JsonToken.VALUE_STRING; before = ',') {
                    sql.append(before)
                            .append(json.getStringCharacters(), json.getStringOffset(), json.getStringLength());
                }
                if (sql.append(')').length() > STATEMENT_CHARACTERS) {
                    session.execute(sql.toString());
                    sql.setLength(0);
                }
            }
        }
        if (!sql.isEmpty()) {
            session.execute(sql.toString());
        }
    }

    private static void writeRow(ResultSet row, int columns, Mechanics mechanics, JsonGenerator json)
            throws SQLException {
        json.writeStartArray();
        for (int column = 1; column <= columns; column++) {
            byte[] literal = row.getBytes(column);
            if (literal == null) {
                throw ToolFailure.refused("A value is too large for the database to hand over, so it cannot be saved.");
            }
            byte[] utf8 = mechanics.wellFormed(literal);
            json.writeUTF8String(utf8, 0, utf8.length);
        }
        json.writeEndArray();
        json.writeRaw('\n');
    }
}
