package dev.sluice.engine.postgres;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Check;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Index;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationDraft;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Queries;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads every user schema in a few bulk queries, from one snapshot. */
final class PostgresCatalog {
    static final long FIRST_USER_OID = 16384;
    private static final String USER_SCHEMA = "n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'";

    @FunctionalInterface
    private interface PartHandler {
        void handle(RelationDraft relation, ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<Long, RelationDraft> drafts = new LinkedHashMap<>();

    private PostgresCatalog(Connection connection) {
        this.connection = connection;
    }

    /** DDL gives each catalog row that it touches a new transaction id. Temporary tables are left out. */
    static String fingerprint(Connection connection) throws SQLException {
        return String.join(" ", Queries.texts(connection, """
                WITH kept AS (SELECT oid, xmin FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't')
                SELECT count(*), sum(xmin::text::int8), current_schemas(false)::text FROM (
                    SELECT xmin FROM kept
                    UNION ALL SELECT xmin FROM pg_attribute WHERE attnum > 0 AND attrelid IN (SELECT oid FROM kept)
                    UNION ALL SELECT xmin FROM pg_constraint
                        WHERE oid >= 16384 AND (conrelid = 0 OR conrelid IN (SELECT oid FROM kept))
                    UNION ALL SELECT xmin FROM pg_attrdef WHERE adrelid IN (SELECT oid FROM kept)
                    UNION ALL SELECT xmin FROM pg_rewrite WHERE oid >= 16384
                    UNION ALL SELECT xmin FROM pg_proc WHERE oid >= 16384
                    UNION ALL SELECT xmin FROM pg_operator WHERE oid >= 16384
                    UNION ALL SELECT xmin FROM pg_cast WHERE oid >= 16384
                    UNION ALL SELECT xmin FROM pg_description WHERE objoid >= 16384
                    UNION ALL SELECT xmin FROM pg_inherits
                    UNION ALL SELECT xmin FROM pg_namespace WHERE nspname !~ '^pg_') changed"""));
    }

    static Catalog load(Connection connection) throws SQLException {
        // The pool ends the transaction and puts these back.
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        connection.setAutoCommit(false);
        PostgresCatalog loader = new PostgresCatalog(connection);
        loader.loadRelations();
        loader.loadColumns();
        loader.loadIndexes();
        loader.loadConstraints();
        loader.loadParents();
        PostgresRoutines routines = PostgresRoutines.load(connection);
        List<Relation> relations =
                loader.drafts.values().stream().map(RelationDraft::finish).toList();
        return new Catalog(loader.naming(), relations, routines.routines(), routines.hooks());
    }

    private Catalog.Naming naming() throws SQLException {
        return new Catalog.Naming(
                Queries.texts(
                        connection,
                        "SELECT nspname FROM pg_namespace n WHERE " + USER_SCHEMA
                                + " AND has_schema_privilege(oid, 'USAGE') ORDER BY 1"),
                Queries.texts(connection, "SELECT unnest(current_schemas(false))"),
                Set.of("pg_catalog", "information_schema", "pg_toast"),
                Set.copyOf(Queries.texts(
                        connection, "SELECT relname FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace")),
                false);
    }

    private void loadRelations() throws SQLException {
        Queries.forEach(connection, """
                SELECT c.oid::int8, n.nspname, c.relname, c.relkind, c.reltuples::int8, d.description,
                       CASE WHEN c.relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid) END,
                       CASE WHEN c.relkind = 'p' THEN substring(pg_get_partkeydef(c.oid) FROM '\\(.*') END
                FROM pg_class c
                JOIN pg_namespace n ON n.oid = c.relnamespace
                LEFT JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
                WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND %s
                ORDER BY 2, 3""".formatted(USER_SCHEMA), row -> {
            RelationDraft draft =
                    new RelationDraft(new RelationName(row.getString(2), row.getString(3)), kind(row.getString(4)));
            draft.rowEstimate = row.getLong(5) < 0 || draft.kind == Relation.Kind.VIEW ? null : row.getLong(5);
            draft.comment = row.getString(6);
            if (row.getString(7) != null) {
                draft.definition = row.getString(7);
            }
            if (row.getString(8) != null) {
                draft.arrangedBy.add(row.getString(8));
            }
            drafts.put(row.getLong(1), draft);
        });
    }

    private void loadColumns() throws SQLException {
        forEachPart("""
                SELECT a.attrelid::int8, a.attname, format_type(a.atttypid, a.atttypmod), NOT a.attnotnull,
                       CASE WHEN a.attgenerated = '' THEN pg_get_expr(e.adbin, 0) END,
                       CASE WHEN a.attgenerated <> '' THEN pg_get_expr(e.adbin, e.adrelid) END,
                       a.attidentity <> '', d.description
                FROM pg_attribute a
                LEFT JOIN pg_attrdef e ON e.adrelid = a.attrelid AND e.adnum = a.attnum
                LEFT JOIN pg_description d
                    ON d.objoid = a.attrelid AND d.classoid = 'pg_class'::regclass AND d.objsubid = a.attnum
                WHERE a.attrelid >= 16384 AND a.attnum > 0 AND NOT a.attisdropped
                ORDER BY a.attrelid, a.attnum""", (relation, row) -> {
            String defaultValue = row.getString(5);
            boolean numbered = row.getBoolean(7) || (defaultValue != null && defaultValue.startsWith("nextval("));
            relation.columns.add(new Column(
                    row.getString(2),
                    row.getString(3),
                    row.getBoolean(4),
                    defaultValue,
                    row.getString(6),
                    numbered,
                    row.getString(8)));
        });
    }

    private void loadIndexes() throws SQLException {
        forEachPart("""
                SELECT i.indrelid::int8, c.relname, i.indnkeyatts, i.indisunique, i.indisprimary, i.indisvalid,
                       pg_get_expr(i.indpred, i.indrelid),
                       ARRAY(SELECT coalesce(a.attname::text, pg_get_indexdef(i.indexrelid, k.position::int, true))
                             FROM unnest(i.indkey) WITH ORDINALITY k(attnum, position)
                             LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum
                             ORDER BY k.position)
                FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
                WHERE i.indrelid >= 16384 AND c.relpersistence <> 't' AND c.relnamespace <> 'pg_toast'::regnamespace
                ORDER BY c.relname""", (relation, row) -> {
            List<String> parts = texts(row, 8);
            List<String> keys = parts.subList(0, row.getInt(3));
            relation.indexes.add(new Index(
                    row.getString(2),
                    keys,
                    parts.subList(keys.size(), parts.size()),
                    row.getBoolean(4),
                    row.getString(7),
                    row.getBoolean(6)));
            if (row.getBoolean(5)) {
                relation.primaryKey.addAll(keys);
            }
        });
    }

    /** A key to a partitioned table is repeated for each partition; those copies are left out. */
    private void loadConstraints() throws SQLException {
        forEachPart("""
                SELECT c.conrelid::int8, c.conname, c.confrelid::int8, c.confdeltype, c.confupdtype,
                       CASE WHEN c.contype <> 'f' THEN pg_get_constraintdef(c.oid) END,
                       ARRAY(SELECT attname::text FROM unnest(c.conkey) WITH ORDINALITY k(attnum, position)
                             JOIN pg_attribute a ON a.attrelid = c.conrelid AND a.attnum = k.attnum ORDER BY position),
                       ARRAY(SELECT attname::text FROM unnest(c.confkey) WITH ORDINALITY k(attnum, position)
                             JOIN pg_attribute a ON a.attrelid = c.confrelid AND a.attnum = k.attnum ORDER BY position)
                FROM pg_constraint c
                WHERE c.conrelid >= 16384 AND c.contype IN ('f', 'c', 'x')
                  AND NOT EXISTS (SELECT FROM pg_constraint p WHERE p.oid = c.conparentid AND p.conrelid = c.conrelid)
                ORDER BY c.conname""", (relation, row) -> {
            RelationDraft target = drafts.get(row.getLong(3));
            if (target != null) {
                relation.foreignKeys.add(new ForeignKey(
                        row.getString(2),
                        texts(row, 7),
                        target.name,
                        texts(row, 8),
                        action(row.getString(4)),
                        action(row.getString(5))));
            } else if (row.getString(6) != null) {
                relation.checks.add(new Check(row.getString(2), row.getString(6)));
            }
        });
    }

    private void loadParents() throws SQLException {
        forEachPart("SELECT inhrelid::int8, inhparent::int8 FROM pg_inherits ORDER BY inhseqno", (relation, row) -> {
            RelationDraft parent = drafts.get(row.getLong(2));
            if (parent != null) {
                relation.parents.add(parent.name);
            }
        });
    }

    /** Runs a query whose first column is a relation's OID. */
    private void forEachPart(String sql, PartHandler handler) throws SQLException {
        Queries.forEach(connection, sql, row -> {
            RelationDraft relation = drafts.get(row.getLong(1));
            if (relation != null) {
                handler.handle(relation, row);
            }
        });
    }

    private static List<String> texts(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private static Relation.Kind kind(String relkind) {
        return switch (relkind) {
            case "p" -> Relation.Kind.PARTITIONED_TABLE;
            case "f" -> Relation.Kind.FOREIGN_TABLE;
            case "v" -> Relation.Kind.VIEW;
            case "m" -> Relation.Kind.MATERIALIZED_VIEW;
            default -> Relation.Kind.TABLE;
        };
    }

    private static ForeignKey.Action action(String code) {
        return switch (code) {
            case "r" -> ForeignKey.Action.RESTRICT;
            case "c" -> ForeignKey.Action.CASCADE;
            case "n" -> ForeignKey.Action.SET_NULL;
            case "d" -> ForeignKey.Action.SET_DEFAULT;
            default -> ForeignKey.Action.NO_ACTION;
        };
    }
}
