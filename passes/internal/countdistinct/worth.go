package countdistinct

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// maxRowsForEach bounds how many rows of the first step each input row may feed: its copies, times the grouping sets.
const maxRowsForEach = 16

// gainsNothing refuses a plan that is known not to be worth its diff.
func (f *firstStep) gainsNothing() *rule.Refusal {
	c := f.c
	if why := c.TooSmall(f.block.Statement, c.Estimate().Input(f.block)); why != nil {
		return why
	}
	if s := f.steps[0].subtotals; s != nil && f.copies > 1 && len(s.sets)*f.copies > maxRowsForEach {
		return c.Refuse("the two steps would be too large", "%d grouping sets for each of %d keys would have to be written out, and fed by every row", len(s.sets), f.copies)
	}
	var why *rule.Refusal
	for _, step := range f.steps {
		for _, base := range step.keys.bases {
			if why = step.needsNoGrouping(base); why == nil {
				return nil
			}
		}
	}
	return why
}

func (p *twoSteps) needsNoGrouping(base *distinctBase) *rule.Refusal {
	c, b := p.c, p.readers[0]
	keys := slices.Clone(base.args)
	if p.subtotals == nil {
		keys = append(keys, groupByKeys(p.model)...)
		if len(base.args) == 1 && p.groups[c.Key(base.args[0])] != nil {
			return c.Refuse("the counted key is also a group key", "each group has at most one value of %s", base.args[0])
		}
	}
	if id := conditionalBase(c, base.args); id != nil {
		keys[0] = id // a condition only leaves some of its values out
	}
	if c.Estimate().Unique(b, keys...) {
		return c.Refuse("the rows are already distinct", "grouping by %s again would remove none: COUNT without DISTINCT gives the same", keys[0])
	}
	if why := c.FewValues(b, base.args...); why != nil {
		why.Detail += ", so each mapper already shrinks its rows"
		return why
	}
	if len(base.args) == 1 && isDayOrPartition(c, base.args[0]) {
		return c.Refuse("the counted key is a day or a partition", "%s has a value for each, so each mapper already shrinks its rows", base.args[0])
	}
	return nil
}

func isDayOrPartition(c *rule.Context, x ast.Expr) bool {
	var results []ast.Expr
	switch n := sema.Unparen(x).(type) {
	case *ast.Case:
		results = sema.CaseResults(n)
	case *ast.Call:
		if isToDate(n) {
			return true
		} else if n.Name == "if" && len(n.Args) == 3 {
			results = n.Args[1:]
		}
	}
	if results != nil {
		return !slices.ContainsFunc(results, func(x ast.Expr) bool { return !c.Constant(x) && !isDayOrPartition(c, x) })
	}
	if c.TypeOf(x) == catalog.Date {
		return true
	}
	if ref := c.ColumnRef(x); ref != nil {
		return ref.MayBePartition() || ref.Column != nil && isToDate(ref.Column.Expr)
	}
	// A function of partition columns has no more values than there are partitions.
	refs := c.RefsIn(x)
	return len(refs) > 0 && !c.MayHideColumns(x) && c.VolatilityOf(x).Cause() == "" &&
		!slices.ContainsFunc(refs, func(ref *sema.Ref) bool { return !ref.MayBePartition() })
}

// isToDate spots a day, which is typed as text before Hive 2.1.
func isToDate(x ast.Expr) bool {
	call, ok := x.(*ast.Call)
	return ok && call.Name == "to_date" && len(call.Args) == 1
}
