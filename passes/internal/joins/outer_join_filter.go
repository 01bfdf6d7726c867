package joins

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// OuterJoinFilter is outer-join-filter.
var OuterJoinFilter = &rule.Def{
	Name:    "outer-join-filter",
	Summary: "WHERE tests the null-supplying side of an outer join, which makes it inner",
	Doc: `An outer join fills a row that has no match with NULLs. A WHERE term that no
NULL can pass then removes every such row, so the join keeps only matches. A
partition filter on the right of a LEFT JOIN is the usual case.

The safe fix names the join that the query really performs. A partition filter
is seldom meant to drop rows, so for that the fix moves it into ON instead. This
brings the unmatched rows back, and is unsafe.

Beside "b.id IS NULL", which asks for just those rows, the query returns none at
all. That is an error, and the fix moves any filter.

With IS NOT NULL, a join that has no condition, or a later inner join on that
side, the author means to drop the rows. That is reported only when the rule is
selected by name.`,
	Before: `SELECT o.order_id, s.manager
FROM orders o
LEFT JOIN shops s ON o.shop = s.shop
WHERE o.ds = '${bizdate}' AND s.ds = '${bizdate}';
`,
	After: `SELECT o.order_id, s.manager
FROM orders o
LEFT JOIN shops s ON o.shop = s.shop AND s.ds = '${bizdate}'
WHERE o.ds = '${bizdate}';
`,
	Effect:  "rows with no match are kept, with NULLs, where the filter dropped them",
	Handles: sema.AnyHazard &^ sema.Placeholders,
	Check:   rule.EachBlock(checkOuterJoinFilters),
}

func checkOuterJoinFilters(c *rule.Context, b *sema.Block) {
	padded := func(s *sema.Source) bool { return s.Padded }
	if b.Where == nil || b.Select == nil || !slices.ContainsFunc(b.Sources, padded) || b.MixesCommaWithOuterJoin() {
		return
	}
	merges := b.MergesColumns()
	terms := map[*sema.Source][]ast.Expr{} // those that mention each padded source
	for _, term := range sema.Conjuncts(b.Where) {
		for _, ref := range c.RefsIn(term) {
			if ref.Source != nil && ref.Source.Padded {
				terms[ref.Source] = append(terms[ref.Source], term)
			}
		}
	}
	for _, join := range b.AllJoins() {
		rejecting := func(side sema.Side, sources []*sema.Source) []ast.Expr {
			if !join.Pads(sources[0]) {
				return nil
			}
			padding := func(x ast.Expr) bool {
				ref := certainColumn(c, x)
				// Unqualified, a USING column takes its value from either side.
				return ref != nil && join.SideOf(ref.Source) == side && (!merges || ref.Qualified())
			}
			return slices.DeleteFunc(termsOn(sources, terms), func(term ast.Expr) bool { return !sema.RejectsNull(term, padding) })
		}
		if left, right := rejecting(sema.Left, join.Left), rejecting(sema.Right, join.Right); len(left)+len(right) > 0 {
			padded := join.Right
			if len(right) == 0 {
				padded = join.Left
			}
			reportLostPadding(c, b, join, left, right, seeksUnmatched(c, join, termsOn(padded, terms)))
		}
	}
}

// termsOn returns the terms of some sources, each once and in source order.
func termsOn(sources []*sema.Source, terms map[*sema.Source][]ast.Expr) []ast.Expr {
	var all []ast.Expr
	for _, source := range sources {
		all = append(all, terms[source]...)
	}
	slices.SortFunc(all, func(x, y ast.Expr) int { return int(x.Range().Start - y.Range().Start) })
	return slices.Compact(all)
}

// certainColumn returns the Ref of x if x is a column, or a field of one, whose source is beyond doubt.
func certainColumn(c *rule.Context, x ast.Expr) *sema.Ref {
	if column, ok := x.(*ast.Column); ok {
		if ref := c.Ref(column); ref != nil && ref.Source != nil && !ref.Unsure {
			return ref
		}
	}
	return nil
}

