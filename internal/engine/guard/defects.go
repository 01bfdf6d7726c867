package guard

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/branches"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// defect is a kind of valid SQL that an engine may refuse, or compute wrongly.
type defect struct {
	find           func(*sema.Script, *sema.Block) []ast.Span
	reason, advice string // advice takes the text of the place; FLAG is Dialect.DroppedSelectFlag
}

const (
	leadingColumns       = "a branch would select only the leading columns of its source"
	leadingColumnsAdvice = "Hive fails on that beside %s: SET FLAG=false"
)

var defects = [...]defect{
	{lostPositions, "a sort by position would not find its column", "give column %s an alias of its own, and sort by that"},
	{(*sema.Script).ShiftedPositions, "a position would follow a hint", "Hive then takes %s for the column before: group and sort by names"},
	{(*sema.Script).CapturedSortKeys, "a sort would take an alias for a column", "Hive sorts by the selected column %s: choose another alias"},
	{bareNamesBeforeSubqueries, "a name before IN would not find its table", "qualify %s"},
	{keysInTwoSpellings, "GROUP BY might list one column twice", "qualify %s, or pass --schema"},
	{aliasesOfExpressions, "HAVING would use the alias of more than an aggregate", "write the aggregate there in place of %s"},
	{renamedSetKeys, "a key of grouping sets would be selected under another name", "engines may then not find %s after the grouping: give it an alias, and use that"},
	{(*sema.Script).FixedSetKeys, "a subtotal would show a constant in place of NULL", "Hive does that where %s has one value: put it in every grouping set, or in none"},
	{explodedJoinsInUnions, "a lateral view over a join would stand in a union", "Hive cannot plan %s there: store the join first"},
	{residuesBeforeSubqueries, "a subquery would follow a join on more than keys", "Hive cannot plan that: move %s to WHERE"},
	{unfitLiteralsInOn, "ON would hold a NULL or a typed literal", "Hive may refuse %s there: filter in a subquery"},
	{rereadNotExists, "a CTE with NOT EXISTS would be read twice", "Hive refuses %s the second time: store the CTE first"},
	{leadingColumnsOf(false), leadingColumns, leadingColumnsAdvice},
	{leadingColumnsOf(true), leadingColumns, leadingColumnsAdvice},
}

// noNewDefect checks that the fix meets no defect of the engine which the same text did not meet before.
func (c *comparison) noNewDefect() *rule.Refusal {
	for _, d := range defects {
		now := c.after.placesOf(d)
		if len(now) == 0 {
			continue
		}
		met := map[int]bool{}
		for _, place := range c.before.placesOf(d) {
			offset, _ := c.before.original(place.Start)
			met[offset] = true
		}
		for _, place := range now {
			if offset, kept := c.after.original(place.Start); !kept || !met[offset] {
				return c.context.Refuse(d.reason, strings.Replace(d.advice, "FLAG", c.context.Dialect.DroppedSelectFlag, 1), c.after.File.Text(place))
			}
		}
	}
	return nil
}

// clientStillReads checks that a client which could find the statements before still can.
func (c *comparison) clientStillReads() *rule.Refusal {
	var next ast.Node
	if i := c.before.statements[len(c.before.statements)-1].Index + 1; i < len(c.before.Statements) {
		next = c.before.Statements[i].Node
	}
	fault := c.after.ClientFault(0, len(c.after.File.Source), next)
	unseen := next == nil && c.before.Continues // so an old fault may be none
	if fault == "" || !unseen && c.before.ClientFault(c.after.patch.from, c.after.patch.to, next) != "" {
		return nil
	}
	return c.context.Refuse("the client would misread the script", fault)
}

func (v *version) placesOf(d defect) (found []ast.Span) {
	v.eachBlock(func(b *sema.Block) { found = append(found, d.find(v.Script, b)...) })
	return found
}

