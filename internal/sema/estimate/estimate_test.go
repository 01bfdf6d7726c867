package estimate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

const ddl = `
CREATE TABLE orders (id BIGINT, shop BIGINT, status STRING, uid BIGINT) PARTITIONED BY (ds STRING);
CREATE TABLE logs (uid BIGINT) PARTITIONED BY (ds STRING, hh STRING);
CREATE TABLE lump (uid BIGINT) PARTITIONED BY (ds STRING);
CREATE TABLE sampled (uid BIGINT) PARTITIONED BY (ds STRING);
CREATE TABLE shops (shop BIGINT, name STRING, PRIMARY KEY (shop));
CREATE VIEW seen AS SELECT uid, ds AS day FROM orders;
CREATE TABLE elsewhere AS SELECT status, COUNT(*) AS n FROM orders GROUP BY status;
CREATE TABLE updated AS SELECT DISTINCT status FROM orders;
CREATE TABLE loop AS SELECT * FROM loop;
CREATE TABLE states (status STRING);
CREATE TABLE seeded AS SELECT * FROM orders LIMIT 1;
CREATE TABLE refilled AS SELECT * FROM orders LIMIT 1;
CREATE TABLE loaded AS SELECT * FROM shops;`

// fillers has one script on each line.
const fillers = `INSERT INTO seeded SELECT * FROM orders;
INSERT OVERWRITE TABLE refilled SELECT * FROM orders;
UPDATE updated SET status = 'x';
LOAD DATA INPATH 'x' OVERWRITE INTO TABLE loaded;
INSERT OVERWRITE TABLE daily PARTITION (ds = '${d}') SELECT * FROM shops;
FROM orders INSERT OVERWRITE TABLE states SELECT status GROUP BY status INSERT OVERWRITE TABLE copied SELECT *;
INSERT OVERWRITE TABLE growing SELECT * FROM growing UNION ALL SELECT * FROM shops;
INSERT OVERWRITE TABLE sourced PARTITION (kind = 'manual') SELECT * FROM shops;
INSERT OVERWRITE TABLE staged SELECT * FROM shops; TRUNCATE TABLE shops;`

func testCatalog() *catalog.Catalog {
	definitions := sema.Learn(parser.Parse(ddl), dialect.MaxCompute, func(int) catalog.Origin { return catalog.Origin{} })
	for script := range strings.Lines(fillers) {
		definitions = append(definitions, sema.Fills(parser.Parse(script), true)...)
	}
	measure := func(name string, size int64, stats *catalog.Statistics) {
		definitions = append(definitions, catalog.Definition{Table: &catalog.Table{Name: catalog.ParseName(name), Partial: true, Size: size, Statistics: stats}})
	}
	orders := &catalog.Statistics{Rows: 10_000_000, PartitionCount: 10, Columns: map[string]catalog.ColumnStatistics{
		"status": {Distinct: 4}, "shop": {Distinct: 100}, "uid": {Distinct: 5_000_000, Nulls: 2_500_000},
	}}
	logs := &catalog.Statistics{PartitionCount: 20}
	for day := range 10 {
		orders.Partitions = append(orders.Partitions, catalog.PartitionSize{Name: fmt.Sprintf("ds=2024010%d", day), Bytes: catalog.GB, Rows: 1_000_000})
		for hour := range 2 {
			logs.Partitions = append(logs.Partitions, catalog.PartitionSize{Name: fmt.Sprintf("ds=%d/hh=%d", day, hour), Bytes: int64(day+1) * catalog.MB})
		}
	}
	measure("orders", 10*catalog.GB, orders)
	measure("logs", 110*catalog.MB, logs)
	measure("lump", 9*catalog.GB, nil)
	measure("sampled", 0, &catalog.Statistics{Partitions: []catalog.PartitionSize{{Name: "ds=1", Bytes: catalog.GB}}})
	measure("shops", 2048, &catalog.Statistics{Rows: 100})
	return catalog.New(definitions)
}

// last analyses a script, and returns its last statement and that statement's outermost block.
func last(sql string) (*Estimator, *sema.Statement, *sema.Block) {
	cat := testCatalog()
	script := sema.Analyze(parser.Parse(sql), cat.Lookup, dialect.MaxCompute)
	statement := script.Statements[len(script.Statements)-1]
	var block *sema.Block
	if statement.Result != nil {
		block = statement.Result.Block
	}
	return New(script, cat), statement, block
}

