package dev.sluice.guard;

import dev.sluice.guard.Mention.Role;
import dev.sluice.guard.Tokens.Range;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import java.util.Set;

/** The table that a write changes cannot become a derived table, so the write must keep clear of what it hides. */
final class TargetCheck {
    private TargetCheck() {}

    static void protect(Footprint footprint, Rewrite rewrite) {
        Outline outline = footprint.outline();
        footprint.tables().forEach((mention, shield) -> {
            if (mention.role() == Role.TARGET && shield.withholdsAnything()) {
                requireClear(outline, mention, shield);
                requireNamedColumns(outline.tokens(), mention, shield);
                Secrets.Rows secretRows = shield.secretRows();
                if (secretRows != null) {
                    spareSecretRows(outline, mention, secretRows, rewrite);
                }
            }
        });
    }

    static void requireClear(Outline outline, Mention mention, Shield shield) {
        Exposure exposure = new Exposure(outline, mention, shield);
        int column = exposure.namedColumn();
        if (column != Mention.NONE) {
            throw ToolFailure.refused(shield.relation().name() + " has no column "
                    + Names.quoted(outline.tokens().name(column))
                    + " that you can use. describe_table lists its columns;"
                    + " if the name belongs to another table, put that table's alias before it.");
        }
        if (exposure.takesWholeRow()) {
            throw ToolFailure.refused(
                    "The statement may take whole rows of " + shield.relation().name()
                            + ", or a column that describe_table does not list. Name each column, with no * or NATURAL.");
        }
    }

    private static void requireNamedColumns(Tokens tokens, Mention mention, Shield shield) {
        int next = mention.whole().to();
        boolean listsColumns =
                (tokens.is(next, "(") && tokens.isName(next + 1) && !tokens.isOneOf(next + 1, ReadCheck.QUERIES))
                        || tokens.is(next, "SET")
                        || tokens.is(next, "DEFAULT");
        boolean byPosition = isInsert(tokens, mention) && !listsColumns;
        for (int index = next; tokens.is(mention.block(), "MERGE") && index < tokens.size(); index++) {
            byPosition |= tokens.follow(index, "THEN", "INSERT")
                    && !tokens.is(index + 2, "(")
                    && !tokens.is(index + 2, "DEFAULT");
        }
        if (byPosition && !shield.hiddenNames().isEmpty()) {
            throw ToolFailure.refused("List the columns of " + shield.relation().name()
                    + " after its name: some are hidden, so positions would not match.");
        }
    }

    /** An UPDATE or DELETE gets our filter before its own condition. Whatever could overwrite a row unseen is refused. */
    private static void spareSecretRows(Outline outline, Mention mention, Secrets.Rows secretRows, Rewrite rewrite) {
        Tokens tokens = outline.tokens();
        Range write = outline.writes().stream()
                .filter(range -> range.from() == mention.block())
                .findFirst()
                .orElseThrow();
        boolean alone = outline.mentions().stream()
                        .filter(other -> other.block() == mention.block())
                        .count()
                == 1;
        boolean overwrites = tokens.find(write, Set.of("REPLACE", "MERGE", "DUPLICATE", "CONFLICT"))
                        < tokens.find(write, Set.of("SET", "WHERE"))
                || tokens.find(write, Set.of("DUPLICATE", "CONFLICT")) < write.to();
        if (overwrites || !alone) {
            throw ToolFailure.refused(tokens.text(mention.name())
                    + " holds secrets among its rows. Use a plain INSERT, or an UPDATE or DELETE of that table alone.");
        }
        if (isInsert(tokens, mention)) {
            return;
        }
        int where = tokens.find(write, Set.of("WHERE"));
        int end = tokens.find(write, Set.of("ORDER", "LIMIT", "RETURNING"));
        String allowed = secretRows.allowing(tokens.dialect());
        if (where < end) {
            // The planner may reorder AND, so the caller's condition is also kept from running on a secret row.
            String condition = rewrite.sql(new Range(where + 1, end));
            boolean readsValue = Loose.namesIn(tokens, new Range(where, end)).contains(secretRows.valueColumn());
            rewrite.replace(
                    new Range(where, end),
                    readsValue
                            ? "WHERE CASE WHEN " + allowed + " THEN (" + condition + ") ELSE FALSE END"
                            : "WHERE " + allowed + " AND (" + condition + ")");
        } else {
            rewrite.append(end - 1, " WHERE " + allowed);
        }
    }

    private static boolean isInsert(Tokens tokens, Mention mention) {
        return tokens.is(mention.block(), "INSERT") || tokens.is(mention.block(), "REPLACE");
    }
}
