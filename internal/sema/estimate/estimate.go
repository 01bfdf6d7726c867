package estimate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// Estimator answers for one script, and remembers its answers. It is not safe for concurrent use.
type Estimator struct {
	script *sema.Script
	*recipes

	filters   map[*sema.Block]filtersBySource
	keys      map[*sema.Block][]sema.JoinKey
	outputs   map[asking]Size
	inputs    map[*sema.Block]Size
	counts    map[namedColumn]int64
	written   map[string][]writing // by table name, in order; nil until it is needed
	vague     []vagueWrite         // nil until it is needed
	contents  map[*sema.Write]Size
	positions map[ast.Expr]bool // the keys of every GROUP BY; nil until it is needed
	budget    int               // of relations that may still be sized under a reader's filters
}

// asking is a relation under the filters of one reader.
type asking struct {
	relation *sema.Relation
	filters  string
}

// New returns an Estimator for a script. With cat, which may be nil, it
// also sees through views, and the queries by which other scripts fill tables.
func New(script *sema.Script, cat *catalog.Catalog) *Estimator {
	return newEstimator(script, &recipes{cat: cat, room: maxRecipeBytes + len(script.File.Source), made: map[string]*recipe{}})
}

func newEstimator(script *sema.Script, shared *recipes) *Estimator {
	return &Estimator{
		script: script, recipes: shared, budget: len(script.File.Tokens),
		filters: map[*sema.Block]filtersBySource{}, keys: map[*sema.Block][]sema.JoinKey{},
		outputs: map[asking]Size{}, inputs: map[*sema.Block]Size{},
		counts: map[namedColumn]int64{}, contents: map[*sema.Write]Size{},
	}
}

// Source returns the rows that a source brings to its block, after that block's filters on it.
func (e *Estimator) Source(source *sema.Source) Size {
	return e.source(source, e.filtersOf(source.Block, nil)[source])
}

// Sources returns several sources together, such as one side of a join.
func (e *Estimator) Sources(sources []*sema.Source) Size {
	sum := Size{Literal: true}
	for i, source := range sources {
		if i == 0 {
			sum = e.Source(source)
		} else if !source.IsLateralView() {
			sum = sum.Plus(e.Source(source))
		}
	}
	return sum
}

// Input returns the rows of a block after FROM and WHERE, which are what it groups or sorts.
func (e *Estimator) Input(b *sema.Block) Size {
	size, ok := e.inputs[b]
	if !ok {
		size = e.input(b, nil)
		e.inputs[b] = size
	}
	return size
}

// Output returns the rows that a query yields.
func (e *Estimator) Output(relation *sema.Relation) Size { return e.output(relation, nil) }

func (e *Estimator) joinKeys(b *sema.Block) []sema.JoinKey {
	keys, ok := e.keys[b]
	if !ok {
		keys = e.script.JoinKeys(b)
		e.keys[b] = keys
	}
	return keys
}

func (e *Estimator) source(source *sema.Source, filters []filter) Size {
	if derived, ok := source.Node.(*ast.Derived); ok {
		if values, ok := derived.Query.(*ast.Values); ok {
			return literal(len(values.Rows), len(source.Relation.Columns))
		}
	}
	switch {
	case !source.Stored():
		return e.output(source.Relation, filters)
	case isMeasured(source.Likely):
		return e.unlessStale(source, filters, pruned(source.Likely, filters).times(kept(source.Likely, filters)))
	}
	return e.made(source, filters)
}

func (e *Estimator) output(relation *sema.Relation, filters []filter) Size {
	if e.budget <= 0 {
		filters = nil // a CTE that is read twice at each level would be asked in ever more ways
	}
	key := asking{relation: relation}
	if len(filters) > 0 {
		key.filters = fmt.Sprint(filters)
	}
	size, ok := e.outputs[key]
	if ok {
		return size
	}
	e.budget--
	switch b := relation.Block; {
	case b != nil && len(filters) == 0:
		size = e.shaped(b, e.Input(b))
	case b != nil:
		size = e.shaped(b, e.input(b, filters))
	case relation.SetOp != nil:
		size = e.output(relation.Branches[0], inBranch(filters, relation, relation.Branches[0]))
		for i, branch := range relation.Branches[1:] {
			if relation.SetOp.Operators[i].Kind == ast.Union {
				size = size.Plus(e.output(branch, inBranch(filters, relation, branch)))
			}
		}
	default:
		size = Size{Missing: "the rows of " + cmp.Or(relation.Random, "a table expression") + " are unknown"}
	}
	e.outputs[key] = size
	return size
}

