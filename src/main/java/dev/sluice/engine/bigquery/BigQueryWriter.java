package dev.sluice.engine.bigquery;

import static dev.sluice.engine.bigquery.BigQueryEngine.safely;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.Table;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.TableEffect;
import dev.sluice.engine.Trace;
import dev.sluice.engine.Writer;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.Following;
import dev.sluice.guard.RowWrite;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.WriteKind;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Changes BigQuery. No row is read for a preview or before an apply, since that would be billed. */
final class BigQueryWriter implements Writer {
    private static final Set<String> MAY_BE_ORDINARY =
            Set.of("INSERT", "UPDATE", "DELETE", "CREATE_TABLE", "CREATE_TABLE_AS_SELECT", "ALTER_TABLE");

    private final BigQueryEngine engine;
    private final TimeTravel travel;

    BigQueryWriter(BigQueryEngine engine) {
        this.engine = engine;
        this.travel = new TimeTravel(engine);
    }

    @Override
    public String literal(Column column, JsonNode value) {
        return BigQueryLiterals.of(column, value);
    }

    @Override
    public String drop(Relation relation, String quoted) {
        if (relation.kind() == Relation.Kind.FOREIGN_TABLE) {
            return "DROP EXTERNAL TABLE " + quoted;
        }
        boolean snapshot = !relation.parents().isEmpty() && safely(null, () -> isSnapshot(relation));
        return snapshot ? "DROP SNAPSHOT TABLE " + quoted : Writer.super.drop(relation, quoted);
    }

    @Override
    public Preview preview(CheckedWrite write, Visibility visibility, boolean byKey) {
        return safely(write, () -> {
            Estimate estimate = WriteScreen.pass(engine, write, visibility);
            PreviewDraft draft = new PreviewDraft(write.kind(), write.summary(), write.sql());
            draft.risk = write.shape().risk();
            draft.billedBytes = estimate.billed();
            draft.basis = basis(write);
            draft.follows.addAll(write.shape().follows());
            weigh(draft, write, estimate, byKey);
            describeEffects(draft, write);
            describeRecovery(draft, write, estimate);
            return draft.finish();
        });
    }

    @Override
    public long apply(CheckedWrite write, Visibility visibility, Preview approved, Attempt attempt) {
        return safely(write, () -> {
            Estimate estimate = WriteScreen.pass(engine, write, visibility);
            if (!basis(write).equals(approved.basis())) {
                throw new ToolFailure(
                        ToolFailure.Code.CONFLICT,
                        "A table's definition has changed since this was proposed, so nothing was applied. Propose it again.");
            }
            if (losesWhatTimeTravelLacks(write) && !attempt.isBackupWaived()) {
                throw ToolFailure.refused("Time travel cannot bring a snapshot back, so nothing was applied. An admin"
                        + " can approve it with the backup waived.");
            }
            JobConfiguration job = engine.jobs().query(write.sql(), true);
            job.getQuery().setMaximumBytesBilled(engine.costLimit());
            JobReceipt receipt = new JobReceipt(estimate.location(), before(write, visibility), null);
            try {
                return new ChangeJob(engine.jobs(), attempt.changeId(), estimate.location())
                        .run(job, receipt, !estimate.statementType().equals("SCRIPT"), attempt);
            } finally {
                engine.catalog().forget(names(write));
            }
        });
    }

    @Override
    public Preview previewUndo(Trace change, Visibility visibility, boolean beside) {
        return safely(null, () -> travel.preview(change, visibility, beside));
    }

    @Override
    public long undo(Trace change, Visibility visibility, Preview approved, Attempt attempt) {
        return safely(CheckedWrite.own(visibility), () -> travel.restore(change, visibility, approved, attempt));
    }

    @Override
    public Outcome outcome(Trace change, Visibility visibility) {
        return safely(
                null,
                () -> new ChangeJob(
                                engine.jobs(),
                                change.changeId(),
                                JobReceipt.of(change).location())
                        .outcome());
    }

    private static void weigh(PreviewDraft draft, CheckedWrite write, Estimate estimate, boolean byKey) {
        Verb verb = write.shape().verb();
        if (byKey) {
            draft.alwaysWaits = verb == Verb.DELETE;
            draft.notes.add("The rows are not read first, and BigQuery does not enforce keys: every row that has one of"
                    + " these keys when the change runs is changed.");
        } else if (verb == Verb.UPDATE || verb == Verb.DELETE) {
            draft.raise(WriteKind.DESTRUCTIVE, "Its rows cannot be counted without a billed query, nor rolled back.");
        }
        if (write.shape().names().stream().anyMatch(name -> name.contains("expiration") || name.contains("time_travel"))
                && estimate.statementType().startsWith("ALTER")) {
            draft.raise(WriteKind.DESTRUCTIVE, "It can make BigQuery delete data, now or later.");
        }
        if (!MAY_BE_ORDINARY.contains(estimate.statementType())) {
            draft.raise(WriteKind.SENSITIVE, "It changes what other statements see or do.");
        }
        if (estimate.bytes() > 0 && !Set.of("PRECISE", "UPPER_BOUND").contains(estimate.accuracy())) {
            draft.notes.add("It may bill more than the estimate, but never more than the connection's cost limit.");
        }
    }

