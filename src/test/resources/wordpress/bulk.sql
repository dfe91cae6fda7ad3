-- Adds 300,000 rows, about 150 MB, to a WordPress. 140,000 values hold http://old.test: half of them as plain text,
-- the others in serialized PHP or JSON. Text is cut from a seeded soup of words, so it compresses as prose does.
CREATE TEMPORARY TABLE numbers (n int PRIMARY KEY);
INSERT INTO numbers WITH RECURSIVE d (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM d WHERE i < 499)
  SELECT a.i * 500 + b.i FROM d a, d b;
SET SESSION group_concat_max_len = 1000000;
SET @soup = (SELECT CAST(GROUP_CONCAT(LEFT(LOWER(CONV(CRC32(FLOOR(POW(RAND(1), 3) * 3000)), 10, 36)), 2 + n % 7) SEPARATOR ' ') AS BINARY)
  FROM numbers WHERE n < 20000);
SET @first = (SELECT COUNT(*) FROM wp_posts);

INSERT INTO wp_posts (post_date, post_date_gmt, post_modified, post_modified_gmt, post_title, post_name, guid, post_content,
                      post_excerpt, to_ping, pinged, post_content_filtered)
SELECT NOW(), NOW(), NOW(), NOW(), SUBSTR(@soup, 1 + n, 40), CONCAT('post-', @first + n), CONCAT('http://old.test/?p=', @first + n),
       CONCAT('<!-- wp:paragraph {"dropCap":true} --><p class="lead">Café ', SUBSTR(@soup, 1 + FLOOR(RAND(2) * 90000), 200 + n % 1200),
              ' <a href="http://', IF(n % 12 < 7, 'old.test', 'example.org'), '/post-', n, '/">more</a> ',
              SUBSTR(@soup, 1 + FLOOR(RAND(3) * 90000), 700), '</p><!-- /wp:paragraph -->'), '', '', '', ''
FROM numbers WHERE n < 60000;

INSERT INTO wp_comments (comment_post_ID, comment_author, comment_date, comment_date_gmt, comment_content)
SELECT n, SUBSTR(@soup, 1 + n, 12), NOW(), NOW(),
       CONCAT(SUBSTR(@soup, 1 + FLOOR(RAND(4) * 90000), 200), IF(n % 12 < 7, CONCAT(' http://old.test/post-', n), ''))
FROM numbers WHERE n < 60000;

INSERT INTO wp_postmeta (post_id, meta_key, meta_value)
SELECT n DIV 3, CONCAT('field_', n % 35), CASE
    WHEN n % 35 < 11 THEN CONCAT('a:3:{s:5:"width";i:', n, ';s:4:"file";s:', LENGTH(url), ':"', url, '";s:4:"meta";a:1:{s:7:"caption";s:200:"', words, '";}}')
    WHEN n % 35 < 14 THEN CONCAT('{"id":', n, ',"text":"', words, '","image":{"url":"', REPLACE(url, '/', '\\/'), '"}}')
    WHEN n % 35 < 20 THEN CONCAT('a:1:{s:4:"text";s:200:"', words, '";}')
    ELSE LEFT(words, n % 60) END
FROM (SELECT n, CONCAT('http://old.test/uploads/', n, '.jpg') AS url, SUBSTR(@soup, 1 + CRC32(n) % 90000, 200) AS words
      FROM numbers WHERE n < 175000) AS source;

INSERT INTO wp_options (option_name, option_value, autoload)
SELECT CONCAT('plugin_', @first + n), CONCAT('a:1:{s:4:"text";s:600:"', SUBSTR(@soup, 1 + n * 17, 600), '";}'), 'no'
FROM numbers WHERE n < 5000
