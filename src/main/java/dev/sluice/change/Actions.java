package dev.sluice.change;

import dev.sluice.backup.Backups;
import dev.sluice.connection.Database;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.Trace;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;

/** Finds the action behind a change, and asks it what the change would do or has done. */
@ApplicationScoped
public class Actions {
    @Inject
    @Any
    private Instance<ChangeAction> actions;

    @Inject
    private ChangeQueries queries;

    @Inject
    private Backups backups;

    ChangeAction named(String name) {
        return actions.stream()
                .filter(action -> action.name().equals(name))
                .findAny()
                .orElseThrow(() -> ToolFailure.refused(
                        "This Sluice does not know changes of the kind " + Names.quoted(name) + "."));
    }

    Preview preview(Database database, Request request) {
        if (request.undoOf() == null) {
            return named(request.action()).preview(database, request.arguments());
        }
        Change undone = queries.get(request.undoOf());
        PreviewDraft draft = new PreviewDraft(
                request.copies()
                        ? database.engine().writer().previewUndo(trace(undone), database.confirmed(), true)
                        : named(request.action()).previewUndo(database, trace(undone)));
        draft.summary = request.copies() ? draft.summary : "Undo: " + undone.summary();
        draft.alwaysWaits = true;
        return draft.finish();
    }

    long apply(Database database, Request request, Preview approved, Attempt attempt) {
        if (request.undoOf() == null) {
            return named(request.action()).apply(database, request.arguments(), approved, attempt);
        }
        Trace undone = trace(queries.get(request.undoOf()));
        return request.copies()
                ? database.engine().writer().undo(undone, database.confirmed(), approved, attempt)
                : named(request.action()).undo(database, undone, approved, attempt);
    }

    Outcome outcome(Database database, Change change) {
        Request request = queries.plan(change.id()).request();
        return request.copies()
                ? database.engine().writer().outcome(trace(change), database.confirmed())
                : named(request.action()).outcome(database, trace(change));
    }

    private Trace trace(Change change) {
        return new Trace(change.id(), change.execution().receipt(), backups.of(change.id()));
    }
}
