// Package joins holds the rules about joins and unions that do more work than they need.
package joins

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// AntiJoin is anti-join.
var AntiJoin = &rule.Def{
	Name:     "anti-join",
	Summary:  "a LEFT JOIN keeps only the rows without a match",
	Saves:    rule.SmallerShuffle,
	Severity: finding.Info,
	Doc: `LEFT JOIN with IS NULL on the right key builds every matching pair and then
throws it away. LEFT ANTI JOIN says what is meant and stops at the first match.

The rule fires only where the tested column is a key of the join, so that it
cannot be NULL in a match, and nothing else uses the right side. It is silent
for Hive, which has ANTI JOIN only from version 4. It is off by default, since
the IS NULL form is clear as it stands, and seldom much slower.`,
	Before: `SELECT o.order_id
FROM orders o
LEFT JOIN refunds r ON o.order_id = r.order_id
WHERE r.order_id IS NULL;
`,
	After: `SELECT o.order_id
FROM orders o
LEFT ANTI JOIN refunds r ON o.order_id = r.order_id;
`,
	Off:      true,
	Handles:  sema.VolatileFunction | sema.UnknownFunction | sema.AliasUse | sema.Hint | sema.Lambda,
	NeedsFix: true,
	Check:    rule.EachBlock(checkAntiJoins),
}

func checkAntiJoins(c *rule.Context, b *sema.Block) {
	if !c.Dialect.AntiJoin || len(b.Joins) == 0 || len(b.Joins) > maxJoinsSearched {
		return
	}
	for _, term := range edit.TopTerms(b.Where) {
		test, ok := sema.Unparen(term).(*ast.IsNull)
		if !ok || test.Not || c.ColumnRef(test.X) == nil {
			continue
		}
		tested := c.ColumnRef(test.X)
		if tested.Source == nil || tested.Source.Block != b || !onlyMarksMisses(c, tested.Source.Join, tested) {
			continue
		}
		join := tested.Source.Join
		removal := edit.RemoveTerms(b.Where, func(other ast.Expr) bool { return other == term })
		c.Report(test, "this LEFT JOIN only looks for rows that have no match in %s", join.Node.Right).
			Fix(rule.Safe, "Use LEFT ANTI JOIN", append(removal, edit.Reword(joinKeywords(join), "LEFT ANTI JOIN"))...)
	}
}

func onlyMarksMisses(c *rule.Context, join *sema.Join, tested *sema.Ref) bool {
	if join == nil || len(join.Right) != 1 || join.Right[0] != tested.Source || join.Node.Kind != ast.LeftJoin ||
		join.Node.On == nil || tested.Block.PaddedAfter(join) {
		return false
	}
	isKey := slices.ContainsFunc(sema.Conjuncts(join.Node.On), func(term ast.Expr) bool {
		key, ok := c.JoinKey(join, term)
		return ok && key.Equality.Op == ast.Equal && c.Key(key.Right) == c.Key(tested.Node)
	})
	uses, complete := c.UsesOf(tested.Source)
	return isKey && complete && !slices.ContainsFunc(uses, func(ref *sema.Ref) bool { return ref != tested && !join.Node.On.Contains(ref.Node.Span) })
}