// reportLostPadding takes the terms that reject the NULLs on each side of a join, and any that asks for them.
func reportLostPadding(c *rule.Context, b *sema.Block, join *sema.Join, left, right []ast.Expr, unmatched ast.Expr) {
	terms, actual := slices.Concat(left, right), "INNER"
	if unmatched == nil && !c.AskedFor() && dropsPaddingOnPurpose(c, b, join, terms) {
		return
	}
	full := join.Node.Kind == ast.FullJoin
	switch {
	case full && len(right) == 0:
		actual = "LEFT"
	case full && len(left) == 0:
		actual = "RIGHT"
	}
	kind := c.JoinKindWords(join.Node)
	report := c.Report(terms[0], "%s drops the rows that %s JOIN %s fills with NULLs, so it acts as %s JOIN",
		terms[0], kind, inputName(c, join.Right[0]), actual)
	if unmatched != nil && !full {
		report.Message = c.Brief(terms[0]) + " drops the unmatched rows that " + c.Brief(unmatched) + " asks for, so the query returns no row"
		report.Severity = finding.Error
	}
	switch {
	case b.Shared != nil:
		c.Decline(terms[0], c.Refuse("the join is shared by a multi-insert", "changing it would change the other inserts"))
	case join.MergesColumns() || join.Node.On == nil || kind.Empty():
		c.Decline(terms[0], c.Refuse("the join has no ON", "write it with ON"))
	case !full && !slices.ContainsFunc(terms, func(term ast.Expr) bool { return !movesToOn(c, b, join, term, unmatched != nil) }):
		moved := make([]edit.Fragment, len(terms))
		for i, term := range terms {
			moved[i] = edit.SQL("%s%s", edit.Term(term), edit.CommentAfter(term))
		}
		report.Fix(rule.Unsafe, "Move the filter into ON", slices.Concat(
			edit.AddCondition(c.File, join.Node.On, edit.Join(" AND ", moved)),
			edit.RemoveTerms(b.Where, func(term ast.Expr) bool { return slices.Contains(terms, term) }))...)
	case unmatched != nil && !full:
		c.Decline(terms[0], c.Refuse("the filter cannot move into ON", "put %s in a subquery over its table", terms[0]))
	default:
		report.Fix(rule.Safe, "Write "+actual+" JOIN", edit.Reword(kind, actual))
	}
}

// seeksUnmatched returns a term such as "b.id IS NULL" on a key that only the padding of a join leaves NULL, or nil.
func seeksUnmatched(c *rule.Context, join *sema.Join, terms []ast.Expr) ast.Expr {
	for _, term := range terms {
		test, ok := sema.Unparen(term).(*ast.IsNull)
		if !ok || test.Not {
			continue
		}
		ref := certainColumn(c, test.X)
		isKey := func(x ast.Expr) bool { return certainColumn(c, x) != nil && c.Key(x) == c.Key(test.X) }
		if ref != nil && join.Pads(ref.Source) && slices.ContainsFunc(sema.Conjuncts(join.Node.On), func(on ast.Expr) bool { return sema.RejectsNull(on, isKey) }) {
			return term
		}
	}
	return nil
}

func dropsPaddingOnPurpose(c *rule.Context, b *sema.Block, join *sema.Join, terms []ast.Expr) bool {
	return join.Node.On == nil && !join.MergesColumns() || slices.ContainsFunc(terms, func(term ast.Expr) bool {
		_, explicit := sema.Unparen(term).(*ast.IsNull)
		return explicit
	}) || feedsInnerJoin(c, b, join)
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

func inputName(c *rule.Context, source *sema.Source) string {
	if source.Alias != "" {
		return source.Alias
	}
	return c.Brief(source.Node)
}

// movesToOn reports whether term is on the padded input alone, and reads as a partition filter unless any will do.
func movesToOn(c *rule.Context, b *sema.Block, join *sema.Join, term ast.Expr, anyFilter bool) bool {
	if _, explicit := sema.Unparen(term).(*ast.IsNull); explicit || !slices.Contains(edit.TopTerms(b.Where), term) {
		return false
	}
	if !anyFilter && slices.ContainsFunc(c.RefsIn(term), func(ref *sema.Ref) bool { return !ref.MayBePartition() }) {
		return false
	}
	if sema.Contains[ast.Query](term) || c.VolatilityOf(term).Random != "" {
		return false
	}
	return !slices.ContainsFunc(c.RefsIn(term), func(ref *sema.Ref) bool {
		padsToo := func(other *sema.Join) bool { return other != join && other.Pads(ref.Source) }
		return !join.Pads(ref.Source) || slices.ContainsFunc(b.Joins, padsToo)
	})
}
