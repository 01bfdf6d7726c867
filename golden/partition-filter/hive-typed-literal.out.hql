-- odpsfmt: partition prices day = DATE '2024-01-02'
CREATE TABLE sales (item BIGINT) PARTITIONED BY (day DATE);
CREATE TABLE stock (item BIGINT, units BIGINT) PARTITIONED BY (day DATE);
CREATE TABLE prices (item BIGINT, price BIGINT) PARTITIONED BY (day DATE);

-- Hive 2.3 refuses such a literal in ON
SELECT s.item, k.units FROM sales s LEFT JOIN (SELECT * FROM stock WHERE day = DATE '2024-01-01') k ON s.item = k.item AND s.day = k.day WHERE s.day = DATE '2024-01-01';

SELECT s.item, p.price FROM sales s LEFT JOIN (SELECT * FROM prices WHERE day = DATE '2024-01-02') p ON s.item = p.item WHERE s.day = '2024-01-01';
