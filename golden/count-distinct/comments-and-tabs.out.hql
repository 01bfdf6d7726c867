CREATE TABLE calls (caller BIGINT, kind STRING, roaming BIGINT);

-- Comments inside a key move with it
SELECT class, -- the rest
       COUNT(caller) AS callers
FROM (
    SELECT CASE WHEN kind = 'v' THEN 1 -- voice
                WHEN roaming > 0 THEN 2 -- abroad
                ELSE 3 END AS class,
           caller
    FROM calls
    GROUP BY caller, CASE WHEN kind = 'v' THEN 1 WHEN roaming > 0 THEN 2 ELSE 3 END
) t
GROUP BY class;

-- No space comes before a tab
SELECT kind,
	COUNT(caller) AS callers
FROM (
	SELECT kind,
		caller
	FROM
		calls
	WHERE
		roaming > 0
	GROUP BY caller, kind
) t
GROUP BY kind;
