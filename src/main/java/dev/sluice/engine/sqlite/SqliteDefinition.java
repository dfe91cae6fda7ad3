package dev.sluice.engine.sqlite;

import dev.sluice.catalog.Check;
import dev.sluice.guard.Tokens;
import dev.sluice.guard.Tokens.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What only the text of a CREATE statement tells: no pragma gives expressions. */
final class SqliteDefinition {
    private final Tokens tokens;

    SqliteDefinition(String sql) {
        // SQLite lets a comment run to the end of the text.
        tokens = Tokens.of(SqliteEngine.DIALECT, sql + "\n/**/");
    }

    String text() {
        return tokens.text(tokens.all());
    }

    String viewQuery() {
        return tokens.text(new Range(tokens.find(tokens.all(), Set.of("AS")) + 1, tokens.size()));
    }

    /** The expression of a table's generated column, by its position from 0. */
    String generatedFrom(int column) {
        int as = tokens.find(elements().get(column), Set.of("AS"));
        return tokens.text(tokens.inside(as + 1));
    }

    List<Check> checks() {
        List<Check> checks = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.follow(index, "CHECK", "(")) {
                String name = tokens.is(index - 2, "CONSTRAINT") ? tokens.name(index - 1) : null;
                checks.add(new Check(name, tokens.text(new Range(index, tokens.after(index + 1)))));
            }
        }
        return checks;
    }

    /** An index's key, by its position from 0. */
    String key(int position) {
        return tokens.text(elements().get(position));
    }

    /** A partial index's condition. */
    @Nullable
    String predicate() {
        int where = tokens.find(tokens.all(), Set.of("WHERE"));
        return where == tokens.size() ? null : tokens.text(new Range(where + 1, tokens.size()));
    }

    private List<Range> elements() {
        return tokens.split(tokens.inside(tokens.find(tokens.all(), Set.of("("))), ",");
    }
}
