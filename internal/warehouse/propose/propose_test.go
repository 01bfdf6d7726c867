package propose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/config/dataworks"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/engine"
)

// proposeFor surveys scripts named 1.sql, 2.sql and so on, and loads the proposal back.
func proposeFor(t *testing.T, nodes map[int]*dataworks.Node, scripts ...string) (string, config.Settings) {
	t.Helper()
	input := func(i int) engine.Input {
		return engine.Input{Path: fmt.Sprintf("%d.sql", i+1), Text: scripts[i], Settings: new(config.Default())}
	}
	var definitions []catalog.Definition
	for i := range scripts {
		definitions = append(definitions, engine.Learn(input(i))...)
	}
	var files []*File
	for i := range scripts {
		files = append(files, Survey(input(i).Path, engine.Pieces(input(i), catalog.New(definitions)), nodes[i+1]))
	}
	text := Settings(files, Given{}, nil).Text
	layer, err := config.ParseFile(config.FileName, text, nil)
	require.NoError(t, err, text)
	return text, layer.Settings("x.sql")
}

const agreeing = `CREATE TABLE shops (id BIGINT) PARTITIONED BY (region STRING, day STRING);
SELECT id FROM shops WHERE day = '${bizdate}' AND region = 'cn';
SELECT 1 FROM a LEFT JOIN shops s ON a.id = s.id AND "${bizdate}"=s.DAY AND s.region = 'cn';
WITH c AS (SELECT * FROM shops) SELECT id FROM c WHERE (day = /* today */ '${bizdate}') AND region = 'cn';
`

func TestAgreeingFiltersBecomeADefault(t *testing.T) {
	text, settings := proposeFor(t, nil, agreeing, "SELECT id FROM shops;")
	assert.Equal(t, []config.Partition{{Tables: "shops", Predicate: "day = '${bizdate}'"}}, settings.Partitions)
	assert.Contains(t, text, "  # 3 of 4 scans use day = '${bizdate}'\n  # No filter at 2.sql:1\n")
}

func TestDoubtfulDefaultsAreCommentedOut(t *testing.T) {
	for doubt, scripts := range map[string][]string{
		"2.sql:1 may read several partitions":   {agreeing, "SELECT id FROM shops WHERE day <= '${bizdate}';"},
		"filled from sales_inc":                 {agreeing, "INSERT INTO shops PARTITION (region = 'cn', day = '1') SELECT id FROM sales_inc;"},
		"the _di in its name":                   {strings.ReplaceAll(agreeing, "shops", "shops_di_init")},
		"dynamic partitions":                    {agreeing, "INSERT INTO shops PARTITION (region, day) SELECT * FROM x;"},
		"the value is fixed":                    {strings.ReplaceAll(agreeing, "${bizdate}", "20240101")},
		"one scan is too little":                {"SELECT 1 FROM t WHERE ds = '${bizdate}';"},
		"how its own partitions are named":      {"CREATE TABLE u_df (id BIGINT) PARTITIONED BY (ds STRING); SELECT 1 FROM e JOIN u_df u ON e.id = u.id WHERE e.ds = '${bizdate}';"},
		"too many scans do otherwise":           {agreeing, "SELECT 1 FROM shops; SELECT 2 FROM shops;"},
		"uses the parameter pt and not bizdate": {agreeing, "SELECT '${pt}' FROM shops;"},
		"uses the parameter {{ ds }} and not":   {agreeing, "SELECT '{{ ds }}' FROM shops;"},
		"written with dynamic":                  {agreeing, "INSERT INTO shops SELECT * FROM x;"},
	} {
		text, settings := proposeFor(t, nil, scripts...)
		assert.Empty(t, settings.Partitions, doubt)
		assert.Regexp(t, `# Doubtful: .*`+doubt+`.*\n  # "`, text)
	}
}

func TestAScanThatMayNeedHistoryKeepsADefaultOff(t *testing.T) {
	const daily = "SELECT 1 FROM t WHERE ds = '${d}';"
	for script, doubt := range map[string]string{
		"INSERT OVERWRITE TABLE t PARTITION (ds = '${d}') SELECT id FROM t":                    "reads the table in order to write it",
		"CREATE TABLE old AS SELECT id FROM t; INSERT INTO t PARTITION (ds = '${d}') SELECT 1": "reads the table in order to write it",
		"SELECT id, MIN(paid) FROM t GROUP BY id":                                              "sums up or looks for keys",
		"SELECT id FROM u WHERE id NOT IN (SELECT t.id FROM t)":                                "sums up or looks for keys",
		"SELECT u.id FROM u LEFT JOIN t ON u.id = t.id WHERE t.id IS NULL":                     "sums up or looks for keys",
		"SELECT id FROM t WHERE pay_date > '2024-01-01'":                                       "picks its days by pay_date",
		"SELECT id FROM t WHERE sdt = '202401'":                                                "picks its days by sdt",
		"SELECT u.k, MAX(t.name) FROM u LEFT JOIN t ON u.id = t.id GROUP BY u.k":               "",
		"INSERT INTO t PARTITION (ds = '${d}') SELECT 1; SELECT id FROM t":                     "",
	} {
		text, settings := proposeFor(t, nil, strings.Repeat(daily, 3), script)
		if doubt == "" {
			assert.Equal(t, []config.Partition{{Tables: "t", Predicate: "ds = '${d}'"}}, settings.Partitions, script)
		} else {
			assert.Empty(t, settings.Partitions, script)
			assert.Contains(t, text, "# Doubtful: 2.sql:1 "+doubt, script)
		}
	}
	for table, filter := range map[string]string{"u_df": "ds = '${d}'", "u_zip": "ds = '9999-12-31'"} {
		_, settings := proposeFor(t, nil, strings.Repeat("SELECT 1 FROM "+table+" WHERE "+filter+";", 3),
			"INSERT OVERWRITE TABLE "+table+" PARTITION ("+filter+") SELECT id FROM "+table)
		assert.Empty(t, settings.Partitions, table)
	}
}

