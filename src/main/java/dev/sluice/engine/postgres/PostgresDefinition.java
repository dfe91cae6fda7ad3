package dev.sluice.engine.postgres;

import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Queries;
import dev.sluice.engine.write.Definition;
import dev.sluice.engine.write.Field;
import dev.sluice.engine.write.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A table or view for a backup: {@link PostgresDdl}'s statements in the order of a fast load, and all that it leaves out. */
final class PostgresDefinition {
    private static final String OWNED_SEQUENCES = """
            , owned AS (
                SELECT attname, deptype = 'i' AS is_identity, s.*, q.relacl AS acl,
                       format('%s.%I', q.relnamespace::regnamespace, q.relname) AS sequence
                FROM t JOIN pg_depend ON refobjid = t.oid AND refclassid = 'pg_class'::regclass
                                      AND classid = 'pg_class'::regclass AND deptype IN ('a', 'i')
                JOIN pg_sequence s ON seqrelid = objid JOIN pg_class q ON q.oid = objid
                JOIN pg_attribute ON attrelid = t.oid AND attnum = refobjsubid)
            """;

    private static final String SEQUENCES = """
            SELECT format('CREATE SEQUENCE IF NOT EXISTS %s AS %s INCREMENT %s MINVALUE %s MAXVALUE %s START %s CACHE %s%s',
                          sequence, seqtypid::regtype, seqincrement, seqmin, seqmax, seqstart, seqcache,
                          CASE WHEN seqcycle THEN ' CYCLE' END)
            FROM owned WHERE NOT is_identity ORDER BY 1""";

    private static final String CONSTRAINTS = """
            SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(c.oid))
            FROM t JOIN pg_constraint c ON conrelid = t.oid
            WHERE conislocal AND conparentid = 0 AND contype IN ('p', 'u', 'c', 'x') ORDER BY conname""";

    private static final String SETTINGS = """
            , acl AS (
                SELECT 'TABLE ' || name AS object, '' AS columns, relacl AS acl FROM t
                UNION ALL SELECT 'TABLE ' || name, format(' (%I)', attname), attacl
                    FROM t JOIN pg_attribute ON attrelid = t.oid AND NOT attisdropped
                UNION ALL SELECT 'SEQUENCE ' || sequence, '', acl FROM owned WHERE NOT is_identity)
            SELECT text FROM (
                SELECT 1, 0, CASE WHEN is_identity
                    THEN format('ALTER TABLE %s ALTER %I SET MINVALUE %s SET MAXVALUE %s SET CACHE %s SET %sCYCLE',
                                name, attname, seqmin, seqmax, seqcache, CASE WHEN NOT seqcycle THEN 'NO ' END)
                    ELSE format('ALTER SEQUENCE %s OWNED BY %s.%I', sequence, name, attname) END FROM t, owned
                UNION ALL
                SELECT 2, 0, format('ALTER TABLE %s %s TRIGGER %I', name,
                    CASE tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE REPLICA' END, tgname)
                FROM t JOIN pg_trigger ON tgrelid = t.oid WHERE NOT tgisinternal AND tgenabled <> 'O'
                UNION ALL
                SELECT 2, 0, format('ALTER TABLE %s REPLICA IDENTITY %s', name, CASE relreplident WHEN 'f' THEN 'FULL'
                    ELSE coalesce((SELECT format('USING INDEX %I', i.relname) FROM pg_index JOIN pg_class i ON i.oid = indexrelid
                                   WHERE indrelid = t.oid AND indisreplident), 'NOTHING') END)
                FROM t WHERE relkind IN ('r', 'p') AND relreplident <> 'd'
                UNION ALL
                SELECT 2, 0, rtrim(pg_get_ruledef(r.oid), ';') FROM t JOIN pg_rewrite r ON ev_class = t.oid WHERE rulename <> '_RETURN'
                UNION ALL
                SELECT 2, 0, pg_get_statisticsobjdef(s.oid) FROM t JOIN pg_statistic_ext s ON stxrelid = t.oid
                UNION ALL
                SELECT 2, 0, format('ALTER PUBLICATION %I ADD TABLE ONLY %s', pubname, name)
                FROM t JOIN pg_publication_rel r ON prrelid = t.oid JOIN pg_publication p ON p.oid = prpubid
                WHERE coalesce(to_jsonb(r) ->> 'prqual', to_jsonb(r) ->> 'prattrs') IS NULL
                UNION ALL
                SELECT 3, 0, format('ALTER %s %s OWNER TO %s', kind, name, relowner::regrole) FROM t
                UNION ALL
                SELECT 4, position, format('GRANT %s%s ON %s TO %s%s', privilege, columns, object,
                    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, CASE WHEN onward THEN ' WITH GRANT OPTION' END)
                FROM acl, aclexplode(acl) WITH ORDINALITY granted(grantor, grantee, privilege, onward, position)
            ) setting(part, position, text) ORDER BY part, position, text""";

