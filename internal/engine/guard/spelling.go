package guard

import (
	"maps"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// In two places, one column cannot stand for another that has the same values.

// sameFields stops a fix that renames an argument of STRUCT, after which Spark names the field.
func (c *comparison) sameFields() *rule.Refusal {
	after := c.after.fieldLists()
	if len(after) == 0 {
		return nil
	}
	before := c.before.fieldLists()
	for _, fields := range slices.Sorted(maps.Keys(after)) {
		if call := after[fields]; before[fields] == nil {
			return c.context.Refuse("a field of a struct could get another name", "%s takes its names from its arguments: use NAMED_STRUCT", c.after.File.Text(call))
		}
	}
	return nil
}

func (v *version) fieldLists() (calls map[string]*ast.Call) {
	v.eachBlock(func(b *sema.Block) {
		for _, call := range b.Calls {
			if call.Name != "struct" {
				continue
			}
			names := make([]string, len(call.Args))
			for i, arg := range call.Args {
				names[i] = sema.OwnName(arg).Name
			}
			if calls == nil {
				calls = map[string]*ast.Call{}
			}
			calls[strings.Join(names, ",")] = call
		}
	})
	return calls
}

// subtotalKeysStayApart stops a fix that makes one of two keys under ROLLUP or CUBE, which are NULL in different subtotals.
func (c *comparison) subtotalKeysStayApart() *rule.Refusal {
	if n := c.after.repeatedSubtotalKeys(); n > 0 && n > c.before.repeatedSubtotalKeys() {
		return c.context.Refuse("two keys of a subtotal would become one column", "each is NULL in other subtotals: group by one of them")
	}
	return nil
}

func (v *version) repeatedSubtotalKeys() (n int) {
	v.eachBlock(func(b *sema.Block) {
		if b.Select == nil || b.Select.GroupBy == nil || !sema.HasGroupingSets(b.Select.GroupBy) {
			return
		}
		// Within one list, a key is not written twice by intent.
		count := func(keys []ast.Expr) {
			spelt := make([]string, len(keys))
			for i, key := range keys {
				spelt[i] = v.Key(key)
			}
			slices.Sort(spelt)
			n += len(spelt) - len(slices.Compact(spelt))
		}
		count(b.Select.GroupBy.Keys)
		ast.Inspect(b.Select.GroupBy, func(node ast.Node) bool {
			if grouping, ok := node.(*ast.Grouping); ok {
				count(grouping.Items)
			}
			return true
		})
	})
	return n
}