func TestAFilterOnACopyOfTheDayImpliesADefault(t *testing.T) {
	const (
		ddl     = "CREATE TABLE sales_di (sold STRING, n BIGINT) PARTITIONED BY (pt STRING); CREATE TABLE o (day STRING, n BIGINT);"
		twins   = "CREATE TABLE b.sales_di (sold STRING, n BIGINT) PARTITIONED BY (pt STRING); CREATE TABLE c.sales_di LIKE b.sales_di;"
		insert  = "INSERT OVERWRITE TABLE sales_di PARTITION (pt = '${d}') "
		stamped = insert + "SELECT x.day, x.n FROM (SELECT '${d}' AS day, COUNT(*) AS n FROM o) x;"
		picks   = "SELECT n FROM sales_di WHERE sold = '${before}';"
	)
	for _, c := range []struct{ load, reader, want string }{
		{stamped, picks, "pt = '${before}'"},
		{stamped, "SELECT s.n FROM (SELECT '${e}' AS day FROM o) x LEFT JOIN sales_di s ON x.day = s.sold", "pt = '${e}'"},
		{stamped, "SELECT s.n FROM o JOIN sales_di s ON o.day = s.sold WHERE o.day = '${e}'", "pt = '${e}'"},
		{stamped, "SELECT s.n FROM sales_di s LEFT JOIN o ON s.sold = '${e}'", ""},
		{stamped, "SELECT s.n FROM (SELECT 'a' AS day UNION ALL SELECT 'b') x JOIN sales_di s ON x.day = s.sold", ""},
		{stamped, "SELECT n FROM sales_di WHERE sold = '${e}' OR n > 0", ""},
		{stamped, "SELECT n FROM sales_di WHERE sold <= '${e}'", ""},
		{stamped, picks + "SELECT SUM(n) FROM sales_di", ""},
		{stamped, picks + "SELECT n FROM sales_di WHERE sold = '${e}'", ""},
		{stamped + insert + "SELECT day, n FROM o", picks, ""},
		{stamped + "INSERT INTO sales_di PARTITION (pt) SELECT * FROM o", picks, ""},
		{stamped + "ALTER TABLE sales_di DROP PARTITION (pt = '1'); DELETE FROM sales_di WHERE n = 0; INSERT INTO tmp_${d} SELECT 1", picks, "pt = '${before}'"},
		{stamped + "UPDATE sales_di SET sold = 'x'", picks, ""},
		{stamped + "MERGE INTO sales_di s USING o ON s.n = o.n WHEN MATCHED THEN UPDATE SET s.sold = o.day", picks, ""},
		{stamped + "LOAD DATA INPATH 'x' INTO TABLE sales_di PARTITION (pt = '1')", picks, ""},
		{stamped + "ALTER TABLE sales_di ADD PARTITION (pt = '1') LOCATION '/x'", picks, ""},
		{stamped + "ALTER TABLE sales_di PARTITION (pt = '1') RENAME TO PARTITION (pt = '2')", picks, ""},
		{stamped + "CLONE TABLE old TO sales_di", picks, ""},
		{stamped + insert + "SELECT day, n FROM o ) (", picks, ""},
		{stamped + "INSERT INTO ${t} PARTITION (pt = '1') SELECT day, n FROM o", picks, ""},
		{stamped + "INSERT INTO ${db}.sales_di SELECT day, n, '1' FROM o", picks, ""},
		{stamped + twins, picks + "SELECT n FROM b.sales_di; SELECT n FROM c.sales_di", ""},
		{stamped + twins, "SELECT n FROM b.sales_di WHERE sold = '${e}'", ""},
		{stamped, "SELECT s.n FROM o JOIN sales_di s ON o.n = s.sold WHERE o.n = '01'", ""},
		{stamped, "SELECT s.n FROM (SELECT ${column} AS day FROM o) x JOIN sales_di s ON x.day = s.sold", ""},
		{stamped, "@x := SELECT '${e}' AS day FROM o; SET hivevar:e = 2; SELECT s.n FROM @x x JOIN sales_di s ON x.day = s.sold", ""},
		{insert + "SELECT '${other}', n FROM o", picks, ""},
		{insert + "SELECT '${d}', n FROM o UNION ALL SELECT day, n FROM p", picks, ""},
	} {
		text, elsewhere := proposeFor(t, nil, ddl+c.load, c.reader)
		layer, err := config.ParseFile(config.FileName, text, nil)
		require.NoError(t, err)
		assert.Empty(t, elsewhere.Partitions)
		if own := layer.For("2.sql").Settings("2.sql").Partitions; c.want == "" {
			assert.Empty(t, own, c)
		} else {
			assert.Equal(t, []config.Partition{{Tables: "sales_di", Predicate: c.want}}, own, c)
		}
	}
}

