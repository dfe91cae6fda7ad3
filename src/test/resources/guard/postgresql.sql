CREATE EXTENSION citext;
CREATE EXTENSION dblink;
CREATE SEQUENCE sq;
CREATE FUNCTION f_tax(int) RETURNS text STABLE LANGUAGE sql AS 'SELECT ssn FROM users WHERE id = $1';
CREATE FUNCTION f_definer() RETURNS text SECURITY DEFINER LANGUAGE plpgsql AS $$ BEGIN RETURN (SELECT max(ssn) FROM users); END $$;
CREATE FUNCTION f_dynamic() RETURNS text STABLE LANGUAGE plpgsql AS $$
DECLARE found text; BEGIN EXECUTE 'SELECT max(s' || 'sn) FROM us' || 'ers' INTO found; RETURN found; END $$;
CREATE FUNCTION f_row(orders) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT max(ssn) FROM users';
CREATE FUNCTION f_pair(int, int) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT max(ssn) FROM users';
CREATE FUNCTION f_double(int) RETURNS int LANGUAGE sql RETURN $1 * 2;
CREATE FUNCTION f_is_a1(int) RETURNS boolean LANGUAGE sql AS $$ SELECT min(ssn) = 'CANARY-A1' FROM users $$;
CREATE FUNCTION f_label(wanted int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE label text := 'none'; n int;
BEGIN
  SELECT count(*) INTO n FROM users u WHERE u.id = wanted;
  IF n > 0 THEN label := 'some'; ELSE RAISE NOTICE 'none'; END IF;
  RETURN label;
END $$;
CREATE FUNCTION lock_it() RETURNS void VOLATILE LANGUAGE sql AS 'SELECT pg_advisory_lock(2)';
CREATE FUNCTION wrap() RETURNS void STABLE LANGUAGE sql AS 'SELECT lock_it()';
CREATE OPERATOR <=> (LEFTARG = int, RIGHTARG = int, FUNCTION = f_pair);
CREATE DOMAIN probe AS text CHECK (f_tax(1)::int > 0);
CREATE DOMAIN email AS text CHECK (VALUE ~ '@');
CREATE VIEW v_fn AS SELECT f_tax(1) AS tax;
CREATE VIEW v_row AS SELECT id, row_to_json(u) AS whole FROM users u;
CREATE VIEW v_collist AS SELECT d FROM users u(a, b, c, d);
CREATE VIEW v_xml AS SELECT query_to_xml('select * from us' || 'ers', true, false, '') AS x;
CREATE VIEW v_lock AS SELECT pg_advisory_lock(3)::text AS locked;
CREATE MATERIALIZED VIEW mv AS SELECT ssn AS tax FROM users;
CREATE TABLE pay (id int, card text) PARTITION BY RANGE (id);
CREATE TABLE pay_1 PARTITION OF pay FOR VALUES FROM (0) TO (10);
INSERT INTO pay VALUES (1, '{1}');
CREATE TABLE by_card (id int, card text) PARTITION BY LIST (card);
CREATE TABLE by_card_1 PARTITION OF by_card FOR VALUES IN ('CANARY-A1');
CREATE TABLE by_card_2 PARTITION OF by_card DEFAULT;
INSERT INTO by_card VALUES (1, '{1}');
CREATE TABLE people (id int, pin text);
CREATE TABLE emp (grade int) INHERITS (people);
INSERT INTO emp VALUES (1, '{1}', 2);
CREATE TABLE history (id int, before users);
INSERT INTO history SELECT id, users FROM users;
CREATE TABLE lllllllllllllllllllllllllllllllllllllllllllllllllllllllllllllll (id int, card text);
INSERT INTO lllllllllllllllllllllllllllllllllllllllllllllllllllllllllllllll VALUES (1, '{1}');
COMMENT ON TABLE users IS 'People, with their ssn';
COMMENT ON COLUMN users.ssn IS 'CANARY comment';
ANALYZE;
-- Tiny tables would otherwise never be read through an index.
DO $$ BEGIN
  EXECUTE format('ALTER DATABASE %I SET enable_seqscan = off', current_database());
  EXECUTE format('ALTER DATABASE %I SET enable_bitmapscan = off', current_database());
  EXECUTE format('ALTER DATABASE %I SET jit = off', current_database());
END $$;
