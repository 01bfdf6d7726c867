package estimate

import (
	"cmp"
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/dialect/builtin"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

type namedColumn struct {
	source *sema.Source
	column *sema.Column
	name   string
}

// Distinct returns how many combinations of values some expressions take, at
// most, in the Input of their block. It reports false if that is unknown.
func (e *Estimator) Distinct(b *sema.Block, xs ...ast.Expr) (int64, bool) {
	n := e.combinations(xs)
	if rows := e.Input(b).Rows; n > 0 && rows > 0 {
		n = min(n, rows)
	}
	return n, n > 0
}

// NullShare returns the part of a stored column's rows that is NULL. It reports false if that is unknown.
func (e *Estimator) NullShare(x ast.Expr) (float64, bool) {
	ref := e.script.ColumnRef(x).Origin()
	if ref == nil || ref.Source.Likely == nil {
		return 0, false
	}
	stats := ref.Source.Likely.Statistics
	column := stats.Column(ref.Name)
	if column == (catalog.ColumnStatistics{}) || stats.Rows == 0 {
		return 0, false
	}
	return min(1, float64(column.Nulls)/float64(stats.Rows)), true
}

// combinations, like every count in this file, is 0 if unknown.
func (e *Estimator) combinations(xs []ast.Expr) int64 {
	product := 1.0
	for _, x := range xs {
		product *= float64(e.distinct(x))
	}
	return whole(product)
}

func (e *Estimator) distinct(x ast.Expr) int64 {
	if ref := e.script.ColumnRef(x); ref != nil {
		return e.values(ref)
	}
	switch n := sema.Unparen(x).(type) {
	case *ast.Literal:
		if n.Kind == ast.NumberLiteral && e.isPosition(n) {
			return 0
		}
		return 1
	case *ast.Case:
		return e.either(sema.CaseResults(n))
	case *ast.Call:
		if n.Name == "if" && len(n.Args) == 3 {
			return e.either(n.Args[1:])
		}
		if most := e.clockValues(n); most > 0 {
			return most
		}
	}
	if e.script.TypeOf(x) == catalog.Boolean {
		return 2
	}
	if e.script.MayHideColumns(x) || e.script.VolatilityOf(x).Cause() != "" || spansRows(x) {
		return 0
	}
	product := 1.0
	for _, ref := range e.script.RefsIn(x) {
		product *= float64(e.values(ref))
	}
	return whole(product)
}

// clockValues bounds a call that picks one field of a date or a time.
func (e *Estimator) clockValues(call *ast.Call) int64 {
	switch call.Name {
	case "quarter":
		return 4
	case "dayofweek", "weekday":
		return 7
	case "month":
		return 12
	case "hour":
		return 24
	case "day", "dayofmonth":
		return 31
	case "weekofyear", "minute", "second":
		return 60
	case "substr", "substring":
		if len(call.Args) == 3 && e.script.File.Text(call.Args[2]) == "2" {
			if ref := e.script.ColumnRef(call.Args[0]); ref != nil && catalog.NamesATime(ref.Name) {
				return 100
			}
		}
	}
	return 0
}

// isPosition reports whether a number is a whole key of GROUP BY, where it may stand for a select item.
func (e *Estimator) isPosition(n *ast.Literal) bool {
	if e.positions == nil {
		e.positions = map[ast.Expr]bool{}
		for _, statement := range e.script.Statements {
			for _, b := range statement.Blocks {
				if b.Select != nil && b.Select.GroupBy != nil {
					for _, key := range b.Select.GroupBy.Keys {
						e.positions[key] = true
					}
				}
			}
		}
	}
	return e.positions[n]
}

// spansRows reports whether x is more than a function of one row's columns.
func spansRows(x ast.Expr) (found bool) {
	ast.Inspect(x, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Star, ast.Query:
			found = true
		case *ast.Call:
			class := builtin.Lookup(n.Name).Class
			found = found || n.Over != nil || class == builtin.Aggregate || class == builtin.TableGenerating
		}
		return !found
	})
	return found
}

func (e *Estimator) either(results []ast.Expr) int64 {
	sum := 0.0
	for _, result := range results {
		n := e.distinct(result)
		if n == 0 {
			return 0
		}
		sum += float64(n)
	}
	return whole(sum)
}

func (e *Estimator) values(ref *sema.Ref) int64 {
	key := namedColumn{ref.Source, ref.Column, ref.Name}
	if ref.Unsure || ref.Source == nil && ref.Column == nil {
		return 0
	}
	n, ok := e.counts[key]
	if !ok {
		n = e.countValues(ref)
		e.counts[key] = n
	}
	return n
}

func (e *Estimator) countValues(ref *sema.Ref) int64 {
	if source := ref.Source; source != nil {
		if n := valueCount(e.filtersOf(source.Block, nil)[source], ref.Name); n > 0 {
			return int64(n)
		}
		if source.Stored() {
			return e.storedValues(source, ref.Name)
		}
	}
	sum := 0.0
	for _, copied := range ref.Copies() {
		n := e.values(copied)
		if n == 0 {
			return e.fewRows(ref)
		}
		sum += float64(n)
	}
	if sum == 0 && ref.Column != nil && ref.Column.Expr != nil {
		sum = float64(e.distinct(ref.Column.Expr))
	}
	if sum == 0 {
		return e.fewRows(ref)
	}
	return whole(sum)
}

// fewRows bounds a column of literal rows by their number.
func (e *Estimator) fewRows(ref *sema.Ref) int64 {
	if ref.Source == nil || ref.Source.IsLateralView() {
		return 0
	}
	if size := e.Source(ref.Source); size.Literal {
		return size.Rows
	}
	return 0
}

func (e *Estimator) storedValues(source *sema.Source, name string) int64 {
	if table := source.Likely; table != nil {
		if n := StoredDistinct(table, name); n > 0 {
			return n
		}
	}
	return e.madeValues(source, name)
}

// StoredDistinct returns how many values a table's column has, or 0 if that is unknown.
func StoredDistinct(table *catalog.Table, name string) int64 {
	stats := table.Statistics
	switch column := table.Column(name); {
	case column != nil && column.Type == catalog.Boolean:
		return 2
	case stats == nil:
		return 0
	case table.IsPartition(name) && stats.ListsAll():
		values := map[string]bool{}
		for _, p := range stats.Partitions {
			values[p.Value(name)] = true
		}
		return int64(len(values))
	case slices.Equal(table.PrimaryKey, []string{name}):
		return cmp.Or(stats.Column(name).Distinct, stats.Rows)
	}
	return stats.Column(name).Distinct
}
