CREATE TABLE spends (player BIGINT, gold BIGINT, gems BIGINT, keys BIGINT);

SELECT u.player, u.coin, u.spent
FROM (SELECT player, -- who
             'gold' AS coin, -- bought
             SUM(gold) AS spent
      FROM spends -- since launch
      WHERE gold > 0
      GROUP BY player
      UNION ALL
      SELECT player, -- who paid
             'gems' AS coin, -- won
             SUM(gems) AS spent
      FROM spends
      WHERE gems > 0
      GROUP BY player -- rare
      UNION ALL
      SELECT player,
             'keys' AS coin, -- found
             SUM(keys) AS spent
      FROM spends
      WHERE keys > 0
      GROUP BY player
) u;
