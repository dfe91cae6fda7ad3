package dev.sluice.engine.write;

import dev.sluice.catalog.RelationName;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Enough of a table to tell whether it has changed.
 *
 * @param definition a digest; empty if the table does not exist
 * @param content a digest of its rows that does not depend on their order
 */
record TableState(String definition, long rows, long content) {
    static final TableState ABSENT = new TableState("", 0, 0);

    /** Reads the table, and passes its lines on. */
    static TableState of(Session session, RelationName name, Definition definition, boolean withRows, OutputStream copy)
            throws SQLException, IOException {
        Lines lines = new Lines(copy, rows -> session.progress("Reading " + name + ": " + rows + " rows"));
        if (withRows && !definition.fields().isEmpty()) {
            session.mechanics().dump(session, name, definition.fields(), lines);
        }
        return new TableState(definition.digest(), lines.count, lines.sum);
    }

    static TableState of(Session session, RelationName name, boolean withRows) throws SQLException, IOException {
        Optional<Definition> definition = session.mechanics().definition(session, name);
        return definition.isEmpty()
                ? ABSENT
                : of(session, name, definition.get(), withRows, OutputStream.nullOutputStream());
    }

    TableState emptied() {
        return new TableState(definition, 0, 0);
    }

    private static final class Lines extends FilterOutputStream {
        private static final int ROWS_PER_REPORT = 8192;

        private final CRC32 high = new CRC32();
        private final CRC32C low = new CRC32C();
        private final Consumer<Long> report;
        private long count;
        private long sum;

        Lines(OutputStream copy, Consumer<Long> report) {
            super(copy);
            this.report = report;
        }

        @Override
        public void write(int unit) throws IOException {
            write(new byte[] {(byte) unit}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            int start = offset;
            for (int index = offset; index < offset + length; index++) {
                if (bytes[index] == '\n') {
                    add(bytes, start, index);
                    endLine();
                    start = index + 1;
                }
            }
            add(bytes, start, offset + length);
        }

        private void add(byte[] bytes, int from, int to) {
            high.update(bytes, from, to - from);
            low.update(bytes, from, to - from);
        }

        /** A CRC is linear, so two rows that swap a value would cancel out unless it is scrambled first. */
        private void endLine() {
            long hash = (high.getValue() << 32 | low.getValue()) * 0x9E3779B97F4A7C15L;
            hash = (hash ^ hash >>> 32) * 0xBF58476D1CE4E5B9L;
            sum += hash ^ hash >>> 29;
            high.reset();
            low.reset();
            if (++count % ROWS_PER_REPORT == 0) {
                report.accept(count);
            }
        }
    }
}
