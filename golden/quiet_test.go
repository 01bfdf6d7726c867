package golden

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/engine"
	"github.com/odpsfmt/odpsfmt/passes"
)

// TestPassesGiveOtherRulesNothingNew keeps check from complaining of what rewrite has just written.
func TestPassesGiveOtherRulesNothingNew(t *testing.T) {
	paths, err := filepath.Glob("*/*ql")
	require.NoError(t, err)
	rewritten := 0
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		in := engine.Input{Path: path, Text: string(source), Settings: settingsFor(pipeline, path)}
		out := in
		if out.Text = engine.Rewrite(in, learn(in), engine.RewriteOptions{}).Text; out.Text == in.Text {
			continue
		}
		rewritten++
		before := rulesFiring(in)
		for _, name := range rulesFiring(out) {
			if !passes.Find(name).Core {
				assert.Contains(t, before, name, "%s was rewritten to\n%s", path, out.Text)
			}
		}
	}
	assert.NotZero(t, rewritten)
}

func rulesFiring(in engine.Input) []string {
	var names []string
	for _, f := range engine.Check(in, learn(in)).Findings {
		names = append(names, f.Rule)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

const quietTables = `CREATE TABLE visits (id BIGINT, amount BIGINT, visit_date STRING) PARTITIONED BY (ds STRING);
CREATE TABLE users_df (id BIGINT, city STRING) PARTITIONED BY (ds STRING);
CREATE TABLE pairs (a BIGINT, b BIGINT);
CREATE TABLE twin (a BIGINT, b BIGINT);
CREATE TABLE swapped (b BIGINT, a BIGINT);
`

func checkAs(d *dialect.Dialect, rule, script string) engine.Input {
	in := engine.Input{Text: quietTables + script, Settings: settingsFor(rule, "")}
	in.Settings.Dialect = d
	return in
}

// TestSomeFindingsWaitToBeSelected pairs what is seldom worth a change with its nearest neighbour that is, if there is one.
func TestSomeFindingsWaitToBeSelected(t *testing.T) {
	const (
		twoLookups = `SELECT u.id, c.v, j.v FROM u LEFT JOIN t c ON c.id = u.id AND c.kind = 1 LEFT JOIN t j ON j.id = u.id AND j.kind = 2`
		twoScans   = "SELECT x FROM t UNION ALL SELECT y FROM t"
		twoTotals  = "SELECT x.n, y.n FROM (SELECT COUNT(*) n FROM pairs) x, (SELECT COUNT(*) n FROM pairs WHERE a > 0) y;"
		derived    = "SELECT v.id FROM visits v JOIN users_df u ON v.id = u.id AND v.ds = u.ds WHERE v.ds IN "
	)
	hive, maxCompute := dialect.Hive, dialect.MaxCompute
	for _, c := range []struct {
		rule            string
		dialect         *dialect.Dialect
		quiet, reported string
	}{
		{"anti-join", maxCompute, "SELECT o.id FROM o LEFT JOIN r ON o.id = r.id WHERE r.id IS NULL;", ""},
		{"semi-join", maxCompute, "SELECT o.id FROM orders o JOIN vips v ON o.id = v.id;", ""},
		{"select-star", maxCompute, "SELECT * FROM orders LIMIT 5;", ""},
		{"select-star", hive, "INSERT INTO twin SELECT * FROM pairs WHERE a > 0;", "INSERT INTO swapped SELECT * FROM pairs WHERE a > 0;"},
		{"outer-join-filter", maxCompute, "SELECT o.id, v.n FROM o LEFT JOIN v ON o.id = v.id WHERE v.id IS NOT NULL;",
			"SELECT o.id, v.n FROM o LEFT JOIN v ON o.id = v.id WHERE v.n > 0;"},
		{"outer-join-filter", hive, "SELECT o.id FROM o LEFT JOIN v ON o.id = v.id JOIN w ON w.k = v.k WHERE v.n < 5;",
			"SELECT o.id FROM o LEFT JOIN v ON o.id = v.id JOIN w ON w.k = o.k WHERE v.n < 5;"},
		{"surrogate-key", hive, "INSERT INTO u SELECT ROW_NUMBER() OVER () + m.top AS id FROM t CROSS JOIN (SELECT NVL(MAX(id), 0) top FROM u) m;",
			"INSERT INTO u SELECT ROW_NUMBER() OVER () + 1 AS id FROM t CROSS JOIN (SELECT MAX(id) top FROM u) m;"},
		{"surrogate-key", hive, "INSERT INTO u SELECT ROW_NUMBER() OVER () AS id FROM (SELECT a FROM t LIMIT 99) x;",
			"INSERT INTO u SELECT ROW_NUMBER() OVER () AS id FROM t LIMIT 99;"},
		{"surrogate-key", hive, "INSERT INTO u SELECT ROW_NUMBER() OVER () AS id FROM t GROUP BY HOUR(a);",
			"INSERT INTO u SELECT ROW_NUMBER() OVER () AS id FROM t GROUP BY a;"},
		{"cluster-join", maxCompute, "CREATE TABLE t (k BIGINT, v STRING) CLUSTERED BY (k) INTO 8 BUCKETS; SELECT a.k, b.k FROM t a JOIN t b ON a.v = b.v;", ""},
		{"join-to-collect", hive, twoLookups + ";", twoLookups + " LEFT JOIN t k ON k.id = u.id AND k.kind = 3;"},
		{"union-to-lateral-view", hive, twoScans + ";", twoScans + " UNION ALL SELECT z FROM t;"},
		{"cartesian-join", hive, "SELECT s.id, d.day FROM s CROSS JOIN d;", "SELECT s.id, d.day FROM s, d;"},
		{"cartesian-join", hive, "SELECT s.id, d.day FROM s, tmp.days d;", "SELECT s.id, d.day FROM s, dw.days d;"},
		{"cartesian-join", hive, "SELECT v.id FROM (SELECT since FROM runs) r, visits v WHERE v.ds > r.since;", "SELECT v.id FROM runs r, visits v WHERE v.ds > r.since;"},
		{"full-scan", hive, "SELECT COUNT(*) FROM visits;", "INSERT INTO totals SELECT COUNT(*) FROM visits;"},
		{"cartesian-join", hive, "SELECT s.id, d.day FROM s JOIN d ON 1 = 1;", "SELECT s.id, d.day FROM s JOIN d ON d.id = d.shop;"},
		{"cartesian-join", hive, "SELECT s.id, r.n FROM s JOIN r ON s.price < r.top;", "SELECT s.id, v.id FROM s JOIN visits v ON s.ds > v.ds;"},
		{"cartesian-join", hive, "SELECT s.id, r.n FROM s, r WHERE r.rate_code = 'x';", "SELECT s.id, r.n FROM s, r WHERE r.ds = 'x';"},
		{"null-comparison", hive, "SELECT CASE WHEN TRIM(a) IN ('', NULL) THEN NULL ELSE TRIM(a) END FROM s;", "SELECT CASE WHEN a IN ('', NULL) THEN NULL ELSE NVL(a, 1) END FROM s;"},
		{"order-by-limit", hive, "INSERT INTO u SELECT k, SUM(n) FROM t GROUP BY k ORDER BY k;", "INSERT INTO u SELECT k, n FROM t ORDER BY k;"},
		{"not-in-null", hive, "SELECT id FROM t WHERE c NOT IN (SELECT city_id FROM dim_city);", "SELECT id FROM t WHERE c NOT IN (SELECT city_id FROM orders);"},
		{"surrogate-key", maxCompute, "INSERT INTO u SELECT UUID() AS id FROM t;", "INSERT INTO u SELECT ROW_NUMBER() OVER () AS id FROM t;"},
		{"multi-insert", maxCompute, "CREATE TABLE x AS SELECT a FROM t; CREATE TABLE y AS SELECT b FROM t;",
			"CREATE TABLE x AS SELECT a FROM pairs; CREATE TABLE y AS SELECT b FROM pairs;"},
		{"repeated-scan", hive, twoTotals, "INSERT INTO twin " + twoTotals},
		{"partition-filter", hive, derived + "(${days});", derived + "('1');"},
		{"full-scan", hive, "SELECT ds, SUM(amount) FROM visits GROUP BY ds;", "SELECT id, SUM(amount) FROM visits GROUP BY id;"},
		{"full-scan", hive, "SELECT DISTINCT id FROM visits;", "SELECT DISTINCT id FROM users_df;"},
		{"full-scan", hive, "SELECT id, MIN(amount) FROM visits GROUP BY id;", "SELECT id, MIN(amount) FROM visits WHERE visit_date = '1' GROUP BY id;"},
		{"full-scan", hive, "SELECT t.id FROM t LEFT SEMI JOIN visits v ON t.id = v.id;", "SELECT t.id, v.amount FROM t JOIN visits v ON t.id = v.id;"},
		{"full-scan", hive, "INSERT OVERWRITE TABLE u PARTITION (ds) SELECT * FROM visits;", "INSERT OVERWRITE TABLE u PARTITION (ds = '1') SELECT id FROM visits;"},
		{"full-scan", maxCompute, "SET odps.sql.allow.fullscan=true; SELECT DISTINCT id FROM visits;", "SELECT DISTINCT id FROM visits;"},
	} {
		assert.Empty(t, rulesFiring(checkAs(c.dialect, pipeline, c.quiet)), c.quiet)
		assert.Equal(t, []string{c.rule}, rulesFiring(checkAs(c.dialect, c.rule, c.quiet)), c.quiet)
		if c.reported != "" {
			assert.Equal(t, []string{c.rule}, rulesFiring(checkAs(c.dialect, pipeline, c.reported)), c.reported)
		}
	}
}

func TestAStretchOfNotesIsOneFinding(t *testing.T) {
	const script = "todo tidy this; SELECT (1; hadoop fs -ls; ask the owner;"
	messages := func(rule string) (all []string) {
		for _, f := range engine.Check(checkAs(dialect.Hive, rule, script), nil).Findings {
			all = append(all, f.Message)
		}
		return all
	}
	assert.Equal(t, []string{
		`expected a statement, found "todo"`, `expected "," or ")", found ";"`, `expected a statement, found "hadoop" (and 1 more like it in this script)`,
	}, messages(pipeline))
	assert.Len(t, messages("syntax"), 4)
}

func TestFindingsFollowTheEngine(t *testing.T) {
	const byProduct = "CREATE TABLE t (k BIGINT) PARTITIONED BY (product STRING); INSERT OVERWRITE TABLE u SELECT k FROM t;"
	for _, c := range []struct {
		dialect *dialect.Dialect
		script  string
		want    []string
	}{
		{dialect.Hive, "INSERT OVERWRITE TABLE u SELECT k FROM t ORDER BY k;", []string{"order-by-limit"}},
		{dialect.Spark, "INSERT OVERWRITE TABLE u SELECT k FROM t ORDER BY k;", nil},
		{dialect.Hive, "INSERT OVERWRITE DIRECTORY '/report' SELECT k FROM t ORDER BY k;", nil},
		{dialect.MaxCompute, byProduct, []string{"full-scan"}},
		{dialect.Hive, byProduct, nil},
		{dialect.Hive, strings.Replace(byProduct, "product", "part_dt", 1), []string{"full-scan"}},
		{dialect.MaxCompute, "SELECT s.id, d.day FROM s CROSS JOIN d;", []string{"cartesian-join"}},
		{dialect.MaxCompute, "SET odps.instance.priority=9;", nil},
		{dialect.MaxCompute, "SET odps.instance.priority=12;", []string{"set-flag"}},
	} {
		in := engine.Input{Text: c.script, Settings: settingsFor(pipeline, "")}
		in.Settings.Dialect = c.dialect
		assert.Equal(t, c.want, rulesFiring(in), "%s: %s", c.dialect, c.script)
	}
}

func TestSparkKeepsTheNamesItMakesUp(t *testing.T) {
	for item, rewritten := range map[string]bool{"SUM(y)": false, "SUM(y) AS total": true} {
		in := engine.Input{
			Text:     "CREATE TABLE a (k BIGINT, x BIGINT, y BIGINT); CREATE TABLE z AS SELECT k, " + item + ", COUNT(DISTINCT x) n FROM a GROUP BY k;",
			Settings: settingsFor("count-distinct", ""),
		}
		in.Settings.Dialect = dialect.Spark
		assert.Equal(t, rewritten, rewrite(t, in).Text != in.Text, item)
	}
}
