CREATE TABLE accounts (branch STRING, account STRING, product STRING, holder STRING);
CREATE TABLE fees (branch BIGINT, account BIGINT, product BIGINT, holder BIGINT);
CREATE TABLE owners (serial STRING, office STRING);

-- The other conditions show leading zeros in every key but the holder
SELECT a.account
FROM accounts a
JOIN fees f ON f.branch = a.branch AND f.account = a.account AND f.product = a.product AND f.holder = a.holder
JOIN owners o ON a.account = CONCAT('0', o.serial) AND CAST(a.branch AS INT) = CAST(o.office AS INT)
WHERE a.product IN ('02', '15') AND a.holder <> '0';
