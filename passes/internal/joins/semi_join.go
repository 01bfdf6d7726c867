package joins

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// SemiJoin is semi-join.
var SemiJoin = &rule.Def{
	Name:     "semi-join",
	Summary:  "a join is used only to filter",
	Saves:    rule.SmallerShuffle,
	Severity: finding.Info,
	Doc: `An inner join whose right side is never read only tests for a match, yet
repeats each row once for every match. LEFT SEMI JOIN shuffles just the keys
and keeps each row once.

The fix is safe where repeats cannot arise, because the right side is distinct
on the keys, or cannot show, because the block is DISTINCT or has only
aggregates such as MAX. Otherwise it is unsafe. The rule is silent where a sum
or a count, here or in a query above, may rely on the repeats. It is off by
default, since the right side is mostly unique already, and little is gained.`,
	Before: `SELECT DISTINCT o.shop
FROM orders o
JOIN vip_users v ON o.user_id = v.user_id;
`,
	After: `SELECT DISTINCT o.shop
FROM orders o
LEFT SEMI JOIN vip_users v ON o.user_id = v.user_id;
`,
	Effect:   "a row with several matches appears once, where it was repeated for each",
	Off:      true,
	Handles:  sema.VolatileFunction | sema.UnknownFunction | sema.AliasUse | sema.Lambda,
	NeedsFix: true,
	Check:    rule.EachBlock(checkSemiJoins),
}

// maxJoinsSearched keeps the search for unused sources linear in generated chains.
const maxJoinsSearched = 64

func checkSemiJoins(c *rule.Context, b *sema.Block) {
	if len(b.Joins) > maxJoinsSearched || b.Select == nil {
		return
	}
	for _, join := range b.Joins {
		keys, ok := filteringKeys(c, b, join)
		if !ok {
			continue
		}
		safety := rule.Unsafe
		switch {
		case ignoresRepeats(b) || c.UniqueOn(join.Right[0], keys):
			safety = rule.Safe
		case b.Grouped() || b.Windowed() || b.Role == sema.Nested:
			continue
		}
		c.Report(join.Node.Right, "no column of %s is used: the join only filters", join.Node.Right).
			Fix(safety, "Use LEFT SEMI JOIN", edit.Reword(joinKeywords(join), "LEFT SEMI JOIN"))
	}
}

// filteringKeys returns the keys of an inner join whose right side is used in its ON alone.
func filteringKeys(c *rule.Context, b *sema.Block, join *sema.Join) (keys []sema.JoinKey, ok bool) {
	on := join.Node.On
	if join.Node.Kind != ast.InnerJoin || on == nil || len(join.Right) != 1 {
		return nil, false
	}
	usedOutside := func(ref *sema.Ref) bool { return ref.Source == join.Right[0] && !on.Contains(ref.Node.Span) }
	if slices.ContainsFunc(b.Uses, usedOutside) {
		return nil, false
	}
	for _, term := range sema.Conjuncts(on) {
		// Older engines allow a semi join only equalities and filters on one side.
		if key, isKey := c.JoinKey(join, term); isKey {
			refs := c.RefsIn(key.Right)
			if c.Dialect.SemiKeysOfOneColumn && slices.ContainsFunc(refs, func(ref *sema.Ref) bool { return ref.Name != refs[0].Name }) {
				return nil, false
			}
			keys = append(keys, key)
		} else if c.SideOf(join, term) == sema.Neither || !c.Dialect.OrInOn && sema.HoldsOr(term) {
			return nil, false
		}
	}
	uses, complete := c.UsesOf(join.Right[0])
	return keys, len(keys) > 0 && complete && !slices.ContainsFunc(uses, usedOutside)
}

func ignoresRepeats(b *sema.Block) bool {
	counts := func(call *ast.Call) bool { return !call.Distinct && call.Name != "min" && call.Name != "max" }
	return (b.Select.Distinct || b.Grouped()) && b.Random == "" && !b.Windowed() && !slices.ContainsFunc(b.Aggregates, counts)
}

// joinKeywords covers "LEFT OUTER JOIN" or the like.
func joinKeywords(join *sema.Join) ast.Span {
	return ast.Span{Start: join.Node.Start, End: join.Node.Right.Range().Start}
}
