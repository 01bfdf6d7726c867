package sema

import (
	"cmp"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
)

// from adds the sources of node to b.
func (a *analyzer) from(b *Block, node ast.TableExpr) {
	switch n := node.(type) {
	case *ast.TableRef:
		a.tableRef(b, n)
	case *ast.Derived:
		rows := a.query(n.Query, placement{role: Nested, outer: b.Outer})
		a.addReader(b, a.memory.sources.Copy(Source{Node: n, Alias: n.Alias.Name.Name, Relation: renamed(rows, n.Alias.Columns)}))
	case *ast.JoinChain:
		a.joinChain(b, n)
	case *ast.Lateral:
		a.lateral(b, n)
	case *ast.ParenTable:
		if n.Alias.Empty() {
			a.from(b, n.Source)
			return
		}
		inner := a.internalBlock(n.Source, b.Outer)
		rows := &Relation{Block: inner, Volatility: inner.Volatility}
		star := &ast.Star{}
		a.expandStar(rows, &ast.SelectItem{X: star}, star)
		inner.Result = rows
		a.addReader(b, a.memory.sources.Copy(Source{Node: n, Alias: n.Alias.Name.Name, Relation: renamed(rows.index(), n.Alias.Columns)}))
	case *ast.Pivot:
		inner := a.internalBlock(n.Source, b.Outer)
		for _, part := range n.Parts {
			a.resolve(inner, part, InGroupBy, inner.Sources)
		}
		a.add(b, a.memory.sources.Copy(Source{Node: n, Alias: n.Alias.Name.Name, Relation: &Relation{Open: true, Volatility: inner.Volatility}}))
	case *ast.TableCall:
		a.tableCall(b, n)
	}
}

func (a *analyzer) add(b *Block, source *Source) {
	source.Block, source.Index = b, len(b.Sources)
	b.Sources = a.memory.sourceLists.Append(b.Sources, source)
	b.absorb(source.Volatility())
}

func (a *analyzer) addReader(b *Block, source *Source) {
	source.Relation.Readers = a.memory.sourceLists.Append(source.Relation.Readers, source)
	a.add(b, source)
}

func (a *analyzer) tableRef(b *Block, n *ast.TableRef) {
	own := n.Name.Last().Name
	source := a.memory.sources.Copy(Source{Node: n, Alias: cmp.Or(n.Alias.Name.Name, own)})
	switch ctes := a.ctes[own]; {
	case len(n.Name) == 1 && len(ctes) > 0:
		source.Relation = ctes[len(ctes)-1]
	case strings.HasPrefix(own, "@") && !HasPlaceholder(own):
		a.current.Opaque = true
		source.Relation = cmp.Or(a.variable(own), unknownRows("a table variable"))
	default:
		source.Name = a.current.TableName(n.Name)
		source.Table, source.Likely = a.tables(source.Name)
		if len(n.Name) > 1 && source.Table != nil && source.Table.View {
			if state, _ := a.localState(source.Name); state != nil && state.floating {
				source.Table, source.Likely = nil, nil
			}
		}
		if n.Alias.Empty() && len(source.Name.Table) < len(own) {
			source.Alias = source.Name.Table // `project.table`
		}
		source.Relation = a.storedRelation(source.Table)
		a.read(source.Name, source.Likely)
	}
	if len(n.Alias.Columns) > 0 {
		// The relation may be shared, and lineage by name ends at a renaming.
		source.Name, source.Table, source.Likely = catalog.Name{}, nil, nil
		source.Relation = renamed(&Relation{Open: true, Volatility: source.Relation.Volatility}, n.Alias.Columns)
	}
	if source.Stored() {
		a.add(b, source)
	} else {
		a.addReader(b, source)
	}
}

