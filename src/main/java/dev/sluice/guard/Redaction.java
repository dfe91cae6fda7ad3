package dev.sluice.guard;

import dev.sluice.catalog.Check;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.guard.Tokens.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Descriptions of a table or view with its hidden columns, and all that mentions one, taken out. */
public final class Redaction {
    private final Visibility visibility;

    public Redaction(Visibility visibility) {
        this.visibility = visibility;
    }

    /** The relation as a client may know it. */
    public Relation visible(Relation relation) {
        Shield shield = visibility.shield(relation);
        Mask mask = maskFor(relation);
        if (mask.hidden().isEmpty()) {
            return relation;
        }
        return new Relation(
                relation.name(),
                relation.kind(),
                shield.visibleColumns().stream()
                        .map(column -> masked(column, mask))
                        .toList(),
                relation.primaryKey().stream().anyMatch(shield::hides) ? List.of() : relation.primaryKey(),
                relation.indexes().stream()
                        .filter(index -> !shield.hiddenIndexes().contains(index))
                        .map(index -> new Index(
                                mask.apply(index.name()),
                                index.keys(),
                                index.included(),
                                index.unique(),
                                index.predicate(),
                                index.enabled()))
                        .toList(),
                relation.foreignKeys().stream()
                        .filter(key -> key.columns().stream().noneMatch(shield::hides))
                        .map(key -> new ForeignKey(
                                mask.apply(key.name()),
                                key.columns(),
                                key.target(),
                                key.targetColumns(),
                                key.onDelete(),
                                key.onUpdate()))
                        .toList(),
                relation.checks().stream()
                        .filter(check -> !shield.mentionsHidden(check.definition()))
                        .map(check -> new Check(masked(check.name(), mask), check.definition()))
                        .toList(),
                "",
                relation.parents(),
                List.of(),
                relation.transactional(),
                relation.rowEstimate(),
                masked(relation.comment(), mask));
    }

    /** A relation's comment as a client may know it. */
    public @Nullable String comment(Relation relation) {
        return relation.comment() == null ? null : text(relation, relation.comment());
    }

    /** Anyone's words about a relation, as a client may know them. */
    public String text(Relation relation, String text) {
        return maskFor(relation).apply(text);
    }

    /** The statements that create a relation, the first of which is its CREATE TABLE or CREATE VIEW. */
    public String ddl(Relation relation, String ddl) {
        Mask mask = maskFor(relation);
        if (mask.hidden().isEmpty()) {
            return ddl;
        }
        if (visibility.dialect().has(Trait.TABLE_PATHS)) {
            // Such an engine writes a table's DDL from its visible columns, since a comma there can be inside a type.
            Tokens statement = Tokens.of(visibility.dialect(), ddl);
            return masked(statement, statement.all(), mask);
        }
        // MySQL wraps some clauses of its own DDL in executable comments. They are dropped like any other.
        Tokens tokens =
                Tokens.of(visibility.dialect(), ddl.replace("/*!", "/* ").replace("/*M!", "/* "));
        List<String> statements = new ArrayList<>();
        for (Range statement : tokens.split(tokens.all(), ";")) {
            if (statement.from() == 0) {
                statements.add(
                        relation.kind().isDerived() ? masked(tokens, statement, mask) : table(tokens, statement, mask));
            } else if (!namesHidden(tokens, statement, mask)) {
                statements.add(masked(tokens, statement, mask));
            }
        }
        return String.join(";\n", statements) + (tokens.is(tokens.size() - 1, ";") ? ";" : "");
    }

    /** A view's text can name the hidden columns of the tables behind it. */
    private Mask maskFor(Relation relation) {
        Mask own = visibility.shield(relation).mask();
        if (!relation.kind().isDerived()) {
            return own;
        }
        Set<String> hidden = new HashSet<>();
        visibility.reach(relation).shields().forEach(shield -> hidden.addAll(shield.hiddenNames()));
        return new Mask(hidden, own.kept());
    }

    private static String table(Tokens tokens, Range statement, Mask mask) {
        int bracket = tokens.find(statement, Set.of("(", "PARTITION"));
        if (!tokens.is(bracket, "(")) {
            return masked(tokens, statement, mask);
        }
        List<String> elements = new ArrayList<>();
        for (Range element : tokens.split(tokens.inside(bracket), ",")) {
            if (!namesHidden(tokens, element, mask)) {
                elements.add("  " + masked(tokens, element, mask));
            }
        }
        int rest = tokens.after(bracket);
        int partitioning = tokens.find(new Range(rest, statement.to()), Set.of("PARTITION"));
        boolean hiddenKey = namesHidden(tokens, new Range(partitioning, statement.to()), mask);
        String options = masked(tokens, new Range(rest, hiddenKey ? partitioning : statement.to()), mask);
        return tokens.text(new Range(statement.from(), bracket)) + " (\n" + String.join(",\n", elements)
                + "\n  /* hidden columns are left out */\n)" + (options.isEmpty() ? "" : " " + options);
    }

    private static boolean namesHidden(Tokens tokens, Range range, Mask mask) {
        for (int index = range.from(); index < range.to(); index++) {
            // What follows REFERENCES belongs to another table, and is hidden only if our own column is.
            if (tokens.is(index, "REFERENCES")) {
                index = tokens.afterName(index + 1);
                index = tokens.is(index, "(") ? tokens.after(index) : index;
            }
            if (index < range.to() && tokens.isName(index) && mask.hidden().contains(Loose.name(tokens, index))) {
                return true;
            }
        }
        return false;
    }

    private static String masked(Tokens tokens, Range range, Mask mask) {
        StringBuilder sql = new StringBuilder();
        for (int index = range.from(); index < range.to(); index++) {
            String text = tokens.get(index).text();
            String masked = mask.apply(text);
            boolean bare = tokens.get(index).kind() == Token.Kind.WORD && !masked.equals(text);
            sql.append(tokens.get(index).gap()).append(bare ? tokens.dialect().quote(masked) : masked);
        }
        return sql.toString().strip();
    }

    private static Column masked(Column column, Mask mask) {
        return new Column(
                column.name(),
                column.type(),
                column.nullable(),
                masked(column.defaultValue(), mask),
                column.generatedFrom(),
                column.autoIncrement(),
                masked(column.comment(), mask),
                column.fields().stream().map(field -> masked(field, mask)).toList());
    }

    private static @Nullable String masked(@Nullable String text, Mask mask) {
        return text == null ? null : mask.apply(text);
    }
}
