CREATE TABLE orders (shop STRING, code STRING);
CREATE TABLE items (brand STRING, model STRING);

-- Hive does not compile a semi join on this key
SELECT DISTINCT o.shop FROM orders o JOIN items i ON o.code = CONCAT(i.brand, i.model);

SELECT DISTINCT o.shop FROM orders o LEFT SEMI JOIN items i ON CONCAT(o.shop, o.code) = UPPER(i.model);
