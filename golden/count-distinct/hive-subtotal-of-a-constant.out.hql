CREATE TABLE visits (uid BIGINT, shop STRING, kind STRING) PARTITIONED BY (ds STRING);
CREATE TABLE kinds (kind STRING, label STRING);

-- Without DISTINCT, Hive would show the one value of the key in its subtotal
SELECT shop, ds, COUNT(DISTINCT uid) AS n FROM visits WHERE ds = '1'
GROUP BY shop, ds GROUPING SETS ((shop), (shop, ds));

SELECT shop, kind, COUNT(DISTINCT uid) AS n FROM (SELECT * FROM visits WHERE kind = 'a') v
GROUP BY shop, kind WITH ROLLUP;

SELECT shop, label, COUNT(DISTINCT uid) AS n FROM (SELECT shop, uid, UPPER(kind) AS label FROM visits WHERE kind = 'a') v
GROUP BY shop, label WITH CUBE;

SELECT shop, v.kind, COUNT(DISTINCT uid) AS n FROM visits v JOIN kinds k ON v.kind = k.kind WHERE k.kind = 'a'
GROUP BY shop, v.kind WITH CUBE;

SELECT shop, site, COUNT(DISTINCT uid) AS n
FROM (SELECT shop, uid, 'web' AS site FROM visits UNION ALL SELECT kind, uid, 'web' AS site FROM visits) v
GROUP BY shop, site WITH CUBE;

SELECT shop, kind, COUNT(DISTINCT uid) AS n FROM (SELECT * FROM no_ddl WHERE kind = 'a') v
GROUP BY shop, kind WITH ROLLUP;

-- Here the key is in every set, or has several values
SELECT shop, ds, COUNT(uid) AS n
FROM (
    SELECT shop, ds, GROUPING__ID AS grouping_set, uid
    FROM visits WHERE ds = '1'
    GROUP BY uid, shop, ds
    GROUPING SETS (
        (uid, ds),
        (uid, shop, ds)
    )
) t
GROUP BY shop, ds, grouping_set;

SELECT shop, site, COUNT(uid) AS n
FROM (
    SELECT shop, site, GROUPING__ID AS grouping_set, uid
    FROM (SELECT shop, uid, 'web' AS site FROM visits UNION ALL SELECT kind, uid, 'app' AS site FROM visits) v
    GROUP BY uid, shop, site
    GROUPING SETS (
        (uid, shop),
        (uid, shop, site)
    )
) t
GROUP BY shop, site, grouping_set;

SELECT shop, label, COUNT(uid) AS n
FROM (
    SELECT shop, label, GROUPING__ID AS grouping_set, uid
    FROM visits v LEFT JOIN kinds k ON v.kind = k.kind AND k.label = 'a'
    GROUP BY uid, shop, label
    GROUPING SETS (
        (uid, shop),
        (uid, shop, label)
    )
) t
GROUP BY shop, label, grouping_set;
