package verify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/engine"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
	"github.com/odpsfmt/odpsfmt/internal/syntax/position"
	"github.com/odpsfmt/odpsfmt/internal/verify/local"
	"github.com/odpsfmt/odpsfmt/internal/verify/spark"
)

const schema = `CREATE TABLE orders (id BIGINT, item_id BIGINT) PARTITIONED BY (ds STRING);
CREATE TABLE items (item_id STRING, cat STRING);
`

func input(path, text string) (engine.Input, *catalog.Catalog) {
	settings := config.Default()
	ddl := engine.Input{Path: "ddl.sql", Text: schema, Settings: &settings}
	return engine.Input{Path: path, Text: text, Settings: &settings}, catalog.New(engine.Learn(ddl))
}

func byHand(before, after string) []*Change {
	in, cat := input("job.sql", before)
	return ByHand(in, cat, after)
}

func rewrites(path, text string) []*Change {
	in, cat := input(path, text)
	return Rewrites(in, cat, engine.Rewrite(in, cat, engine.RewriteOptions{}).Steps)
}

func TestLayoutAndCommentsAreNoChange(t *testing.T) {
	assert.Empty(t, byHand("SELECT id FROM orders;", "select ID -- note\r\nfrom orders"))
}

func TestAMergeTakesInOnlyTheStatementsThatItCrossesAndTouches(t *testing.T) {
	const (
		first, second = "INSERT INTO a SELECT id FROM orders;", "INSERT INTO b SELECT id FROM orders;"
		merged        = "FROM orders INSERT INTO a SELECT id INSERT INTO b SELECT id;"
		others        = "SELECT * FROM b; INSERT INTO c SELECT cat FROM items;"
	)
	changes := byHand(first+others+second, merged+others)
	require.Len(t, changes, 1)
	before, after := changes[0].Statements()
	assert.Equal(t, first+"SELECT * FROM b;"+second, strings.Join(before, ";")+";")
	assert.Equal(t, merged+"SELECT * FROM b;", strings.Join(after, ";")+";")
}

func TestAChangeIsPlacedInTheFileAsGiven(t *testing.T) {
	const query = "SELECT COUNT(DISTINCT cat) FROM orders o JOIN items i ON o.item_id = i.item_id;"
	text := "-- 表\n" + query + "\n" + query
	var lines []int
	for _, c := range rewrites("job.sql", text) {
		lines = append(lines, c.At.Line)
	}
	assert.Equal(t, []int{2, 2, 3, 3}, lines)
	// The first line of the statement also stands in a comment above it.
	changes := rewrites("job.sh", "# "+query+"\nhive -e \""+query+"\"\n")
	require.NotEmpty(t, changes)
	assert.Equal(t, position.Point{Line: 2, Column: 10}, changes[0].At)
	assert.NotEmpty(t, changes[0].Effect)
}

func TestTranslation(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT /*+ SKEWJOIN(o(id)((1))) */ 1.5，\"a\" -- note\nFROM orders":           "SELECT  1.5D,'a' FROM orders",
		"SELECT shop.orders.id FROM shop.orders":                                      "SELECT orders.id FROM `shop__orders` `orders`",
		"SELECT '${a}', '${b}', '${a}', DATE_ADD('${c}', 1)":                          "SELECT '20240115', '20240116', '20240115', DATE_ADD('2024-01-17', 1)",
		"SET hivevar:n=3; @k := 2; SELECT ${hivevar:n} + @k":                          "SELECT 3 + (2)",
		"FROM orders o INSERT INTO a SELECT id WHERE 1 + id IS NULL":                  "SELECT id\nFROM orders o WHERE 1 + (id IS NULL)",
		"SELECT UNIX_TIMESTAMP(${d}, 'yyyy/MM/dd') FROM orders WHERE ${f} LIMIT ${n}": "SELECT UNIX_TIMESTAMP('2024/01/15', 'yyyy/MM/dd') FROM orders WHERE 1 = 1 LIMIT 3",
	} {
		in, cat := input("job.sql", text)
		script := engine.Analyze(in, cat)[0]
		both, err := Whole(script, script).prepare(setup{engine: &spark.Session{}}, nil)
		require.NoError(t, err)
		assert.Equal(t, want, both.before.steps[0].queries[0].sql)
	}
}

func TestRowsAreComparedAsMultisets(t *testing.T) {
	rows := func(typ string, values ...local.Value) []rowSet {
		result := &local.Result{Columns: []local.Column{{Name: "c", Type: typ}}}
		for _, value := range values {
			result.Rows = append(result.Rows, []local.Value{value})
		}
		return []rowSet{{Result: result, label: "t"}}
	}
	a, b, null := local.Value{Text: "a"}, local.Value{Text: "NULL"}, local.Value{Null: true}
	assert.Nil(t, difference(rows("STRING", a, b), rows("STRING", b, a)))
	assert.Equal(t, []string{"t has other rows", `only before: ("NULL")`, `only before: ("a")`, "only after:  (NULL)"},
		difference(rows("STRING", a, a, b), rows("STRING", a, null)))
	assert.Nil(t, difference(rows("DOUBLE", local.Value{Text: "0.30000000000000004"}), rows("DOUBLE", local.Value{Text: "0.3"})))
	assert.NotNil(t, difference(rows("DOUBLE", local.Value{Text: "0.3000001"}), rows("DOUBLE", local.Value{Text: "0.3"})))
}

