package merge_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const events = "CREATE TABLE events (id BIGINT, kind STRING, price DECIMAL(10,2), seen TIMESTAMP, tags ARRAY<STRING>) PARTITIONED BY (ds STRING);\n"

const perKind = "SELECT kind, COUNT(*) AS n FROM events WHERE ds = '${day}' GROUP BY kind"

// around has a.sql scan a day of events, and b.sql use a subquery.
func around(subquery string, more files) files {
	all := files{"odpsfmt.toml": "dialect = 'hive'\n", "ddl.sql": events, "a.sql": fill("a"), "b.sql": "INSERT OVERWRITE TABLE b\nSELECT x.* FROM (" + subquery + ") x;\n"}
	maps.Copy(all, more)
	return all
}

func TestASubqueryIsStoredByTheHost(t *testing.T) {
	once, said := merged(t, around("", files{"b.sql": `-- b.sql

-- Kinds by name.
insert overwrite table dw.b
select k.name, x.n
from (
    select kind, count(*) as n -- all of them
    from events
    where ds = '${day}' and kind <> '${skip}'
    group by kind
) x
join kinds k on k.kind = x.kind;
`, "a.sql": strings.ToLower(strings.Replace(fill("a"), "'a'", "'${skip}'", 1))}))
	assert.Equal(t, `create table if not exists dw.b_agg (
    kind string,
    n bigint
)
partitioned by (run_key string)
stored as orc;

from (select id, kind from events where ds = '${day}') events
insert overwrite table a
select id where kind = '${skip}'

-- b.sql reads these rows to fill dw.b.
insert overwrite table dw.b_agg partition (run_key = '${day}')
select kind, count(*) as n -- all of them
where kind <> '${skip}'
group by kind;
`, once["a.sql"])
	assert.Equal(t, `-- b.sql

-- The statement that fills dw.b_agg moved to a.sql, to share its scan of events.
-- This script must run after that one, with the same parameters, or it finds no rows there.

-- Kinds by name.
insert overwrite table dw.b
select k.name, x.n
from (
    select kind, n
    from dw.b_agg
    where run_key = '${day}'
) x
join kinds k on k.kind = x.kind;
`, once["b.sql"])
	assert.Contains(t, said, "2 scans of events become one")
	assert.Contains(t, said, "the new table dw.b_agg stores the subquery at b.sql:7")
	assert.Contains(t, said, "b.sql must wait for a.sql")
	twice, _ := merged(t, once)
	assert.Equal(t, once, twice)
}

func TestWhereASubqueryMayStand(t *testing.T) {
	for statement, reading := range map[string]string{
		"INSERT INTO b WITH x AS (%s) SELECT * FROM x JOIN x y USING (kind);":      "SELECT kind, n FROM b_agg WHERE run_key = '${day}'",
		"CREATE TABLE b AS SELECT MAX(n) AS n FROM (SELECT n FROM (%s) x) y;":      "SELECT kind, n FROM b_agg WHERE run_key = '${day}'",
		"INSERT INTO b SELECT 'a', 1 UNION ALL %s;":                                "SELECT kind, n FROM b_agg WHERE run_key = '${day}'",
		"INSERT INTO b SELECT * FROM (%s) x; INSERT INTO b SELECT * FROM b_agg;":   "SELECT kind, n FROM b_agg2 WHERE run_key = '${day}'",
		"INSERT INTO b SELECT * FROM (%s) x; INSERT INTO c SELECT * FROM b, more;": "SELECT kind, n FROM b_agg WHERE run_key = '${day}'",
	} {
		after, said := merged(t, around("", files{"b.sql": fmt.Sprintf(statement, perKind)}))
		assert.Contains(t, strings.Join(strings.Fields(after["b.sql"]), " "), fmt.Sprintf(statement, reading), said)
		assert.Equal(t, 1, strings.Count(after["a.sql"]+after["b.sql"], "FROM events"), statement)
	}
}

