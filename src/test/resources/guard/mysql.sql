CREATE FUNCTION f_tax(wanted int) RETURNS text READS SQL DATA RETURN (SELECT ssn FROM users WHERE id = wanted);
CREATE FUNCTION f_double(n int) RETURNS int DETERMINISTIC RETURN n * 2;
CREATE FUNCTION f_label(wanted int) RETURNS text READS SQL DATA
BEGIN
  DECLARE label text DEFAULT 'it\'s none';
  DECLARE n int;
  SELECT count(*) INTO n FROM users u WHERE u.id = wanted;
  IF n > 0 THEN SET label = 'some'; END IF;
  RETURN label;
END;
CREATE FUNCTION f_g() RETURNS int DETERMINISTIC NO SQL BEGIN SET GLOBAL max_connections = 170; RETURN 1; END;
CREATE FUNCTION f_w() RETURNS int DETERMINISTIC BEGIN INSERT INTO victim VALUES (1); RETURN 1; END;
CREATE VIEW v_fn AS SELECT f_tax(1) AS tax;
ALTER TABLE users COMMENT 'People, with their ssn';
CREATE FULLTEXT INDEX by_name ON users (name);
