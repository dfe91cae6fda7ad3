package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.ByteSize;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
import dev.sluice.guard.Following;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Plans and takes the backup of some tables. */
final class TableBackup {
    /** A cautious figure, for the reviewer's estimate. */
    private static final long BYTES_PER_SECOND = 30L << 20;

    private TableBackup() {}

    static Preview.Backup plan(Session session, List<Relation> tables, boolean rows, boolean locked, boolean acrossDdl)
            throws SQLException {
        long bytes = 0;
        for (Relation table : tables) {
            bytes += rows && table.kind() == Relation.Kind.TABLE
                    ? session.mechanics().bytes(session, table)
                    : 0;
        }
        long seconds = locked ? 1 + bytes / BYTES_PER_SECOND : 0;
        String what = tables.size() <= 5
                ? tables.stream().map(table -> table.name().toString()).collect(Collectors.joining(", "))
                : tables.size() + " tables and views";
        String description = "The old definitions are saved first" + (tables.isEmpty() ? "." : ": " + what + ".");
        if (rows) {
            description = "Saved first: " + what + ", about " + ByteSize.format(bytes) + ". "
                    + (locked
                            ? session.mechanics().blocked(acrossDdl) + " wait about " + seconds
                                    + " s for that, and then for the change."
                            : "It is read from a snapshot, so nobody waits, and later writes are not in it.");
        }
        return new Preview.Backup(
                tables.stream().map(Relation::name).toList(), rows, locked, bytes, seconds, description);
    }

    static List<Relation> tables(Session session, Preview.Backup plan) {
        return plan.tables().stream()
                .flatMap(name -> session.catalog().find(name).stream())
                .toList();
    }

    /** The caller holds the lock or the snapshot. When this returns, the backup is on the disk. */
    static Manifest take(Session session, Preview.Backup plan, Set<String> names, Attempt attempt)
            throws SQLException, IOException {
        Instant start = Instant.now();
        Instant deadline = plan.locked() ? start.plus(attempt.longestBlock()) : Instant.MAX;
        List<Manifest.Saved> saved = new ArrayList<>();
        try (Archive.Output backup = attempt.archive().create(Archive.TABLES)) {
            for (Relation table : tables(session, plan)) {
                session.progress("Backing up " + table.name());
                Definition definition = session.mechanics()
                        .definition(session, table.name())
                        .orElseThrow(() -> Basis.conflict(table.name() + " no longer exists."));
                boolean withRows = plan.rows() && holdsRows(table, plan.locked());
                String entry = withRows ? "rows/" + saved.size() : null;
                OutputStream lines = entry == null
                        ? OutputStream.nullOutputStream()
                        : new BufferedOutputStream(until(deadline, attempt, backup.entry(entry)), 1 << 16);
                TableState state = TableState.of(session, table.name(), definition, withRows, lines);
                lines.flush();
                saved.add(new Manifest.Saved(
                        table.name(),
                        table.kind(),
                        definition,
                        state,
                        entry,
                        needs(table, plan),
                        Following.hiddenColumns(session.visibility(), table)));
            }
            Manifest manifest = new Manifest(
                    Manifest.VERSION,
                    attempt.changeId(),
                    start,
                    session.mechanics().lineFormat(),
                    plan.locked(),
                    saved,
                    names.isEmpty() ? List.of() : session.mechanics().code(session, names));
            backup.entry(Manifest.ENTRY)
                    .write(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
            backup.finish();
            return manifest;
        }
    }

    private static List<RelationName> needs(Relation table, Preview.Backup plan) {
        if (!table.kind().isView()) {
            return table.parents();
        }
        return plan.tables().stream()
                .filter(other -> !other.equals(table.name())
                        && Pattern.compile("(?<!\\w)" + Pattern.quote(other.name()) + "(?!\\w)")
                                .matcher(table.definition())
                                .find())
                .toList();
    }

    /** A table that keeps its rows elsewhere is read only when the change is about it. */
    private static boolean holdsRows(Relation table, boolean targeted) {
        return switch (table.kind()) {
            case TABLE -> true;
            case FOREIGN_TABLE, VIRTUAL_TABLE -> targeted;
            case PARTITIONED_TABLE, VIEW, MATERIALIZED_VIEW -> false;
        };
    }

    private static OutputStream until(Instant deadline, Attempt attempt, OutputStream entry) {
        return new FilterOutputStream(entry) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (Instant.now().isAfter(deadline)) {
                    throw new ToolFailure(
                            ToolFailure.Code.TIMEOUT,
                            "The backup kept writers waiting for more than "
                                    + attempt.longestBlock().toSeconds()
                                    + " s, so it was stopped and nothing ran. Propose it again: the reviewer can allow longer.");
                }
                out.write(bytes, offset, length);
            }
        };
    }
}
