package dev.sluice.bench;

import dev.sluice.bench.Workload.Call;
import java.util.List;
import java.util.Map;

/** Ten columns of a table that also has a hidden one. */
final class ReadWorkloads {
    static final String TABLE = """
            CREATE TABLE items AS
            SELECT n AS id, 'item-' || n || '.' AS name, 'user' || n || '@example.com' AS email, n % 97 AS quantity,
                   (n % 10000 / 100.0)::numeric(10, 2) AS price, n % 2 = 0 AS active, n * 7919::bigint AS reference,
                   timestamp '2026-01-01' + n * interval '1 minute' AS created, date '2026-01-01' + n % 365 AS due,
                   md5(n::text) AS note, md5('card' || n) AS card
            FROM generate_series(1, 100000) n;
            ALTER TABLE items ADD PRIMARY KEY (id);
            ANALYZE items""";

    private static final String MARK = "item-";
    private static final String SELECT =
            "SELECT id, name, email, quantity, price, active, reference, created, due, note FROM items ";
    private static final String PAGE = SELECT + "WHERE id >= %d ORDER BY id LIMIT 200";

    static final List<Workload> ALL = List.of(
            query("Read by key", 16, SELECT + "WHERE id = %d", 1),
            query("200 rows", 16, PAGE, 200),
            query("200 rows", 1, PAGE, 200));

    private ReadWorkloads() {}

    private static Workload query(String name, int callers, String sql, int rows) {
        Call peers = new Call("execute_sql", Map.of("sql", sql));
        return new Workload(
                name,
                callers,
                99_000,
                Map.of(
                        Contender.SLUICE,
                        Call.ofSluice("run_query", Map.of("sql", sql)),
                        Contender.TOOLBOX,
                        peers,
                        Contender.DBHUB,
                        peers),
                MARK,
                (key, body) -> body.split(MARK, -1).length == rows + 1
                        && body.contains(MARK + key + ".")
                        && body.contains(MARK + (key + rows - 1) + "."));
    }
}
