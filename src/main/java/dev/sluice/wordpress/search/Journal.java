package dev.sluice.wordpress.search;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;

import dev.sluice.wordpress.replace.Hit;
import dev.sluice.wordpress.replace.Outcome;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * What a run changed, as the way back: for each value, the ranges to restore and a fingerprint of it before and after.
 * That is a small part of the values themselves, which the backup holds anyway.
 */
final class Journal {
    private static final int VERSION = 1;

    /** One changed row, under the key that it has now. */
    record Entry(String table, Key key, boolean cache, List<Patch> patches) {}

    record Patch(String column, long before, long after, List<Hit> back) {
        /** The length of the value that it expects. */
        int length() {
            return (int) (after >>> Integer.SIZE);
        }
    }

    private Journal() {}

    static long fingerprint(byte[] value) {
        CRC32C checksum = new CRC32C();
        checksum.update(value);
        return ((long) value.length << Integer.SIZE) | checksum.getValue();
    }

    static final class Writer {
        private final DataOutputStream out;

        Writer(OutputStream target, String schema) throws IOException {
            out = new DataOutputStream(new BufferedOutputStream(target, 1 << 16));
            out.writeInt(VERSION);
            out.writeUTF(schema);
        }

        void add(Table table, Key keyAfter, Edit edit) throws IOException {
            out.writeBoolean(true);
            out.writeUTF(table.name());
            out.writeInt(keyAfter.values().size());
            for (Object part : keyAfter.values()) {
                out.writeByte(part instanceof Number ? 'i' : (part instanceof Key.Bytes ? 'x' : 's'));
                out.writeUTF(part instanceof Key.Bytes bytes ? bytes.hex() : part.toString());
            }
            out.writeBoolean(edit.cache());
            out.writeInt(edit.values().size());
            for (Edit.Value value : edit.values()) {
                out.writeUTF(value.field().name());
                out.writeLong(fingerprint(UTF8_BYTES.utf8(value.before())));
                out.writeLong(fingerprint(value.after()));
                List<Hit> back = Hit.inverse(value.before(), value.hits());
                out.writeInt(back.size());
                for (Hit hit : back) {
                    byte[] text = UTF8_BYTES.utf8(Objects.requireNonNull(hit.text()));
                    out.writeInt(hit.start());
                    out.writeInt(hit.end());
                    out.writeInt(text.length);
                    out.write(text);
                }
            }
        }

        void finish() throws IOException {
            out.writeBoolean(false);
            out.flush();
        }
    }

    static final class Reader {
        final String schema;
        private final DataInputStream in;

        Reader(InputStream source) throws IOException {
            in = new DataInputStream(new BufferedInputStream(source, 1 << 16));
            if (in.readInt() != VERSION) {
                throw new IOException("The record of this change was written by a newer Sluice");
            }
            schema = in.readUTF();
        }

        /** Nothing, once, at the end. */
        Optional<Entry> next() throws IOException {
            if (!in.readBoolean()) {
                return Optional.empty();
            }
            String table = in.readUTF();
            List<Object> key = new ArrayList<>();
            for (int parts = in.readInt(); parts > 0; parts--) {
                key.add(
                        switch (in.readByte()) {
                            case 'i' -> Key.number(new BigDecimal(in.readUTF()));
                            case 'x' -> new Key.Bytes(in.readUTF());
                            default -> in.readUTF();
                        });
            }
            boolean cache = in.readBoolean();
            List<Patch> patches = new ArrayList<>();
            for (int count = in.readInt(); count > 0; count--) {
                patches.add(new Patch(in.readUTF(), in.readLong(), in.readLong(), hits()));
            }
            return Optional.of(new Entry(table, new Key(key), cache, patches));
        }

        private List<Hit> hits() throws IOException {
            List<Hit> hits = new ArrayList<>();
            for (int count = in.readInt(); count > 0; count--) {
                hits.add(new Hit(
                        in.readInt(), in.readInt(), UTF8_BYTES.units(in.readNBytes(in.readInt())), Outcome.PLAIN));
            }
            return hits;
        }
    }
}
