package dev.sluice.bench;

import java.util.List;

/**
 * One query under load. To measure something new, add it to {@link #ALL}.
 *
 * @param sql has {@code %d} for a key, which is new for every call so that no server can answer from a cache
 * @param rows how many rows it returns, from that key upwards
 */
record Workload(String name, int callers, String sql, int rows) {
    static final int KEYS = 99_000;

    /** Every row's name starts with this, and no error does. */
    static final String MARK = "item-";

    static final String TABLE = """
            CREATE TABLE items AS
            SELECT n AS id, 'item-' || n || '.' AS name, 'user' || n || '@example.com' AS email, n % 97 AS quantity,
                   (n % 10000 / 100.0)::numeric(10, 2) AS price, n % 2 = 0 AS active, n * 7919::bigint AS reference,
                   timestamp '2026-01-01' + n * interval '1 minute' AS created, date '2026-01-01' + n % 365 AS due,
                   md5(n::text) AS note, md5('card' || n) AS card
            FROM generate_series(1, 100000) n;
            ALTER TABLE items ADD PRIMARY KEY (id);
            ANALYZE items""";

    private static final String SELECT =
            "SELECT id, name, email, quantity, price, active, reference, created, due, note FROM items ";
    private static final String PAGE = SELECT + "WHERE id >= %d ORDER BY id LIMIT 200";

    static final List<Workload> ALL = List.of(
            new Workload("key", 16, SELECT + "WHERE id = %d", 1),
            new Workload("200-rows", 16, PAGE, 200),
            new Workload("200-rows-alone", 1, PAGE, 200));

    /** Whether an answer holds the rows for a key and no others, in whatever shape its server gives them. */
    boolean isAnswered(int key, String body) {
        return body.split(MARK, -1).length == rows + 1
                && body.contains(MARK + key + ".")
                && body.contains(MARK + (key + rows - 1) + ".");
    }
}
