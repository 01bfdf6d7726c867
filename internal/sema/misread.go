package sema

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
)

// Misreading says how the engine may read b otherwise than the tree and its Refs say, and how to avoid that. It is "" if it does not.
func (s *Script) Misreading(b *Block) string {
	switch {
	case s.LosesNullSafety(b):
		return "joins on one key run as one, so use <=> in all of them or in none"
	case s.losesPosition(b):
		return "after DISTINCT it takes a position in a sort for a constant: sort by names"
	case s.ShiftedPositions(b) != nil:
		return "after a hint it takes position 2 for the first column: group and sort by names"
	case s.feedsStarArgument(b):
		return "a star in a call leaves out the partition columns that only stars passed on: list the columns in the call"
	case s.joinsAfterBrittleFullJoin(b):
		return "a FULL JOIN on more than keys may pass the wrong column to the next join: store its rows first"
	case s.CapturedSortKeys(b) != nil:
		return "after grouping it sorts by a selected column, not by the alias of the same name: choose another alias"
	case s.LeaksFilter(b):
		return "over a join on more than keys, one branch's filter may apply to all: put the join in a subquery"
	case s.FeedsFilteredWindow(b):
		return "a window in a filtered branch may read the wrong column: make that branch a statement of its own"
	case s.Dialect.LateralAliases && usesLateralAlias(b), s.Dialect.LooseNullTest && hasLooseNullTest(b):
		return "write out an alias that a later select item uses, and write a + b IS NULL as (a + b) IS NULL"
	}
	return ""
}

// CapturedSortKeys returns the names in the sorts of b that meet the defect of Dialect.SortPrefersGroupKeys.
func (s *Script) CapturedSortKeys(b *Block) (names []ast.Span) {
	if !s.Dialect.SortPrefersGroupKeys || b.Select == nil || len(b.Select.Sorts) == 0 || !b.Select.Distinct && !b.Grouped() {
		return nil
	}
	renamed := map[string]bool{}
	for _, item := range b.Select.Items {
		if ref := s.ColumnRef(item.X); ref != nil && !item.Alias.Empty() && item.Alias.Name.Name != ref.Name {
			renamed[ref.Name] = true
		}
	}
	for _, ref := range b.Uses {
		if ref.Clause != InSort || ref.Qualified() || !renamed[ref.Name] {
			continue
		}
		if output := b.Result.Column(ref.Name); output != nil && (len(output.Copies) != 1 || output.Copies[0].Name != ref.Name) {
			names = append(names, ref.Span())
		}
	}
	return names
}

// LiteralsUnfitForOn returns the literals in node that meet the defect of Dialect.PlainLiteralsInOn, were it in an ON.
func (s *Script) LiteralsUnfitForOn(node ast.Node) (found []ast.Span) {
	if !s.Dialect.PlainLiteralsInOn {
		return nil
	}
	ast.Inspect(node, func(n ast.Node) bool {
		if literal, ok := n.(*ast.Literal); ok && (literal.Kind == ast.NullLiteral || literal.Kind == ast.TypedLiteral) {
			found = append(found, literal.Span)
		}
		return true
	})
	return found
}

// BrittleFullJoin reports whether a join meets the defect of Dialect.BrittleFullJoins: it has a term that is tested only after the rows have met.
func (s *Script) BrittleFullJoin(join *Join) bool {
	return s.Dialect.BrittleFullJoins && join.Node.Kind == ast.FullJoin && slices.ContainsFunc(Conjuncts(join.Node.On), func(term ast.Expr) bool {
		_, isKey := s.JoinKey(join, term)
		return !isKey && (s.SideOf(join, term) == Neither || HoldsOr(term))
	})
}

// joinsAfterBrittleFullJoin reports whether b joins such a join's rows again. Hive joins a subquery in WHERE too.
func (s *Script) joinsAfterBrittleFullJoin(b *Block) bool {
	i := slices.IndexFunc(b.Joins, s.BrittleFullJoin)
	return i >= 0 && (i < len(b.Joins)-1 || len(b.Operands) > 0)
}

// feedsStarArgument reports whether a star of b may reach a call that Dialect.StarArgumentsSkipPartitions is about.
func (s *Script) feedsStarArgument(b *Block) bool {
	return s.Dialect.StarArgumentsSkipPartitions && b.Statement.starArgument && b.Role == Nested && b.Select != nil &&
		slices.ContainsFunc(b.Select.Items, func(item *ast.SelectItem) bool { _, star := item.X.(*ast.Star); return star })
}

