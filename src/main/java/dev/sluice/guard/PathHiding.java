package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * {@link Hiding} for {@link Trait#TABLE_PATHS}. It also leaves the engine no choice about a path: a table gets its full
 * name, and an array becomes an UNNEST, which cannot be a table.
 */
final class PathHiding {
    /** A table's own name stands for its whole row, even where a column has that name, so columns go by this alias. */
    private static final String ROW = "_row";

    private static final Set<String> BEFORE_STAR = Set.of("SELECT", "DISTINCT", "ALL", "STRUCT", ",");

    private final Footprint footprint;
    private final Outline outline;
    private final Tokens tokens;
    private final Dialect dialect;
    private final Rewrite rewrite;
    private final Set<String> words;
    private final Map<Integer, Set<String>> leftOutOfStars = new HashMap<>();

    private PathHiding(Footprint footprint, Rewrite rewrite) {
        this.footprint = footprint;
        this.outline = footprint.outline();
        this.tokens = outline.tokens();
        this.dialect = tokens.dialect();
        this.rewrite = rewrite;
        this.words = Loose.namesIn(tokens, tokens.all());
    }

    static void apply(Footprint footprint, Rewrite rewrite) {
        PathHiding hiding = new PathHiding(footprint, rewrite);
        hiding.dropQualifiers();
        footprint.arrays().forEach(hiding::unnest);
        footprint.tables().forEach((mention, shield) -> {
            if (mention.role() != Role.TARGET) {
                hiding.derive(mention, shield);
            }
        });
        hiding.leftOutOfStars.forEach(hiding::leaveOut);
    }

    private void unnest(Mention array) {
        String alias = array.alias() == Mention.NONE ? " AS " + handle(array) : "";
        rewrite.replace(array.name(), "UNNEST(" + tokens.text(array.name()) + ")" + alias);
    }

    private void derive(Mention mention, Shield shield) {
        Relation relation = shield.relation();
        Range clauses = new Range(mention.handleToken() + 1, mention.whole().to());
        // An earlier version of the table can have columns and fields that the catalog no longer lists.
        boolean travels = travels(tokens, mention) && footprint.visibility().hasRules();
        boolean reorder = shield.isArrangedByHidden()
                || (relation.kind().isDerived()
                        && footprint.visibility().reach(relation).shields().stream()
                                .anyMatch(Shield::isArrangedByHidden));
        if (!shield.withholdsAnything() && !travels && !reorder) {
            if (!mention.isQualified()) {
                rewrite.replace(mention.name(), dialect.quote(relation.name()));
            }
            return;
        }
        List<String> items = new ArrayList<>();
        for (Column column : shield.visibleColumns()) {
            items.add(item(ROW, column.name(), column, shield, travels));
        }
        for (String pseudo : pseudoColumns(relation)) {
            items.add(ROW + "." + pseudo + " AS " + pseudo);
            starsOver(mention)
                    .forEach(star -> leftOutOfStars
                            .computeIfAbsent(star, unused -> new LinkedHashSet<>())
                            .add(pseudo));
        }
        Secrets.Rows secretRows = shield.secretRows();
        String query = "(SELECT " + String.join(",", items) + " FROM " + dialect.quote(relation.name()) + " AS " + ROW
                + bracketed(clauses)
                + (secretRows == null ? "" : " WHERE " + secretRows.allowing(dialect))
                + (reorder ? " " + dialect.orderByAll(List.of()) : "") + ")";
        if (mention.role() == Role.WHOLE_TABLE) {
            rewrite.replace(
                    new Range(mention.whole().from() - 1, mention.whole().to()), query);
        } else {
            rewrite.replace(mention.whole(), query + " AS " + handle(mention));
        }
    }

    static boolean travels(Tokens tokens, Mention mention) {
        return mention.handleToken() + 1 < mention.whole().to() && tokens.is(mention.handleToken() + 1, "FOR");
    }

    /** In brackets, a timestamp can only be an expression, and so cannot add a clause that sees the table itself. */
    private String bracketed(Range clauses) {
        int sample = tokens.find(clauses, Set.of("TABLESAMPLE"));
        String version = sample == clauses.from()
                ? ""
                : " FOR SYSTEM_TIME AS OF (" + tokens.text(new Range(tokens.find(clauses, Set.of("OF")) + 1, sample))
                        + ")";
        return version + (sample < clauses.to() ? " " + tokens.text(new Range(sample, clauses.to())) : "");
    }

    /** A column or field. One that holds a hidden field is built anew from the others. */
    private String item(String owner, String path, Column column, Shield shield, boolean always) {
        String name = dialect.quote(column.name());
        String value = owner + "." + name;
        Secrets.Rows secretRows = shield.secretRows();
        if (secretRows != null && secretRows.valueColumn().equals(path)) {
            return "IF(" + secretRows.allowing(dialect) + "," + value + ",NULL) AS " + name;
        }
        if (column.fields().isEmpty() || !(always || shield.hidesInside(path))) {
            return value + " AS " + name;
        }
        String element = "_element" + path.length();
        String fields = column.fields().stream()
                .map(field ->
                        item(column.isArray() ? element : value, path + "." + field.name(), field, shield, always))
                .collect(Collectors.joining(","));
        return column.isArray()
                ? "ARRAY(SELECT AS STRUCT " + fields + " FROM UNNEST(" + value + ") AS " + element
                        + " WITH OFFSET AS _offset ORDER BY _offset) AS " + name
                : "IF(" + value + " IS NULL,NULL,STRUCT(" + fields + ")) AS " + name;
    }

    /** Those that the statement uses. A derived table has to pass them on. */
    private List<String> pseudoColumns(Relation relation) {
        List<String> present = new ArrayList<>();
        if (Wildcards.isWildcard(relation.name())) {
            present.add("_TABLE_SUFFIX");
        }
        if (relation.arrangedBy().contains("_PARTITIONTIME")) {
            present.addAll(List.of("_PARTITIONTIME", "_PARTITIONDATE"));
        }
        if (relation.kind() == Relation.Kind.FOREIGN_TABLE) {
            present.add("_FILE_NAME");
        }
        present.removeIf(name -> !words.contains(Loose.name(name)));
        return present;
    }

    private List<Integer> starsOver(Mention mention) {
        List<Integer> stars = new ArrayList<>();
        String handle = Loose.name(tokens, mention.handleToken());
        for (int index = Math.max(mention.block(), 0); index < mention.whole().from(); index++) {
            boolean ours = tokens.isOneOf(index - 1, BEFORE_STAR)
                    || (tokens.is(index - 1, ".")
                            && Loose.name(tokens, index - 2).equals(handle));
            if (tokens.is(index, "*") && ours && outline.blockOf(index) == mention.block()) {
                stars.add(index);
            }
        }
        return stars;
    }

    private void leaveOut(int star, Set<String> pseudoColumns) {
        String names = String.join(",", pseudoColumns);
        if (tokens.follow(star + 1, "EXCEPT", "(")) {
            rewrite.append(star + 2, names + ",");
        } else {
            rewrite.append(star, " EXCEPT(" + names + ")");
        }
    }

    /** Once {@code `project.dataset.table`.column} is cut into parts, only the table's own name is in scope. */
    private void dropQualifiers() {
        Set<RelationName> unaliased = footprint.tables().entrySet().stream()
                .filter(table -> table.getKey().alias() == Mention.NONE)
                .map(table -> table.getValue().relation().name())
                .collect(Collectors.toSet());
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).kind() != Token.Kind.QUOTED_NAME || outline.isDeclaration(index)) {
                continue;
            }
            int last = index;
            while (tokens.is(last + 1, ".")
                    && tokens.get(last + 2).position() == tokens.get(index).position()) {
                last += 2;
            }
            if (last > index && unaliased.contains(new RelationName(tokens.schemaOf(last), tokens.name(last)))) {
                rewrite.replace(new Range(index, last + 1), dialect.quote(tokens.name(last)));
            }
            index = last;
        }
    }

    private String handle(Mention mention) {
        return dialect.quote(tokens.name(mention.handleToken()));
    }
}