    private static void describeEffects(PreviewDraft draft, CheckedWrite write) {
        Verb verb = write.shape().verb();
        RowWrite rows = write.shape().rows();
        if (rows != null && !rows.inserted().isEmpty()) {
            draft.rows = (long) rows.inserted().size();
        }
        for (Relation table : write.shape().tables()) {
            Long count = verb == Verb.EMPTY || verb == Verb.DROP ? table.rowEstimate() : draft.rows;
            String action = verb == Verb.UNKNOWN || verb == Verb.DEFINE
                    ? "change"
                    : verb.name().toLowerCase(Locale.ROOT);
            draft.effects.add(TableEffect.of(table.name(), action, false, count));
        }
    }

    private void describeRecovery(PreviewDraft draft, CheckedWrite write, Estimate estimate) {
        List<Relation> tables = write.shape().tables();
        boolean replacesView = estimate.statementType().endsWith("VIEW")
                && !estimate.statementType().startsWith("ALTER");
        if (losesWhatTimeTravelLacks(write)) {
            draft.undo =
                    new Preview.Undo(false, "Time travel does not keep a snapshot. An admin must waive the backup.");
        } else if (tables.size() == 1 && tables.get(0).kind().isView() && replacesView) {
            draft.undo = new Preview.Undo(true, "Undo makes the view again from its saved definition.");
        } else if (tables.size() == 1 && tables.get(0).kind() == Relation.Kind.TABLE && changesRows(write)) {
            Table table = fetch(tables.get(0));
            String window = TimeTravel.words(travel.window(tables.get(0).name().schema()));
            draft.undo = new Preview.Undo(
                    true,
                    "For " + window
                            + " after it runs, undo restores the whole table by time travel: in place if nothing"
                            + " has written to it since, and otherwise as a copy beside it.");
            if (draft.kind == WriteKind.DESTRUCTIVE) {
                draft.backup = new Preview.Backup(
                        names(write),
                        true,
                        false,
                        Objects.requireNonNullElse(table.getNumBytes(), 0L),
                        0,
                        "Sluice records the moment before it runs. BigQuery's time travel keeps that version for "
                                + window + ".");
            }
        } else if (write.shape().verb() == Verb.UNKNOWN) {
            draft.undo = new Preview.Undo(
                    false,
                    "Sluice records the moment before it runs, but cannot tell which tables it changes. Restore them by"
                            + " hand, or with UNDROP SCHEMA, within their dataset's time travel of 2 to 7 days.");
        }
    }

    private static boolean changesRows(CheckedWrite write) {
        return write.shape().verb() != Verb.DEFINE && write.shape().verb() != Verb.UNKNOWN;
    }

    private boolean losesWhatTimeTravelLacks(CheckedWrite write) {
        return write.shape().verb() == Verb.DROP
                && write.shape().tables().stream()
                        .anyMatch(table -> !table.parents().isEmpty() && isSnapshot(table));
    }

    private boolean isSnapshot(Relation relation) {
        return "SNAPSHOT".equals(fetch(relation).getType());
    }

    private List<JobReceipt.Before> before(CheckedWrite write, Visibility visibility) {
        List<JobReceipt.Before> tables = new ArrayList<>();
        for (Relation relation : write.shape().tables()) {
            Table table = fetch(relation);
            tables.add(new JobReceipt.Before(
                    relation.name(),
                    Optional.ofNullable(table.getNumRows())
                            .map(BigInteger::longValue)
                            .orElse(0L),
                    table.getStreamingBuffer() != null,
                    relation.kind().isView()
                            ? new BigQueryDdl(engine.dialect(), table, relation.columns()).create()
                            : null,
                    Column.flattened(relation.columns()).stream()
                            .map(Column::name)
                            .toList(),
                    Following.hiddenColumns(visibility, relation)));
        }
        return tables;
    }

    private Table fetch(Relation relation) {
        return engine.catalog()
                .fetch(relation.name())
                .orElseThrow(() -> ToolFailure.notFound(relation.name() + " no longer exists."));
    }

    private static List<RelationName> names(CheckedWrite write) {
        return write.shape().tables().stream().map(Relation::name).toList();
    }

    private static String basis(CheckedWrite write) {
        return write.shape().tables().stream()
                .map(table -> table.name() + " " + table.columns().hashCode() + " "
                        + table.definition().hashCode())
                .toList()
                .toString();
    }
}
