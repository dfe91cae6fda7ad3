package dev.sluice.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The files of one change. Each part is one compressed, checksummed file of named entries. */
public interface Archive {
    /** The part that holds the backup proper. */
    String TABLES = "tables";

    /** The part that holds rows as they were before and after. */
    String ROWS = "rows";

    /** A part being written. Closing it unfinished discards it. */
    interface Output extends AutoCloseable {
        /** Ends the entry before. Closing the stream is harmless. */
        OutputStream entry(String name) throws IOException;

        /** Returns once the part is on the disk. */
        void finish() throws IOException;

        @Override
        void close() throws IOException;
    }

    interface Input extends AutoCloseable {
        InputStream entry(String name) throws IOException;

        /** Reads every entry against its checksum. */
        void verify() throws IOException;

        @Override
        void close() throws IOException;
    }

    Output create(String part) throws IOException;

    boolean has(String part);

    Input open(String part) throws IOException;
}
