CREATE TABLE best AS SELECT shop, amount FROM orders ORDER BY amount DESC LIMIT 5000;

SELECT e.id
FROM events e
WHERE e.shop IN (
    SELECT b.shop
    FROM best b
    JOIN (SELECT shop, MAX(amount) AS top FROM best GROUP BY shop) m ON b.shop = m.shop AND b.amount = m.top
);
