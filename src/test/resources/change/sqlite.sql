CREATE TABLE items (
  id integer PRIMARY KEY AUTOINCREMENT, n int NOT NULL DEFAULT 0 CHECK (n >= 0), big bigint, price numeric, f8 real, ok boolean,
  label varchar(40) COLLATE NOCASE UNIQUE, body text, bytes blob, born date, doc json, anything,
  twice int GENERATED ALWAYS AS (n * 2) STORED, touched int);
INSERT INTO items (n, big, price, f8, ok, label, body, bytes, born, doc, anything) VALUES
  (1, 9007199254740993, 19.9, 0.1 + 0.2, true, 'it''s', 'a\b' || char(10, 9, 13, 0) || '" é😀', X'00FF5C0A27', '2024-02-29', '{"b":9007199254740993,"a":[1.10,null]}', '007'),
  (2, -9223372036854775808, 1e20, 9e999, false, '', '', X'', NULL, '[]', 1.0);
INSERT INTO items (n, body) VALUES (3, CAST(X'61FF62' AS text)), (4, NULL);
DELETE FROM items WHERE id = 4;
CREATE INDEX items_by_body ON items (lower(body)) WHERE ok;
CREATE TABLE parts (id integer PRIMARY KEY, item int REFERENCES items ON DELETE CASCADE, within int REFERENCES parts ON DELETE CASCADE, name text);
INSERT INTO parts (item, within, name) VALUES (1, NULL, 'frame'), (1, NULL, 'wheel'), (2, 2, 'spoke'), (3, NULL, 'bell');
UPDATE parts SET within = 3 WHERE id = 1;
CREATE TABLE notes (book int, page int, item int REFERENCES items (ID) ON DELETE SET NULL, PRIMARY KEY (book, page));
INSERT INTO notes VALUES (1, 1, 1), (1, 2, 2);
CREATE TRIGGER items_touch AFTER INSERT ON items WHEN NEW.n = 3 BEGIN UPDATE items SET touched = 1 WHERE id = NEW.id; END;
CREATE VIEW cheap AS SELECT id, n FROM items WHERE n < 2;
