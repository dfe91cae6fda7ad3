package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.TableEffect;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.Mention;
import dev.sluice.guard.Outline;
import dev.sluice.guard.RowWrite;
import dev.sluice.guard.Tokens;
import dev.sluice.guard.WriteKind;
import dev.sluice.guard.WriteShape;
import dev.sluice.guard.WriteShape.Feature;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a write's preview: its counts, its real kind, its backup and whether it can be undone. */
final class Previewer {
    /** From here on, DDL that reads a table under its lock keeps writers waiting noticeably. */
    private static final int LARGE_TABLE = 100_000;

    private final Session session;
    private final WriteShape shape;
    private final String sql;
    private final PreviewDraft draft;

    Previewer(Session session, CheckedWrite write) {
        this.session = session;
        this.shape = write.shape();
        this.sql = write.sql();
        this.draft = new PreviewDraft(write.kind(), write.summary(), write.sql());
        draft.risk = shape.risk();
        draft.follows.addAll(shape.follows());
    }

    /** @param counting false if the rows take too long to count */
    Preview preview(boolean byKey, boolean counting) throws SQLException {
        Basis basis = new Basis(Basis.digest(shape.tables()), false, false, -1, null);
        RowWrite rows = shape.rows();
        if (rows != null && counting) {
            basis = new RowPreview(session, shape, rows, draft).preview(byKey);
        } else if (!counting && shape.verb() != Verb.INSERT) {
            draft.raise(WriteKind.DESTRUCTIVE, "Its rows could not be counted in time.");
        }
        if (shape.verb() == Verb.DEFINE) {
            weighLock();
        }
        List<Relation> reached = shape.verb() == Verb.UNKNOWN
                ? session.visibility().relations()
                : shape.verb() == Verb.DEFINE || draft.kind == WriteKind.WRITE
                        ? shape.tables()
                        : Reachable.from(session, shape);
        if (shape.verb().writesRows()) {
            weighTables(reached);
        } else if (shape.verb() != Verb.UNKNOWN) {
            listTables(reached);
            if (!shape.tables().isEmpty() && !shape.has(Feature.LOCK_FREE)) {
                draft.notes.add(session.mechanics().lockOf(shape));
            }
        }
        if (shape.has(Feature.STANDALONE)) {
            draft.notes.add("It runs outside a transaction, so a failure can leave it half done.");
        }
        if (draft.kind != WriteKind.WRITE) {
            planBackup(shape.verb().writesRows() ? Reachable.from(session, shape) : reached, basis.recorded());
        }
        draft.basis = basis.json();
        return draft.finish();
    }

    private void weighLock() throws SQLException {
        for (Relation table : shape.tables()) {
            if (shape.has(Feature.SCANS_UNDER_LOCK) && !shape.has(Feature.LOCK_FREE) && count(table) == null) {
                draft.raise(
                        WriteKind.SENSITIVE, "It can keep writers of a large table waiting while it reads every row.");
            }
        }
    }

    private void weighTables(List<Relation> reached) throws SQLException {
        Set<RelationName> written = new LinkedHashSet<>();
        shape.tables().forEach(table -> written.add(table.name()));
        draft.effects.forEach(effect -> written.add(effect.table()));
        noteTriggers(session, written, draft);
        for (Relation table : shape.tables()) {
            session.mechanics()
                    .hiddenEffect(session, table, shape.verb(), session.catalog())
                    .ifPresent(effect -> draft.raise(WriteKind.DESTRUCTIVE, effect));
            if (!table.transactional() || table.kind() == Relation.Kind.FOREIGN_TABLE) {
                draft.notes.add(table.name() + " may not roll back, so a failure can leave the change half done.");
                if (shape.verb() != Verb.INSERT) {
                    requireLockable(table);
                    draft.raise(WriteKind.DESTRUCTIVE, table.name() + " may not roll back.");
                }
            }
        }
        if (draft.effects.isEmpty()) {
            reached.forEach(table -> draft.effects.add(TableEffect.of(
                    table.name(),
                    shape.verb() == Verb.INSERT ? "insert" : "may change",
                    !shape.tables().contains(table),
                    null)));
        }
    }

