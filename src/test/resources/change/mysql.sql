SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
CREATE TABLE items (
  id int AUTO_INCREMENT PRIMARY KEY, n int NOT NULL DEFAULT 0, big bigint unsigned, price decimal(30,10), f4 float, f8 double,
  ok boolean, label varchar(40) UNIQUE, body text, western varchar(20) CHARACTER SET latin1, fixed char(4), bytes blob, code binary(3),
  born date, at_time time(3), stamp datetime(6), moment timestamp(3) NULL, made year, doc json, feeling enum('low', 'high'),
  flags set('a', 'b'), bits bit(64), spot point, twice int GENERATED ALWAYS AS (n * 2) STORED, touched int,
  CONSTRAINT positive CHECK (n >= 0), KEY items_by_body (body(10))) DEFAULT CHARSET = utf8mb4 COMMENT 'What we sell';
INSERT INTO items (n, big, price, f4, f8, ok, label, body, western, fixed, bytes, code, born, at_time, stamp, moment, made, doc, feeling, flags, bits, spot) VALUES
  (1, 18446744073709551615, 12345678901234567890.0123456789, 1.2345678, 0.1e0 + 0.2e0, true, 'it''s', 'a\\b\n\t\r"\0\Z é😀 ?', X'E981FF', 'ab', X'00FF5C0A27', X'0100',
   '2024-02-29', '-838:59:59', '2026-01-02 03:04:05.678901', '2025-11-02 01:30:00.5', 2026, '{"a":[1.5,null],"b":9007199254740993}', 'high', 'a,b',
   18446744073709551615, POINT(1.5, 2)),
  (2, 0, -0.0000000001, 3.402823466e38, 1e-300, false, '', '', '', '', '', NULL, '1000-01-01', '00:00', '9999-12-31 23:59:59', NULL, NULL, '"text"', 'low', '', 0, NULL);
INSERT INTO items (n) VALUES (3), (4);
INSERT INTO items (id, n, born, stamp, moment) VALUES (0, 5, '0000-00-00', '0000-00-00', '0000-00-00');
DELETE FROM items WHERE id = 4;
CREATE TABLE parts (id bigint AUTO_INCREMENT PRIMARY KEY, item int, within bigint, name text,
  FOREIGN KEY (item) REFERENCES items (id) ON DELETE CASCADE, FOREIGN KEY (within) REFERENCES parts (id) ON DELETE CASCADE);
INSERT INTO parts (item, within, name) VALUES (1, NULL, 'frame'), (1, NULL, 'wheel'), (2, 2, 'spoke'), (3, NULL, 'bell');
UPDATE parts SET within = 3 WHERE id = 1;
CREATE TABLE notes (book int, page int, item int, PRIMARY KEY (book, page), FOREIGN KEY (item) REFERENCES items (id) ON DELETE SET NULL);
INSERT INTO notes VALUES (1, 1, 1), (1, 2, 2);
CREATE TRIGGER items_touch BEFORE INSERT ON items FOR EACH ROW BEGIN IF NEW.n = 3 THEN SET NEW.touched = 1; END IF; END;
CREATE VIEW cheap AS SELECT id, n FROM items WHERE n < 2;
