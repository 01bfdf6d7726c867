package engine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

// inParts runs work with every script cut after each statement.
func inParts[T any](work func() T) T {
	defer func(whole, part int) { largestWhole, partTokens = whole, part }(largestWhole, partTokens)
	largestWhole, partTokens = 0, 1
	return work()
}

func fixesOf(report Report) (fixes [][]finding.Edit) {
	for _, f := range report.Findings {
		if f.Fix != nil {
			fixes = append(fixes, f.Fix.Edits)
		}
	}
	return fixes
}

func TestPartsGiveNoFixThatTheWholeLacks(t *testing.T) {
	paths, err := filepath.Glob("../../golden/*/*ql")
	require.NoError(t, err)
	// A part cannot tell that a safe fix gains nothing on a table that an earlier part filled.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		name := filepath.Base(path)
		return strings.HasPrefix(name, "shown-by-the-script.") || name == "small-beside-large.sql"
	})
	whole, parts := 0, 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		settings := config.Default()
		for _, r := range Rules() {
			settings.Select = append(settings.Select, r.Name)
		}
		if filepath.Ext(path) != ".sql" {
			settings.Dialect = dialect.Hive
		}
		in := Input{Path: path, Text: string(text), Settings: &settings}
		cat := catalog.New(Learn(in))
		want := fixesOf(Check(in, cat))
		got := fixesOf(inParts(func() Report { return Check(in, cat) }))
		for _, fix := range got {
			assert.True(t, slices.ContainsFunc(want, func(other []finding.Edit) bool { return slices.Equal(fix, other) }), "%s: %v", path, fix)
		}
		rewritten := inParts(func() Result { return Rewrite(in, cat, RewriteOptions{}) })
		assert.Len(t, rewritten.Warnings, len(Rewrite(in, cat, RewriteOptions{}).Warnings), path)
		whole, parts = whole+len(want), parts+len(got)
	}
	assert.Greater(t, parts, whole*9/10, "only what spans statements should be lost")
}

func TestPartsAreRewrittenAsTheWholeIs(t *testing.T) {
	const tables = "CREATE TABLE a (id BIGINT); CREATE TABLE b (id STRING);\n"
	const join, count = "SELECT 1 FROM a JOIN b ON a.id = b.id;\n", "SELECT ${x} x, COUNT(DISTINCT id) n FROM a;\n"
	for name, c := range map[string]struct {
		text  string
		edits int
	}{
		"altered.sql":  {tables + join + "ALTER TABLE a CHANGE id id STRING;\n" + join, 1},
		"projects.sql": {"USE p;" + tables + join + "USE q;\n" + join, 1},
		"set.sql":      {tables + "SET x=1;\n" + count + "SET x=MAX(id);\n" + count, 1},
		"ignored.sql":  {tables + "-- odpsfmt: ignore cast-join-keys\n" + join + join + "-- odpsfmt: off\n" + join + join, 1},
		"broken.sql":   {tables + "SELECT (;\n" + join + ";;" + join + "-- the end", 2},
		"job.sh":       {"hive -e \"" + tables + join + "\"\necho half\nhive -e \"" + join + join + "\"\n", 3},
	} {
		in := input(c.text)
		in.Path = name
		cat := catalog.New(Learn(in))
		want := Rewrite(in, cat, RewriteOptions{})
		assert.Len(t, want.Applied, c.edits, name)
		assert.Equal(t, want, inParts(func() Result { return Rewrite(in, cat, RewriteOptions{}) }), name)
	}
}

func TestWhatAnEarlierPartWroteHasNoKnownSize(t *testing.T) {
	in := input(`-- odpsfmt: hot big.id = 0
CREATE TABLE tiny (id BIGINT) TBLPROPERTIES ('totalSize' = '5000');
CREATE TABLE big (id BIGINT) TBLPROPERTIES ('totalSize' = '1000000000000');
CREATE TABLE IF NOT EXISTS tmp AS SELECT id FROM tiny;
INSERT INTO TABLE tmp SELECT id FROM big;
SELECT b.id FROM big b JOIN tmp t ON b.id = t.id;`)
	result := inParts(func() Result { return Rewrite(in, catalog.New(Learn(in)), RewriteOptions{}) })
	assert.Contains(t, result.Text, "UNION ALL", "all of tmp is too large for a map join")
}

func TestFlagsMayBeSetInDifferentParts(t *testing.T) {
	in := input("SET odps.sql.skewjoin=true;\nSET odps.sql.skewinfo=a:(k)[(1)];\nSELECT 1;")
	assert.Empty(t, inParts(func() Report { return Check(in, nil) }).Findings)
}

func TestABadDirectiveIsReportedOnceInParts(t *testing.T) {
	in := input("SELECT 1; -- odpsfmt: of\nSELECT 2; SELECT 3;")
	assert.Len(t, inParts(func() Report { return Check(in, nil) }).Findings, 1)
}

func TestAVariableWhoseReadersAreUnseenIsLeftAlone(t *testing.T) {
	in := input("-- odpsfmt: partition t ds = '1'\nCREATE TABLE t (id BIGINT) PARTITIONED BY (ds STRING);\n" +
		"@all := SELECT id, ds FROM t;\nSELECT id FROM @all WHERE ds = '2';\n")
	result := inParts(func() Result { return Rewrite(in, catalog.New(Learn(in)), RewriteOptions{}) })
	assert.Equal(t, in.Text, result.Text)
	require.Len(t, result.Declines, 1)
	assert.Contains(t, result.Declines[0].Reason, "too long")
}

func TestAStatementPastTheLimitIsNotAnalysed(t *testing.T) {
	ones := strings.Repeat("1,", parser.MaxStatement/2) + "1"
	in := input("SELECT a FROM t WHERE a IN (" + ones + ");\nINSERT INTO t VALUES (" + ones + ");\nSELECT " + ones + ";\nSELECT 1 FROM t WHERE a = NULL;")
	findings := Check(in, nil).Findings
	require.Len(t, findings, 2)
	assert.Equal(t, 2, strings.Count(in.Text[:findings[0].Start], "\n"))
	assert.Contains(t, findings[0].Message, "longer than the limit")
	assert.Equal(t, "null-comparison", findings[1].Rule)
}

func TestPartsAreFormattedAsTheWholeIs(t *testing.T) {
	paths, err := filepath.Glob("../../golden/*/*ql")
	require.NoError(t, err)
	texts := []string{
		"\uFEFF;select 1;; -- one\r\n\r\n/* 二 */ select '三'a,b from t;select (;\r\n-- odpsfmt: ignore syntax\r\nselect );'open",
		"select 1;\n-- odpsfmt: off\nselect  2 ;  select  3;\n-- odpsfmt: on\nselect  4; select a  from t; -- odpsfmt: ignore full-scan\n",
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		assert.Equal(t, Format(input(text)), inParts(func() Result { return Format(input(text)) }))
	}
}

func TestEditsPastTheSizeLimitAreReported(t *testing.T) {
	const script = "CREATE TABLE a (id BIGINT); CREATE TABLE b (id STRING);\nSELECT COUNT(DISTINCT a.id) n FROM a JOIN b ON a.id = b.id;\nSELECT 1;--"
	in := input(script + strings.Repeat(".", parser.MaxSize-len(script)))
	result := Rewrite(in, catalog.New(Learn(in)), RewriteOptions{})
	require.Len(t, result.Warnings, 1)
	assert.Equal(t, "cast-join-keys", result.Warnings[0].Rule)
	assert.Contains(t, result.Warnings[0].Message, "past the limit of 16 MiB")
}
