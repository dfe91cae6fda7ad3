package dev.sluice.wordpress.search;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;

import dev.sluice.wordpress.replace.Hit;
import dev.sluice.wordpress.replace.Outcome;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * The new values of one row.
 *
 * @param cache whether the row is a transient, which WordPress rewrites or drops at will
 */
record Edit(Key key, boolean cache, List<Value> values) {
    /** A value as one char for each byte, and the hits that change it. */
    record Value(Field field, String before, List<Hit> hits, String result) {
        static Value of(Field field, String before, List<Hit> hits) {
            return new Value(field, before, hits, Hit.apply(before, hits));
        }

        static Value whole(Field field, String before, String result) {
            return new Value(field, before, List.of(new Hit(0, before.length(), result, Outcome.PLAIN)), result);
        }

        byte[] after() {
            return UTF8_BYTES.utf8(result);
        }
    }

    List<Field> fields() {
        return values.stream().map(Value::field).toList();
    }

    long bytes() {
        return values.stream().mapToLong(value -> value.result().length()).sum();
    }

    Key keyAfter(Table table) {
        List<Object> parts = new ArrayList<>(key.values());
        for (Value value : values) {
            int part = table.key().indexOf(value.field());
            if (part >= 0) {
                parts.set(
                        part,
                        value.field().isBinary()
                                ? new Key.Bytes(HexFormat.of().formatHex(value.after()))
                                : UTF8_BYTES.text(value.result()));
            }
        }
        return new Key(parts);
    }
}
