package dev.sluice.engine.postgres;

import dev.sluice.catalog.Routine;
import dev.sluice.guard.Dialect;
import dev.sluice.guard.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** PostgreSQL's SQL, with {@code standard_conforming_strings} on. */
public final class PostgresDialect implements Dialect {
    private static final Set<Trait> TRAITS = EnumSet.of(
            Trait.NESTED_COMMENTS,
            Trait.RETURN_ENDS_COMMENT,
            Trait.DOLLAR_STRINGS,
            Trait.LONG_OPERATORS,
            Trait.FOLDS_NAMES,
            Trait.ROW_VALUES,
            Trait.TABLE_PREFIXES,
            Trait.RESERVED_RETURNING,
            Trait.GROUPS_BY_KEY);

    /** The words of the grammar, and of PL/pgSQL, that a bracket can follow. */
    private static final Set<String> SYNTAX = Set.of("""
            all and any array as assert asymmetric between both by case cast char character coalesce columns conflict
            cube current_time current_timestamp dec decimal default distinct else elsif escape except exists extract
            filter first float for from greatest group grouping groups having if ilike in insert intersect join json
            json_array json_arrayagg json_exists json_objectagg json_query json_scalar json_serialize json_table
            json_value lateral leading least like limit localtime localtimestamp materialized merge_action nchar next
            not nullif offset on only operator or over overlaps passing perform placing query range repeatable return
            returning rollup row rows second select set sets some symmetric then to trailing treat trim union using
            value values varbit variadic varying when where while xmlattributes xmlconcat xmlelement xmlforest
            xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable zone""".split("\\s+"));

    @Override
    public boolean has(Trait trait) {
        return TRAITS.contains(trait);
    }

    @Override
    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public Routine.Trust trustOfUnlisted(String lowerCaseName) {
        return SYNTAX.contains(lowerCaseName) ? Routine.Trust.HARMLESS : Routine.Trust.UNKNOWN;
    }

    @Override
    public boolean isBuiltInTable(String lowerCaseName) {
        return false;
    }

    @Override
    public String explainPrefix() {
        return "EXPLAIN ";
    }

    /** As text, since json and the geometric types have no order. */
    @Override
    public String orderByAll(List<String> quotedColumns) {
        return "ORDER BY ROW(" + String.join(",", quotedColumns) + ")::text";
    }
}
