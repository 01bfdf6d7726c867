package estimate

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// maxUniqueSteps bounds one question, since each join may ask about both its sides.
const maxUniqueSteps = 64

// Unique reports whether no two rows of a block's FROM agree on all of some columns, by a GROUP BY,
// DISTINCT, UNION or ROW_NUMBER below it or in the query that makes its table, or by a primary key.
func (e *Estimator) Unique(b *sema.Block, xs ...ast.Expr) bool {
	var refs []*sema.Ref
	for _, x := range xs {
		refs = append(refs, e.script.ColumnRef(x))
	}
	return prover{e, new(maxUniqueSteps)}.input(b, refs)
}

type prover struct {
	*Estimator
	steps *int // left
}

// input reports whether some columns, among which nil is skipped, tell apart the rows of a block's FROM.
func (p prover) input(b *sema.Block, refs []*sema.Ref) bool {
	if b.Templated || len(b.Sources) == 0 || len(b.PadsLeft) > 0 || slices.ContainsFunc(p.joinKeys(b), p.mayRound) {
		return false
	}
	names := map[*sema.Source][]string{}
	for _, ref := range refs {
		if ref != nil && ref.Item == nil && !ref.Unsure {
			names[ref.Source] = append(names[ref.Source], ref.Name)
		}
	}
	// A joined source repeats no row if its join keys, with the given columns, pick one of its own.
	for _, key := range p.joinKeys(b) {
		if ref := p.script.ColumnRef(key.Right); ref != nil && !ref.Unsure && len(key.Join.Right) == 1 {
			names[ref.Source] = append(names[ref.Source], ref.Name)
		}
	}
	return !slices.ContainsFunc(b.Sources, func(source *sema.Source) bool {
		if source.Hidden {
			return false
		}
		filters := p.filtersOf(b, nil)[source]
		return source.IsLateralView() || source.Index > 0 && source.Join != nil && source.Join.Preserves(source) ||
			!p.source(source, func(name string) bool { return slices.Contains(names[source], name) || valueCount(filters, name) == 1 })
	})
}

// mayRound reports whether a key is known to be compared as another type, under which distinct values may be equal.
func (p prover) mayRound(key sema.JoinKey) bool {
	left, right := p.script.TypeOf(key.Left), p.script.TypeOf(key.Right)
	return left != catalog.Unknown && right != catalog.Unknown && !left.ComparesExactly(right)
}

// source reports whether the fixed columns of a source tell its rows apart.
func (p prover) source(source *sema.Source, fixed func(string) bool) (unique bool) {
	if !source.Stored() {
		return p.rows(source.Relation, fixed)
	}
	all := func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !fixed(name) })
	}
	table := source.Table
	switch {
	case table == nil:
		return false
	case len(table.PrimaryKey) > 0:
		return all(table.PrimaryKey) && (len(table.Partitions) == 0 || all(partitionColumns(table)))
	case len(table.Partitions) > 0: // an overwrite leaves the partitions that it has no rows for
		return false
	}
	p.madeBy(source, func(in *Estimator, rows *sema.Relation) {
		unique = prover{in, p.steps}.rows(rows, func(name string) bool {
			i := slices.IndexFunc(rows.Columns, func(c sema.Column) bool { return c.Name == name })
			return name != "" && i >= 0 && i < len(table.Columns) && !rows.Columns[i].Repeated &&
				staysDistinct(rows.Columns[i].Type, table.Columns[i].Type) && fixed(table.Columns[i].Name)
		})
	})
	return unique && !p.mayBeRefilled(source)
}

// staysDistinct reports whether different values still differ once they are stored in a column.
func staysDistinct(from, to catalog.Type) bool {
	return from == to || to == catalog.String || to == catalog.BigInt && from.IsInteger()
}

// A vagueWrite is one that writtenBefore may miss: it has no analysed query, or a placeholder in its table's name.
type vagueWrite struct {
	statement int
	name      catalog.Name
}

// mayBeRefilled reports whether a vague write may come between the filling of a source's table and its reading.
func (e *Estimator) mayBeRefilled(source *sema.Source) bool {
	if e.vague == nil {
		e.vague = []vagueWrite{}
		for _, statement := range e.script.Statements {
			for _, name := range e.script.OtherWrites(statement) {
				e.vague = append(e.vague, vagueWrite{statement.Index, name})
			}
		}
	}
	filled := -1
	if last, found := e.lastFilling(source); found {
		filled = last.statement.Index
	}
	return slices.ContainsFunc(e.vague, func(w vagueWrite) bool {
		return filled < w.statement && w.statement < source.Block.Statement.Index && w.name.MayCollide(source.Name)
	})
}

// rows reports whether the fixed columns of a query tell its rows apart.
func (p prover) rows(rows *sema.Relation, fixed func(string) bool) bool {
	if *p.steps--; *p.steps < 0 {
		return false
	}
	allFixed := !rows.Open && !slices.ContainsFunc(rows.Columns, func(c sema.Column) bool { return !fixed(c.Name) })
	if op := rows.SetOp; op != nil {
		return allFixed && !slices.ContainsFunc(op.Operators, func(o ast.SetOperator) bool { return o.All }) &&
			!slices.ContainsFunc(rows.Branches, func(branch *sema.Relation) bool { return branch.Block != nil && branch.Block.Templated })
	}
	inner := rows.Block
	if inner == nil || inner.Select == nil || inner.Templated || inner.Select.Transform != nil || slices.ContainsFunc(inner.Calls, sema.GeneratesRows) {
		return false
	}
	var below []*sema.Ref
	keys := map[string]bool{}
	for _, column := range rows.Columns {
		if fixed(column.Name) && column.Expr != nil {
			keys[p.script.Key(column.Expr)] = true
		}
		if fixed(column.Name) && len(column.Copies) == 1 {
			below = append(below, column.Copies[0])
		}
	}
	if inner.Select.Distinct && allFixed ||
		slices.ContainsFunc(rows.Columns, func(c sema.Column) bool { return fixed(c.Name) && p.numbersWithin(c.Expr, fixed, keys, rows) }) {
		return true
	}
	if group := inner.Select.GroupBy; group != nil {
		return !sema.HasGroupingSets(group) &&
			!slices.ContainsFunc(group.Keys, func(x ast.Expr) bool { return !keys[p.script.Key(x)] || p.script.Constant(x) })
	}
	return inner.Grouped() || p.input(inner, below)
}

// numbersWithin reports whether x is a ROW_NUMBER over groups that some fixed columns of a query pick out. keys are their expressions.
func (e *Estimator) numbersWithin(x ast.Expr, fixed func(string) bool, keys map[string]bool, rows *sema.Relation) bool {
	call, ok := sema.Unparen(x).(*ast.Call)
	if !ok || call.Name != "row_number" || call.Over == nil || call.Over.PartitionBy == nil {
		return false
	}
	return !slices.ContainsFunc(call.Over.PartitionBy.Keys, func(key *ast.SortKey) bool {
		ref := e.script.ColumnRef(key.X)
		if ref != nil && fixed(ref.Name) && len(ref.Block.Sources) == 1 {
			if passed := (&sema.Source{Relation: rows}).Column(ref.Name).Copied(); passed != nil && passed.Name == ref.Name { // by a star
				return false
			}
		}
		return !keys[e.script.Key(key.X)]
	})
}
