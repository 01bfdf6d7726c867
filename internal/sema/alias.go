package sema

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
)

// IsAlias reports whether r certainly means a select item, and not a column
// of the same name in a source whose columns are unknown.
func (r *Ref) IsAlias() bool { return r.Item != nil && r.alias }

// settleAliases decides what it can of the names in b that may be aliases. A
// source's column would win over an alias, so a name is settled only where
// no source can have it, or where the query would be invalid if one did.
func (a *analyzer) settleAliases(b *Block) {
	if !slices.ContainsFunc(b.Uses, func(ref *Ref) bool { return ref.Item != nil || ref.shadowed != nil }) {
		return
	}
	open := slices.ContainsFunc(b.Sources, func(s *Source) bool { return s.Relation.Open && !s.Hidden })
	grouped := map[string]*Ref(nil)
	for _, ref := range b.Uses {
		if ref.Clause == InGroupBy && !ref.Qualified() {
			if grouped == nil {
				grouped = map[string]*Ref{}
			}
			grouped[ref.Name] = ref
			ref.alias = ref.Item != nil && (!open || a.needsGrouping(b, ref.Item))
		}
	}
	for _, ref := range b.Uses {
		switch key := grouped[ref.Name]; {
		case ref.shadowed != nil && b.Grouped() && a.ColumnRef(ref.shadowed.X) == nil && !a.mayGroupBy(b, ref.Name):
			ref.Item, ref.Column, ref.alias = ref.shadowed, b.Result.Column(ref.Name), true
		case ref.shadowed != nil && a.contested(b, ref):
			ref.Item = ref.shadowed
		case ref.Item == nil || ref.Clause == InGroupBy:
		case !open || ref.Column != nil:
			ref.alias = true
		case key != nil:
			ref.alias = key.alias
		default:
			ref.alias = b.Grouped() // an ungrouped column could not stand here
		}
		if ref.alias {
			ref.Source = nil
		}
	}
}

// contested reports whether a name in HAVING means a grouped column if one
// source has it, and the alias if several do. Moving the sources into one
// subquery would turn the second case into the first.
func (a *analyzer) contested(b *Block, ref *Ref) bool {
	if own := a.ColumnRef(ref.shadowed.X); own != nil && own.Name == ref.Name {
		return false
	}
	mayHave := func(s *Source) bool { return s.Relation.Open || s.Relation.Column(ref.Name) != nil }
	if len(firstTwo(b.Sources, b.Sources, mayHave)) < 2 {
		return false
	}
	isColumn := false
	for _, use := range b.Uses {
		switch {
		case use.Name != ref.Name || use.Clause > InGroupBy:
		case use.Qualified():
			isColumn = true
		case use.Clause == InSelect || use.Clause == InWhere:
			return false // valid only if one source has it
		}
	}
	return isColumn && a.mayGroupBy(b, ref.Name)
}

// needsGrouping reports whether item has a column that no GROUP BY key mentions.
func (a *analyzer) needsGrouping(b *Block, item *ast.SelectItem) bool {
	keys := a.RefsIn(b.Select.GroupBy)
	return slices.ContainsFunc(a.RefsIn(item), func(used *Ref) bool {
		return !slices.ContainsFunc(keys, func(key *Ref) bool { return key.Name == used.Name })
	})
}

// mayGroupBy reports whether GROUP BY mentions a name, or has positions that could mean it.
func (a *analyzer) mayGroupBy(b *Block, name string) bool {
	group := b.Select.GroupBy
	return group != nil && (slices.ContainsFunc(a.RefsIn(group), func(key *Ref) bool { return key.Name == name || key.Item != nil }) ||
		slices.ContainsFunc(group.Keys, a.Constant))
}
