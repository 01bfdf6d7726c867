-- One differing column, then two under a filter and other aliases.
CREATE TABLE orders (order_id BIGINT, user_id BIGINT, shop STRING, amt BIGINT);
CREATE TABLE users (user_id BIGINT, city STRING, address STRING);

SELECT user_id, v.place
FROM users
LATERAL VIEW EXPLODE(ARRAY(city, address)) v AS place;

SELECT shop, kind, SUM(user_id) AS total
FROM (
    SELECT a.shop, v.kind, v.user_id_value AS user_id
    FROM orders a
    LATERAL VIEW STACK(
        2,
        'buyer', user_id,
        -- the amounts
        'amount', amt * 2
    ) v AS kind, user_id_value
    WHERE a.amt > 0
) t
GROUP BY shop, kind;