func TestEmittedSQLOnlyReads(t *testing.T) {
	changes := rewrites("job.sql", `SET odps.sql.allow.fullscan=true;
DROP TABLE t;
WITH items AS (SELECT * FROM items)
INSERT OVERWRITE TABLE t SELECT id, id, id + 1 FROM orders o LEFT SEMI JOIN items ON o.item_id = items.item_id WHERE ds = '${day}';`)
	require.Len(t, changes, 1)
	sql := (&Emitter{Parameters: map[string]string{"day": "1"}}).Emit(changes[0], "it's\nDROP TABLE x;.sql")

	in, cat := input("emitted.sql", sql)
	in.Settings.Select = []string{"syntax"}
	assert.Empty(t, engine.Check(in, cat).Findings, sql)
	for _, s := range engine.Analyze(in, cat)[0].Statements {
		assert.Empty(t, s.Writes, sql)
	}
	assert.Len(t, parser.Parse(sql).Statements, 3, "the SET, the comparison and the count of dropped matches")
	assert.Contains(t, sql, "WITH items_old AS (SELECT * FROM items),\nitems_new AS (SELECT * FROM items)\n")
	assert.Contains(t, sql, "SELECT id, id AS column_2, id + 1 AS column_3 FROM")
	assert.Contains(t, sql, "FROM orders o JOIN items_old items ON o.item_id = items.item_id\nWHERE (o.ds = '1')")
}

func TestOnlyTheFirstKeysOfALongStatementAreCounted(t *testing.T) {
	const branch = "SELECT id FROM orders o JOIN items i ON o.item_id = i.item_id WHERE ds = '1'"
	changes := rewrites("job.sql", branch+strings.Repeat(" UNION ALL "+branch, 51))
	require.Len(t, changes, 1)
	sql := new(Emitter).Emit(changes[0], "job.sql")
	assert.Equal(t, 50, strings.Count(sql, "AS dropped_matches"))
	assert.Contains(t, sql, "-- The matches of only the first 50 of 52 keys are counted.\n")
}

func TestEverySetOfTablesTakesANullPastTheFilters(t *testing.T) {
	change := byHand("SELECT COUNT(id) FROM orders WHERE ds = '${day}' AND item_id = 5", "SELECT 1")[0]
	e, err := change.prepare(setup{engine: &spark.Session{}}, nil)
	require.NoError(t, err)
	for seed := range uint64(50) {
		g := change.generator(e, seed)
		assert.Contains(t, g.random()[g.inputs[0]], []local.Value{{Null: true}, {Text: "5"}, {Text: "20240115"}})
	}
}

func TestACrashOfTheEngineIsNoDifference(t *testing.T) {
	outcome, err := judge(nil, nil, &local.Failure{Message: "no such column"})
	assert.NoError(t, err)
	assert.Equal(t, Differs, outcome.Verdict)
	outcome, err = judge(nil, nil, &local.Failure{Message: "the optimiser failed", Crash: true})
	assert.Error(t, err)
	assert.Empty(t, outcome.Verdict)
}

func TestAStagingTableBelongsToItsReader(t *testing.T) {
	const staged = "SET a=b; CREATE TEMPORARY TABLE ids AS SELECT DISTINCT id FROM orders; INSERT INTO a SELECT COUNT(id) FROM ids; DROP TABLE ids;"
	changes := byHand("INSERT INTO a SELECT COUNT(DISTINCT id) FROM orders;", staged)
	require.Len(t, changes, 1)
	assert.Empty(t, changes[0].compareTargets().Verdict)
	assert.Contains(t, (&Emitter{}).Emit(changes[0], "job.sql"), "FROM (\nSELECT DISTINCT id FROM orders\n) ids")

	changes = byHand("SELECT 1;", "SELECT 1; INSERT INTO items SELECT 1, 2;")
	require.Len(t, changes, 1)
	assert.Equal(t, "items was not written before", changes[0].compareTargets().Reason)
}

func TestSkewedDataHasOneLargeGroupOfManyValues(t *testing.T) {
	change := byHand("SELECT item_id, COUNT(DISTINCT id) FROM orders GROUP BY item_id",
		"SELECT item_id, COUNT(id) FROM (SELECT id, item_id FROM orders GROUP BY id, item_id) t GROUP BY item_id")[0]
	both, err := change.prepare(setup{engine: &spark.Session{}}, nil)
	require.NoError(t, err)
	e := experiment{generator: change.generator(both, 1), sides: both}
	inHotGroup := map[string]bool{}
	for _, row := range e.skewed()[e.inputs[0]] {
		if row[1].Text == "1" {
			inHotGroup[row[0].Text] = true
		}
	}
	assert.Greater(t, len(inHotGroup), factRows/2)
}
