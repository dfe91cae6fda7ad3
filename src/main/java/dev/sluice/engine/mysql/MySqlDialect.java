package dev.sluice.engine.mysql;

import dev.sluice.catalog.Routine.Trust;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The SQL of MySQL and MariaDB, with no {@code sql_mode} that changes how it is read. */
public final class MySqlDialect implements Dialect {
    private static final Set<Trait> TRAITS = EnumSet.of(
            Trait.HASH_COMMENTS,
            Trait.EXECUTABLE_COMMENTS,
            Trait.BACKSLASH_STRINGS,
            Trait.BACKTICK_NAMES,
            Trait.DIGIT_NAMES,
            Trait.VARIABLES,
            Trait.JOINED_WRITES,
            Trait.FRAGILE_RECURSION,
            Trait.INDEX_HINTS,
            Trait.SHOWS_OBJECTS);

    @Override
    public boolean has(Trait trait) {
        return TRAITS.contains(trait);
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public Trust trustOfUnlisted(String lowerCaseName) {
        return MySqlBuiltIns.trust(lowerCaseName);
    }

    @Override
    public boolean isBuiltInTable(String lowerCaseName) {
        return lowerCaseName.equals("dual");
    }

    /** Named, because newer MySQL defaults to a tree that prints the values of rows it has read. */
    @Override
    public String explainPrefix() {
        return "EXPLAIN FORMAT=TRADITIONAL ";
    }

    /** Without a LIMIT, the ORDER BY of a derived table is dropped. */
    @Override
    public String orderByAll(List<String> quotedColumns) {
        return "ORDER BY " + String.join(",", quotedColumns) + " LIMIT 9223372036854775807";
    }

    static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
