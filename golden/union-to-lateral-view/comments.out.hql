CREATE TABLE marks (pupil STRING, maths BIGINT, art BIGINT, music BIGINT);

SELECT pupil, v.mark
FROM marks
LATERAL VIEW EXPLODE(ARRAY(
    maths,
    -- the second term
    -- out of 20
    art,
    CASE WHEN music < 0 THEN art -- absent
        ELSE music END
)) v AS mark
WHERE pupil <> '';

SELECT pupil, v.subject, v.mark
FROM marks
LATERAL VIEW INLINE(ARRAY(
    NAMED_STRUCT('c1', 'maths', 'c2', maths),
    -- optional
    NAMED_STRUCT('c1', 'art', 'c2', art)
)) v AS subject, mark;

-- The comment of the second copy would have no code
SELECT pupil, maths AS mark FROM (SELECT * FROM marks -- this year
    WHERE art > 0) m
UNION ALL
SELECT pupil, art FROM (SELECT * FROM marks -- this year
    WHERE art > 0) m;
