package dev.sluice.wordpress;

import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.TableEffect;
import dev.sluice.engine.write.JdbcWriter;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.Json;
import dev.sluice.tool.Names;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Report.TableCount;
import dev.sluice.wordpress.search.Reversal.Survey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Words a search and replace, or its undo, for the reviewer. */
record SearchPreviews(JdbcWriter writer, Visibility visibility) {
    static final String DETAIL = "dry_run";

    private static final int MOST_STATEMENTS = 50;

    Preview of(Report report) {
        Map<String, Long> rows = new LinkedHashMap<>();
        for (TableCount table : report.tables()) {
            rows.put(table.table(), table.rows());
        }
        String what = "Replace " + Names.quoted(report.search()) + " with " + Names.quoted(report.replace());
        PreviewDraft draft = draft(what.replaceAll("\\p{Cntrl}", " "), report.schema(), rows);
        draft.detail = Json.MAPPER.createObjectNode().set(DETAIL, Json.MAPPER.valueToTree(report));
        draft.notes.add(
                0,
                "Each row is read again under lock, so what the site writes to these tables before then is kept, and searched too.");
        return draft.finish();
    }

    Preview of(Survey survey) {
        PreviewDraft draft = draft("Undo a search and replace", survey.schema(), survey.rows());
        if (survey.staleCaches() > 0) {
            draft.notes.add(
                    0,
                    "Transients that have expired or been refreshed since are left as they are: " + survey.staleCaches()
                            + ".");
        }
        return draft.finish();
    }

    private PreviewDraft draft(String what, String schema, Map<String, Long> rows) {
        long total = rows.values().stream().mapToLong(Long::longValue).sum();
        String statements = rows.keySet().stream()
                .limit(MOST_STATEMENTS)
                .map(table ->
                        "UPDATE " + visibility.dialect().quote(new RelationName(schema, table)) + " SET … WHERE …;")
                .collect(Collectors.joining(
                        "\n",
                        "-- By key, with each new value worked out by Sluice:\n",
                        rows.size() > MOST_STATEMENTS ? "\n…" : ""));
        PreviewDraft draft = new PreviewDraft(
                WriteKind.DESTRUCTIVE,
                what + " in " + count(total, "row") + " of " + count(rows.size(), "WordPress table"),
                statements);
        draft.risk = "It rewrites values all over the site.";
        draft.rows = total;
        rows.forEach((table, count) ->
                draft.effects.add(TableEffect.of(new RelationName(schema, table), "update", false, count)));
        List<Relation> saved =
                reached(draft.effects.stream().map(TableEffect::table).collect(Collectors.toSet()));
        // The journal holds the way back for whatever the site writes after a snapshot, so it need not be kept waiting.
        // A table that cannot roll back has no snapshot.
        draft.backup = writer.planBackup(visibility, saved, saved.stream().anyMatch(table -> !table.transactional()));
        draft.undo =
                new Preview.Undo(true, "Undo restores each replaced value, and stops if one has been edited since.");
        draft.notes.add(Answers.FLUSH_CACHE);
        return draft;
    }

    /** Those tables, and any whose rows follow a changed key of theirs. */
    private List<Relation> reached(Set<RelationName> written) {
        return visibility.catalog().relations().stream()
                .filter(table -> written.contains(table.name())
                        || table.foreignKeys().stream().anyMatch(key -> written.contains(key.target()) && follows(key)))
                .toList();
    }

    private static boolean follows(ForeignKey key) {
        return key.onUpdate() == ForeignKey.Action.CASCADE || key.onUpdate() == ForeignKey.Action.SET_NULL;
    }

    private static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