    /** A table with no transactions is locked by name for its backup, and the session can then use no other name. */
    private void requireLockable(Relation table) {
        if (table.transactional()) {
            return;
        }
        List<Mention> mentions =
                Outline.of(Tokens.of(session.dialect(), sql), 0).mentions();
        if (mentions.size() > 1 || mentions.stream().anyMatch(mention -> mention.alias() != Mention.NONE)) {
            throw ToolFailure.refused(
                    table.name() + " has no transactions, so a change to it can have no alias and read"
                            + " no table. Find the keys with run_query, and use update_rows or delete_rows.");
        }
    }

    static void noteTriggers(Session session, Collection<RelationName> tables, PreviewDraft draft) throws SQLException {
        for (RelationName table : tables) {
            List<String> names = session.mechanics().triggers(session, table).stream()
                    .map(Mechanics.Trigger::name)
                    .toList();
            if (!names.isEmpty()) {
                draft.notes.add("Triggers on " + table + " can fire: " + String.join(", ", names)
                        + ". What they write is not shown, and an undo of these rows does not reverse it.");
            }
        }
    }

    private void listTables(List<Relation> reached) throws SQLException {
        for (Relation table : shape.verb() == Verb.DEFINE ? List.<Relation>of() : reached) {
            boolean named = shape.tables().contains(table);
            String action =
                    shape.verb() == Verb.ALTER || (!named && session.mechanics().dropCascades())
                            ? named ? "alter" : "may change"
                            : shape.verb().name().toLowerCase(Locale.ROOT);
            Long rows = table.kind().isView() ? null : count(table);
            if (rows == null && !table.kind().isView()) {
                draft.notes.add(table.name() + " has more than 100,000 rows"
                        + (table.rowEstimate() == null
                                ? "."
                                : String.format(Locale.ROOT, ", about %,d.", table.rowEstimate())));
            }
            draft.effects.add(TableEffect.of(table.name(), action, !named, rows));
        }
    }

    private void planBackup(List<Relation> reached, boolean recorded) throws SQLException {
        Verb verb = shape.verb();
        boolean rows = verb != Verb.DEFINE
                && reached.stream().anyMatch(table -> !table.kind().isView());
        draft.backup = TableBackup.plan(session, reached, rows, rows && verb != Verb.UNKNOWN, !verb.writesRows());
        if (recorded) {
            return;
        }
        draft.undo = switch (verb) {
            case DROP ->
                new Preview.Undo(
                        !reached.isEmpty(), "Undo makes it again from the backup, with all that belonged to it.");
            case EMPTY ->
                new Preview.Undo(
                        true, "Undo puts the rows back; if the table has new rows by then, into a copy beside it.");
            case INSERT, UPDATE, DELETE, REWRITE, ALTER ->
                new Preview.Undo(
                        true,
                        rows
                                ? "Undo restores the backup in place if nothing has been written since, and otherwise beside the table."
                                : "Undo puts the old definition back.");
            case UNKNOWN ->
                new Preview.Undo(
                        true,
                        "Undo is partial: it brings back dropped and emptied tables, and restores other changed tables beside the present ones. Nothing else is reversed.");
            case DEFINE ->
                new Preview.Undo(
                        false, "Sluice cannot undo this. It loses no rows, and the backup has the old definitions.");
        };
    }

    /** Null for a large table. */
    private @Nullable Long count(Relation table) throws SQLException {
        long rows = session.number("SELECT count(*) FROM (SELECT 1 FROM " + session.quote(table.name()) + " LIMIT "
                + (LARGE_TABLE + 1) + ") counted");
        return rows > LARGE_TABLE ? null : rows;
    }
}
