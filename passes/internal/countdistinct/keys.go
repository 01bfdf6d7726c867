package countdistinct

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/lift"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// distinctKeys is what the DISTINCT aggregates of a block count.
type distinctKeys struct {
	bases  []*distinctBase
	byCall map[*ast.Call]*distinctKey
}

// distinctBase is what the inner query groups by: one id, or the arguments of one count.
type distinctBase struct {
	args    []ast.Expr
	keys    []*distinctKey
	columns []edit.Fragment // in the outer query
}

// distinctKey is the arguments of a DISTINCT aggregate: its base, or its base under a condition.
type distinctKey struct {
	call        *ast.Call
	conditional bool
	columns     []edit.Fragment // in the outer query
}

func distinctKeysOf(c *rule.Context, readers []*sema.Block) (*distinctKeys, *rule.Refusal) {
	var aggregates []*ast.Call
	for _, reader := range readers {
		aggregates = append(aggregates, reader.Aggregates...)
	}
	all := &distinctKeys{byCall: map[*ast.Call]*distinctKey{}}
	keys, bases := map[string]*distinctKey{}, map[string]*distinctBase{}
	for _, call := range aggregates {
		if !call.Distinct || call.Name == "min" || call.Name == "max" || call.Name == "wm_concat" {
			continue
		}
		if why := groupable(c, call.Args...); why != nil {
			return nil, why
		}
		id := keyOfAll(c, call.Args)
		if keys[id] == nil {
			key, args := &distinctKey{call: call}, call.Args
			if base := conditionalBase(c, args); base != nil {
				key.conditional, args = true, []ast.Expr{base}
			}
			if bases[keyOfAll(c, args)] == nil {
				bases[keyOfAll(c, args)] = &distinctBase{args: args}
				all.bases = append(all.bases, bases[keyOfAll(c, args)])
			}
			base := bases[keyOfAll(c, args)]
			keys[id], base.keys = key, append(base.keys, key)
		}
		all.byCall[call] = keys[id]
	}
	for _, base := range all.bases {
		if only := base.keys[0]; len(base.keys) == 1 {
			base.args, only.conditional = only.call.Args, false
		}
	}
	return all, nil
}

func keyOfAll(c *rule.Context, xs []ast.Expr) string {
	keys := make([]string, len(xs))
	for i, x := range xs {
		keys[i] = c.Key(x)
	}
	return strings.Join(keys, ", ")
}

// groupable refuses expressions that cannot stand in both a select list and a GROUP BY.
func groupable(c *rule.Context, xs ...ast.Expr) *rule.Refusal {
	for _, x := range xs {
		if len(c.RefsIn(x)) == 0 || sema.Contains[ast.Query](x) || c.MayBeSeveral(x) {
			return c.Refuse("a key cannot be grouped by", "%s is a star, a constant, a placeholder or a subquery", x)
		}
		for _, ref := range c.RefsIn(x) {
			if ref.Item != nil {
				return lift.AmbiguousAlias(c, ref)
			}
		}
	}
	return nil
}

// conditionalBase returns the id in IF(c, id, NULL) or CASE WHEN c THEN id END, or nil.
func conditionalBase(c *rule.Context, args []ast.Expr) ast.Expr {
	if len(args) != 1 {
		return nil
	}
	var results []ast.Expr
	switch x := sema.Unparen(args[0]).(type) {
	case *ast.Case:
		results = sema.CaseResults(x)
	case *ast.Call:
		if x.Name == "if" && len(x.Args) == 3 {
			results = slices.Clone(x.Args[1:])
		}
	}
	results = slices.DeleteFunc(results, sema.IsNull)
	if len(results) == 0 || groupable(c, results[0]) != nil || c.VolatilityOf(results[0]).Random != "" {
		return nil
	}
	id, typ := c.Key(results[0]), c.TypeOf(results[0])
	// MAX picks the id out, and takes neither of these types.
	if typ.IsComplex() || typ == "BOOLEAN" || slices.ContainsFunc(results, func(x ast.Expr) bool { return c.Key(x) != id }) {
		return nil
	}
	return results[0]
}

func (p *twoSteps) addDistinctKeys() *rule.Refusal {
	for i, base := range p.keys.bases {
		var columns []edit.Fragment
		added := map[string]edit.Fragment{} // Hive loses a column that GROUP BY spells in two ways
		for _, x := range base.args {
			id := p.c.Key(x)
			if p.subtotals != nil && p.copyNo == nil && p.groups[id] != nil {
				return p.c.Refuse("the counted key is also a subtotal's key", "%s is NULL in subtotals: count a copy of it made in a subquery", x)
			}
			if added[id] == nil {
				added[id] = p.addDistinctColumn(x, base, i+1)
			}
			columns = append(columns, added[id])
		}
		base.columns = columns
		for _, key := range base.keys {
			key.columns = columns
			if key.conditional {
				// Within one id's group the expression is that id or NULL.
				picked := edit.SQL("MAX(%s)", p.inCopy(i+1, p.input(key.call.Args[0])))
				key.columns = []edit.Fragment{p.addColumn(picked, p.keyName(key.call, base.args[0]))}
			}
		}
	}
	return nil
}

func (p *twoSteps) addDistinctColumn(x ast.Expr, base *distinctBase, copyNo int) edit.Fragment {
	if p.copyNo == nil {
		key := p.groups[p.c.Key(x)]
		if key == nil {
			key = p.addKey(x, p.keyName(base.keys[0].call, x))
		}
		return p.outerName(key, x)
	}
	value := p.inCopy(copyNo, p.input(x))
	p.innerKeys = append(p.innerKeys, value)
	if ref := p.c.ColumnRef(x); ref != nil {
		return p.addColumn(value, ref.Name+"_key", p.keyName(base.keys[0].call, x))
	}
	return p.addColumn(value, p.keyName(base.keys[0].call, x))
}

