CREATE TABLE orders (shop BIGINT, uid BIGINT, paid STRING) PARTITIONED BY (ds STRING);
CREATE TABLE visits (uid BIGINT);

CREATE TABLE pairs AS SELECT shop, uid FROM orders GROUP BY shop, uid;

SELECT shop, COUNT(DISTINCT uid) FROM pairs GROUP BY shop;

SELECT COUNT(uid)
FROM (
    SELECT uid
    FROM pairs
    GROUP BY uid
) t;

SELECT COUNT(DISTINCT IF(v.n > 1, u.uid, NULL))
FROM (SELECT DISTINCT uid FROM orders) u
LEFT JOIN (SELECT uid, COUNT(*) AS n FROM visits GROUP BY uid) v ON u.uid = v.uid;

SELECT COUNT(t.uid)
FROM (
    SELECT u.uid
    FROM (SELECT DISTINCT uid FROM orders) u
    JOIN visits v ON u.uid = v.uid
    GROUP BY u.uid
) t;

SELECT uid, COUNT(DISTINCT SUBSTR(ds, 1, 6)) FROM orders GROUP BY uid;

SELECT shop, COUNT(uid_key)
FROM (
    SELECT shop, CONCAT(ds, uid) AS uid_key
    FROM orders
    GROUP BY CONCAT(ds, uid), shop
) t
GROUP BY shop;

SELECT uid, COUNT(DISTINCT d) FROM (SELECT uid, TO_DATE(paid) AS d FROM orders) o GROUP BY uid;
