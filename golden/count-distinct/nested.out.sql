-- Blocks in a CTE, a union, a scalar subquery and one another.
CREATE TABLE visits (shop STRING, chan STRING, uid BIGINT, item STRING, amt BIGINT, price DECIMAL(10,2));
CREATE TABLE shops (shop STRING, city STRING, uid BIGINT);

WITH per_shop AS (
	SELECT shop, COUNT(uid) AS uv
	FROM (
		SELECT shop, uid
		FROM visits
		GROUP BY uid, shop
	) t
	GROUP BY shop
)
SELECT COUNT(uv) AS sizes, (SELECT COUNT(city) FROM (SELECT city FROM shops GROUP BY city) t) AS cities
FROM (
	SELECT uv
	FROM per_shop
	GROUP BY uv
) t
UNION ALL
SELECT COUNT(n), 0
FROM (
	SELECT n
	FROM (SELECT chan, COUNT(item) AS n
	      FROM (
		      SELECT chan, item
		      FROM visits
		      GROUP BY item, chan
	      ) t
	      GROUP BY chan) c
	GROUP BY n
) t;
