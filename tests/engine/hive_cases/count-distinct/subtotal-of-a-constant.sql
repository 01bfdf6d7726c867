-- expect: keep
-- why: without DISTINCT, Hive 2.3 shows 'a' in the subtotal over kind
CREATE TABLE v (shop STRING, kind STRING, uid BIGINT);
INSERT INTO v VALUES ('s', 'a', 1), ('s', 'a', 2), ('s', 'b', 2);
-- job
SELECT shop, kind, COUNT(DISTINCT uid) FROM v WHERE kind = 'a' GROUP BY shop, kind GROUPING SETS ((shop), (shop, kind));
