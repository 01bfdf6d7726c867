package scans

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// stacker writes the branches of a union side by side in one subquery, and then a row for each.
type stacker struct {
	merger
	branch edit.Fragment // the column that numbers them
}

func mergeStacked(c *rule.Context, union *ast.SetOp, run []*summary) (edit.Change, *rule.Refusal) {
	first := run[0]
	if why := cmp.Or(unlikeColumns(c, run), unreadable(c, run), filteredAbove(c, union, first)); why != nil {
		return edit.Change{}, why
	}
	m := &stacker{merger: merger{c: c, run: run, keys: map[string]string{}, fresh: edit.NamesAvoiding(c.File, union)}}
	m.branch = edit.Text(m.fresh.Fresh("branch"))
	var items, numbers []edit.Fragment
	for i, column := range first.block.Result.Columns {
		if column.Name == "" && first.block.NamesMatter() {
			return edit.Change{}, c.Refuse("a column has no name of its own", "give %s an alias", column.Item)
		}
		items = append(items, m.column(i))
	}
	for i := range run {
		numbers = append(numbers, edit.Number(i+1))
	}
	present := m.present()
	totals := edit.SQL("%s\nFROM %s%s%s", edit.SelectList(first.block.Select, nil, m.items), first.table.Name, m.where(), m.grouping())
	return edit.Replace(union, "%s", edit.Fill("{select}\nFROM {totals} {alias}\nLATERAL VIEW EXPLODE(ARRAY({numbers})) {view} AS {branch}{present}", edit.Holes{
		"select":  edit.SelectList(first.block.Select, nil, items),
		"totals":  edit.Subquery(totals),
		"alias":   edit.Text(m.fresh.Fresh("totals")),
		"numbers": edit.Join(", ", numbers),
		"view":    edit.Text(m.fresh.Fresh("v")),
		"branch":  m.branch,
		"present": present,
	})).LaidOutLike(first.block.Select), nil
}

// filteredAbove refuses grand totals that a query around may filter. Hive 2.3 applies a condition
// on a branch's constant before it aggregates, and so keeps a row that the merged form would drop.
func filteredAbove(c *rule.Context, union *ast.SetOp, first *summary) *rule.Refusal {
	filters := func(b *sema.Block) bool {
		return filtersRows(b) && (b.Select == nil || !union.Contains(b.Select.Span))
	}
	if len(first.keys) > 0 || first.block.Role != sema.Nested || !slices.ContainsFunc(first.block.Statement.Blocks, filters) {
		return nil
	}
	return mayFilterTotals(c)
}

func filtersRows(b *sema.Block) bool {
	return b.Where != nil || len(b.Joins) > 0 || b.Select != nil && b.Select.Having != nil
}

func mayFilterTotals(c *rule.Context) *rule.Refusal {
	return c.Refuse("a query above may filter the totals", "engines differ on which of their rows it keeps: store them first")
}

// unlikeColumns refuses a column whose branches CASE might convert otherwise than UNION ALL does.
func unlikeColumns(c *rule.Context, run []*summary) *rule.Refusal {
	for _, s := range run {
		if len(s.block.Result.Columns) != len(run[0].block.Result.Columns) || slices.ContainsFunc(s.block.Result.Columns, func(column sema.Column) bool { return column.Expr == nil }) {
			return c.Refuse("the branches have different columns", "list the same number in each")
		}
	}
	for i := range run[0].block.Result.Columns {
		values := valuesAt(run, i)
		if allAlike(c, values) {
			continue
		}
		want := c.TypeOf(values[0])
		for _, x := range values {
			switch {
			case c.TypeOf(x) == catalog.Unknown:
				return c.UnknownType(x)
			case c.TypeOf(x) != want || c.WithDecimalFractions().TypeOf(x) != want || want == catalog.Null || want.IsDecimal() || want.IsComplex():
				return c.Refuse("the branches give a column different types", "cast %s and its counterparts to one type other than DECIMAL", x)
			}
		}
	}
	return nil
}

func valuesAt(run []*summary, column int) []ast.Expr {
	values := make([]ast.Expr, len(run))
	for i, s := range run {
		values[i] = s.block.Result.Columns[column].Expr
	}
	return values
}

func allAlike(c *rule.Context, values []ast.Expr) bool {
	return !slices.ContainsFunc(values, func(x ast.Expr) bool { return c.ByNames(x) != c.ByNames(values[0]) })
}

