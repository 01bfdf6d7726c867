package usage

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// What the block of a scan shows of the rows that it is after.

// Constant returns the literal or parameter that x is, or repeats from a subquery, or "". An outer join may still make it NULL.
func Constant(script *sema.Script, x ast.Expr) string {
	used := x.Range().Start
	for ref := script.ColumnRef(x); ref != nil; ref = ref.Copied() {
		if ref.Unsure || ref.Item != nil || ref.Column == nil {
			return ""
		} else if len(ref.Column.Copies) == 0 && ref.Column.Expr != nil {
			x = ref.Column.Expr
			// A bare placeholder may be a column there, and a parameter may change between statements.
			if _, literal := sema.Unparen(x).(*ast.Literal); !literal || script.StatementAt(x.Range().Start) != script.StatementAt(used) {
				return ""
			}
		}
	}
	switch n := sema.Unparen(x).(type) {
	case *ast.Literal, *ast.Placeholder:
		return oneLine(script.File, n)
	}
	return ""
}

// pins returns the constants that columns of a source equal in every row that its block can use.
func (c collector) pins(source *sema.Source) (pins []Filter) {
	b := source.Block
	pin := func(own *sema.Ref, value string) {
		if own.Source == source && value != "" {
			pins = append(pins, Filter{Column: strings.Clone(own.Name), Equals: value})
		}
	}
	inWhere := map[string]string{}
	c.eachEquality(b.Where, func(own *sema.Ref, other ast.Expr) {
		if value := Constant(c.script, other); value != "" {
			inWhere[c.script.Key(own.Node)] = value
			pin(own, value)
		}
	})
	if join := source.Join; join != nil && !join.Preserves(source) {
		c.eachEquality(join.Node.On, func(own *sema.Ref, other ast.Expr) {
			pin(own, Constant(c.script, other))
			if c.script.TypeOf(own.Node).ComparesExactly(c.script.TypeOf(other)) {
				pin(own, inWhere[c.script.Key(other)])
			}
		})
	}
	return pins
}

// eachEquality visits the terms "column = other" of a clause, either way round.
func (c collector) eachEquality(clause *ast.Filter, visit func(own *sema.Ref, other ast.Expr)) {
	for _, term := range sema.Conjuncts(clause) {
		if x, ok := sema.Unparen(term).(*ast.Binary); ok && x.Op == ast.Equal {
			for _, sides := range [][2]ast.Expr{{x.X, x.Y}, {x.Y, x.X}} {
				if own := c.script.ColumnRef(sides[0]); own != nil && !own.Unsure {
					visit(own, sides[1])
				}
			}
		}
	}
}

// gathers reports whether a source's rows are summed up by key, or searched for the presence of one.
func (c collector) gathers(source *sema.Source) bool {
	b := source.Block
	if source.Hidden || source.Index == 0 && (b.Role == sema.Operand || b.Grouped() || b.Windowed() || b.Select != nil && b.Select.Distinct) {
		return true
	}
	return source.Padded && slices.ContainsFunc(sema.Conjuncts(b.Where), func(term ast.Expr) bool {
		test, ok := sema.Unparen(term).(*ast.IsNull)
		return ok && slices.ContainsFunc(c.script.RefsIn(test), func(ref *sema.Ref) bool { return ref.Source == source })
	})
}
