CREATE TABLE marks (pupil STRING, maths BIGINT, art BIGINT, music BIGINT);

SELECT pupil, maths AS mark FROM marks WHERE pupil <> ''
UNION ALL
-- the second term
SELECT pupil, art -- out of 20
FROM marks WHERE pupil <> ''
UNION ALL
SELECT pupil, CASE WHEN music < 0 THEN art -- absent
    ELSE music END FROM marks WHERE pupil <> '';

SELECT pupil, 'maths' AS subject, maths AS mark FROM marks
UNION ALL
-- optional
SELECT pupil, 'art', art FROM marks;

-- The comment of the second copy would have no code
SELECT pupil, maths AS mark FROM (SELECT * FROM marks -- this year
    WHERE art > 0) m
UNION ALL
SELECT pupil, art FROM (SELECT * FROM marks -- this year
    WHERE art > 0) m;