// column writes one column of the union, and adds what it needs to the subquery.
func (m *stacker) column(i int) edit.Fragment {
	column, values := m.run[0].block.Result.Columns[i], valuesAt(m.run, i)
	stem := cmp.Or(column.Name, fmt.Sprint("c", i+1))
	named := func(value edit.Fragment) edit.Fragment {
		if column.Name == "" {
			return value
		}
		return edit.SQL("%s AS %s", value, edit.Name(column.Name))
	}
	switch key, alike := m.run[0].keyOf(m.c, &column), allAlike(m.c, values); {
	case alike && key != "":
		value := m.key(key, column.Expr, stem)
		if m.keys[key] != column.Name {
			value = named(value)
		}
		return m.shared(value, i)
	case alike && isLiteral(column.Expr):
		return m.shared(named(edit.Copy(column.Expr)), i)
	}
	choices := make([]edit.Fragment, len(values))
	for branch, s := range m.run {
		old := s.block.Result.Columns[i].Item
		if choices[branch] = edit.CommentedItem(edit.Copy(values[branch]), old); !isLiteral(values[branch]) {
			computed := m.value(s, values[branch], m.condition(s), len(s.keys) > 0 && m.mayFail(s, values[branch]))
			choices[branch] = m.add(edit.SQL("%s%s", s.heading(), computed), fmt.Sprint(stem, "_", branch+1), old)
		}
	}
	return named(m.choose(choices))
}

// shared is the item for a column that all branches have alike, with what each says of it.
func (m *stacker) shared(value edit.Fragment, i int) edit.Fragment {
	var above []edit.Fragment
	for _, s := range m.run[1:] {
		above = append(above, edit.CommentsOfItem(s.block.Result.Columns[i].Item))
	}
	return edit.CommentedItem(edit.SQL("%s%s", edit.Join("", above), value), m.run[0].block.Result.Columns[i].Item)
}

// mayFail reports whether x computes something, such as a ratio, that must not be tried for a group that s lacks.
func (m *stacker) mayFail(s *summary, x ast.Expr) bool {
	call, _ := sema.Unparen(x).(*ast.Call)
	return m.c.ColumnRef(x) == nil && !slices.Contains(s.block.Aggregates, call)
}

func isLiteral(x ast.Expr) bool {
	_, literal := x.(*ast.Literal)
	return literal
}

// heading is the comments above a branch, and from its FROM on.
func (s *summary) heading() edit.Fragment {
	n := s.block.Select
	return edit.SQL("%s%s", edit.CommentsOf(ast.Span{Start: n.Start - 1, End: n.Start}), edit.CommentsOf(ast.Span{Start: n.From.Start, End: n.End}))
}

// key adds a group key to the subquery, once.
func (m *stacker) key(spelt string, x ast.Expr, stem string) edit.Fragment {
	if m.keys[spelt] == "" {
		item := edit.Copy(x, m.unqualified(x)...)
		if ref := m.c.ColumnRef(x); ref != nil {
			m.keys[spelt] = ref.Name
		} else {
			m.keys[spelt] = m.fresh.Fresh("key_" + stem)
			item = edit.SQL("%s AS %s", item, edit.Name(m.keys[spelt]))
		}
		m.items = append(m.items, item)
	}
	return edit.Name(m.keys[spelt])
}

// add puts a value in the subquery, and returns its name. old is the item that it comes from, if any.
func (m *stacker) add(value edit.Fragment, stem string, old *ast.SelectItem) edit.Fragment {
	name := edit.Text(m.fresh.Fresh(stem, "total"))
	item := edit.SQL("%s AS %s", value, name)
	if old != nil {
		item = edit.CommentedItem(item, old)
	}
	m.items = append(m.items, item)
	return name
}

func (m *stacker) choose(choices []edit.Fragment) edit.Fragment {
	arms := make([]edit.Fragment, len(choices))
	for i, choice := range choices {
		arms[i] = edit.SQL("WHEN %s THEN %s", edit.Number(i+1), choice)
	}
	return edit.Case(m.branch, arms)
}

// present drops the groups that a branch did not have. Without GROUP BY, each has its one row.
func (m *stacker) present() edit.Fragment {
	if len(m.run[0].keys) == 0 || !slices.ContainsFunc(m.run, func(s *summary) bool { return m.condition(s) != nil }) {
		return edit.Text("")
	}
	choices := make([]edit.Fragment, len(m.run))
	for i, s := range m.run {
		if choices[i] = edit.SQL("TRUE"); m.condition(s) != nil {
			choices[i] = m.add(anyRow(m.condition(s)), fmt.Sprint("found_", i+1), nil)
		}
	}
	return edit.SQL("\nWHERE %s", m.choose(choices))
}
