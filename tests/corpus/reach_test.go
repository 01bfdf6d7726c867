//go:build corpus

package corpus

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/engine"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// eachWithFolderCatalog visits every script with the tables of its top folder.
func eachWithFolderCatalog(t *testing.T, rules []string, visit func(engine.Input, *catalog.Catalog)) {
	folders := map[string][]engine.Input{}
	for _, script := range Load(t) {
		settings := config.Default()
		settings.Select = rules
		if script.Hive {
			settings.Dialect = dialect.Hive
		}
		folder, _, _ := strings.Cut(script.Path, "/")
		folders[folder] = append(folders[folder], engine.Input{Path: script.Path, Text: script.Text, Settings: &settings})
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		var definitions []catalog.Definition
		for _, in := range folders[folder] {
			definitions = append(definitions, engine.Learn(in)...)
		}
		tables := catalog.New(definitions)
		for _, in := range folders[folder] {
			visit(in, tables)
		}
	}
}

func eachBlock(in engine.Input, tables *catalog.Catalog, visit func(*sema.Script, *sema.Block)) {
	for _, script := range engine.Analyze(in, tables) {
		for _, statement := range script.Statements {
			for _, block := range statement.Blocks {
				visit(script, block)
			}
		}
	}
}

func countDistinctBlocks(in engine.Input, tables *catalog.Catalog) (count int) {
	eachBlock(in, tables, func(_ *sema.Script, b *sema.Block) {
		if slices.ContainsFunc(b.Calls, func(call *ast.Call) bool { return call.Distinct && call.Name == "count" }) {
			count++
		}
	})
	return count
}

func TestCountDistinctReach(t *testing.T) {
	before, after, reasons := 0, 0, map[string]int{}
	eachWithFolderCatalog(t, []string{"count-distinct"}, func(in engine.Input, tables *catalog.Catalog) {
		before += countDistinctBlocks(in, tables)
		result := engine.Rewrite(in, tables, engine.RewriteOptions{})
		in.Text = result.Text
		left := countDistinctBlocks(in, tables)
		after += left
		assert.Len(t, result.Declines, left, "%s: each block that is left needs one reason", in.Path)
		for _, decline := range result.Declines {
			reasons[decline.Reason]++
		}
	})
	share := float64(before-after) / float64(before)
	t.Logf("count-distinct rewrites %d of %d blocks: %.1f%%", before-after, before, 100*share)
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		t.Logf("%5d declined: %s", reasons[reason], reason)
	}
	assert.GreaterOrEqual(t, share, 0.83)
}

// describedFully reports whether every table under a source has DDL.
func describedFully(source *sema.Source, seen map[*sema.Relation]bool) bool {
	if source.Stored() {
		return source.Table != nil
	}
	return relationDescribed(source.Relation, seen)
}

func relationDescribed(r *sema.Relation, seen map[*sema.Relation]bool) bool {
	if described, ok := seen[r]; ok {
		return described
	}
	seen[r] = !slices.ContainsFunc(r.Branches, func(branch *sema.Relation) bool { return !relationDescribed(branch, seen) }) &&
		(r.Block == nil || !slices.ContainsFunc(r.Block.Sources, func(s *sema.Source) bool { return !describedFully(s, seen) }))
	return seen[r]
}

func TestJoinKeyTypesAreKnown(t *testing.T) {
	total, typed := 0, 0
	count := func(script *sema.Script, x, y ast.Expr) {
		total++
		if script.TypeOf(x) != catalog.Unknown && script.TypeOf(y) != catalog.Unknown {
			typed++
		}
	}
	eachWithFolderCatalog(t, nil, func(in engine.Input, tables *catalog.Catalog) {
		seen := map[*sema.Relation]bool{}
		eachBlock(in, tables, func(script *sema.Script, b *sema.Block) {
			if slices.ContainsFunc(b.Sources, func(s *sema.Source) bool { return !describedFully(s, seen) }) {
				return
			}
			for _, key := range script.JoinKeys(b) {
				if key.InWhere {
					count(script, key.Left, key.Right)
				}
			}
			// ON is read directly, so that an equality whose columns were not resolved still counts.
			for _, join := range b.Joins {
				for _, term := range sema.Conjuncts(join.Node.On) {
					if x, ok := sema.Unparen(term).(*ast.Binary); ok && x.Op == ast.Equal && len(script.RefsIn(x.X)) > 0 && len(script.RefsIn(x.Y)) > 0 {
						count(script, x.X, x.Y)
					}
				}
			}
		})
	})
	share := float64(typed) / float64(total)
	t.Logf("both key types are known for %d of %d join equalities whose tables have DDL: %.1f%%", typed, total, 100*share)
	assert.GreaterOrEqual(t, share, 0.98)
}
