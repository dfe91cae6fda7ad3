CREATE TYPE mood AS ENUM ('low', 'high');
CREATE TABLE items (
  id serial PRIMARY KEY, n int NOT NULL DEFAULT 0 CHECK (n >= 0), big bigint, price numeric(30,10), f4 real, f8 float8,
  ok boolean, label varchar(40) COLLATE "C" UNIQUE, body text, fixed char(4), bytes bytea, born date, at_time time, at_zone timetz,
  stamp timestamp, moment timestamptz, span interval, uid uuid, doc json, docb jsonb, tags text[], grid int[], docs jsonb[],
  address inet, feeling mood, range int4range, bits bit(3), cash money, markup xml, spot point, words tsvector,
  twice int GENERATED ALWAYS AS (n * 2) STORED, touched int);
INSERT INTO items (n, big, price, f4, f8, ok, label, body, fixed, bytes, born, at_time, at_zone, stamp, moment, span, uid, doc, docb,
                   tags, grid, docs, address, feeling, range, bits, cash, markup, spot, words) VALUES
  (1, 9007199254740993, 12345678901234567890.0123456789, 1.1, 0.1::float8 + 0.2, true, 'it''s', E'a\\b\n\t\r"\\N é😀 ?', 'ab', '\x00ff5c0a',
   '2024-02-29', '23:59:59.999999', '01:02:03+05:30', '2026-01-02 03:04:05.678', '2025-11-02 01:30:00-05', '1 year -2 days 3.5 seconds',
   'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"b":9007199254740993,"a":[1.10,null]}', '"text"', '{"a,b","\"",NULL,"NULL",""}', '{{1,2},{3,NULL}}',
   ARRAY['{"a": 1}', '[1]']::jsonb[], '10.0.0.1/8', 'high', '[1,5)', '101', 12.34, '<a>b</a>', '(1.5,2)', 'a:1 b'),
  (2, -1, 'NaN', 'Infinity', 1e-300, false, '', '', '', '', '0044-03-15 BC', '24:00', NULL, 'infinity', '-infinity', '0',
   NULL, '[]', '{}', '{}', '[0:1]={1,2}', NULL, '::1', 'low', 'empty', NULL, NULL, NULL, NULL, '');
INSERT INTO items (n) VALUES (3), (4);
DELETE FROM items WHERE id = 4;
CREATE INDEX items_by_body ON items (lower(body)) WHERE ok;
CREATE TABLE parts (id bigint GENERATED ALWAYS AS IDENTITY (START WITH 1 CACHE 1 MAXVALUE 1000000) PRIMARY KEY,
  item int REFERENCES items ON DELETE CASCADE, within bigint REFERENCES parts ON DELETE CASCADE, name text);
INSERT INTO parts (item, within, name) VALUES (1, NULL, 'frame'), (1, NULL, 'wheel'), (2, 2, 'spoke'), (3, NULL, 'bell');
UPDATE parts SET within = 3 WHERE id = 1;
CREATE TABLE notes (book int, page int, item int REFERENCES items ON DELETE SET NULL, PRIMARY KEY (book, page));
INSERT INTO notes VALUES (1, 1, 1), (1, 2, 2);
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NEW.n = 3 THEN NEW.touched := 1; END IF; RETURN NEW; END $$;
CREATE TRIGGER items_touch BEFORE INSERT ON items FOR EACH ROW EXECUTE FUNCTION touch();
COMMENT ON TABLE items IS 'What we sell';
GRANT SELECT, UPDATE (n) ON items TO pg_monitor;
CREATE VIEW cheap AS SELECT id, n FROM items WHERE n < 2;
CREATE VIEW cheapest AS SELECT min(n) AS n FROM cheap;
