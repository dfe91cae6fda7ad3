package dev.sluice.wordpress.search;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;

import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import dev.sluice.wordpress.replace.Replacer;
import dev.sluice.wordpress.search.Report.ColumnCount;
import dev.sluice.wordpress.search.Report.TableCount;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The real run, over the tables of an approved dry run. It keeps no value from that dry run: each row is read again
 * under lock, so what the site has written since is kept, and searched too.
 */
public final class Rewrite {
    /** A live site gains matches between review and run. Past this, it is not the change that was approved. */
    private static final int SPARE_ROWS = 100;

    private record Candidate(Key key, long bytes) {}

    private final Run run;
    private final Search search;
    private final Report approved;
    private final Replacer replacer;
    private long changed;

    private Rewrite(Run run, Search search, Report approved) {
        this.run = run;
        this.search = search;
        this.approved = approved;
        replacer = search.replacer();
    }

    /** Gives the number of rows changed. */
    public static long apply(Run run, Search search, Report approved) throws SQLException, IOException {
        return new Rewrite(run, search, approved).rewrite();
    }

    static String misfit(Table table, Key key, Field field, String reason) {
        return table.place(key) + ", column " + field.name() + ": " + reason + ".";
    }

    private long rewrite() throws SQLException, IOException {
        Tables described = new Tables(run.connection(), run.visibility(), approved.schema());
        // What can roll back goes first, so that a failure there costs nothing.
        List<Table> tables = approved.tables().stream()
                .map(count -> stillAsApproved(described.named(count.table()), count))
                .sorted(Comparator.comparing(table -> !table.relation().transactional()))
                .toList();
        Journal.Writer journal = new Journal.Writer(run.journal(), approved.schema());
        for (Table table : tables) {
            rewrite(table, new TableEditor(run.connection(), table, journal));
        }
        journal.finish();
        return changed;
    }

    private Table stillAsApproved(Table table, TableCount count) {
        List<String> names = searched(table).stream().map(Field::name).toList();
        if (!names.containsAll(count.columns().stream().map(ColumnCount::column).toList())) {
            throw new ToolFailure(
                    Code.CONFLICT,
                    "The table " + table.name()
                            + ", or what is hidden in it, has changed since the dry run. Propose it again.");
        }
        return table;
    }

    private List<Field> searched(Table table) {
        return table.fields().stream()
                .filter(field -> Exclusions.of(table, field, search).isEmpty()
                        && !approved.hidden().contains(table.name() + "." + field.name()))
                .toList();
    }

    private void rewrite(Table table, TableEditor editor) throws SQLException {
        List<Field> fields = searched(table);
        String size = fields.stream()
                .map(field -> "COALESCE(LENGTH(" + field.quoted() + "), 0)")
                .collect(Collectors.joining(" + "));
        // A row whose key changes could move ahead of the scan, and be replaced twice.
        boolean keysStay = fields.stream().noneMatch(table.key()::contains);
        List<Candidate> candidates = new ArrayList<>();
        new Scan(run.connection(), search)
                .run(
                        table,
                        fields,
                        Stream.of(size),
                        rows -> {
                            report(table);
                            if (keysStay) {
                                drain(table, fields, candidates, editor);
                            }
                        },
                        row -> candidates.add(new Candidate(
                                Key.of(table.key(), row),
                                row.getLong(table.key().size() + 1))));
        drain(table, fields, candidates, editor);
        editor.finish();
    }

    private void drain(Table table, List<Field> fields, List<Candidate> candidates, TableEditor editor)
            throws SQLException {
        for (List<Candidate> batch : Rows.batches(candidates, Candidate::bytes)) {
            report(table);
            List<Edit> edits = new ArrayList<>();
            Rows.read(
                            run.connection(),
                            table,
                            fields,
                            batch.stream().map(Candidate::key).toList(),
                            true)
                    .forEach((key, values) -> edit(table, fields, key, values).ifPresent(edits::add));
            changed += edits.size();
            if (changed > approved.rows() + Math.max(SPARE_ROWS, approved.rows() / 10)) {
                throw new ToolFailure(
                        Code.CONFLICT,
                        "Many more rows match now than the " + approved.rows()
                                + " that were approved. Propose it again.");
            }
            editor.write(edits);
        }
        candidates.clear();
    }

    private Optional<Edit> edit(Table table, List<Field> fields, Key key, Map<Field, byte[]> row) {
        List<Edit.Value> values = new ArrayList<>();
        boolean cache = false;
        for (Field field : fields) {
            byte[] stored = row.get(field);
            if (stored == null) {
                continue;
            }
            cache |= (field.name().equals("option_name") || field.name().equals("meta_key"))
                    && Stream.of("_transient_", "_site_transient_").anyMatch(UTF8_BYTES.units(stored)::startsWith);
            Cell cell =
                    Cell.of(stored, field, search, replacer, Optional.empty()).orElse(null);
            if (cell != null && cell.failure().isPresent()) {
                throw new ToolFailure(
                        Code.CONFLICT, misfit(table, key, field, cell.failure().get()));
            }
            if (cell != null && cell.after().isPresent()) {
                String after = cell.after().get();
                values.add(
                        cell.lengths() == UTF8_BYTES
                                ? new Edit.Value(field, cell.before(), cell.hits(), after)
                                : Edit.Value.whole(field, UTF8_BYTES.units(stored), UTF8_BYTES.units(after)));
            }
        }
        return values.isEmpty() ? Optional.empty() : Optional.of(new Edit(key, cache, values));
    }

    private void report(Table table) {
        run.progress()
                .report(String.format(
                        Locale.ROOT, "Replacing in %s: %,d of %,d rows done", table.name(), changed, approved.rows()));
    }
}
