CREATE TABLE calls (caller BIGINT, kind STRING, roaming BIGINT);

-- Comments inside a key move with it
SELECT CASE WHEN kind = 'v' THEN 1 -- voice
            WHEN roaming > 0 THEN 2 -- abroad
            ELSE 3 END AS class, -- the rest
       COUNT(DISTINCT caller) AS callers
FROM calls
GROUP BY CASE WHEN kind = 'v' THEN 1 WHEN roaming > 0 THEN 2 ELSE 3 END;

-- No space comes before a tab
SELECT kind,
	COUNT(DISTINCT caller) AS callers
FROM
	calls
WHERE
	roaming > 0
GROUP BY kind;
