package dev.sluice.engine.postgres;

import dev.sluice.catalog.Hook;
import dev.sluice.catalog.Routine;
import dev.sluice.catalog.Routine.DotCall;
import dev.sluice.catalog.Routine.Trust;
import dev.sluice.engine.Queries;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Loads every function with how far it can be trusted, and the operators and types that run a user's code. */
record PostgresRoutines(List<Routine> routines, List<Hook> hooks) {
    private static final Set<String> WELL_KNOWN_EXTENSIONS = Set.of(
            "postgis vector pg_trgm citext hstore ltree cube earthdistance fuzzystrmatch unaccent intarray isn btree_gin btree_gist pgcrypto uuid-ossp"
                    .split(" "));
    /** Types whose values print as the names of objects. Each has a function of the same name. */
    private static final List<String> OBJECT_NAME_TYPES =
            List.of("regclass regproc regprocedure regoper regoperator regrole regnamespace".split(" "));

    private static final Pattern HARMLESS = Pattern.compile("""
            (?x) random(_normal)? | clock_timestamp | timeofday | gen_random_(uuid|bytes) | uuidv[47] | uuid_generate_v.*
            | array_(shuffle|sample) | system | bernoulli
            | pg_( typeof | size_pretty | size_bytes | column_size | collation_for | backend_pid | client_encoding
                 | postmaster_start_time | is_in_recovery | (relation|table|indexes|total_relation|database)_size )""");
    /** Declared stable, yet they run SQL text, take a transaction id, or show settings, statistics or other sessions. */
    private static final Pattern UNSAFE = Pattern.compile("""
            (?x) .*_to_xml.* | ts_stat | ts_rewrite | txid_current | pg_current_xact_id | current_setting | pg_show_all_.*
            | pg_stat_get_.* | pg_mcv_list_items | pg_config | pg_prepared_statement | pg_cursor | pg_get_publication_tables
            | _?st_(estimated_?extent|find_?extent) | find_srid | _?postgis_(?!(full_|lib_)?version|typmod).*""");

    private static final Pattern READS_CATALOG =
            Pattern.compile("_?pg_.*|.*_description|has_.*_privilege|to_reg.*|format_type|row_security_active|"
                    + String.join("|", OBJECT_NAME_TYPES));

    static PostgresRoutines load(Connection connection) throws SQLException {
        PostgresRoutines loaded = new PostgresRoutines(new ArrayList<>(), new ArrayList<>());
        Set<Long> plainFunctions = new HashSet<>();
        String body = connection.getMetaData().getDatabaseMajorVersion() >= 14
                ? "coalesce(pg_get_function_sqlbody(p.oid), p.prosrc)"
                : "p.prosrc";
        Queries.forEach(connection, """
                SELECT p.oid::int8 AS oid, n.nspname, p.proname, p.provolatile = 'v' AS volatile, l.lanname, x.extname,
                       'cstring'::regtype = ANY (p.proargtypes::oid[] || p.prorettype) AS raw_input,
                       p.pronargs >= 1 AND p.pronargs - p.pronargdefaults <= 1 AS unary,
                       t.typtype IN ('c', 'p', 'd') AS takes_row,
                       CASE WHEN p.oid < 16384 THEN NULL
                            WHEN p.prokind = 'a' THEN (
                                SELECT 'SELECT ' || string_agg(f::oid::regproc || '()', ',')
                                FROM pg_aggregate g, unnest(ARRAY[aggtransfn, aggfinalfn, aggcombinefn, aggmtransfn,
                                                                  aggminvtransfn, aggmfinalfn]) f
                                WHERE g.aggfnoid = p.oid AND f::oid <> 0)
                            WHEN l.lanname IN ('sql', 'plpgsql') THEN %s
                            WHEN p.prosrc ~ '^(multi)?range_constructor' THEN 'SELECT'
                       END || E'\\n;SELECT NULL::' || format_type(p.prorettype, NULL)
                           || coalesce(',' || pg_get_expr(p.proargdefaults, 0), '') AS source
                FROM pg_proc p
                JOIN pg_namespace n ON n.oid = p.pronamespace
                JOIN pg_language l ON l.oid = p.prolang
                LEFT JOIN pg_type t ON t.oid = p.proargtypes[0]
                LEFT JOIN pg_depend d ON d.classid = 'pg_proc'::regclass AND d.objid = p.oid AND d.deptype = 'e'
                LEFT JOIN pg_extension x ON x.oid = d.refobjid
                WHERE p.prokind <> 'p' AND n.nspname !~ '^pg_temp'""".formatted(body), row -> {
            Routine routine = routine(row);
            loaded.routines.add(routine);
            // Only a superuser can install C, and an operator or cast takes no table's name.
            boolean compiled = row.getString("lanname").equals("c") && !row.getBoolean("volatile");
            if (routine.trust() == Trust.HARMLESS || compiled) {
                plainFunctions.add(row.getLong("oid"));
            }
        });
        // A type's name works as a cast. Whatever code that runs is among the hooks.
        Queries.forEach(
                connection,
                """
                SELECT nspname, typname FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace
                WHERE typtype IN ('b', 'd', 'e') AND typcategory <> 'A'""",
                row -> loaded.routines.add(
                        new Routine(row.getString(1), row.getString(2), Trust.HARMLESS, "", DotCall.NOTHING)));
        loaded.loadHooks(connection, plainFunctions);
        return loaded;
    }

