package dev.sluice.wordpress.search;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;

import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.Journal.Entry;
import dev.sluice.wordpress.search.Journal.Patch;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Takes a run back by its journal. It restores only the values that the run changed, so the rest of a row may have
 * moved on. A value that has itself changed since stops it, unless it is a transient's, which is left as it is.
 */
public final class Reversal {
    /**
     * How the rows of a journal stand now.
     *
     * @param rows by table, those that are as the run left them
     * @param asBefore how many are as the run found them
     * @param conflict the first row, transients apart, that is not as the run left it
     */
    public record Survey(
            String schema, Map<String, Long> rows, long asBefore, long staleCaches, Optional<String> conflict) {
        public long total() {
            return rows.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    @FunctionalInterface
    private interface Batches {
        void accept(Table table, List<Edit> edits) throws SQLException;
    }

    private final Connection connection;
    private final Journal.Reader journal;
    private final Tables tables;
    private final Progress progress;
    private final Map<String, Long> rows = new LinkedHashMap<>();
    private long seen;
    private long asBefore;
    private long staleCaches;
    private Optional<String> conflict = Optional.empty();

    private Reversal(Connection connection, Visibility visibility, InputStream source, Progress progress)
            throws SQLException, IOException {
        journal = new Journal.Reader(source);
        this.connection = connection;
        this.progress = progress;
        tables = new Tables(connection, visibility, journal.schema);
    }

    /** Compares the rows with a journal, with reads alone. */
    public static Survey survey(Connection connection, Visibility visibility, InputStream journal)
            throws SQLException, IOException {
        return new Reversal(connection, visibility, journal, text -> {}).walk(false, (table, edits) -> {});
    }

    /** Gives the number of rows restored. The new journal can be reversed in turn. */
    public static long apply(Run run, InputStream journal) throws SQLException, IOException {
        Reversal reversal = new Reversal(run.connection(), run.visibility(), journal, run.progress());
        Journal.Writer written = new Journal.Writer(run.journal(), reversal.journal.schema);
        Map<String, TableEditor> editors = new LinkedHashMap<>();
        Survey survey = reversal.walk(true, (table, edits) -> {
            if (reversal.conflict.isPresent()) {
                throw conflict(reversal.conflict.get());
            }
            editors.computeIfAbsent(table.name(), unused -> new TableEditor(run.connection(), table, written))
                    .write(edits);
        });
        for (TableEditor editor : editors.values()) {
            editor.finish();
        }
        written.finish();
        return survey.total();
    }

    public static ToolFailure conflict(String place) {
        return new ToolFailure(
                ToolFailure.Code.CONFLICT,
                place + " has changed since, and undoing would overwrite that. Replace the text back with a new search,"
                        + " or restore copies of the tables from the backup.");
    }

    private Survey walk(boolean lock, Batches batches) throws SQLException, IOException {
        Optional<Entry> next = journal.next();
        while (next.isPresent()) {
            Table table = tables.named(next.get().table());
            List<Entry> entries = new ArrayList<>();
            while (next.isPresent() && next.get().table().equals(table.name()) && entries.size() < Rows.BATCH_ROWS) {
                entries.add(next.get());
                next = journal.next();
            }
            for (List<Entry> batch : Rows.batches(entries, Reversal::bytes)) {
                progress.report(String.format(Locale.ROOT, "Restoring %s: %,d rows done", table.name(), seen));
                batches.accept(table, edits(table, batch, lock));
                seen += batch.size();
            }
        }
        return new Survey(journal.schema, rows, asBefore, staleCaches, conflict);
    }

    private List<Edit> edits(Table table, List<Entry> batch, boolean lock) throws SQLException {
        List<Field> fields = batch.stream()
                .flatMap(entry -> entry.patches().stream())
                .map(Patch::column)
                .distinct()
                .map(column -> field(table, column))
                .toList();
        List<Key> keys = batch.stream().map(Entry::key).toList();
        if (keys.get(0).values().size() != table.key().size()) {
            throw conflict("The key of " + table.name());
        }
        Map<Key, Map<Field, byte[]>> stored = Rows.read(connection, table, fields, keys, lock);
        List<Edit> edits = new ArrayList<>();
        for (Entry entry : batch) {
            Map<Field, byte[]> row = stored.getOrDefault(entry.key(), Map.of());
            List<Edit.Value> values = new ArrayList<>();
            boolean untouched = true;
            for (Patch patch : entry.patches()) {
                Field field = field(table, patch.column());
                byte[] value = row.get(field);
                long fingerprint = value == null ? -1 : Journal.fingerprint(value);
                untouched &= fingerprint == patch.before();
                if (value != null && fingerprint == patch.after()) {
                    values.add(Edit.Value.of(field, UTF8_BYTES.units(value), patch.back()));
                }
            }
            if (values.size() == entry.patches().size()) {
                edits.add(new Edit(entry.key(), entry.cache(), values));
                rows.merge(table.name(), 1L, Long::sum);
            } else if (untouched) {
                asBefore++;
            } else if (entry.cache()) {
                staleCaches++;
            } else {
                conflict = conflict.or(() -> Optional.of(table.place(entry.key())));
            }
        }
        return edits;
    }

    private static Field field(Table table, String column) {
        return table.field(column)
                .orElseThrow(() -> conflict("The table " + table.name() + ", or what is hidden in it,"));
    }

    private static long bytes(Entry entry) {
        return entry.patches().stream().mapToLong(Patch::length).sum();
    }
}