func (e *Estimator) input(b *sema.Block, asked []filter) Size {
	if len(b.Sources) == 0 {
		if b.Templated {
			return Size{Missing: "a placeholder stands for its FROM"}
		}
		return literal(1, 1)
	}
	filters, keys := e.filtersOf(b, asked), map[*sema.Source][]sema.JoinKey{}
	for _, key := range e.joinKeys(cmp.Or(b.Shared, b)) {
		keys[key.Join.Right[0]] = append(keys[key.Join.Right[0]], key)
	}
	size := e.source(b.Sources[0], filters[b.Sources[0]])
	for _, source := range b.Sources[1:] {
		switch {
		case source.IsLateralView():
			size = generated(size)
		case !source.Hidden:
			size = e.joined(size, source, e.source(source, filters[source]), keys[source])
		}
	}
	return size
}

func generated(size Size) Size {
	if size = size.times(fanOut); size.Literal {
		size.Rows = 0 // a message would state the guess as a count
	}
	return size
}

// joined takes a key to be unique on one side, unless distinct counts say otherwise.
func (e *Estimator) joined(left Size, source *sema.Source, right Size, keys []sema.JoinKey) Size {
	size := left.Plus(right)
	onlyPairs := len(keys) == 0 && (source.Join == nil || source.Join.Node.On == nil && !source.Join.MergesColumns())
	if size.Rows == 0 {
		if onlyPairs && size.Known() && left.Rows != 1 && right.Rows != 1 {
			size.Bytes = whole(float64(left.Bytes)*right.mostRows() + float64(right.Bytes)*left.mostRows())
		}
		return size
	}
	l, r := float64(left.Rows), float64(right.Rows)
	rows, values := max(l, r), 1.0
	for _, key := range keys {
		values *= float64(max(e.distinct(key.Left), e.distinct(key.Right)))
	}
	switch {
	case onlyPairs:
		rows = l * r
	case len(keys) == 0:
	case keys[0].Join.Node.Kind != ast.RightJoin && keys[0].Join.Node.Kind != ast.FullJoin && e.script.UniqueOn(source, keys):
		rows = l
	case values > 0:
		rows = max(rows, l*r/values)
	}
	size.Rows, size.Bytes = whole(rows), whole(rows*(float64(left.Bytes)/l+float64(right.Bytes)/r))
	return size
}

// shaped applies to a block's input what follows WHERE.
func (e *Estimator) shaped(b *sema.Block, size Size) Size {
	n := b.Select
	if n == nil {
		return size
	}
	columns := len(b.Result.Columns)
	switch {
	case n.GroupBy != nil && sema.HasGroupingSets(n.GroupBy):
		size = generated(size)
	case n.GroupBy != nil:
		if groups := e.combinations(n.GroupBy.Keys); groups > 0 {
			size = size.cutTo(groups, columns)
		}
	case b.Grouped() && !b.Templated:
		size = size.cutTo(1, columns)
	case n.Distinct && !b.Result.Open:
		if groups := e.combinations(selected(b)); groups > 0 {
			size = size.cutTo(groups, columns)
		}
	}
	if n.Transform != nil || slices.ContainsFunc(b.Calls, func(call *ast.Call) bool { return sema.GeneratesRows(call) && n.List.Contains(call.Span) }) {
		size = generated(size)
	}
	// LIMIT 0 makes a table that something else will fill.
	if n.Limit != nil {
		if limit, _ := strconv.ParseInt(e.literalValue(n.Limit.Count), 10, 64); limit > 0 {
			size = size.cutTo(limit, columns)
		}
	}
	return size
}

func selected(b *sema.Block) []ast.Expr {
	items := make([]ast.Expr, len(b.Select.Items))
	for i, item := range b.Select.Items {
		items[i] = item.X
	}
	return items
}
