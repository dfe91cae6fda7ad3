CREATE TABLE users (
  id int PRIMARY KEY, name varchar(40) NOT NULL, dept int, ssn varchar(20),
  tail varchar(20) GENERATED ALWAYS AS (substr(ssn, 8)) STORED,
  CONSTRAINT ssn_shape CHECK (ssn <> ''));
CREATE UNIQUE INDEX users_ssn ON users (ssn);
CREATE INDEX by_dept ON users (dept, ssn, id, name);
INSERT INTO users (id, name, dept, ssn) VALUES (1, 'ann', 10, '{1}'), (2, 'bob', 10, '{2}'), (3, 'carol', 20, '{3}');
CREATE TABLE orders (id int PRIMARY KEY, user_id int, total int, note varchar(80));
INSERT INTO orders VALUES (1, 1, 10, 'first'), (2, 1, 20, 'second'), (3, 2, 5, NULL);
CREATE TABLE staff (id int PRIMARY KEY, ssn varchar(20));
INSERT INTO staff VALUES (1, 'public');
CREATE TABLE victim (id int);
CREATE TABLE accounts (id int PRIMARY KEY, password_hash varchar(60), must_change_password boolean);
INSERT INTO accounts VALUES (1, '{1}', true);
CREATE TABLE address (id int PRIMARY KEY, address varchar(40), api_key varchar(40));
INSERT INTO address VALUES (1, 'High Street', '{1}');
CREATE TABLE claims (id int PRIMARY KEY, holder varchar(20), FOREIGN KEY (holder) REFERENCES users (ssn));
INSERT INTO claims VALUES (1, '{1}');
CREATE TABLE badges (serial_no int PRIMARY KEY, name varchar(20));
INSERT INTO badges VALUES ({N1}, 'red'), ({N2}, 'green'), ({N3}, 'blue');
CREATE TABLE wp_options (option_id int PRIMARY KEY, option_name varchar(60), option_value text);
INSERT INTO wp_options VALUES (1, 'siteurl', 'http://shop.test'), (2, 'auth_salt', '{1}');
CREATE VIEW v_all AS SELECT * FROM users;
CREATE VIEW v_alias AS SELECT id, ssn AS tax FROM users;
CREATE VIEW v_filter AS SELECT id FROM users WHERE ssn LIKE '%A1';
CREATE VIEW v_nested AS SELECT tax FROM v_alias;
CREATE VIEW v_safe AS SELECT id, name FROM users;
CREATE VIEW v_options AS SELECT option_value AS v FROM wp_options;
