package joins

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/rule/lift"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// SelfJoinToWindow is self-join-to-window.
var SelfJoinToWindow = &rule.Def{
	Name:     "self-join-to-window",
	Saves:    rule.FewerScans,
	Summary:  "a table is joined to its own aggregate",
	Severity: finding.Info,
	Doc: `Joining a table to its own totals, or to its own latest rows, scans it twice
and shuffles it three times. A window function needs one of each.

The fix keeps ties, since it compares with MAX(...) OVER and does not number the
rows. It keeps the join's treatment of NULL keys: an inner join drops them, and
a left join gives them NULL. Both sides must read the same rows, and the join
must be the only one in its block. A look-up of the latest partition is left
alone, and so are a table known to be under min-size, keys that are known to have
few values, and totals in a CTE that has other readers. A CTE that the fix leaves
unread is removed.`,
	Before: `SELECT o.order_id
FROM orders o
JOIN (SELECT user_id, MAX(paid_at) AS latest FROM orders GROUP BY user_id) m
  ON o.user_id = m.user_id AND o.paid_at = m.latest;
`,
	After: `SELECT o.order_id
FROM (
    SELECT o.order_id, o.paid_at, MAX(o.paid_at) OVER (PARTITION BY o.user_id) AS latest
    FROM orders o
    WHERE o.user_id IS NOT NULL
) o
WHERE o.paid_at = o.latest;
`,
	Handles: sema.VolatileFunction | sema.UnknownFunction | sema.AliasUse,
	Check:   rule.EachBlock(checkSelfJoins),
}

// selfJoin is "rows JOIN totals", where totals groups those rows by the join's keys.
type selfJoin struct {
	c            *rule.Context
	block        *sema.Block
	join         *sema.Join
	rows, totals *sema.Source
	grouped      *sema.Block
	keys         []sema.JoinKey
	// filters are the terms of the block's WHERE that totals has too.
	filters []ast.Expr
}

func checkSelfJoins(c *rule.Context, b *sema.Block) {
	for _, join := range b.Joins {
		if len(join.Left) != 1 || len(join.Right) != 1 || join.Node.On == nil || join.Node.Kind != ast.InnerJoin && join.Node.Kind != ast.LeftJoin {
			continue
		}
		s := &selfJoin{c: c, block: b, join: join, rows: join.Left[0], totals: join.Right[0]}
		if join.Inner() && s.totals.Stored() {
			s.rows, s.totals = s.totals, s.rows
		}
		if !s.matches() {
			continue
		}
		if why := s.gainsNothing(); why != nil {
			c.Decline(s.totals.Node, why)
			continue
		}
		report := c.Report(s.totals.Node, "%s is joined to its own aggregate; a window function would scan it once", s.grouped.From)
		if changes, why := s.fix(); why != nil {
			c.Decline(s.totals.Node, why)
		} else {
			report.Fix(rule.Safe, "Use a window function", changes...)
		}
	}
}

func (s *selfJoin) matches() bool {
	c, g := s.c, s.totals.Relation.Block
	if g == nil || g.Select == nil || g.Select.GroupBy == nil || len(g.Sources) != 1 || len(g.Aggregates) == 0 {
		return false
	}
	s.grouped = g
	if g.Correlated || g.Windowed() || s.totals.Volatility().Cause() != "" || g.Select.Having != nil || len(g.Operands) > 0 ||
		sema.HasGroupingSets(g.Select.GroupBy) || slices.ContainsFunc(g.Aggregates, hasNoWindowForm) || !s.readSameRows() {
		return false
	}
	for _, x := range g.Select.GroupBy.Keys {
		i := slices.IndexFunc(sema.Conjuncts(s.join.Node.On), func(term ast.Expr) bool { return s.equatesKey(term, x) })
		if i < 0 {
			return false
		}
		key, _ := c.JoinKey(s.join, sema.Conjuncts(s.join.Node.On)[i])
		s.keys = append(s.keys, key)
	}
	return true
}

// gainsNothing refuses a window that would shuffle far more than the join does, or to fewer workers.
func (s *selfJoin) gainsNothing() *rule.Refusal {
	c, g := s.c, s.grouped
	if len(s.totals.Relation.Readers) > 1 {
		return c.Refuse("the totals have other readers", "%s would still be computed for them, so a window saves no scan", s.totals.Node)
	}
	for _, call := range g.Aggregates {
		if ref := c.ColumnRef(sema.FirstArgument(call)); ref != nil && (ref.MayBePartition() || namesAPartition(ref.Name)) {
			return c.Refuse("the join looks up a partition", "%s yields a few rows for a map join, where a window would shuffle all history", call)
		}
	}
	if why := c.TooSmall(s.block.Statement, c.Estimate().ScannedBy(s.rows)); why != nil {
		return why
	}
	return c.FewValues(g, g.Select.GroupBy.Keys...)
}

