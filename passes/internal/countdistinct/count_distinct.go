// Package countdistinct turns COUNT(DISTINCT) into group, then count.
package countdistinct

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/branches"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// Rule is count-distinct.
var Rule = &rule.Def{
	Name:    "count-distinct",
	Saves:   rule.EvenerTasks,
	Summary: "COUNT(DISTINCT) can be done as group, then count",
	Doc: `In a one-stage plan every row of a group goes to one worker, so a large
group stalls the job. Grouping by the counted key first spreads the work. That
key leads the inner GROUP BY, or Hive would fold the two stages into one.

The simplest form that fits is chosen. One key, or one id under several
conditions, needs one more GROUP BY. Several keys repeat each row once for each
key, up to max-distinct-keys, as do the branches of a multi-insert that group
differently. COUNT, COUNT_IF, SUM, MIN, MAX and AVG beside them are computed in
two steps; sums of DOUBLE may round differently.

There is no fix beside percentiles, collections or a function that may be a
user-defined aggregate, for AVG of a DECIMAL, or where a second SUM would widen
a DECIMAL that the query shows. With a grand total (ROLLUP, CUBE or an empty
grouping set) the fix is unsafe.

Nor is there one where it would not pay: an input that is literal, under min-size
or already distinct, a key known to have at most 1,000 values, a key that is a
day or is made of partition columns, or several keys under so many grouping sets
that each row would feed more than 16. Distinct rows are followed through joins,
unions and the queries that make tables.

Spark already counts in two steps, so there the rule runs only when selected.`,
	Before: `SELECT shop, COUNT(DISTINCT user_id) AS buyers
FROM orders
GROUP BY shop;
`,
	After: `SELECT shop, COUNT(user_id) AS buyers
FROM (
    SELECT shop, user_id
    FROM orders
    GROUP BY user_id, shop
) t
GROUP BY shop;
`,
	Effect:       "with ROLLUP or CUBE, an empty input gives no grand-total row, where some engines give one of zeros",
	Core:         true,
	GainsNothing: func(d *dialect.Dialect) bool { return d.CountsDistinctInSteps },
	Handles:      sema.AnyHazard &^ sema.ClausePlaceholder,
	NeedsFix:     true,
	Check:        rule.EachBlock(checkCountDistinct),
}

func isDistinctCount(call *ast.Call) bool { return call.Distinct && call.Name == "count" }

func checkCountDistinct(c *rule.Context, b *sema.Block) {
	if b.Shared != nil {
		return // seen from the shared FROM
	}
	readers := b.Readers()
	var sites []*ast.Call // the first distinct count of each reader
	for _, reader := range readers {
		if i := slices.IndexFunc(reader.Aggregates, isDistinctCount); i >= 0 {
			sites = append(sites, reader.Aggregates[i])
		} else if i := slices.IndexFunc(reader.Calls, isDistinctCount); i >= 0 {
			c.Decline(reader.Calls[i], c.Refuse("COUNT(DISTINCT) is a window function here", "it keeps every row, so there is nothing to group"))
		}
	}
	if len(sites) == 0 {
		return
	}
	plan, why := planTwoSteps(c, b, readers)
	var flag branches.Switch
	if why == nil {
		flag, why = branches.OwnReducers(c, b.Statement, readers)
	}
	if why != nil {
		for _, site := range sites {
			c.Decline(site, why)
		}
		return
	}
	safety := rule.Safe
	if subtotals := plan.steps[0].subtotals; subtotals != nil && subtotals.hasGrandTotal() {
		safety = rule.Unsafe
	}
	c.Report(sites[0], "%s sends all rows of a group to one worker", sites[0]).
		Intending(flag.Intent()).Fix(safety, "Group by the counted key first", append(plan.changes(), flag.Around(c, b.Statement.Node)...)...)
}

// twoStepShape refuses the blocks whose FROM cannot become a subquery.
func twoStepShape(c *rule.Context, b *sema.Block, readers []*sema.Block) *rule.Refusal {
	for _, reader := range readers {
		n := reader.Select
		switch {
		case reader.Correlated:
			return c.Refuse("the subquery is correlated", "engines cannot correlate through a second level: turn it into a join")
		case b.From == nil, n.Transform != nil, b.Shared == nil && b.Select != nil && n.From.Start < n.List.Start:
			return c.Refuse("the block is not SELECT ... FROM ...", "write it in that order, without TRANSFORM")
		case slices.ContainsFunc(n.Items, func(item *ast.SelectItem) bool { return c.StandsForUnknownColumns(item) }):
			return c.Refuse("a select item may stand for several columns", "spell out stars and placeholders in the select list")
		case b.Select == nil && (n.From != nil || reader.SetOp != nil || len(n.Hints) > 0):
			return branchesApart(c, "one has a lateral view, a union or a hint")
		case b.Select == nil && !reader.Grouped():
			return branchesApart(c, "one needs every row")
		case filtersOnWindow(reader):
			return c.Refuse("HAVING uses the result of a window", "engines take that only in some forms: filter in a query above")
		}
	}
	return nil
}

func filtersOnWindow(b *sema.Block) bool {
	return slices.ContainsFunc(b.Uses, func(ref *sema.Ref) bool {
		return ref.Clause == sema.InHaving && ref.Item != nil &&
			slices.ContainsFunc(b.Calls, func(call *ast.Call) bool { return call.Over != nil && ref.Item.Contains(call.Span) })
	})
}

func sameClause[T any, P interface {
	*T
	ast.Node
}](c *rule.Context, a, b P) bool {
	if a == nil || b == nil {
		return a == b
	}
	return c.Canonical(a, nil) == c.Canonical(b, nil) && c.VolatilityOf(a).Random == ""
}