func (a *analyzer) storedRelation(table *catalog.Table) *Relation {
	if known := a.memory.byTable[table]; known != nil {
		return known
	}
	unknown := table == nil || table.Partial
	result := a.memory.relations.Copy(Relation{Open: unknown, NeedsDDL: unknown})
	a.memory.byTable[table] = result
	if table == nil {
		return result
	}
	if table.Volatile {
		result.Random = "the view " + table.Name.Table
	}
	if len(table.Columns) < wideRelation || len(table.Partitions) > 0 {
		return a.withColumnsOf(table, result)
	}
	if twin := a.wide[&table.Columns[0]]; twin != nil && len(twin.Columns) == len(table.Columns) {
		result.Columns, result.byName, result.repeats = twin.Columns, twin.byName, twin.repeats
		return result
	}
	a.wide[&table.Columns[0]] = result
	return a.withColumnsOf(table, result)
}

func (a *analyzer) withColumnsOf(table *catalog.Table, rows *Relation) *Relation {
	rows.Columns = a.memory.columns.Take(len(table.Columns) + len(table.Partitions))[:0]
	for _, columns := range [][]catalog.Column{table.Columns, table.Partitions} {
		for i := range columns {
			c := &columns[i]
			rows.Columns = append(rows.Columns, Column{Name: c.Name, Type: c.Type, Stored: c, NotNull: c.NotNull})
		}
	}
	return rows.index()
}

func (a *analyzer) joinChain(b *Block, n *ast.JoinChain) {
	start := len(b.Sources)
	a.from(b, n.First)
	padded := start // the sources before this index are already marked
	for _, node := range n.Joins {
		middle := len(b.Sources)
		a.from(b, node.Right)
		end := len(b.Sources)
		join := a.memory.joins.Copy(Join{Node: node, Chain: n, Left: b.Sources[start:middle:middle], Right: b.Sources[middle:end:end]})
		b.Joins = a.memory.joinLists.Append(b.Joins, join)
		if join.MergesColumns() {
			b.hazards |= MergedColumn
		}
		if node.On != nil {
			a.resolve(b, node.On, InOn, b.Sources[start:end])
		}
		if node.Kind == ast.RightJoin || node.Kind == ast.FullJoin {
			b.PadsLeft = append(b.PadsLeft, join)
			for ; padded < middle; padded++ {
				b.Sources[padded].Padded = true
			}
		}
		if node == n.Joins[0] {
			for _, source := range join.Left {
				source.Join = cmp.Or(source.Join, join)
			}
		}
		for _, source := range join.Right {
			source.Join = cmp.Or(source.Join, join)
			source.Padded = source.Padded || node.Kind == ast.LeftJoin || node.Kind == ast.FullJoin
			source.Hidden = source.Hidden || node.Kind == ast.SemiJoin || node.Kind == ast.AntiJoin
		}
	}
}

func (a *analyzer) lateral(b *Block, n *ast.Lateral) {
	start := 0
	if n.Source != nil {
		start = len(b.Sources)
		a.from(b, n.Source)
	}
	for _, view := range n.Views {
		visible := b.Sources[start:]
		if start > 0 {
			// After "a JOIN b LATERAL VIEW", some engines let the view see a too.
			visible = b.Sources
		}
		a.resolve(b, view.Call, InFrom, visible)
		rows := &Relation{Columns: a.generated(view.Call, view.Columns, nil), Open: len(view.Columns) == 0}
		a.add(b, a.memory.sources.Copy(Source{Node: view, Alias: view.Name.Name, Relation: rows.index(), Padded: view.Outer}))
	}
}

func (a *analyzer) tableCall(b *Block, n *ast.TableCall) {
	a.current.Opaque = true
	for _, part := range n.Parts {
		if table, ok := part.(ast.TableExpr); ok {
			a.internalBlock(table, b.Outer)
		} else {
			a.resolve(b, part, InFrom, b.Sources)
		}
	}
	a.add(b, a.memory.sources.Copy(Source{Node: n, Alias: n.Alias.Name.Name, Relation: renamed(unknownRows("a table function"), n.Alias.Columns)}))
}