func TestScannedBytesFollowPartitionFilters(t *testing.T) {
	for sql, want := range map[string]string{
		"SELECT * FROM orders": "about 10 GB",
		"SELECT * FROM orders WHERE ds = '${bizdate}' AND status = 'a'":                               "about 1 GB",
		"SELECT * FROM orders WHERE ds = MAX_PT('orders')":                                            "about 1 GB",
		"SELECT * FROM orders WHERE ds IN ('20240101', '20250101')":                                   "about 2 GB",
		"SELECT * FROM orders WHERE ds = '20240101' OR ds = '${d}'":                                   "about 2 GB",
		"SELECT * FROM orders WHERE ds = '20240101' OR uid = 1":                                       "about 10 GB",
		"SELECT * FROM orders WHERE ds BETWEEN 20240102 AND 20240104":                                 "about 3 GB",
		"SELECT * FROM orders WHERE '20240107' < ds":                                                  "about 2 GB",
		"SELECT * FROM orders WHERE ds >= '${start}'":                                                 "at most 10 GB",
		"SELECT * FROM orders WHERE ds IS NOT NULL AND ds <> ''":                                      "about 10 GB",
		"SELECT * FROM logs WHERE ds = '1'":                                                           "about 4 MB",
		"SELECT * FROM logs WHERE ds = '${d}' AND hh = '1'":                                           "about 10 MB",
		"SELECT * FROM logs WHERE hh = '1'":                                                           "about 55 MB",
		"SELECT * FROM lump WHERE ds = '1'":                                                           "at most 9 GB",
		"SELECT * FROM sampled WHERE ds = '${d}'":                                                     "about 1 GB",
		"SELECT * FROM sampled":                                                                       "at least 1 GB",
		"SELECT * FROM nowhere":                                                                       "of unknown size",
		"SELECT * FROM loop":                                                                          "of unknown size",
		"SELECT * FROM seen WHERE day = '${d}'":                                                       "about 1 GB",
		"SELECT * FROM (SELECT * FROM orders) t WHERE ds = '1'":                                       "about 1 GB",
		"SELECT * FROM (SELECT * FROM orders LIMIT 5) t WHERE ds = '1'":                               "about 10 GB",
		"SELECT * FROM (SELECT ds d FROM orders UNION ALL SELECT ds FROM orders) t WHERE d = '1'":     "about 2 GB",
		"WITH c AS (SELECT * FROM orders) SELECT 1 FROM c a JOIN c b ON a.ds = b.ds WHERE a.ds = '1'": "about 2 GB",
		"SELECT 1 FROM orders a LEFT JOIN orders b ON a.id = b.id AND a.ds = '1' AND b.ds = '1'":      "about 11 GB",
		"SELECT 1 FROM orders WHERE ds = '1' AND id IN (SELECT id FROM orders WHERE ds = '2')":        "about 2 GB",
		"FROM orders INSERT INTO a SELECT 1 WHERE ds = '1' INSERT INTO b SELECT 1 WHERE ds = '1'":     "about 1 GB",
		"FROM orders INSERT INTO a SELECT 1 WHERE ds = '1' INSERT INTO b SELECT 1":                    "about 10 GB",
	} {
		e, statement, _ := last(sql)
		assert.Equal(t, want, e.Scanned(statement).String(), sql)
	}
}

