package dev.sluice.engine.postgres;

import dev.sluice.engine.Queries;
import dev.sluice.tool.ToolFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes the statements that recreate a table or view. The types, functions and tables that it uses must exist. */
final class PostgresDdl {
    /** Takes whether to leave out constraints and the serial shorthand, and then the name. */
    static final String TARGET = """
            WITH t AS (
                SELECT c.*, ?::boolean AS bare, format('%I.%I', n.nspname, c.relname) AS name,
                       CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW'
                                    WHEN 'f' THEN 'FOREIGN TABLE' ELSE 'TABLE' END AS kind,
                       coalesce(' WITH (' || array_to_string(reloptions, ', ') || ')', '') AS options
                FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(?))
            """;

    static final String CREATE = """
            , element AS (
                SELECT 1 AS part, attnum AS position, '' AS name, quote_ident(attname) || ' '
                    || CASE WHEN serial.yes THEN CASE atttypid WHEN 'int2'::regtype THEN 'smallserial'
                                                               WHEN 'int4'::regtype THEN 'serial' ELSE 'bigserial' END
                            ELSE format_type(atttypid, atttypmod) END
                    || CASE WHEN attcollation <> y.typcollation THEN ' COLLATE ' || attcollation::regcollation ELSE '' END
                    || CASE WHEN attidentity <> '' THEN ' GENERATED '
                                || CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END || ' AS IDENTITY'
                                || CASE WHEN (seqstart, seqincrement) = (1, 1) THEN ''
                                        ELSE format(' (START WITH %s INCREMENT BY %s)', seqstart, seqincrement) END
                            WHEN attgenerated <> '' THEN ' GENERATED ALWAYS AS (' || pg_get_expr(adbin, adrelid) || ')'
                                || CASE attgenerated WHEN 's' THEN ' STORED' ELSE ' VIRTUAL' END
                            WHEN adbin IS NOT NULL AND NOT serial.yes THEN ' DEFAULT ' || pg_get_expr(adbin, adrelid)
                            ELSE '' END
                    || CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END AS text
                FROM t
                JOIN pg_attribute a ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND attislocal
                JOIN pg_type y ON y.oid = atttypid
                LEFT JOIN pg_attrdef ON adrelid = t.oid AND adnum = attnum
                LEFT JOIN pg_sequence ON seqrelid = pg_get_serial_sequence(t.name, attname)::regclass,
                LATERAL (SELECT coalesce(NOT bare AND attnotnull AND atttypid IN (20, 21, 23)
                    AND pg_get_expr(adbin, adrelid) = format('nextval(%L::regclass)', seqrelid::regclass), false)) serial(yes)
                UNION ALL
                SELECT 2, strpos('pucfx', contype::text), conname::text,
                       format('CONSTRAINT %I %s', conname, pg_get_constraintdef(c.oid))
                FROM t JOIN pg_constraint c ON conrelid = t.oid
                WHERE NOT bare AND conislocal AND conparentid = 0 AND contype IN ('p', 'u', 'c', 'f', 'x')
            ), body AS (SELECT E' (\\n  ' || string_agg(text, E',\\n  ' ORDER BY part, position, name) || E'\\n)' AS text FROM element
            ), parent AS (
                SELECT string_agg(format('%s.%I', p.relnamespace::regnamespace, p.relname), ', ' ORDER BY inhseqno) AS names
                FROM t JOIN pg_inherits ON inhrelid = t.oid JOIN pg_class p ON p.oid = inhparent)
            SELECT 'CREATE ' || CASE relpersistence WHEN 'u' THEN 'UNLOGGED ' ELSE '' END || kind || ' ' || name
                || CASE WHEN relkind IN ('v', 'm') THEN options || E' AS\\n' || rtrim(pg_get_viewdef(t.oid, true), ';')
                   ELSE CASE WHEN relispartition
                             THEN ' PARTITION OF ' || parent.names || coalesce(body.text, '') || ' ' || pg_get_expr(relpartbound, t.oid)
                             ELSE coalesce(body.text, ' ()') || coalesce(' INHERITS (' || parent.names || ')', '') END
                        || coalesce(' PARTITION BY ' || pg_get_partkeydef(t.oid), '') || options
                        || coalesce((SELECT format(' SERVER %I', srvname) || coalesce(
                                         (SELECT ' OPTIONS (' || string_agg(format('%I %L', option_name, option_value), ', ') || ')'
                                          FROM pg_options_to_table(ftoptions)), '')
                                     FROM pg_foreign_table JOIN pg_foreign_server s ON s.oid = ftserver WHERE ftrelid = t.oid), '')
                   END
            FROM t, body, parent""";

    static final String BELONGINGS = """
            SELECT text FROM (
                SELECT 1, replace(pg_get_indexdef(indexrelid), ' ON ONLY ', ' ON ') FROM t JOIN pg_index ON indrelid = t.oid
                WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND conrelid = t.oid AND contype <> 'f')
                  AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = indexrelid)
                UNION ALL
                SELECT 2, pg_get_triggerdef(g.oid) FROM t JOIN pg_trigger g ON tgrelid = t.oid
                WHERE NOT tgisinternal AND tgparentid = 0
                UNION ALL
                SELECT 3, format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', name) FROM t WHERE relrowsecurity
                UNION ALL
                SELECT 3, format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', name) FROM t WHERE relforcerowsecurity
                UNION ALL
                SELECT 4, format('CREATE POLICY %I ON %s AS %s FOR %s TO %s', policyname, t.name, permissive, cmd,
                                 (SELECT string_agg(quote_ident(role), ', ') FROM unnest(roles) role))
                          || coalesce(' USING (' || qual || ')', '') || coalesce(' WITH CHECK (' || with_check || ')', '')
                FROM t JOIN pg_policies ON format('%I.%I', schemaname, tablename) = t.name
                UNION ALL
                SELECT 5 + objsubid, CASE objsubid WHEN 0 THEN format('COMMENT ON %s %s IS %L', kind, name, description)
                                     ELSE format('COMMENT ON COLUMN %s.%I IS %L', name, attname, description) END
                FROM t JOIN pg_description ON objoid = t.oid AND classoid = 'pg_class'::regclass
                LEFT JOIN pg_attribute ON attrelid = t.oid AND attnum = objsubid
            ) belonging(part, text) ORDER BY part, text""";

    private PostgresDdl() {}

    static String of(Connection connection, String quotedName) throws SQLException {
        List<String> statements = new ArrayList<>(Queries.texts(connection, TARGET + CREATE, false, quotedName));
        if (statements.isEmpty()) {
            throw ToolFailure.notFound(quotedName + " no longer exists. list_tables shows what does.");
        }
        statements.addAll(Queries.texts(connection, TARGET + BELONGINGS, false, quotedName));
        return String.join(";\n", statements) + ";";
    }
}
