CREATE TABLE items (cat STRING, amt BIGINT, tax BIGINT);

SELECT cat, v.val, v.label
FROM items
LATERAL VIEW INLINE(ARRAY(
    NAMED_STRUCT('c1', amt, 'c2', 'net'),
    NAMED_STRUCT('c1', amt + tax, 'c2', 'gross')
)) v AS val, label;

SELECT cat, v.val, v.label
FROM items
LATERAL VIEW INLINE(ARRAY(
    NAMED_STRUCT('c1', amt, 'c2', 'net'),
    NAMED_STRUCT('c1', tax, 'c2', 'tax')
)) v AS val, label;