// lostPositions is for an engine that puts an item's expression in the place of its
// position, and then finds only a column that keeps its name, or a group key.
func lostPositions(s *sema.Script, b *sema.Block) (found []ast.Span) {
	if !s.Dialect.SortsByOutputOnly || b.Select == nil || b.Result == nil {
		return nil
	}
	for _, sort := range b.Select.Sorts {
		for _, key := range sort.Keys {
			position, _ := strconv.Atoi(s.File.Text(key.X))
			if position < 1 || position > len(b.Result.Columns) {
				continue
			}
			column := &b.Result.Columns[position-1]
			if len(column.Copies) != 1 || column.Copies[0].Name != column.Name && (column.Repeated || !b.Grouped()) {
				found = append(found, key.X.Range())
			}
		}
	}
	return found
}

func bareNamesBeforeSubqueries(s *sema.Script, b *sema.Block) (found []ast.Span) {
	if !s.Dialect.InNeedsQualifiers || len(b.Sources) < 2 {
		return nil
	}
	for _, term := range sema.Conjuncts(b.Where) {
		if in, ok := sema.Unparen(term).(*ast.In); ok && in.Query != nil {
			for _, ref := range s.RefsIn(in.X) {
				if !ref.Qualified() {
					found = append(found, ref.Span())
				}
			}
		}
	}
	return found
}

func keysInTwoSpellings(s *sema.Script, b *sema.Block) (found []ast.Span) {
	if !s.Dialect.GroupsBySpelling || b.Select == nil || b.Select.GroupBy == nil {
		return nil
	}
	qualified := map[string]bool{}
	for _, key := range b.Select.GroupBy.Keys {
		if ref := s.ColumnRef(key); ref != nil && ref.Qualified() {
			qualified[ref.Name] = true
		}
	}
	for _, key := range b.Select.GroupBy.Keys {
		if ref := s.ColumnRef(key); ref != nil && !ref.Qualified() && qualified[ref.Name] {
			found = append(found, ref.Span())
		}
	}
	return found
}

func aliasesOfExpressions(s *sema.Script, b *sema.Block) (found []ast.Span) {
	if !s.Dialect.HavingAliasesCallsOnly {
		return nil
	}
	for _, ref := range b.Uses {
		if ref.Clause == sema.InHaving && ref.Item != nil && slices.ContainsFunc(b.Aggregates, func(call *ast.Call) bool {
			return ref.Item.Contains(call.Span) && sema.Unparen(ref.Item.X) != ast.Expr(call)
		}) {
			found = append(found, ref.Span())
		}
	}
	return found
}

// renamedSetKeys finds the qualified keys in HAVING and sorts that the select list renames, which Spark cannot resolve.
func renamedSetKeys(_ *sema.Script, b *sema.Block) (found []ast.Span) {
	if b.Select == nil || b.Select.GroupBy == nil || b.Result == nil || !sema.HasGroupingSets(b.Select.GroupBy) {
		return nil
	}
	for _, ref := range b.Uses {
		if ref.Qualified() && (ref.Clause == sema.InHaving || ref.Clause == sema.InSort) && slices.ContainsFunc(b.Result.Columns, func(column sema.Column) bool {
			return column.Name != ref.Name && len(column.Copies) == 1 && column.Copies[0].Source == ref.Source && column.Copies[0].Name == ref.Name
		}) {
			found = append(found, ref.Span())
		}
	}
	return found
}

func explodedJoinsInUnions(s *sema.Script, b *sema.Block) (found []ast.Span) {
	i := slices.IndexFunc(b.Sources, (*sema.Source).IsLateralView)
	if !s.Dialect.BrittleLateralViews || i < 0 || !feedsUnion(b, map[*sema.Block]bool{}) || !holdsJoin(b.Sources[:i], map[*sema.Block]bool{}) {
		return nil
	}
	return []ast.Span{b.Sources[i].Node.Range()}
}

func feedsUnion(b *sema.Block, seen map[*sema.Block]bool) bool {
	if b.SetOp != nil || b.Result == nil || seen[b] {
		return b.SetOp != nil
	}
	seen[b] = true
	return slices.ContainsFunc(b.Result.Readers, func(reader *sema.Source) bool { return feedsUnion(reader.Block, seen) })
}