func TestSchedulingParametersDecide(t *testing.T) {
	node := func(name, value string) *dataworks.Node {
		return &dataworks.Node{Command: "EMR_HIVE", Parameters: map[string]string{name: value}}
	}
	for want, second := range map[string]*dataworks.Node{
		"\n  \"shops day = '${bizdate}'\",":                          node("bizdate", "$bizdate"),
		"whose node has no parameter bizdate":                        node("pt", "$bizdate"),
		"bizdate is $bizdate in one node and $[yyyymmdd] in another": node("bizdate", "$[yyyymmdd]"),
	} {
		text, settings := proposeFor(t, map[int]*dataworks.Node{1: node("bizdate", "$bizdate"), 2: second}, agreeing, "SELECT id FROM shops;")
		assert.Contains(t, text, want)
		assert.Equal(t, dialect.Hive, settings.Dialect)
	}
}

func TestDefaultsThatFixScans(t *testing.T) {
	for want, scripts := range map[string][]string{
		"dim_shop_zip dt = '9999-12-31'": {
			strings.Repeat("SELECT 1 FROM dim_shop_zip WHERE dt = '9999-12-31';", 2) + "SELECT 1 FROM dim_shop_zip WHERE dt > '${d}'; SELECT 2 FROM dim_shop_zip",
		},
		"shops_df ds = '${d}'": {"INSERT OVERWRITE TABLE shops_df PARTITION (ds = '${d}') SELECT 1", "SELECT '${d}' FROM shops_df"},
		"shops ds = '${a}'": {
			"SELECT 1 FROM shops WHERE ds = '${a}'; SELECT 2 FROM shops", "SELECT 1 FROM shops WHERE ds = '${b}'", "SELECT 1 FROM shops WHERE ds = '${c}'",
		},
	} {
		text, _ := proposeFor(t, nil, scripts...)
		assert.Contains(t, text, "\n  "+config.Quote(want)+",\n")
		assert.Contains(t, text, "would change today: 1, and 0 more")
	}
	text, settings := proposeFor(t, nil, "INSERT INTO sales PARTITION (ds = '${d}') SELECT 1", "SELECT 1 FROM sales")
	assert.Empty(t, settings.Partitions)
	assert.Contains(t, text, "# No filter at 2.sql:1\n  # Doubtful: no scan filters it")
}

func TestAnOrdinaryColumnGetsNoDefault(t *testing.T) {
	text, _ := proposeFor(t, nil, "CREATE TABLE t (ds STRING);"+strings.Repeat("SELECT 1 FROM t WHERE ds = '${bizdate}';", 3))
	assert.Contains(t, text, "partition = [\n]")
}

func TestAFilterStaysTextInTheFile(t *testing.T) {
	const predicate = "ds = CONCAT('${d}', \"'\\\\\", '\n]\nwidth = 20')"
	_, settings := proposeFor(t, nil, strings.Repeat("SELECT 1 FROM t WHERE "+predicate+";", 2))
	assert.Equal(t, []config.Partition{{Tables: "t", Predicate: predicate}}, settings.Partitions)
	assert.Equal(t, config.Default().Layout.Width, settings.Layout.Width)
}

func TestDialectAndLayoutFollowTheScripts(t *testing.T) {
	_, settings := proposeFor(t, nil, "set hive.exec.parallel=true;\nselect\n  a,\n  b\nfrom t;")
	assert.Equal(t, dialect.Hive, settings.Dialect)
	assert.Equal(t, config.Layout{Style: "standard", KeywordCase: "lower", Commas: "trailing", Indent: 2, Width: 100}, settings.Layout)

	text, settings := proposeFor(t, nil, "--odps sql\nSELECT  a\n        ,b\nFROM    t\n;")
	assert.Contains(t, text, "\ndialect = \"maxcompute\"")
	assert.Equal(t, config.Layout{Style: "dataworks", KeywordCase: "upper", Commas: "leading", Indent: 4, Width: 100}, settings.Layout)

	text, _ = proposeFor(t, nil, "SELECT 1;")
	assert.Contains(t, text, "\n# dialect = ")
}