// keyName names a counted expression after the count that uses it or, failing that, after its condition.
func (p *twoSteps) keyName(call *ast.Call, x ast.Expr) string {
	if p.aliases[p.c.Key(call)] != "" {
		stem := p.stem(call)
		for _, suffix := range []string{"_count", "_cnt", "_num"} {
			stem = strings.TrimSuffix(stem, suffix)
		}
		return stem + "_key"
	}
	if base := conditionalBase(p.c, call.Args); base != nil {
		if tested := p.c.RefsIn(call)[0]; tested.Name != p.stem(base) {
			return tested.Name + "_" + p.stem(base)
		}
	}
	return p.stem(x) + "_key"
}

// inCopy is value in the step's nth copy of each row, and NULL in the others.
func (p *twoSteps) inCopy(nth int, value edit.Fragment) edit.Fragment {
	if p.copyNo == nil {
		return value
	}
	return edit.SQL("IF(%s)", edit.Wrapped([]edit.Fragment{edit.SQL("%s = %s", p.copyNo, edit.Number(p.firstCopy+nth-1)), edit.SQL("%s, NULL", value)}))
}

func (p *twoSteps) addGroupKeys() *rule.Refusal {
	group := p.model.GroupBy
	if group == nil {
		return nil
	}
	written := group.Keys
	if sema.HasGroupingSets(group) {
		var why *rule.Refusal
		if p.subtotals, why = subtotalsOf(p.c, group); why != nil {
			return why
		}
		written = p.subtotals.keys
	}
	var keys []ast.Expr
	for _, x := range written {
		if p.subtotals == nil {
			if len(p.readers) > 1 && p.meantBy(x) != nil && p.meantBy(x) != x {
				return p.c.Refuse("a name may be an alias or a column", "write out the expression for %s in each branch", x)
			}
			if x = p.meantBy(x); x == nil {
				continue
			}
		}
		if why := groupable(p.c, x); why != nil {
			return why
		}
		keys = append(keys, x)
	}
	p.reserveColumnNames(keys)
	for _, x := range keys {
		p.addGroupKey(x)
	}
	if p.subtotals != nil {
		p.subtotals.addFlags(p)
	}
	return nil
}

// reserveColumnNames keeps aliases from taking the names of columns that the inner query passes on.
func (p *twoSteps) reserveColumnNames(keys []ast.Expr) {
	for _, reader := range p.readers {
		for _, call := range reader.Aggregates {
			if call.Distinct && p.copyNo == nil {
				keys = slices.Concat(keys, call.Args)
			}
		}
	}
	var refs []*sema.Ref
	for _, x := range keys {
		if ref := p.c.ColumnRef(x); ref != nil {
			refs = append(refs, ref)
		}
	}
	p.inner.Reserve(refs)
	if p.joined != nil {
		p.joined.Reserve(refs)
		// These keep the names they have in the joined subquery, even if qualified.
		for _, ref := range refs {
			p.inner.Claim(ref.Name)
		}
	}
}

// meantBy returns the expression behind a GROUP BY key, or nil for a constant.
// Should the engine read a position as a constant, the item depends on the other keys anyway.
func (p *twoSteps) meantBy(key ast.Expr) ast.Expr {
	x := key
	if ref := p.c.ColumnRef(key); ref != nil && ref.IsAlias() {
		x = ref.Item.X
	} else if n, err := strconv.Atoi(p.c.File.Text(key)); err == nil && n >= 1 && n <= len(p.model.Items) {
		x = p.model.Items[n-1].X
		if slices.ContainsFunc(p.readers[0].Aggregates, func(call *ast.Call) bool { return x.Range().Contains(call.Span) }) {
			return nil
		}
	}
	if p.c.Constant(x) && !p.c.MayHideColumns(x) {
		return nil
	}
	return x
}

// addKey makes the inner query group by x and pass it on. An expression takes
// the given name or, without one, its alias.
func (p *twoSteps) addKey(x ast.Expr, name string) *groupKey {
	selected := p.input(p.commentedTwin(x))
	key := &groupKey{x: x, input: p.input(x)}
	p.innerKeys = append(p.innerKeys, key.input)

	alias := p.aliases[p.c.Key(x)]
	switch ref := p.c.ColumnRef(x); {
	case ref != nil && p.joined != nil:
		p.inner.CarryFrom(p.joined, ref)
	case ref != nil:
		p.inner.Carry(ref)
	case name == "" && alias != "" && !strings.ContainsAny(alias, `'"`) && p.inner.Claim(strings.Trim(alias, "`")):
		key.name, key.alias = edit.Text(alias), alias
		p.inner.Items = append(p.inner.Items, edit.SQL("%s AS %s", selected, key.name))
	case name == "":
		key.name = p.addColumn(selected, p.stem(x)+"_key")
	default:
		key.name = p.addColumn(selected, name)
	}
	return key
}

// commentedTwin returns the select item that repeats x with comments inside, or else x. They move with it.
func (p *twoSteps) commentedTwin(x ast.Expr) ast.Expr {
	for _, item := range p.model.Items {
		if edit.HoldsComment(p.c.File, item.X) && p.c.Canonical(item.X, nil) == p.c.Canonical(x, nil) && p.c.Key(item.X) == p.c.Key(x) {
			return item.X
		}
	}
	return x
}

// outerName is how the outer query spells key where the original had x.
func (p *twoSteps) outerName(key *groupKey, x ast.Expr) edit.Fragment {
	if key.name != nil {
		return key.name
	}
	name, _ := p.inner.Carry(p.c.ColumnRef(x))
	return name
}
