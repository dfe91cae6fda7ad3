package dev.sluice.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Relation} while the rows of several bulk queries are being gathered into it. */
public final class RelationDraft {
    public final RelationName name;
    public final Relation.Kind kind;
    public final List<Column> columns = new ArrayList<>();
    public final List<String> primaryKey = new ArrayList<>();
    public final List<Index> indexes = new ArrayList<>();
    public final List<ForeignKey> foreignKeys = new ArrayList<>();
    public final List<Check> checks = new ArrayList<>();
    public final List<RelationName> parents = new ArrayList<>();
    public final List<String> arrangedBy = new ArrayList<>();
    public String definition = "";
    public boolean transactional = true;
    public @Nullable Long rowEstimate;
    public @Nullable String comment;

    public RelationDraft(RelationName name, Relation.Kind kind) {
        this.name = name;
        this.kind = kind;
    }

    public Relation finish() {
        return new Relation(
                name,
                kind,
                List.copyOf(columns),
                List.copyOf(primaryKey),
                List.copyOf(indexes),
                List.copyOf(foreignKeys),
                List.copyOf(checks),
                definition,
                List.copyOf(parents),
                List.copyOf(arrangedBy),
                transactional,
                rowEstimate,
                comment);
    }
}
