package dev.sluice.engine;

import dev.sluice.catalog.Column;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.TextFilter;
import dev.sluice.tool.ToolFailure;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** Streams a result into its JSON answer, and stops fetching at the first cap that it meets. */
public final class RowWriter {
    static final JsonFactory JSON = JsonFactory.builder()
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

    /** The rows of one result. */
    private interface Source<E extends Exception> {
        boolean next() throws E;

        void write(JsonGenerator json, Cells cells) throws E;
    }

    private final CheckedRead read;
    private final List<String> names;
    private final List<String> types;
    private final Buffer buffer = new Buffer();

    private RowWriter(CheckedRead read, List<String> names, List<String> types) {
        this.read = read;
        this.names = names;
        this.types = types;
    }

    /** The most rows to ask the engine for: one more than the cap shows whether the answer is complete. */
    public static int rowsToFetch(CheckedRead read, Caps caps) {
        return read.filter() == null ? caps.rows() + 1 : 0;
    }

    public static Rows write(CheckedRead read, List<ResultColumn> columns, ResultSet result, Caps caps)
            throws SQLException {
        TextFilter filter = read.filter();
        Source<SQLException> source = new Source<>() {
            @Override
            public boolean next() throws SQLException {
                return result.next();
            }

            @Override
            public void write(JsonGenerator json, Cells cells) throws SQLException {
                if (filter == null) {
                    writeRow(columns, result, cells);
                } else {
                    writeFilteredRow(columns, result, filter, json, cells);
                }
            }
        };
        List<String> names = columns.stream().map(ResultColumn::name).toList();
        return new RowWriter(
                        read,
                        names,
                        columns.stream().map(ResultColumn::typeName).toList())
                .write(source, filter == null ? caps.rows() : Integer.MAX_VALUE);
    }

    /** For an engine without JDBC, which writes the values of each row itself. */
    public static <R> Rows write(
            CheckedRead read, List<Column> columns, Iterator<R> rows, BiConsumer<R, Cells> values, Caps caps) {
        Source<RuntimeException> source = new Source<>() {
            @Override
            public boolean next() {
                return rows.hasNext();
            }

            @Override
            public void write(JsonGenerator json, Cells cells) {
                cells.startList();
                values.accept(rows.next(), cells);
                cells.endList();
            }
        };
        List<String> names = columns.stream().map(Column::name).toList();
        return new RowWriter(read, names, columns.stream().map(Column::type).toList()).write(source, caps.rows());
    }

    private <E extends Exception> Rows write(Source<E> result, int mostRows) throws E {
        boolean truncated = false;
        int kept;
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), buffer)) {
            writeHead(json);
            Cells cells = new Cells(json);
            kept = size(json);
            for (int count = 0; !truncated && result.next(); count++) {
                if (count == mostRows) {
                    truncated = true;
                    break;
                }
                result.write(json, cells);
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
        return new Rows(names, buffer.toString(StandardCharsets.UTF_8), truncated);
    }

    private void writeHead(JsonGenerator json) {
        json.writeStartObject();
        json.writeArrayPropertyStart("columns");
        for (int index = 0; index < names.size(); index++) {
            json.writeStartObject();
            json.writeStringProperty("name", read.columnName(names.get(index)));
            json.writeStringProperty("type", types.get(index));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("rows");
    }

    private static void writeRow(List<ResultColumn> columns, ResultSet row, Cells cells) throws SQLException {
        cells.startList();
        for (int index = 0; index < columns.size(); index++) {
            columns.get(index).type().write(row, index + 1, cells);
        }
        cells.endList();
    }

    /** Plans and definitions are read as text, with no cell cap: half of one is of no use. */
    private static void writeFilteredRow(
            List<ResultColumn> columns, ResultSet row, TextFilter filter, JsonGenerator json, Cells cells)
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
