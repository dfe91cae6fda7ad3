package dev.sluice.wordpress.search;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;

import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes edits to one table and records them. If the database rejects one, the failure names its row. */
final class TableEditor {
    private static final Set<Integer> DUPLICATE = Set.of(1062, 1586);
    /** A bad value, or a trigger's or a constraint's verdict on one. After these the transaction is still open. */
    private static final Set<String> ABOUT_A_VALUE = Set.of("01", "22", "23", "45");

    private static final Set<Integer> ALSO_ABOUT_A_VALUE = Set.of(1118, 1300, 1366, 3819, 3854, 3988);
    private static final int MOST_WAITING = 1000;

    private final Connection connection;
    private final Table table;
    private final Journal.Writer journal;
    /** Edits to a unique value that is taken, perhaps by a row that has yet to give it up. */
    private final List<Edit> waiting = new ArrayList<>();

    TableEditor(Connection connection, Table table, Journal.Writer journal) {
        this.connection = connection;
        this.table = table;
        this.journal = journal;
    }

    void write(List<Edit> edits) throws SQLException {
        Map<List<Field>, List<Edit>> byColumns =
                edits.stream().collect(Collectors.groupingBy(Edit::fields, LinkedHashMap::new, Collectors.toList()));
        for (Map.Entry<List<Field>, List<Edit>> group : byColumns.entrySet()) {
            boolean movesKeys = group.getKey().stream().anyMatch(table.key()::contains);
            for (List<Edit> batch : movesKeys
                    ? group.getValue().stream().map(List::of).toList()
                    : Rows.batches(group.getValue(), Edit::bytes)) {
                writeBatch(batch);
            }
        }
        if (waiting.size() > MOST_WAITING) {
            throw collision();
        }
    }

    void finish() throws SQLException {
        while (!waiting.isEmpty()) {
            List<Edit> again = List.copyOf(waiting);
            waiting.clear();
            for (int index = again.size() - 1; index >= 0; index--) {
                writeBatch(List.of(again.get(index)));
            }
            if (waiting.size() == again.size()) {
                throw collision();
            }
        }
    }

    private void writeBatch(List<Edit> batch) throws SQLException {
        try {
            Rows.write(connection, table, batch);
        } catch (SQLException rejected) {
            if (!isAboutAValue(rejected)) {
                throw rejected;
            }
            if (batch.size() > 1) {
                for (Edit edit : batch) {
                    writeBatch(List.of(edit));
                }
            } else if (DUPLICATE.contains(rejected.getErrorCode())) {
                waiting.add(batch.get(0));
            } else {
                // The database's own words can quote a hidden column.
                throw new ToolFailure(
                        ToolFailure.Code.ENGINE,
                        table.place(batch.get(0).key()) + ": the database refused the new " + columns(batch.get(0))
                                + " (error " + rejected.getErrorCode() + ").");
            }
            return;
        }
        try {
            record(batch);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void record(List<Edit> batch) throws SQLException, IOException {
        List<Field> fields = batch.get(0).fields();
        List<Key> keys = batch.stream().map(edit -> edit.keyAfter(table)).toList();
        boolean asGiven = !table.hasTriggers() && fields.stream().allMatch(Field::storesAsGiven);
        Map<Key, Map<Field, byte[]>> stored = asGiven ? Map.of() : Rows.read(connection, table, fields, keys, true);
        for (int index = 0; index < batch.size(); index++) {
            // A key that changed comes alone, and may have been trimmed.
            Key key = batch.size() == 1 ? stored.keySet().stream().findFirst().orElse(keys.get(0)) : keys.get(index);
            journal.add(table, key, asStored(batch.get(index), stored.getOrDefault(key, Map.of())));
        }
    }

    private static Edit asStored(Edit edit, Map<Field, byte[]> stored) {
        List<Edit.Value> values = new ArrayList<>();
        for (Edit.Value value : edit.values()) {
            byte[] actual = stored.get(value.field());
            String result = actual == null ? value.result() : UTF8_BYTES.units(actual);
            values.add(result.equals(value.result()) ? value : Edit.Value.whole(value.field(), value.before(), result));
        }
        return new Edit(edit.key(), edit.cache(), values);
    }

    private ToolFailure collision() {
        Edit edit = waiting.get(0);
        String values = edit.values().stream()
                .filter(value -> table.relation().indexes().stream()
                        .anyMatch(index -> index.unique()
                                && index.keys().contains(value.field().name())))
                .map(value -> " Its " + value.field().name() + " would be "
                        + Names.quoted(UTF8_BYTES.text(value.result())) + ".")
                .collect(Collectors.joining());
        return new ToolFailure(
                ToolFailure.Code.CONFLICT,
                table.place(edit.key()) + " would collide with another row on a unique key." + values);
    }

    private static String columns(Edit edit) {
        return edit.fields().stream().map(Field::name).collect(Collectors.joining(", "));
    }

    private static boolean isAboutAValue(SQLException failure) {
        String state = failure.getSQLState();
        return ALSO_ABOUT_A_VALUE.contains(failure.getErrorCode())
                || (state != null && state.length() > 2 && ABOUT_A_VALUE.contains(state.substring(0, 2)));
    }
}
