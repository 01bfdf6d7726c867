CREATE TABLE orders (shop BIGINT, uid BIGINT, paid STRING) PARTITIONED BY (ds STRING);
CREATE TABLE visits (uid BIGINT);

CREATE TABLE pairs AS SELECT shop, uid FROM orders GROUP BY shop, uid;

SELECT shop, COUNT(DISTINCT uid) FROM pairs GROUP BY shop;

SELECT COUNT(DISTINCT uid) FROM pairs;

SELECT COUNT(DISTINCT IF(v.n > 1, u.uid, NULL))
FROM (SELECT DISTINCT uid FROM orders) u
LEFT JOIN (SELECT uid, COUNT(*) AS n FROM visits GROUP BY uid) v ON u.uid = v.uid;

SELECT COUNT(DISTINCT u.uid)
FROM (SELECT DISTINCT uid FROM orders) u
JOIN visits v ON u.uid = v.uid;

SELECT uid, COUNT(DISTINCT SUBSTR(ds, 1, 6)) FROM orders GROUP BY uid;

SELECT shop, COUNT(DISTINCT CONCAT(ds, uid)) FROM orders GROUP BY shop;

SELECT uid, COUNT(DISTINCT d) FROM (SELECT uid, TO_DATE(paid) AS d FROM orders) o GROUP BY uid;
