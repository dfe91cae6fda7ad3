package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.Routine;
import dev.sluice.config.HiddenRule;
import dev.sluice.guard.WriteShape.Verb;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A {@link CheckedWrite} while its statement is being read. */
final class WriteDraft {
    final Visibility visibility;
    final Tokens tokens;
    final List<Relation> tables = new ArrayList<>();
    final Set<WriteShape.Feature> features = new HashSet<>();
    final Set<HiddenRule> follows = new LinkedHashSet<>();
    Verb verb = Verb.DEFINE;
    String summary = "";
    String sql;

    @Nullable
    RowWrite rows;

    private WriteKind kind = WriteKind.WRITE;
    private @Nullable String risk;

    WriteDraft(Visibility visibility, Tokens tokens) {
        this.visibility = visibility;
        this.tokens = tokens;
        this.sql = tokens.text(tokens.all());
    }

    /** The first reason for the worst kind stands. */
    void raise(WriteKind atLeast, String reason) {
        if (atLeast.compareTo(kind) > 0) {
            kind = atLeast;
            risk = reason;
        }
    }

    boolean isOrdinary() {
        return kind == WriteKind.WRITE;
    }

    void weighCall(Routine routine) {
        Reach reach = visibility.reach(routine);
        if (reach.exposes()) {
            throw ToolFailure.refused("The code behind " + routine.name() + " can reach hidden data. Leave it out.");
        }
        if (routine.trust() != Routine.Trust.ADVANCES_SEQUENCE
                && reach.problem().isPresent()) {
            raise(WriteKind.UNRECOGNISED, "It calls " + routine.name() + "(), which could do anything.");
        }
    }

    boolean isUnrecognised() {
        return kind == WriteKind.UNRECOGNISED;
    }

    String tableNames() {
        return tables.stream().map(table -> table.name().toString()).distinct().collect(Collectors.joining(", "));
    }

    CheckedWrite finish() {
        List<Column> columns = tables.stream()
                .flatMap(table -> visibility.shield(table).visibleColumns().stream())
                .toList();
        Set<String> names = Loose.namesIn(tokens, tokens.all());
        Set<String> kept = new HashSet<>(names);
        kept.addAll(Loose.names(columns.stream().map(Column::name).toList()));
        WriteShape shape = new WriteShape(
                isUnrecognised() ? Verb.UNKNOWN : verb,
                tables.stream().distinct().toList(),
                Set.copyOf(features),
                risk,
                isUnrecognised() ? null : rows,
                List.copyOf(follows),
                names);
        // Triggers and cascades can raise an error about any table.
        return new CheckedWrite(
                kind, summary, sql, columns, Following.mask(visibility, kept), visibility.withholdsAnything(), shape);
    }
}