func TestInputFlowsThroughQueriesAndTables(t *testing.T) {
	const day = "(SELECT * FROM orders WHERE ds = '${d}')"
	for sql, want := range map[string]string{
		"SELECT 1 FROM orders WHERE ds = '${d}' AND status = 'paid'":                                    "about 256 MB, 250000 rows",
		"SELECT 1 FROM orders WHERE uid IS NULL":                                                        "about 2.5 GB, 2500000 rows",
		"SELECT 1 FROM orders WHERE id > 7":                                                             "about 10 GB, 10000000 rows",
		"SELECT 1 FROM (SELECT shop, status FROM orders GROUP BY shop, status) t":                       "about 419.4 KB, 400 rows",
		"SELECT 1 FROM (SELECT shop FROM orders GROUP BY 1) t":                                          "about 10 GB, 10000000 rows",
		"SELECT 1 FROM (SELECT MAX(a) FROM nowhere) t":                                                  "about 16 bytes, 1 rows",
		"SELECT 1 FROM (SELECT a FROM nowhere GROUP BY a) t":                                            "of unknown size, 0 rows",
		"SELECT 1 FROM (SELECT 1 a UNION ALL SELECT 2) t":                                               "2 literal rows, 2 rows",
		"SELECT 1 FROM VALUES (1), (2), (3) t (a)":                                                      "3 literal rows, 3 rows",
		"SELECT 1 FROM " + day + " o JOIN shops s ON o.shop = s.shop":                                   "about 1 GB, 1000000 rows",
		"SELECT 1 FROM " + day + " a JOIN " + day + " b ON a.shop = b.shop":                             "about 19.5 TB, 10000000000 rows",
		"SELECT 1 FROM shops a, shops b":                                                                "about 400 KB, 10000 rows",
		"SELECT 1 FROM shops s JOIN nowhere n ON s.shop = n.shop":                                       "at least 2 KB, 0 rows",
		"CREATE TABLE t AS SELECT * FROM shops; SELECT 1 FROM t":                                        "about 2 KB, 100 rows",
		"INSERT OVERWRITE TABLE t SELECT * FROM shops; SELECT 1 FROM t":                                 "about 2 KB, 100 rows",
		"INSERT INTO t SELECT * FROM shops; SELECT 1 FROM t":                                            "of unknown size, 0 rows",
		"CREATE TABLE t (a INT); INSERT INTO t SELECT 1 FROM shops; SELECT 1 FROM t":                    "about 2 KB, 0 rows",
		"CREATE TABLE t (a INT); INSERT INTO t VALUES (1); SELECT 1 FROM t":                             "of unknown size, 0 rows",
		"CREATE TABLE t (a INT); SELECT 1 FROM t":                                                       "of unknown size, 0 rows",
		"INSERT OVERWRITE TABLE t PARTITION (ds = 1) SELECT 1 FROM shops; SELECT 1 FROM t":              "of unknown size, 0 rows",
		"INSERT OVERWRITE TABLE t PARTITION (ds = 1) SELECT 1 FROM shops; SELECT 1 FROM t WHERE ds = 1": "about 2 KB, 100 rows",
		"SELECT 1 FROM seeded":                        "at least 1 KB, 1 rows",
		"SELECT 1 FROM refilled":                      "about 10 GB, 10000000 rows",
		"SELECT 1 FROM loaded":                        "at least 2 KB, 100 rows",
		"SELECT 1 FROM daily":                         "of unknown size, 0 rows",
		"SELECT 1 FROM daily WHERE ds = '${d}'":       "about 2 KB, 100 rows",
		"SELECT 1 FROM states":                        "about 4.2 KB, 4 rows",
		"SELECT 1 FROM copied":                        "about 10 GB, 10000000 rows",
		"SELECT 1 FROM growing":                       "at least 2 KB, 0 rows",
		"SELECT 1 FROM staged":                        "of unknown size, 0 rows",
		"SELECT 1 FROM other.copied":                  "of unknown size, 0 rows",
		"SELECT 1 FROM sourced WHERE kind = 'app'":    "of unknown size, 0 rows",
		"SELECT 1 FROM sourced WHERE kind = 'manual'": "about 2 KB, 100 rows",
		"TRUNCATE TABLE t; INSERT INTO t SELECT 1 FROM shops; SELECT 1 FROM t":                                    "about 2 KB, 0 rows",
		"TRUNCATE TABLE t; LOAD DATA INPATH 'x' INTO TABLE t; INSERT INTO t SELECT 1 FROM shops; SELECT 1 FROM t": "at least 2 KB, 0 rows",
		"SELECT 1 FROM elsewhere": "about 4.2 KB, 4 rows",
	} {
		e, _, block := last(sql)
		assert.Equal(t, want, fmt.Sprintf("%s, %d rows", e.Input(block), e.Input(block).Rows), sql)
	}
}

func TestAMeasureYieldsToTheScriptThatLaterChangesTheTable(t *testing.T) {
	for end, want := range map[string]string{"": "about 2 KB", "TRUNCATE TABLE shops": "about 10 GB", "DROP TABLE shops": "about 10 GB"} {
		e, _, _ := last("INSERT OVERWRITE TABLE shops SELECT shop, status FROM orders; SELECT 1 FROM shops;" + end)
		reader := e.script.Statements[1]
		assert.Equal(t, want, e.Input(reader.Result.Block).String(), end)
		assert.Equal(t, want, e.Scanned(reader).String(), end)
	}
}

func TestAParameterStandsForALateDayOrAnyOtherValue(t *testing.T) {
	same := func(value string) string { return value }
	days := strings.Fields("20240101 20240102 20240103 20240104 20240105 20240106 20240107 20240108")
	assert.Equal(t, days[1:], likeliest(append(days[:8:8], "99991231", "__HIVE_DEFAULT_PARTITION__"), same))
	sites := strings.Fields("ae br cn de es fr gb hk it")
	assert.Equal(t, sites, likeliest(sites, same))
}