    /** An account that does not own the referring table cannot drop its key, which then simply stays in force. */
    private static final String LINKS = """
            SELECT format('DO %L', format(
                       'BEGIN ALTER TABLE IF EXISTS %s DROP CONSTRAINT IF EXISTS %I; EXCEPTION WHEN insufficient_privilege THEN NULL; END',
                       conrelid::regclass, conname)),
                   format('DO %L', format(
                       'BEGIN IF to_regclass(%L) IS NOT NULL AND to_regclass(%L) IS NOT NULL AND NOT EXISTS (SELECT FROM pg_constraint'
                       ' WHERE conrelid = to_regclass(%1$L) AND conname = %3$L) THEN ALTER TABLE %1$s ADD CONSTRAINT %3$I %4$s; END IF; END',
                       conrelid::regclass, confrelid::regclass, conname, pg_get_constraintdef(c.oid)))
            FROM t JOIN pg_constraint c ON t.oid IN (conrelid, confrelid) WHERE contype = 'f' AND conparentid = 0 ORDER BY 1""";

    private static final String FIELDS = """
            SELECT attname, format_type(atttypid, atttypmod) FROM t JOIN pg_attribute ON attrelid = t.oid
            WHERE attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum""";

    /** A sequence that counts down is given negated, so that further on is always greater. */
    private static final String COUNTERS = """
            SELECT attname, (pg_sequence_last_value(seqrelid) * sign(seqincrement::numeric))::int8 FROM owned
            WHERE has_sequence_privilege(seqrelid, 'SELECT, USAGE') AND pg_sequence_last_value(seqrelid) IS NOT NULL""";

    private final Session session;
    private final String name;

    PostgresDefinition(Session session, RelationName name) {
        this.session = session;
        this.name = session.quote(name);
    }

    Optional<Definition> read() throws SQLException {
        List<String> table = texts(PostgresDdl.CREATE);
        if (table.isEmpty()) {
            return Optional.empty();
        }
        List<String> create = new ArrayList<>(texts(OWNED_SEQUENCES + SEQUENCES));
        create.addAll(table);
        List<String> finish = new ArrayList<>(texts(CONSTRAINTS));
        finish.addAll(texts(PostgresDdl.BELONGINGS));
        finish.addAll(texts(OWNED_SEQUENCES + SETTINGS));
        List<Field> fields = new ArrayList<>();
        forEach(FIELDS, row -> fields.add(new Field(row.getString(1), row.getString(2), false)));
        List<Definition.Toggle> links = new ArrayList<>();
        forEach(LINKS, row -> links.add(new Definition.Toggle(List.of(row.getString(1)), List.of(row.getString(2)))));
        Map<String, Long> counters = new TreeMap<>();
        forEach(OWNED_SEQUENCES + COUNTERS, row -> counters.put(row.getString(1), row.getLong(2)));
        return Optional.of(new Definition(fields, create, finish, links, counters));
    }

    private List<String> texts(String sql) throws SQLException {
        return session.texts(PostgresDdl.TARGET + sql, true, name);
    }

    private void forEach(String sql, Queries.RowHandler handler) throws SQLException {
        Queries.forEach(session.connection(), PostgresDdl.TARGET + sql, List.of(true, name), handler);
    }
}
