package joins

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// dropsPaddingOnPurpose reports whether the author evidently wants only the matches of an outer join.
func dropsPaddingOnPurpose(c *rule.Context, b *sema.Block, join *sema.Join, terms []ast.Expr) bool {
	if join.Node.On == nil && !join.MergesColumns() || slices.ContainsFunc(terms, func(term ast.Expr) bool {
		_, explicit := sema.Unparen(term).(*ast.IsNull)
		return explicit
	}) || feedsInnerJoin(c, b, join) {
		return true
	}
	// One who has put a partition filter in WHERE may have meant the other terms for ON too.
	onPartition := func(term ast.Expr) bool {
		return slices.ContainsFunc(c.RefsIn(term), func(ref *sema.Ref) bool { return ref.MayBePartition() || namesAPartition(ref.Name) })
	}
	return join.Node.Kind != ast.FullJoin && !slices.ContainsFunc(terms, onPartition) &&
		slices.ContainsFunc(terms, func(term ast.Expr) bool { return picksRows(c, join, term) }) && !expectsPadding(c, b, join)
}

// feedsInnerJoin reports whether a later inner join has dropped the unmatched rows of a left join before WHERE sees them.
func feedsInnerJoin(c *rule.Context, b *sema.Block, join *sema.Join) bool {
	padding := func(x ast.Expr) bool {
		ref := certainColumn(c, x)
		return ref != nil && join.Pads(ref.Source)
	}
	return join.Node.Kind == ast.LeftJoin && slices.ContainsFunc(b.Joins, func(later *sema.Join) bool {
		return later.Inner() && later.SideOf(join.Right[0]) == sema.Left && later.SideOf(join.Left[0]) == sema.Left &&
			slices.ContainsFunc(sema.Conjuncts(later.Node.On), func(term ast.Expr) bool { return sema.RejectsNull(term, padding) })
	})
}

// picksRows reports whether a term asks for rows with some property, as "city = 'Oslo'" does. A test that
// excludes some, or that zero would pass, does not: a row without a match may well be meant to pass it too.
func picksRows(c *rule.Context, join *sema.Join, term ast.Expr) bool {
	var tested ast.Expr
	var values []ast.Expr
	switch x := sema.Unparen(term).(type) {
	case *ast.Logical:
		picks := func(term ast.Expr) bool { return picksRows(c, join, term) }
		return x.Op == ast.And && slices.ContainsFunc(x.Terms, picks) || !slices.ContainsFunc(x.Terms, func(term ast.Expr) bool { return !picks(term) })
	case *ast.In:
		if !x.Not {
			tested, values = x.X, x.List
		}
	case *ast.Between:
		if !x.Not {
			tested, values = x.X, []ast.Expr{x.Low}
		}
	case *ast.Binary:
		switch {
		case x.Op == ast.Greater && c.File.Text(x.Y) == "0":
			return isProperty(c, join, x.X)
		case x.Op == ast.Equal && c.Constant(x.X):
			tested, values = x.Y, []ast.Expr{x.X}
		case x.Op == ast.Equal, x.Op == ast.Like, x.Op == ast.Greater, x.Op == ast.GreaterEqual:
			tested, values = x.X, []ast.Expr{x.Y}
		}
	}
	return len(values) > 0 && isProperty(c, join, tested) && !slices.ContainsFunc(values, func(x ast.Expr) bool { return !isSomething(c, x) })
}

// isSomething reports whether x is a literal that is no parameter, no date, and no way to say "none".
func isSomething(c *rule.Context, x ast.Expr) bool {
	literal, ok := sema.Unparen(x).(*ast.Literal)
	if !ok {
		return false
	}
	text := strings.ToLower(strings.Trim(c.File.Text(literal), `'"`))
	if n, err := strconv.ParseFloat(strings.ReplaceAll(text, "-", ""), 64); err == nil {
		isDate := len(text) >= len("202401") && (strings.HasPrefix(text, "20") || strings.HasPrefix(text, "9999"))
		return n > 0 && text[0] != '-' && !isDate
	}
	return !sema.HasPlaceholder(text) && !slices.Contains([]string{"", "n", "no", "f", "false", "null", "否"}, text)
}

// bookkeepingWords name the columns that say which rows of a table count at all.
var bookkeepingWords = strings.Fields("rn rk rnk rank rownum del delete deleted isdelete isdeleted valid current crnt latest active enabled default version")

// isProperty reports whether x describes what is joined, and not the day or the version of its row.
func isProperty(c *rule.Context, join *sema.Join, x ast.Expr) bool {
	return !slices.ContainsFunc(c.RefsIn(x), func(ref *sema.Ref) bool {
		if ref.Column != nil {
			if call, ok := ref.Column.Expr.(*ast.Call); ok && call.Over != nil {
				return true
			}
		}
		return ref.Source == nil || !join.Pads(ref.Source) || catalog.NamesATime(ref.Name) ||
			slices.ContainsFunc(strings.Split(ref.Name, "_"), func(word string) bool { return slices.Contains(bookkeepingWords, word) })
	})
}

// expectsPadding reports whether a block has a use for rows without a match: it tests for
// or replaces their NULLs, or counts the matches of each row of the other side, which may be none.
func expectsPadding(c *rule.Context, b *sema.Block, join *sema.Join) (expects bool) {
	padded := func(ref *sema.Ref) bool { return ref != nil && ref.Source != nil && join.Pads(ref.Source) }
	visit := func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.IsNull:
			expects = expects || padded(c.ColumnRef(n.X))
		case *ast.Call:
			expects = expects || slices.Contains([]string{"coalesce", "nvl", "ifnull", "isnull"}, n.Name) && slices.ContainsFunc(c.RefsIn(n), padded)
		}
		return !expects
	}
	for _, item := range b.Select.Items {
		ast.Inspect(item, visit)
	}
	ast.Inspect(b.Where, visit)
	if group := b.Select.GroupBy; group != nil && !slices.ContainsFunc(c.RefsIn(group), padded) {
		return expects || slices.ContainsFunc(b.Aggregates, func(call *ast.Call) bool { return slices.ContainsFunc(c.RefsIn(call), padded) })
	}
	return expects
}