func TestDistinctCounts(t *testing.T) {
	for sql, want := range map[string]int64{
		"SELECT status FROM orders":                                             4,
		"SELECT shop, UPPER(status) FROM orders":                                400,
		"SELECT ds FROM orders":                                                 10,
		"SELECT uid FROM orders WHERE ds = '1'":                                 1_000_000,
		"SELECT id FROM orders":                                                 0,
		"SELECT id FROM orders WHERE id IN (1, 2)":                              2,
		"SELECT IF(id > 0, 'a', 'b') FROM orders":                               2,
		"SELECT RAND() FROM orders":                                             0,
		"SELECT n FROM (SELECT COUNT(status) n FROM orders GROUP BY id) t":      0,
		"SELECT s FROM (SELECT status s FROM orders UNION ALL SELECT 'x') t":    5,
		"SELECT shop FROM shops":                                                100,
		"SELECT status FROM states":                                             4,
		"SELECT status FROM elsewhere":                                          4,
		"CREATE TABLE t AS SELECT id, status AS s FROM orders; SELECT s FROM t": 4,
		"SELECT x FROM shops LATERAL VIEW EXPLODE(SPLIT(name, ',')) names AS x": 0,
	} {
		e, _, block := last(sql)
		n, known := e.Distinct(block, selected(block)...)
		assert.Equal(t, want, n, sql)
		assert.Equal(t, want > 0, known, sql)
	}
}

func TestAMadeTableIsUniqueOnlyWithTheRowsOfItsQuery(t *testing.T) {
	const (
		distinct = " SELECT DISTINCT uid FROM orders;"
		made     = "CREATE TABLE p AS" + distinct
	)
	for script, want := range map[string]bool{
		made: true,
		made + "ANALYZE TABLE p COMPUTE STATISTICS;":                                                                                     true,
		made + "INSERT INTO other_${d} SELECT 1;":                                                                                        true,
		made + "INSERT INTO ${t} SELECT 1;":                                                                                              false,
		made + "INSERT INTO p SELECT 1 ) (;":                                                                                             false,
		made + "CLONE TABLE q TO p IF EXISTS OVERWRITE;":                                                                                 false,
		"INSERT INTO ${t} SELECT 1;" + made:                                                                                              true,
		"DROP TABLE IF EXISTS p; CREATE TABLE IF NOT EXISTS p AS" + distinct:                                                             true,
		"CREATE TABLE p AS SELECT uid FROM orders; CREATE TABLE IF NOT EXISTS p AS" + distinct:                                           false,
		"CREATE TABLE p (uid STRING); INSERT OVERWRITE TABLE p" + distinct:                                                               true,
		"CREATE TABLE p (uid FLOAT); INSERT OVERWRITE TABLE p" + distinct:                                                                false,
		"CREATE TABLE p (uid BIGINT); INSERT OVERWRITE TABLE p SELECT DISTINCT status FROM orders;":                                      false,
		"CREATE TABLE p (uid BIGINT) PARTITIONED BY (ds STRING); INSERT OVERWRITE TABLE p SELECT uid, MAX(ds) FROM orders GROUP BY uid;": false,
	} {
		e, _, block := last(script + "SELECT uid FROM p")
		assert.Equal(t, want, e.Unique(block, selected(block)...), script)
	}
	for _, sql := range []string{
		"SELECT status FROM other.elsewhere",
		"SELECT status FROM updated",
		"SELECT s.shop FROM shops s JOIN elsewhere e ON s.shop = e.status WHERE s.shop = 1",
		"SELECT a FROM (SELECT a FROM t UNION SELECT a FROM v WHERE a > 0 ${more}) u",
	} {
		e, _, block := last(sql)
		assert.False(t, e.Unique(block, selected(block)...), sql)
	}
}

