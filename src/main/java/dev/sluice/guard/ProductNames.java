package dev.sluice.guard;

import dev.sluice.catalog.RelationName;
import dev.sluice.guard.Tokens.Range;

/**
 * A data product is named {@code "connection"."schema"."table"}, and a model will paste that into its query. No engine
 * knows the connection, and two take double quotes for a string, so the name becomes the engine's own before the check.
 */
final class ProductNames {
    private ProductNames() {}

    /** The statement, lexed afresh if it held such a name. */
    static Tokens resolved(Tokens tokens, String connection, Visibility visibility) {
        Rewrite rewrite = new Rewrite(tokens);
        boolean changed = false;
        for (int index = 0; index + 4 < tokens.size(); index++) {
            if (tokens.is(index + 1, ".")
                    && tokens.is(index + 3, ".")
                    && !tokens.is(index - 1, ".")
                    && isPart(tokens, index)
                    && isPart(tokens, index + 2)
                    && isPart(tokens, index + 4)
                    && tokens.name(index).equalsIgnoreCase(connection)) {
                RelationName name = new RelationName(tokens.name(index + 2), tokens.name(index + 4));
                // The connection may be named like a schema, and then this can be schema.table.column.
                if (visibility.isOffered(name.schema())
                        && visibility.catalog().find(name).isPresent()) {
                    rewrite.replace(
                            new Range(index, index + 5), tokens.dialect().quote(name));
                    changed = true;
                    index += 4;
                }
            }
        }
        return changed ? Tokens.ofStatement(tokens.dialect(), rewrite.sql()) : tokens;
    }

    private static boolean isPart(Tokens tokens, int index) {
        return tokens.get(index).isName() || tokens.get(index).text().startsWith("\"");
    }
}
