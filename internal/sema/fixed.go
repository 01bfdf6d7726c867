package sema

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
)

// FixedSetKeys returns the keys of b that meet the defect of Dialect.SubtotalsKeepConstants.
func (s *Script) FixedSetKeys(b *Block) (keys []ast.Span) {
	if !s.Dialect.SubtotalsKeepConstants || b.Select == nil || b.Select.GroupBy == nil ||
		slices.ContainsFunc(b.Aggregates, func(call *ast.Call) bool { return call.Distinct }) {
		return nil
	}
	f := folder{s, map[foldedColumn]string{}}
	for _, key := range s.keysLeftOut(b.Select.GroupBy) {
		x := Unparen(key)
		if cast, ok := x.(*ast.Cast); ok { // which the planner drops if it changes nothing
			x = cast.X
		}
		if ref := s.ColumnRef(x); ref != nil && f.column(ref) != "" {
			keys = append(keys, ref.Span())
		}
	}
	return keys
}

// keysLeftOut returns the keys that some grouping set lacks.
func (s *Script) keysLeftOut(group *ast.GroupBy) (keys []ast.Expr) {
	for _, key := range group.Keys {
		lacks := func(set ast.Expr) bool {
			members := []ast.Expr{set}
			if tuple, ok := set.(*ast.Tuple); ok {
				members = tuple.Items
			}
			return !slices.ContainsFunc(members, func(x ast.Expr) bool { return s.Key(x) == s.Key(key) })
		}
		if grouping, ok := key.(*ast.Grouping); ok {
			keys = append(keys, grouping.Items...)
		} else if group.Sets != nil && (group.Sets.Kind != ast.GroupingSets || slices.ContainsFunc(group.Sets.Items, lacks)) {
			keys = append(keys, key)
		}
	}
	return keys
}

// folder finds the one value that a planner may see a column to have. It is "" if there is none.
type folder struct {
	*Script
	values map[foldedColumn]string
}

type foldedColumn struct {
	block  *Block
	source *Source
	column *Column
	name   string
}

func (f folder) column(ref *Ref) string {
	id := foldedColumn{ref.Block, ref.Source, ref.Column, ref.Name}
	value, met := f.values[id]
	if !met {
		f.values[id] = "" // an equality leads back here
		if value = f.filtered(ref); value == "" {
			value = f.selected(ref)
		}
		f.values[id] = value
	}
	return value
}

// filtered is the value with which the block of ref equates it.
func (f folder) filtered(ref *Ref) string {
	b := ref.Block
	if b == nil {
		return ""
	}
	terms := slices.Clone(Conjuncts(b.Where))
	if b.Select != nil {
		terms = append(terms, Conjuncts(b.Select.Having)...)
	}
	for _, join := range b.AllJoins() {
		if kind := join.Node.Kind; kind != ast.LeftJoin && kind != ast.RightJoin && kind != ast.FullJoin {
			terms = append(terms, Conjuncts(join.Node.On)...)
		}
	}
	for _, term := range terms {
		test, ok := Unparen(term).(*ast.Binary)
		if !ok || test.Op != ast.Equal && !test.Op.NullSafe() {
			continue
		}
		for _, sides := range [][2]ast.Expr{{test.X, test.Y}, {test.Y, test.X}} {
			own := f.ColumnRef(sides[0])
			if own == nil || own.Name != ref.Name || own.Source != ref.Source && own.Source != nil && ref.Source != nil {
				continue
			}
			if value := f.expression(sides[1]); value != "" {
				return value
			}
		}
	}
	return ""
}

// selected is the value that the query below gives ref, in every branch.
func (f folder) selected(ref *Ref) (value string) {
	copies := ref.Copies()
	if len(copies) == 0 && ref.Column != nil && ref.Column.Expr != nil {
		return f.expression(ref.Column.Expr)
	}
	for i, copied := range copies {
		if own := f.column(copied); i == 0 {
			value = own
		} else if own != value {
			return ""
		}
	}
	return value
}

func (f folder) expression(x ast.Expr) string {
	if ref := f.ColumnRef(x); ref != nil {
		return f.column(ref)
	}
	refs := f.RefsIn(x)
	if len(refs) == 0 && !f.Constant(x) || slices.ContainsFunc(refs, func(ref *Ref) bool { return f.column(ref) == "" }) {
		return ""
	}
	return f.ByNames(x)
}
