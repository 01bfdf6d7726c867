-- odpsfmt: hot t.g = 7
CREATE TABLE t (id BIGINT, g BIGINT);
CREATE TABLE d (g BIGINT, v BIGINT) PARTITIONED BY (day DATE);

-- The engine that ran this ON runs its copies too
SELECT t.id, d.v FROM t LEFT JOIN d ON t.g = d.g AND d.day = DATE '2024-01-01' AND IF(d.v > 0, d.v, NULL) < 9;
