package dev.sluice.served;

import dev.sluice.config.EngineKind;
import dev.sluice.testing.TestDatabase;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A database with one table of orders. Each test works on an order of its own, so tests share it in any order. */
public final class Shop {
    /** The connections in {@code served.yaml} that each have a shop to themselves. */
    public static final Map<String, EngineKind> ENGINES =
            Map.of("postgresql", EngineKind.POSTGRESQL, "mariadb", EngineKind.MYSQL, "sqlite", EngineKind.SQLITE);

    private final TestDatabase database;
    private final AtomicInteger orders = new AtomicInteger();

    public Shop(EngineKind engine) {
        database = TestDatabase.create(engine)
                .run("CREATE TABLE orders (id integer PRIMARY KEY, quantity integer NOT NULL, card varchar(20))");
    }

    /** A statement that shows how many times it has run. */
    public static String addOne(int order) {
        return "UPDATE orders SET quantity = quantity + 1 WHERE id = " + order;
    }

    public TestDatabase database() {
        return database;
    }

    public String url() {
        return database.urlText();
    }

    /** Adds an order with a quantity of 1. */
    public int newOrder() {
        int id = orders.incrementAndGet();
        database.run("INSERT INTO orders VALUES (" + id + ", 1, '4111')");
        return id;
    }

    public int quantity(int order) {
        return Integer.parseInt(
                database.rows("SELECT quantity FROM orders WHERE id = " + order).get(0));
    }
}
