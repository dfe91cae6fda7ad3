package dev.sluice.engine.sqlite;

import dev.sluice.catalog.Routine.Trust;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** SQLite's SQL. */
public final class SqliteDialect implements Dialect {
    private static final Set<Trait> TRAITS = EnumSet.of(
            Trait.BACKTICK_NAMES,
            Trait.BRACKET_NAMES,
            Trait.STRINGS_AS_NAMES,
            Trait.IN_TABLE,
            Trait.RESERVED_RETURNING,
            Trait.ALWAYS_RECURSIVE,
            Trait.NOT_INDEXED);
    /** A database file can define no function, so all but these compute a value and no more. */
    private static final Set<String> UNSAFE =
            Set.of("load_extension", "fts3_tokenizer", "fts5", "sqlite_log", "optimize", "rtreecheck");

    private static final Set<String> BUILT_IN_TABLES = Set.of("json_each", "json_tree", "jsonb_each", "jsonb_tree");

    @Override
    public boolean has(Trait trait) {
        return TRAITS.contains(trait);
    }

    /** Backticks, because a name in double quotes that matches nothing is read as a string. */
    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public Trust trustOfUnlisted(String lowerCaseName) {
        return UNSAFE.contains(lowerCaseName) ? Trust.UNSAFE : Trust.HARMLESS;
    }

    @Override
    public boolean isBuiltInTable(String lowerCaseName) {
        return BUILT_IN_TABLES.contains(lowerCaseName);
    }

    @Override
    public String explainPrefix() {
        return "EXPLAIN QUERY PLAN ";
    }

    /** Without a LIMIT, the ORDER BY of a derived table can be dropped. */
    @Override
    public String orderByAll(List<String> quotedColumns) {
        return "ORDER BY " + String.join(",", quotedColumns) + " LIMIT -1 OFFSET 0";
    }
}