// ShiftedPositions returns the keys of b that meet the defect of Dialect.HintsShiftPositions.
func (s *Script) ShiftedPositions(b *Block) (keys []ast.Span) {
	if !s.Dialect.HintsShiftPositions || b.Select == nil || len(b.Select.Hints) == 0 {
		return nil
	}
	note := func(key ast.Expr) {
		if n, ok := key.(*ast.Literal); ok && n.Kind == ast.NumberLiteral {
			keys = append(keys, n.Span)
		}
	}
	if b.Select.GroupBy != nil {
		for _, key := range b.Select.GroupBy.Keys {
			note(key)
		}
	}
	for _, sort := range b.Select.Sorts {
		for _, key := range sort.Keys {
			note(key.X)
		}
	}
	return keys
}

// BrittleResidue returns the terms of some joins that Dialect.BrittleResidues is about.
// Joins on one key run as one, so an earlier one can leave its filter above the last.
func (s *Script) BrittleResidue(joins []*Join) (terms []ast.Span) {
	for _, join := range joins {
		if !s.Dialect.BrittleResidues || !join.Inner() {
			continue
		}
		for _, term := range Conjuncts(join.Node.On) {
			if _, isKey := s.JoinKey(join, term); !isKey && len(s.RefsIn(term)) > 0 && s.SideOf(join, term) == Neither {
				terms = append(terms, term.Range())
			}
		}
	}
	return terms
}

// LeaksFilter reports whether b is the source of a multi-insert in which one branch's filter may reach the others.
func (s *Script) LeaksFilter(b *Block) bool {
	return b.Select == nil && s.BrittleResidue(b.Joins) != nil && slices.ContainsFunc(b.Readers(), func(branch *Block) bool { return branch.Where != nil })
}

// FeedsFilteredWindow reports whether b is the source of a branch that Dialect.FilteredWindowBranches rules out.
// Which column that window then reads depends on the order of the source's.
func (s *Script) FeedsFilteredWindow(b *Block) bool {
	return !s.Dialect.FilteredWindowBranches && b.Select == nil &&
		slices.ContainsFunc(b.Readers(), func(branch *Block) bool { return branch.Where != nil && branch.Windowed() })
}

// LosesNullSafety reports whether b meets the defect of Dialect.MergedJoinsLoseNullSafety.
func (s *Script) LosesNullSafety(b *Block) bool {
	if !s.Dialect.MergedJoinsLoseNullSafety || len(b.Joins) < 2 {
		return false
	}
	compared := map[string]ast.Op{}
	for _, key := range s.JoinKeys(b) {
		for _, x := range [...]ast.Expr{key.Left, key.Right} {
			if op, again := compared[s.Key(x)]; again && op != key.Equality.Op {
				return true
			}
			compared[s.Key(x)] = key.Equality.Op
		}
	}
	return false
}

// losesPosition reports whether b meets the defect of Dialect.DistinctLosesPositions.
func (s *Script) losesPosition(b *Block) bool {
	if !s.Dialect.DistinctLosesPositions || b.Select == nil || !b.Select.Distinct {
		return false
	}
	for _, sort := range b.Select.Sorts {
		if slices.ContainsFunc(sort.Keys, func(key *ast.SortKey) bool { _, constant := key.X.(*ast.Literal); return constant }) {
			return true
		}
	}
	return false
}

// usesLateralAlias reports whether a select item may name an earlier one. A column would win
// over the alias, and a name that is used before the alias is given, or in WHERE, must be one.
func usesLateralAlias(b *Block) bool {
	if b.Select == nil {
		return false
	}
	givenAt := map[string]ast.Pos{}
	for _, item := range b.Select.Items {
		if name := item.Alias.Name.Name; name != "" && givenAt[name] == 0 {
			givenAt[name] = item.End
		}
	}
	for _, ref := range b.Uses {
		if ref.Clause == InWhere || ref.Node.Start < givenAt[ref.Name] {
			delete(givenAt, ref.Name)
		}
	}
	for _, ref := range b.Uses {
		if ref.Clause == InSelect && ref.Column == nil && !ref.Qualified() && givenAt[ref.Name] > 0 {
			return true
		}
	}
	return false
}

// hasLooseNullTest finds "a + b IS NULL", which the tree holds as "a + (b IS NULL)".
func hasLooseNullTest(b *Block) bool {
	root := ast.Node(b.From)
	if b.Select != nil {
		root = b.Select
	}
	found := false
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Binary:
			_, tested := n.Y.(*ast.IsNull)
			found = found || tested
		case ast.Query:
			return node == root
		}
		return !found
	})
	return found
}
