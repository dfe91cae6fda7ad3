package dev.sluice.engine;

import dev.sluice.catalog.RelationName;
import dev.sluice.config.HiddenRule;
import dev.sluice.guard.WriteKind;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a change would do. The policy decides by it, the reviewer reads it, and the apply is held to it.
 *
 * @param alwaysWaits whether it needs approval at every level, though it is an ordinary write
 * @param summary for the AI client too, so it holds no values and no hidden names
 * @param risk why it is more than an ordinary write
 * @param rows how many it targets, cascades apart, if that is known
 * @param notes sentences on locks, triggers and the like
 * @param billedBytes on an engine that charges by the byte
 * @param follows columns to hide before it runs, since it moves hidden data or cuts what hides it
 * @param detail whatever else the change's action wants shown
 * @param basis what its author compares at apply; nobody is shown it
 */
public record Preview(
        WriteKind kind,
        boolean alwaysWaits,
        String summary,
        String sql,
        @Nullable String risk,
        @Nullable Long rows,
        List<TableEffect> effects,
        List<String> notes,
        @Nullable Backup backup,
        Undo undo,
        @Nullable Long billedBytes,
        List<HiddenRule> follows,
        @Nullable JsonNode detail,
        @Nullable String basis) {

    /**
     * What is saved first.
     *
     * @param rows false if only definitions are
     * @param locked whether writers wait from the start of the backup to the end of the change
     * @param bytes the tables' size in the database
     */
    public record Backup(
            List<RelationName> tables,
            boolean rows,
            boolean locked,
            long bytes,
            long blockSeconds,
            String description) {}

    public record Undo(boolean possible, String description) {}

    /** Without the values of hidden columns. Only this form is stored. */
    public Preview masked() {
        PreviewDraft draft = new PreviewDraft(this);
        draft.effects.replaceAll(TableEffect::masked);
        return draft.finish();
    }

    public Preview withoutBasis() {
        PreviewDraft draft = new PreviewDraft(this);
        draft.basis = null;
        return draft.finish();
    }
}
