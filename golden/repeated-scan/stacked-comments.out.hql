CREATE TABLE spends (player BIGINT, gold BIGINT, gems BIGINT, keys BIGINT);

SELECT u.player, u.coin, u.spent
FROM (SELECT -- who paid
             player, -- who
             CASE branch
                 WHEN 1 THEN 'gold' -- bought
                 WHEN 2 THEN 'gems' -- won
                 WHEN 3 THEN 'keys' -- found
             END AS coin,
             CASE branch WHEN 1 THEN spent_1 WHEN 2 THEN spent_2 WHEN 3 THEN spent_3 END AS spent
      FROM (
          SELECT player,
                 -- since launch
                 SUM(IF(gold > 0, gold, NULL)) AS spent_1,
                 -- rare
                 SUM(IF(gems > 0, gems, NULL)) AS spent_2,
                 SUM(IF(keys > 0, keys, NULL)) AS spent_3,
                 COUNT(IF(gold > 0, 1, NULL)) > 0 AS found_1,
                 COUNT(IF(gems > 0, 1, NULL)) > 0 AS found_2,
                 COUNT(IF(keys > 0, 1, NULL)) > 0 AS found_3
          FROM spends
          WHERE gold > 0 OR gems > 0 OR keys > 0
          GROUP BY player
      ) totals
      LATERAL VIEW EXPLODE(ARRAY(1, 2, 3)) v AS branch
      WHERE CASE branch WHEN 1 THEN found_1 WHEN 2 THEN found_2 WHEN 3 THEN found_3 END
) u;