func holdsJoin(sources []*sema.Source, seen map[*sema.Block]bool) bool {
	return slices.ContainsFunc(sources, func(source *sema.Source) bool {
		if source.Stored() {
			return source.Likely != nil && len(source.Likely.Reads) > 1
		}
		return slices.ContainsFunc(source.Relation.Blocks(), func(b *sema.Block) bool {
			if seen[b] {
				return false
			}
			seen[b] = true
			return len(b.Joins)+len(b.Operands) > 0 || holdsJoin(b.Sources, seen)
		})
	})
}

func residuesBeforeSubqueries(s *sema.Script, b *sema.Block) (found []ast.Span) {
	if len(b.Operands) > 0 && b.Where != nil && sema.Contains[ast.Query](b.Where.Cond) {
		return s.BrittleResidue(b.Joins[max(len(b.Joins)-1, 0):])
	}
	return nil
}

func unfitLiteralsInOn(s *sema.Script, b *sema.Block) (found []ast.Span) {
	for _, join := range b.Joins {
		if join.Node.On != nil {
			found = append(found, s.LiteralsUnfitForOn(join.Node.On)...)
		}
	}
	return found
}

// rereadNotExists finds each NOT EXISTS under a CTE that b is the second to read.
func rereadNotExists(s *sema.Script, b *sema.Block) (found []ast.Span) {
	if !s.Dialect.RereadsNotExistsAsNotIn {
		return nil
	}
	var pending []*sema.Relation
	for _, source := range b.Sources {
		if readers := source.Relation.Readers; len(readers) > 1 && readers[1] == source {
			pending = append(pending, source.Relation)
		}
	}
	for seen := map[*sema.Relation]bool{}; len(pending) > 0; pending = pending[1:] {
		rows := pending[0]
		if seen[rows] {
			continue
		}
		seen[rows], pending = true, append(pending, rows.Branches...)
		if inner := rows.Block; inner != nil {
			for _, source := range inner.Sources {
				pending = append(pending, source.Relation)
			}
			if pending = append(pending, inner.Operands...); len(inner.Operands) > 0 && inner.Select != nil {
				found = append(found, notExistsIn(inner.Select)...)
			}
		}
	}
	return found
}

func notExistsIn(n *ast.Select) (found []ast.Span) {
	for _, term := range slices.Concat(sema.Conjuncts(n.Where), sema.Conjuncts(n.Having)) {
		if not, ok := sema.Unparen(term).(*ast.Unary); ok {
			if _, exists := sema.Unparen(not.X).(*ast.Exists); exists {
				found = append(found, not.Span)
			}
		}
	}
	return found
}

// leadingColumnsOf finds the branches that Dialect.DroppedSelectFlag may break. Those over
// a join count apart from those over a subquery, since a fix that wraps a join reorders its columns.
func leadingColumnsOf(join bool) func(*sema.Script, *sema.Block) []ast.Span {
	return func(s *sema.Script, b *sema.Block) []ast.Span {
		if b.Shared == nil || b.Where == nil || len(b.Sources) == 0 || join != (len(b.Sources) > 1) || !join && b.Sources[0].PlainTable() ||
			!branches.OnlyPicks(s, b, sema.Conjuncts(b.Where)) || len(b.Shared.Readers()) < 2 ||
			s.Setting(b.Statement, s.Dialect.DroppedSelectFlag) == "false" {
			return nil
		}
		if first := b.Sources[0].Relation; !first.Open && !b.Result.Open {
			for i, column := range b.Result.Columns[:min(len(b.Result.Columns), len(first.Columns))] {
				if len(column.Copies) != 1 || column.Copies[0].Name != first.Columns[i].Name {
					return nil
				}
			}
			if !join && len(b.Result.Columns) >= len(first.Columns) {
				return nil
			}
		}
		return []ast.Span{b.Where.Cond.Range()}
	}
}