// namesAPartition spots names such as part_dt, for tables without DDL.
func namesAPartition(column string) bool {
	prefix, rest, _ := strings.Cut(column, "_")
	return slices.Contains([]string{"p", "pt", "part", "partition"}, prefix) && catalog.NamesATime(rest)
}

func hasNoWindowForm(call *ast.Call) bool {
	star, isStar := sema.FirstArgument(call).(*ast.Star)
	return isStar && len(star.Qualifier) > 0 || call.Distinct || call.Filter != nil ||
		!slices.Contains([]string{"min", "max", "sum", "count", "avg"}, call.Name)
}

func (s *selfJoin) readSameRows() bool {
	c, scan := s.c, s.grouped.Sources[0]
	own, wanted := s.block, edit.TopTerms(s.grouped.Where)
	if inner := s.rows.Relation.Block; !c.SameRows(s.rows, scan) {
		if inner.PlainScan() == nil || !c.SameRows(inner.Sources[0], scan) || len(edit.TopTerms(inner.Where)) != len(wanted) || !s.passesOnInputs() {
			return false
		}
		own = inner
	}
	var found []ast.Expr
	for _, term := range wanted {
		i := slices.IndexFunc(edit.TopTerms(own.Where), func(other ast.Expr) bool {
			return c.ByNames(other) == c.ByNames(term) && (own != s.block || c.SourceOf(other) == s.rows) && !slices.Contains(found, other)
		})
		if i < 0 {
			return false
		}
		found = append(found, edit.TopTerms(own.Where)[i])
	}
	if own == s.block {
		s.filters = found
	}
	return true
}

// passesOnInputs reports whether a subquery yields, under their own names, the columns that totals is computed from.
func (s *selfJoin) passesOnInputs() bool {
	return !slices.ContainsFunc(s.grouped.Uses, func(use *sema.Ref) bool {
		passed := s.rows.Column(use.Name).Copied()
		return use.Clause != sema.InWhere && (passed == nil || passed.Name != use.Name)
	})
}

// equatesKey reports whether term is "rows.k = totals.k" for a key of the GROUP BY.
func (s *selfJoin) equatesKey(term, groupKey ast.Expr) bool {
	key, ok := s.c.JoinKey(s.join, term)
	if !ok || key.Equality.Op != ast.Equal {
		return false
	}
	own, total := s.sides(key)
	column := s.c.ColumnRef(groupKey)
	return own != nil && total != nil && column != nil && column.Item == nil && own.Name == column.Name &&
		total.Copied() != nil && total.Copied().Name == column.Name
}

func (s *selfJoin) sides(key sema.JoinKey) (own, total *sema.Ref) {
	if s.rows == s.join.Left[0] {
		return s.c.ColumnRef(key.Left), s.c.ColumnRef(key.Right)
	}
	return s.c.ColumnRef(key.Right), s.c.ColumnRef(key.Left)
}

func (s *selfJoin) fix() ([]edit.Change, *rule.Refusal) {
	c, b := s.c, s.block
	isKey := func(term ast.Expr) bool {
		return slices.ContainsFunc(s.keys, func(key sema.JoinKey) bool { return term.Range().Contains(key.Equality.Span) })
	}
	conditions := slices.DeleteFunc(sema.Conjuncts(s.join.Node.On), isKey)
	uses, complete := c.UsesOf(s.totals)
	if !complete || slices.ContainsFunc(uses, func(ref *sema.Ref) bool { return ref.Column == nil || ref.Column.Repeated }) ||
		b.From != ast.TableExpr(s.join.Chain) || len(b.Joins) > 1 ||
		len(b.Operands) > 0 || b.Correlated || s.rows.Alias == "" || len(conditions) > 0 && !s.join.Inner() {
		return nil, c.Refuse("the block has more than the self-join",
			"a fix needs one join, named and qualified columns, no subquery, and only the keys in a left join's ON")
	}
	above := slices.DeleteFunc(slices.Clone(b.Uses), func(ref *sema.Ref) bool {
		return lift.MadeAbove(ref) || slices.ContainsFunc(s.filters, func(term ast.Expr) bool { return term.Range().Contains(ref.Node.Span) }) ||
			slices.ContainsFunc(s.keys, func(key sema.JoinKey) bool { return key.Equality.Contains(ref.Node.Span) })
	})
	slices.SortFunc(above, func(x, y *sema.Ref) int { return int(x.Node.Start - y.Node.Start) })
	projection := lift.New(c, c.File.Text(lift.Qualifier(s.rows)), b.Select)
	projection.Compute = s.computed
	changes, why := projection.RedirectAll([]*sema.Block{b}, above, func(*sema.Source) bool { return true })
	if why != nil {
		return nil, why
	}
	removal := s.dropTotalsCTE()
	if removal != nil && mayHideReaders(c, b.Statement) {
		return nil, c.Refuse("a placeholder may read the totals too", "the fix would remove the CTE %s: make it a subquery", s.totals.Node)
	}
	return append(s.assemble(projection, conditions, changes), removal...), nil
}

