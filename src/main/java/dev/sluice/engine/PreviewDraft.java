package dev.sluice.engine;

import dev.sluice.config.HiddenRule;
import dev.sluice.guard.WriteKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A {@link Preview} while it is being worked out. */
public final class PreviewDraft {
    public WriteKind kind;
    public boolean alwaysWaits;
    public String summary;
    public String sql;
    public @Nullable String risk;
    public @Nullable Long rows;
    public final List<TableEffect> effects = new ArrayList<>();
    public final List<String> notes = new ArrayList<>();
    public Preview.@Nullable Backup backup;
    public Preview.Undo undo = new Preview.Undo(false, "Sluice cannot undo this change.");
    public @Nullable Long billedBytes;
    public final List<HiddenRule> follows = new ArrayList<>();
    public @Nullable JsonNode detail;
    public @Nullable String basis;

    public PreviewDraft(WriteKind kind, String summary, String sql) {
        this.kind = kind;
        this.summary = summary;
        this.sql = sql;
    }

    public PreviewDraft(Preview preview) {
        this(preview.kind(), preview.summary(), preview.sql());
        alwaysWaits = preview.alwaysWaits();
        risk = preview.risk();
        rows = preview.rows();
        effects.addAll(preview.effects());
        notes.addAll(preview.notes());
        backup = preview.backup();
        undo = preview.undo();
        billedBytes = preview.billedBytes();
        follows.addAll(preview.follows());
        detail = preview.detail();
        basis = preview.basis();
    }

    /** Makes it at least this harmful. The first reason for the worst kind stands. */
    public void raise(WriteKind atLeast, String reason) {
        if (atLeast.compareTo(kind) > 0) {
            kind = atLeast;
            risk = reason;
        }
    }

    public Preview finish() {
        return new Preview(
                kind,
                alwaysWaits,
                summary,
                sql,
                risk,
                rows,
                List.copyOf(effects),
                List.copyOf(notes),
                backup,
                undo,
                billedBytes,
                List.copyOf(follows),
                detail,
                basis);
    }
}
