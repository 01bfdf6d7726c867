CREATE TABLE sales (item BIGINT);
CREATE TABLE stock (item BIGINT, units BIGINT) PARTITIONED BY (day DATE);

-- Hive 2.3 refuses such a literal in ON
SELECT s.item, k.units FROM sales s LEFT JOIN stock k ON s.item = k.item WHERE k.day = DATE '2024-01-01';
