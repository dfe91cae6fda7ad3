package dev.sluice.engine;

import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.TextFilter;
import dev.sluice.tool.ToolFailure;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** Streams a result into its JSON answer, and stops fetching at the first cap that it meets. */
public final class RowWriter {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();
    private static final byte[] COMPLETE = "],\"truncated\":false}".getBytes(StandardCharsets.UTF_8);
    private static final byte[] TRUNCATED = "],\"truncated\":true}".getBytes(StandardCharsets.UTF_8);

    /** Lets the row that passed the answer cap be taken back. */
    private static final class Buffer extends ByteArrayOutputStream {
        Buffer() {
            super(512);
        }

        void cutAt(int size) {
            count = size;
        }
    }

    private final CheckedRead read;
    private final List<ResultColumn> columns;
    private final Buffer buffer = new Buffer();

    private RowWriter(CheckedRead read, List<ResultColumn> columns) {
        this.read = read;
        this.columns = columns;
    }

    /** The most rows to ask the engine for: one more than the cap shows whether the answer is complete. */
    public static int rowsToFetch(CheckedRead read, Caps caps) {
        return read.filter() == null ? caps.rows() + 1 : 0;
    }

    public static Rows write(CheckedRead read, List<ResultColumn> columns, ResultSet result, Caps caps)
            throws SQLException {
        return new RowWriter(read, columns).write(result, read.filter() == null ? caps.rows() : Integer.MAX_VALUE);
    }

    private Rows write(ResultSet result, int mostRows) throws SQLException {
        boolean truncated = false;
        int kept;
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), buffer)) {
            writeHead(json);
            Cells cells = new Cells(json);
            TextFilter filter = read.filter();
            kept = size(json);
            for (int count = 0; !truncated && result.next(); count++) {
                if (count == mostRows) {
                    truncated = true;
                    break;
                }
                if (filter == null) {
                    writeRow(result, cells);
                } else {
                    writeFilteredRow(result, filter, json, cells);
                }
                truncated = size(json) + COMPLETE.length > Caps.ANSWER_BYTES;
                if (truncated && count == 0) {
                    throw ToolFailure.invalid(
                            "One row is larger than the 256 KB that an answer holds. Select fewer columns.");
                }
                kept = truncated ? kept : size(json);
            }
        }
        buffer.cutAt(kept);
        buffer.writeBytes(truncated ? TRUNCATED : COMPLETE);
        return new Rows(
                columns.stream().map(ResultColumn::name).toList(), buffer.toString(StandardCharsets.UTF_8), truncated);
    }

    private void writeHead(JsonGenerator json) {
        json.writeStartObject();
        json.writeArrayPropertyStart("columns");
        for (ResultColumn column : columns) {
            json.writeStartObject();
            json.writeStringProperty("name", read.columnName(column.name()));
            json.writeStringProperty("type", column.typeName());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("rows");
    }

    private void writeRow(ResultSet row, Cells cells) throws SQLException {
        cells.startList();
        for (int index = 0; index < columns.size(); index++) {
            columns.get(index).type().write(row, index + 1, cells);
        }
        cells.endList();
    }

    /** Plans and definitions are read as text, with no cell cap: half of one is of no use. */
    private void writeFilteredRow(ResultSet row, TextFilter filter, JsonGenerator json, Cells cells)
            throws SQLException {
        List<@Nullable String> texts = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            String text = row.getString(index + 1);
            String shown = text == null ? null : filter.apply(columns.get(index).name(), text);
            if (text != null && shown == null) {
                return;
            }
            texts.add(shown);
        }
        cells.startList();
        for (int index = 0; index < columns.size(); index++) {
            if (row.getObject(index + 1) instanceof Number) {
                columns.get(index).type().write(row, index + 1, cells);
            } else {
                json.writeString(texts.get(index));
            }
        }
        cells.endList();
    }

    private int size(JsonGenerator json) {
        return buffer.size() + json.streamWriteOutputBuffered();
    }
}