    private static Routine routine(ResultSet row) throws SQLException {
        String name = row.getString("proname");
        String source = row.getString("source");
        String extension = row.getString("extname");
        boolean known = row.getLong("oid") < PostgresCatalog.FIRST_USER_OID
                || (extension != null && WELL_KNOWN_EXTENSIONS.contains(extension));
        Trust ofUser = source == null ? Trust.UNSAFE : Trust.BY_SOURCE;
        Trust trust = known ? trustOfKnown(name, row.getBoolean("volatile") || row.getBoolean("raw_input")) : ofUser;
        DotCall unary = row.getBoolean("takes_row") ? DotCall.A_ROW : DotCall.A_VALUE;
        return new Routine(
                row.getString("nspname"),
                name,
                trust,
                trust == Trust.BY_SOURCE ? Objects.requireNonNull(source) : "",
                row.getBoolean("unary") ? unary : DotCall.NOTHING);
    }

    private static Trust trustOfKnown(String name, boolean suspect) {
        if (HARMLESS.matcher(name).matches()) {
            return Trust.HARMLESS;
        }
        if (name.equals("nextval") || name.equals("currval") || name.equals("lastval")) {
            return Trust.ADVANCES_SEQUENCE;
        }
        if (suspect || UNSAFE.matcher(name).matches()) {
            return Trust.UNSAFE;
        }
        return READS_CATALOG.matcher(name).matches() ? Trust.READS_CATALOG : Trust.HARMLESS;
    }

    private void loadHooks(Connection connection, Set<Long> plainFunctions) throws SQLException {
        for (String type : OBJECT_NAME_TYPES) {
            hooks.add(new Hook(Hook.Kind.TYPE, type, "SELECT pg_catalog.to_regclass()"));
        }
        Queries.forEach(connection, """
                SELECT 'OPERATOR', oprname::text, oprcode::oid::int8, 'SELECT ' || oprcode || '()'
                FROM pg_operator WHERE oid >= 16384 AND oprcode::oid <> 0
                UNION ALL
                SELECT 'CAST', name, castfunc::int8, 'SELECT ' || castfunc::regproc || '()'
                FROM pg_cast c JOIN pg_type t ON t.oid IN (castsource, casttarget),
                     unnest(ARRAY[t.typname::text, split_part(format_type(t.oid, NULL), ' ', 1)]) name
                WHERE c.oid >= 16384 AND castfunc <> 0 AND (t.oid >= 16384 OR greatest(castsource, casttarget) < 16384)
                UNION ALL
                SELECT 'TYPE', typname::text, 0, 'SELECT NULL::' || format_type(typbasetype, NULL) || coalesce(
                    (SELECT string_agg(',' || pg_get_expr(conbin, 0), '') FROM pg_constraint WHERE contypid = t.oid), '')
                FROM pg_type t WHERE oid >= 16384 AND typtype = 'd'
                UNION ALL
                SELECT 'TYPE', relname::text, 0, 'SELECT ' || string_agg('NULL::' || format_type(atttypid, NULL), ',')
                FROM pg_class c JOIN pg_attribute a ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
                WHERE c.oid >= 16384 AND relkind = 'c' GROUP BY c.oid, relname""", row -> {
            if (!plainFunctions.contains(row.getLong(3))) {
                hooks.add(new Hook(Hook.Kind.valueOf(row.getString(1)), row.getString(2), row.getString(4)));
            }
        });
    }
}
