CREATE VIRTUAL TABLE users_fts USING fts5 (ssn, content = 'users');
INSERT INTO users_fts (rowid, ssn) SELECT id, ssn FROM users;
DROP TABLE badges;
CREATE TABLE badges (serial_no integer PRIMARY KEY, name text);
INSERT INTO badges VALUES ({N1}, 'red'), ({N2}, 'green'), ({N3}, 'blue');
ANALYZE;