func TestUniqueRows(t *testing.T) {
	for sql, want := range map[string]bool{
		"SELECT a, b FROM (SELECT a, b FROM t GROUP BY a, b) u":                                             true,
		"SELECT a FROM (SELECT a, b FROM t GROUP BY a, b) u":                                                false,
		"SELECT a FROM (SELECT a, b FROM t GROUP BY a, b) u WHERE b = 1":                                    true,
		"SELECT a FROM (SELECT a FROM (SELECT DISTINCT a FROM t) u WHERE a > 0) v":                          true,
		"SELECT a FROM (SELECT a FROM t GROUP BY a WITH ROLLUP) u":                                          false,
		"SELECT a FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY a ORDER BY b) n FROM t) u WHERE n = 1":    true,
		"SELECT c FROM (SELECT a c, ROW_NUMBER() OVER (PARTITION BY a ORDER BY b) n FROM t) u WHERE n = 1":  true,
		"SELECT a FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY a ORDER BY b) n FROM t) u WHERE n < 3":    false,
		"SELECT a FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY a, c ORDER BY b) n FROM t) u WHERE n = 1": false,
		"SELECT a FROM (SELECT *, RANK() OVER (PARTITION BY a ORDER BY b) n FROM t) u WHERE n = 1":          false,
		"SELECT shop FROM shops": true,
		"SELECT u.a FROM (SELECT DISTINCT a FROM t) u LEFT JOIN (SELECT a, MAX(b) b FROM v GROUP BY a) v ON u.a = v.a": true,
		"SELECT u.a FROM (SELECT DISTINCT a FROM t) u JOIN (SELECT DISTINCT a, b FROM v) v ON u.a = v.a":               false,
		"SELECT u.a, v.b FROM (SELECT DISTINCT a FROM t) u JOIN (SELECT DISTINCT a, b FROM v) v ON u.a = v.a":          true,
		"SELECT u.a FROM (SELECT DISTINCT a FROM t) u FULL JOIN (SELECT DISTINCT a FROM v) v ON u.a = v.a":             false,
		"SELECT v.a FROM (SELECT DISTINCT a, b FROM t) u JOIN (SELECT DISTINCT a FROM v) v ON u.a = v.a":               false,
		"SELECT u.a FROM (SELECT DISTINCT a FROM t) u, (SELECT DISTINCT b FROM v) v":                                   false,
		"SELECT u.a FROM (SELECT DISTINCT a FROM t) u LATERAL VIEW EXPLODE(SPLIT(a, ',')) v AS b":                      false,
		"SELECT o.shop FROM shops o JOIN shops s ON o.name = s.shop":                                                   false,
		"SELECT a FROM (SELECT a FROM t UNION SELECT a FROM v) u":                                                      true,
		"SELECT a FROM (SELECT a FROM t UNION ALL SELECT a FROM v) u":                                                  false,
		"SELECT status FROM elsewhere":                                        true,
		"SELECT n FROM elsewhere":                                             false,
		"SELECT status FROM elsewhere WHERE n > 1":                            true,
		"INSERT INTO elsewhere SELECT * FROM v; SELECT status FROM elsewhere": false,
		"INSERT OVERWRITE TABLE elsewhere SELECT MAX(ds) n, uid status FROM orders GROUP BY uid; SELECT status FROM elsewhere": false,
		"INSERT OVERWRITE TABLE elsewhere SELECT MAX(ds) n, uid status FROM orders GROUP BY uid; SELECT n FROM elsewhere":      true,
		"SELECT s.shop FROM shops s JOIN orders o ON s.shop = o.shop":                                                          false,
	} {
		e, _, block := last(sql)
		assert.Equal(t, want, e.Unique(block, selected(block)...), sql)
	}
}

func TestNullShare(t *testing.T) {
	e, _, block := last("SELECT uid, id FROM orders")
	share, known := e.NullShare(selected(block)[0])
	assert.True(t, known)
	assert.InDelta(t, 0.25, share, 0)
	_, known = e.NullShare(selected(block)[1])
	assert.False(t, known)
}

func TestDoublingCTEsEnd(t *testing.T) {
	var sql strings.Builder
	sql.WriteString("WITH c0 AS (SELECT shop, uid FROM orders)")
	for i := 1; i <= 80; i++ {
		fmt.Fprintf(&sql, ", c%d AS (SELECT * FROM c%d WHERE shop > %d UNION ALL SELECT * FROM c%[2]d WHERE uid > %[3]d)", i, i-1, i)
	}
	e, statement, block := last(sql.String() + " SELECT shop FROM c80")
	assert.False(t, e.Input(block).Under(catalog.GB))
	assert.False(t, e.Scanned(statement).Under(catalog.GB))
}

func TestComplexityFollowsTheVendorsTable(t *testing.T) {
	for sql, want := range map[string]int{
		"SELECT 1": 1,
		"SELECT DISTINCT a FROM (SELECT a, COUNT(b) n FROM t GROUP BY a) u ORDER BY a LIMIT 9":        4,
		"INSERT INTO r SELECT RANK() OVER (ORDER BY a) FROM t JOIN u ON t.a = u.a SORT BY a":          3,
		"FROM t INSERT INTO a SELECT 1 INSERT INTO b SELECT 1 INSERT INTO c SELECT COUNT(DISTINCT x)": 3,
	} {
		assert.Equal(t, want, Keywords(parser.Parse(sql).Statements[0]), sql)
	}
	for keywords, want := range map[int]float64{1: 1, 3: 1, 4: 1.5, 6: 1.5, 7: 2, 19: 2, 20: 4} {
		assert.InDelta(t, want, Complexity(keywords), 0)
	}
}