func TestTheColumnsOfAStage(t *testing.T) {
	for subquery, columns := range map[string]string{
		"SELECT DISTINCT price, seen, ds FROM events WHERE ds = '${day}'":                                           "price DECIMAL(10,2), seen TIMESTAMP, ds STRING",
		"SELECT CAST(SUM(price) AS DECIMAL(20,2)) AS `sum`, AVG(id) AS `date` FROM events WHERE ds = '${day}'":      "sum DECIMAL(20,2), `date` DOUBLE",
		"SELECT 'a' AS kind, 1L AS n UNION ALL SELECT kind, COUNT(*) FROM events WHERE ds = '${day}' GROUP BY kind": "kind STRING, col_2 BIGINT",
	} {
		after, said := merged(t, around(subquery, nil))
		assert.Contains(t, strings.Join(strings.Fields(after["a.sql"]), " "), "b_agg ( "+columns+" ) PARTITIONED BY (run_key STRING) STORED AS ORC;", said)
	}
	after, _ := merged(t, around(perKind, files{"odpsfmt.toml": ""}))
	assert.Contains(t, after["a.sql"], "PARTITIONED BY (run_key STRING);")
}

// picked has both scripts pick their partitions by another test.
func picked(test string, more files) files {
	given := around(perKind, nil)
	for name, text := range given {
		given[name] = strings.ReplaceAll(text, "= '${day}'", test)
	}
	maps.Copy(given, more)
	return given
}

func TestTheKeyOfAStage(t *testing.T) {
	for test, key := range map[string]string{"= '$day$'": "$day$", "BETWEEN '${first} 00' AND DATE_ADD('${last}', 1)": "${first}-${last}"} {
		after, _ := merged(t, picked(test, nil))
		assert.Contains(t, after["a.sql"], "PARTITION (run_key = '"+key+"')")
		assert.Contains(t, after["b.sql"], "WHERE run_key = '"+key+"'")
	}
}

func TestSeveralSubqueriesOfEachScriptShareOneScan(t *testing.T) {
	two := "INSERT INTO %s SELECT x.n, y.n FROM (" + perKind + ") x JOIN (" + strings.Replace(perKind, "*", "id", 1) + ") y ON x.kind = y.kind;\n"
	// With one FROM, the whole statements merge.
	after, said := merged(t, around("", files{"a.sql": fmt.Sprintf(two, "a"), "b.sql": fmt.Sprintf(two, "b")}))
	assert.Contains(t, said, "b moves from b.sql:1")
	assert.NotContains(t, after["a.sql"]+said, "_agg")
	assert.NotContains(t, said, "declined")

	after, said = merged(t, around("", files{"a.sql": fmt.Sprintf(two, "a"), "b.sql": strings.ReplaceAll(fmt.Sprintf(two, "b"), "COUNT(id)", "MAX(id)")}))
	assert.Contains(t, said, "4 scans of events become one")
	assert.Equal(t, 1, strings.Count(after["a.sql"]+after["b.sql"], "FROM events"))
	assert.Regexp(t, `(?s)TABLE a_agg PART[^;]*?COUNT\(\*\).*TABLE a_agg2 PART[^;]*?COUNT\(id\).*INSERT INTO a SELECT.*FROM a_agg\s.*\) x JOIN.*FROM a_agg2\s.*\) y`, after["a.sql"])
	assert.Regexp(t, `(?s)INSERT INTO b SELECT.*FROM b_agg\s.*\) x JOIN.*FROM b_agg2\s.*\) y`, after["b.sql"])
	assert.NotContains(t, after["a.sql"], "must run after")
	assert.Equal(t, 1, strings.Count(said, "add to your scheduler"))
}