// mayHideReaders reports whether a statement may name a CTE where the tree does not show it. "${db}.t" cannot.
func mayHideReaders(c *rule.Context, statement *sema.Statement) bool {
	span := statement.Node.Range()
	for p := span.Start; p < span.End; p++ {
		if t := c.File.Tokens[p]; t.Flags&ast.HasPlaceholder != 0 && t.Kind != ast.StringToken && c.File.TokenText(p+1) != "." {
			return true
		}
	}
	return statement.Opaque || statement.Templated
}

// dropTotalsCTE removes the CTE that only the join read, if totals is one.
func (s *selfJoin) dropTotalsCTE() (changes []edit.Change) {
	ast.Inspect(s.block.Statement.Node, func(node ast.Node) bool {
		with, ok := node.(*ast.With)
		if !ok {
			return true
		}
		switch i := slices.IndexFunc(with.CTEs, func(cte *ast.CTE) bool { return cte.Query == ast.Query(s.grouped.Select) }); {
		case i < 0:
		case len(with.CTEs) == 1:
			changes = append(changes, edit.Delete(with).ThroughBlanks())
		case i == 0:
			changes = append(changes, edit.Delete(ast.Span{Start: with.CTEs[0].Start, End: with.CTEs[1].Start}).ThroughBlanks())
		default:
			changes = append(changes, edit.Delete(ast.Span{Start: with.CTEs[i-1].End, End: with.CTEs[i].End}))
		}
		return true
	})
	return changes
}

// computed writes a column of totals as a window over the rows. It is nil for their own columns.
func (s *selfJoin) computed(source *sema.Source, name string) edit.Fragment {
	column := source.Relation.Column(name)
	if source != s.totals || column == nil || column.Expr == nil {
		return nil
	}
	qualifier := edit.SQL("%s.", lift.Qualifier(s.rows))
	changes := lift.Requalified(s.c, column.Expr, qualifier)
	for _, call := range s.grouped.Aggregates {
		changes = append(changes, edit.InsertAfter(call, " OVER (PARTITION BY %s)", edit.Join(", ", s.keyColumns(""))))
	}
	if s.join.Inner() {
		return edit.Copy(column.Expr, changes...)
	}
	return edit.SQL("IF(%s, %s, NULL)", edit.Join(" AND ", s.keyColumns(" IS NOT NULL")), edit.Copy(column.Expr, changes...))
}

func (s *selfJoin) keyColumns(suffix string) []edit.Fragment {
	columns := make([]edit.Fragment, len(s.keys))
	for i, key := range s.keys {
		own, _ := s.sides(key)
		columns[i] = edit.SQL("%s"+suffix, own.Node)
	}
	return columns
}

func (s *selfJoin) assemble(projection *lift.Projection, conditions []ast.Expr, redirects []edit.Change) []edit.Change {
	n := s.block.Select
	var inside, outside []edit.Fragment
	for _, term := range s.filters {
		inside = append(inside, edit.Term(term))
	}
	if s.join.Inner() {
		inside = append(inside, s.keyColumns(" IS NOT NULL")...)
	}
	for _, term := range slices.Concat(conditions, edit.TopTerms(n.Where)) {
		if !slices.Contains(s.filters, term) {
			outside = append(outside, edit.Term(term, redirects...))
		}
	}
	replaced := n.From.Span
	if n.Where != nil {
		replaced.End = n.Where.End
	}
	window := edit.Fill("{select}\nFROM {rows}{where}", edit.Holes{
		"select": edit.SelectList(n, nil, projection.Columns()),
		"rows":   s.rows.Node,
		"where":  edit.Where(n.Where, inside),
	})
	from := edit.Replace(replaced, "FROM %s %s%s", edit.Subquery(window), edit.Text(projection.Alias), edit.Where(n.Where, outside))
	return slices.Concat(edit.Outside(replaced, redirects), edit.BreakAround(s.c.File, n, replaced.End), []edit.Change{from.LaidOutLike(n)})
}
