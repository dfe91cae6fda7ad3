package dev.sluice.wordpress.search;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.guard.Secrets;
import dev.sluice.guard.Shield;
import dev.sluice.guard.Visibility;
import dev.sluice.wordpress.replace.Replacer;
import dev.sluice.wordpress.search.Report.ColumnCount;
import dev.sluice.wordpress.search.Report.Sample;
import dev.sluice.wordpress.search.Report.Skipped;
import dev.sluice.wordpress.search.Report.TableCount;
import dev.sluice.wordpress.site.Install;
import dev.sluice.wordpress.site.Installs;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Counts what a search would change, with reads alone. It holds one row at a time. */
public final class DryRun {
    private static final int MOST_SAMPLES = 60;
    private static final int MOST_FAILURES = 20;

    private record Searched(Field field, Optional<String> exclusion, ColumnTally tally, Collisions collisions) {}

    private final Connection connection;
    private final Visibility visibility;
    private final Search search;
    private final Replacer replacer;
    private final List<TableCount> counts = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final List<String> hidden = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private long failureCount;
    private long rowsInTable;

    private DryRun(Connection connection, Visibility visibility, Search search) {
        this.connection = connection;
        this.visibility = visibility;
        this.search = search;
        replacer = search.replacer();
    }

    public static Report of(Connection connection, Visibility visibility, Search search, Progress progress)
            throws SQLException {
        return new DryRun(connection, visibility, search.checked()).run(progress);
    }

    private Report run(Progress progress) throws SQLException {
        Installs installs = new Installs(connection, visibility, search.schema());
        // With every table searched, there is no need to choose among several installs.
        Install install =
                search.allTables() && search.prefix() == null && installs.all().size() > 1
                        ? installs.all().get(0)
                        : installs.pick(search.prefix());
        List<Relation> relations = search.allTables() ? installs.tables() : install.tables();
        warnings.addAll(Warnings.of(search, install));
        noteOtherInstalls(installs, install);
        Tables tables = new Tables(connection, visibility, install.schema());
        int position = 0;
        for (Relation relation : relations) {
            String step = "Searching " + relation.name().name() + ", table " + ++position + " of " + relations.size();
            if (visibility.isOpen(relation)) {
                noteHidden(relation);
                search(tables.of(relation), text -> progress.report(step + text));
            } else {
                skipped.add(new Skipped(relation.name().name(), null, null, "the table is closed to AI clients", null));
            }
        }
        return report(install, relations.size());
    }

    private void search(Table table, Progress progress) throws SQLException {
        List<Searched> columns = table.fields().stream()
                .map(field -> new Searched(
                        field,
                        Exclusions.of(table, field, search),
                        new ColumnTally(table, field),
                        new Collisions(table, field)))
                .toList();
        if (columns.isEmpty()) {
            return;
        }
        rowsInTable = 0;
        new Scan(connection, search)
                .run(
                        table,
                        table.fields(),
                        table.fields().stream().map(Field::quoted),
                        rows -> progress.report(rows == 0 ? "" : String.format(Locale.ROOT, ": %,d rows read", rows)),
                        row -> count(table, columns, row));
        List<ColumnCount> changed = new ArrayList<>();
        for (Searched column : columns) {
            column.tally().count().ifPresent(changed::add);
            column.tally().samples().stream()
                    .limit(MOST_SAMPLES - samples.size())
                    .forEach(samples::add);
            skipped.addAll(column.tally().skipped());
            column.collisions().find(connection).forEach(this::fail);
        }
        if (!changed.isEmpty()) {
            long replacements =
                    changed.stream().mapToLong(ColumnCount::replacements).sum();
            counts.add(new TableCount(table.name(), rowsInTable, replacements, changed));
            warnOf(table);
        }
    }

    private void count(Table table, List<Searched> columns, ResultSet row) throws SQLException {
        Key key = Key.of(table.key(), row);
        boolean changes = false;
        int index = table.key().size();
        for (Searched column : columns) {
            byte[] value = row.getBytes(++index);
            Cell cell = value == null
                    ? null
                    : Cell.of(value, column.field(), search, replacer, column.exclusion())
                            .orElse(null);
            if (cell != null) {
                column.tally().add(key, cell);
                column.collisions().add(cell);
                cell.failure().ifPresent(reason -> fail(Rewrite.misfit(table, key, column.field(), reason)));
                changes |= cell.after().isPresent();
            }
        }
        rowsInTable += changes ? 1 : 0;
    }

    private void fail(String failure) {
        if (failureCount++ < MOST_FAILURES) {
            failures.add(failure);
        }
    }

    private void warnOf(Table table) {
        if (!table.relation().transactional()) {
            warnings.add(
                    table.name() + " cannot roll back: if the run fails or is cancelled, it may be left part changed.");
        }
        if (table.hasTriggers()) {
            warnings.add(
                    table.name()
                            + " has triggers, which fire for each changed row. Undo does not reverse what they write elsewhere.");
        }
    }

    private void noteOtherInstalls(Installs installs, Install install) {
        for (Install other : installs.all()) {
            if (!search.allTables()
                    && !other.prefix().equals(install.prefix())
                    && other.prefix().startsWith(install.prefix())) {
                skipped.add(new Skipped(
                        other.prefix() + "*", null, null, "another install; pass its prefix, or all_tables", null));
            }
        }
    }

    private void noteHidden(Relation relation) {
        Shield shield = visibility.shield(relation);
        for (Column column : relation.columns()) {
            if (shield.hides(column.name())) {
                hidden.add(relation.name().name() + "." + column.name());
            }
        }
        Secrets.Rows secrets = shield.secretRows();
        if (secrets != null) {
            hidden.add("the keys, salts and sessions in " + relation.name().name());
        }
    }

    private Report report(Install install, int searched) {
        Map<String, Long> forms = new LinkedHashMap<>();
        counts.forEach(table -> table.columns()
                .forEach(column -> column.forms().forEach((form, count) -> forms.merge(form, count, Long::sum))));
        if (failureCount > failures.size()) {
            failures.add("There are " + (failureCount - failures.size()) + " more like these.");
        }
        return new Report(
                install.schema(),
                install.prefix(),
                search.search(),
                search.replace(),
                searched,
                counts.stream().mapToLong(TableCount::rows).sum(),
                counts.stream().mapToLong(TableCount::replacements).sum(),
                forms,
                counts,
                samples,
                skipped,
                failures,
                warnings,
                hidden);
    }
}
