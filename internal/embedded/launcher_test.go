package embedded

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRuns(t *testing.T) {
	for script, want := range map[string]string{
		`hive -f a.sql; spark-sql -d a=1 -f "b.sql" || exit; odpscmd -s c.sql`: "hive a.sql!, spark b.sql!, maxcompute c.sql!",
		`t=x; d="/mnt/$t"; hive -f ${d}/${t}.hql; t=y; hive -f $t.hql &`:       "hive /mnt/x/x.hql!, hive y.hql",
		`d=$(dirname $0); d=$d/sql; hive -i init.sql < $d/a.sql`:               "hive init.sql!, hive */sql/a.sql!",
		`for n in a b; do hive -f $n.sql; done`:                                "hive a.sql, hive b.sql",
		`run() { hive -f $dir/$1; }; dir=d; run b.sql; hive -f c; run a.sql`:   "hive d/b.sql, hive c!, hive d/a.sql",
		`if x; then hive -f a.sql; fi`:                                         "hive a.sql",
		"hive -f a.sql\r\n":                                                    "hive a.sql!",
		`echo "select 1" > q; hive -f q; hive -f q; rm -f a.sql; mysql < b`:    "",
	} {
		var got []string
		for _, run := range Open(script).Runs() {
			got = append(got, fmt.Sprint(run.Engines.Dialect(), " ", run.Path, map[bool]string{true: "!"}[run.Always]))
		}
		assert.Equal(t, want, strings.Join(got, ", "), script)
	}
}

func TestResolve(t *testing.T) {
	files := NewFiles([]string{"job/a/load.sql", "sql/a/load.sql", "sql/b/load.sql", "x/1/t.sql", "x/2/t.sql", "only.sql"})
	for path, want := range map[string]string{
		"load.sql":                "job/a/load.sql",
		"*/load.sql":              "job/a/load.sql",
		"../../sql/a/load.sql":    "sql/a/load.sql",
		"/srv/etl/sql/b/load.sql": "sql/b/load.sql",
		"/srv/only.sql":           "only.sql",
		"*/t.sql":                 "",
		"*.sql":                   "",
	} {
		assert.Equal(t, want, files.Resolve("job/a/run.sh", Run{Path: path}), path)
	}
}