func TestASubqueryInAShellScript(t *testing.T) {
	given := around(perKind, nil)
	inline := func(sql string) string {
		return "day=$1\nhive -e \"\n" + strings.ReplaceAll(sql, "${day}", "$day") + "\"\n"
	}
	after, said := merged(t, files{"ddl.hql": events, "a.sh": inline(given["a.sql"]), "b.sh": inline(given["b.sql"])})
	assert.Regexp(t, `TABLE b_agg PARTITION \(run_key = '\$\{?day\}?'\)`, after["a.sh"], said)
	assert.Regexp(t, `WHERE run_key = '\$\{?day\}?'`, after["b.sh"])
}

func TestWhichSubqueriesStay(t *testing.T) {
	const types, names = "not known well enough", "a plain name of its own"
	with := func(old, changed string) files { return around(strings.Replace(perKind, old, changed, 1), nil) }
	own := func(format string) files { return around("", files{"b.sql": fmt.Sprintf(format, perKind)}) }
	minutes := files{"a.spec.json": spec("a", "00 07 00", "$[yyyymmddhh24mi]"), "b.spec.json": spec("b", "00 26 00", "$[yyyymmddhh24mi]")}
	for name, c := range map[string]struct {
		files
		reason string
	}{
		"no DDL":                 {around(perKind, files{"ddl.sql": ""}), types},
		"a computed DECIMAL":     {with("COUNT(*)", "AVG(price)"), types},
		"a computed DATE":        {with("COUNT(*)", "MAX(TO_DATE(seen))"), types},
		"a NULL":                 {with("COUNT(*)", "NULL"), types},
		"an INT on MaxCompute":   {around(strings.Replace(perKind, "COUNT(*)", "1", 1), files{"odpsfmt.toml": ""}), types},
		"no name":                {with(" AS n", ""), names},
		"the key's name":         {with("AS n", "AS run_key"), names},
		"a bare placeholder":     {with("COUNT(*)", "SUM(${x})"), "outside quotes"},
		"another placeholder":    {around(strings.Replace(perKind, "COUNT(*)", "MAX('${x}')", 1), files{"a.sql": strings.Replace(fill("a"), "id", "'${y}'", 1)}), "may mean something else"},
		"upstream":               {own("INSERT INTO b SELECT * FROM (%s) x JOIN a;"), "upstream"},
		"a SET":                  {own("SET hive.groupby.position.alias=true; INSERT INTO b SELECT * FROM (%s) x;"), "different SETs"},
		"no aggregate":           {around("SELECT id FROM events WHERE ds = '${day}'", nil), ""},
		"no placeholder":         {picked("= '1'", nil), ""},
		"the time of its start":  {picked("< '${start_time}'", nil), "a time of day"},
		"a parameter in minutes": {picked("= '${day}'", minutes), "a time of day"},
		"a LIMIT":                {around(perKind+" ORDER BY n LIMIT 3", nil), ""},
		"RAND":                   {with("COUNT(*)", "SUM(RAND())"), ""},
		"a user's function":      {with("COUNT(*)", "COUNT(mine(id))"), ""},
		"a CTE of that name":     {own("INSERT INTO b WITH events AS (SELECT * FROM more) SELECT * FROM (%s) x;"), ""},
		"an unread CTE":          {own("INSERT INTO b WITH x AS (%s) SELECT * FROM more;"), ""},
		"a changed source":       {own("TRUNCATE TABLE events; INSERT INTO b SELECT * FROM (%s) x;"), ""},
		"a temporary target":     {own("CREATE TEMPORARY TABLE t AS SELECT * FROM (%s) x; INSERT INTO b SELECT * FROM t;"), ""},
		"in one script":          {around("", files{"a.sql": "", "b.sql": fill("a") + "INSERT INTO b SELECT * FROM (" + perKind + ") x;"}), ""},
	} {
		t.Run(name, func(t *testing.T) {
			after, said := merged(t, c.files)
			assert.Equal(t, c.files, after)
			assert.Contains(t, said, c.reason)
		})
	}
}
