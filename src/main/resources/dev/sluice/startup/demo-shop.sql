-- Every person and number here is made up. The 000 prefix is never issued as a social security number.
BEGIN;

CREATE TABLE customers (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    email   TEXT NOT NULL UNIQUE,
    country TEXT NOT NULL,
    ssn     TEXT
);

CREATE TABLE products (
    id          INTEGER PRIMARY KEY,
    name        TEXT    NOT NULL,
    price_cents INTEGER NOT NULL CHECK (price_cents >= 0),
    stock       INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE orders (
    id          INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers (id),
    placed_on   TEXT    NOT NULL,
    status      TEXT    NOT NULL CHECK (status IN ('new', 'paid', 'shipped', 'cancelled'))
);
CREATE INDEX orders_by_customer ON orders (customer_id);

CREATE TABLE order_lines (
    order_id   INTEGER NOT NULL REFERENCES orders (id) ON DELETE CASCADE,
    product_id INTEGER NOT NULL REFERENCES products (id),
    quantity   INTEGER NOT NULL CHECK (quantity > 0),
    PRIMARY KEY (order_id, product_id)
);

CREATE VIEW order_totals AS
SELECT orders.id AS order_id, customers.name AS customer, orders.status,
       CAST(sum(order_lines.quantity * products.price_cents) AS INTEGER) AS total_cents
FROM orders
JOIN customers ON customers.id = orders.customer_id
JOIN order_lines ON order_lines.order_id = orders.id
JOIN products ON products.id = order_lines.product_id
GROUP BY orders.id;

INSERT INTO customers VALUES
    (1, 'Amara Okafor', 'amara@example.com', 'NG', '000-11-0001'),
    (2, 'Björn Lindqvist', 'bjorn@example.com', 'SE', '000-11-0002'),
    (3, 'Chen Wei', 'chen@example.com', 'SG', '000-11-0003'),
    (4, 'Dolores Ibáñez', 'dolores@example.com', 'ES', '000-11-0004'),
    (5, 'Eoin O''Brien', 'eoin@example.com', 'IE', '000-11-0005'),
    (6, 'Farah Haddad', 'farah@example.com', 'US', '000-11-0006');

INSERT INTO products VALUES
    (1, 'Kettle', 3490, 12),
    (2, 'Teapot', 2400, 30),
    (3, 'Green tea, 100 g', 690, 140),
    (4, 'Black tea, 100 g', 590, 0),
    (5, 'Cup and saucer', 1250, 48);

INSERT INTO orders VALUES
    (1, 1, '2026-01-05', 'shipped'),
    (2, 2, '2026-01-09', 'shipped'),
    (3, 1, '2026-02-02', 'shipped'),
    (4, 3, '2026-02-14', 'cancelled'),
    (5, 4, '2026-03-01', 'paid'),
    (6, 5, '2026-03-03', 'paid'),
    (7, 2, '2026-03-10', 'paid'),
    (8, 6, '2026-03-12', 'new');

INSERT INTO order_lines VALUES
    (1, 1, 1), (1, 3, 2), (2, 2, 1), (2, 5, 4), (3, 3, 5), (4, 1, 1),
    (5, 4, 3), (5, 5, 2), (6, 2, 1), (7, 3, 1), (7, 4, 1), (8, 1, 2);

COMMIT;
