package sema

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/dialect/builtin"
)

// Stars over self-joins double a relation at each step. Past these bounds, on
// one relation and on all that a script's stars yield, columns are unknown.
const (
	maxColumns        = 5000
	maxStarredColumns = 1 << 20
)

// placement is where a query stands.
type placement struct {
	role          Role
	outer, shared *Block
	setOp         *ast.SetOp
}

func (a *analyzer) query(node ast.Query, at placement) *Relation {
	var result *Relation
	switch n := node.(type) {
	case *ast.Select:
		result = a.selectBlock(n, at).Result
	case *ast.SetOp:
		result = a.setOp(n, at)
	case *ast.ParenQuery:
		at.setOp = nil
		result = a.query(n.Query, at)
		if n.Limit != nil {
			result.limit()
		}
	case *ast.WithQuery:
		defer a.with(n.With, at.outer)()
		result = a.query(n.Body, at)
	case *ast.Values:
		result = a.values(n, at)
	case *ast.OtherQuery:
		result = a.otherQuery(n)
	}
	a.relations[node] = result
	return result
}

func unknownRows(cause string) *Relation {
	return &Relation{Open: true, Volatility: Volatility{Random: cause}}
}

func (r *Relation) limit() {
	r.Limited = true
	r.absorb(Volatility{Arbitrary: "LIMIT"})
}

// with brings CTEs into scope, and returns what takes them out again.
func (a *analyzer) with(with *ast.With, outer *Block) (leave func()) {
	if with == nil {
		return func() {}
	}
	for _, cte := range with.CTEs {
		name := cte.Name.Name
		visible := a.ctes[name]
		if with.Recursive {
			a.ctes[name] = append(visible, unknownRows("a recursive CTE"))
		}
		result := a.query(cte.Query, placement{role: Nested, outer: outer})
		result.Named = true
		a.ctes[name] = append(visible, renamed(result, cte.Columns))
	}
	return func() {
		for _, cte := range with.CTEs {
			a.ctes[cte.Name.Name] = a.ctes[cte.Name.Name][:len(a.ctes[cte.Name.Name])-1]
		}
	}
}

// renamed applies a list of column aliases to the relation of a query.
func renamed(r *Relation, names []ast.Ident) *Relation {
	if len(names) == 0 {
		return r
	}
	columns := make([]Column, len(names))
	for i, name := range names {
		if !r.Open && i < len(r.Columns) {
			columns[i] = r.Columns[i]
		}
		columns[i].Name, columns[i].Repeated = name.Name, false
	}
	r.Columns, r.Open, r.NeedsDDL, r.starred, r.byName = columns, false, false, nil, nil
	return r.index()
}

func (a *analyzer) setOp(n *ast.SetOp, at placement) *Relation {
	at.setOp = n
	result := a.memory.relations.Copy(Relation{SetOp: n})
	for _, node := range n.Branches {
		branch := a.query(node, at)
		result.Branches = append(result.Branches, branch)
		result.absorb(branch.Volatility)
		result.Limited = result.Limited || branch.Limited
	}
	head := result.Branches[0]
	result.Open, result.NeedsDDL = head.Open, head.NeedsDDL
	aligned := !slices.ContainsFunc(result.Branches, func(b *Relation) bool {
		return b.Open || len(b.Columns) != len(head.Columns)
	})
	result.Columns = a.memory.columns.Take(len(head.Columns))
	for i := range head.Columns {
		result.Columns[i].Name = head.Columns[i].Name
		if aligned {
			a.uniteColumn(&result.Columns[i], result.Branches, i)
		}
	}
	return result.index()
}

func (a *analyzer) uniteColumn(united *Column, branches []*Relation, position int) {
	united.Type, united.NotNull = catalog.Null, true
	for _, branch := range branches {
		column := &branch.Columns[position]
		united.Type = builtin.Common(united.Type, column.Type)
		united.NotNull = united.NotNull && column.NotNull
		united.Copies = a.memory.refLists.Append(united.Copies, a.memory.refs.Copy(Ref{Block: branch.Block, Name: column.Name, Column: column}))
	}
}

func (a *analyzer) values(n *ast.Values, at placement) *Relation {
	b := a.newBlock(placement{role: Internal, outer: at.outer})
	result := &Relation{}
	for _, row := range n.Rows {
		a.resolve(b, row, InSelect, nil)
		for i, item := range row.Items {
			if i == len(result.Columns) {
				result.Columns = append(result.Columns, Column{Type: catalog.Null, NotNull: true})
			}
			column := &result.Columns[i]
			column.Type = builtin.Common(column.Type, a.TypeOf(item))
			column.NotNull = column.NotNull && a.NotNull(item)
		}
	}
	result.Volatility = b.Volatility
	return result
}

func (a *analyzer) newBlock(at placement) *Block {
	b := a.memory.blocks.New()
	b.Statement, b.Role, b.Outer, b.Shared, b.SetOp = a.current, at.role, at.outer, at.shared, at.setOp
	a.current.Blocks = a.memory.blockLists.Append(a.current.Blocks, b)
	return b
}

func (a *analyzer) internalBlock(from ast.TableExpr, outer *Block) *Block {
	b := a.newBlock(placement{role: Internal, outer: outer})
	b.From = from
	a.from(b, from)
	return b
}

func (a *analyzer) selectBlock(n *ast.Select, at placement) *Block {
	b := a.newBlock(at)
	b.Select, b.Where, b.Templated = n, n.Where, len(n.Clauses) > 0
	if at.shared != nil {
		b.Sources, b.Volatility = slices.Clone(at.shared.Sources), at.shared.Volatility
	}
	if n.From != nil {
		b.From = n.From.Source
		a.from(b, b.From)
	}
	for _, item := range n.Items {
		a.resolve(b, item, InSelect, b.Sources)
	}
	if n.Transform != nil {
		a.resolve(b, n.Transform, InSelect, b.Sources)
		b.absorb(Volatility{Random: "TRANSFORM"})
	}
	b.Result = a.outputs(b)
	a.clauses(b)
	a.settleAliases(b)
	if b.Templated {
		a.current.Opaque, a.current.Templated = true, true
		b.absorb(Volatility{Random: "a placeholder"})
	}
	b.Result.Volatility = b.Volatility
	if n.Limit != nil {
		b.Result.limit()
	}
	return b
}

func (a *analyzer) clauses(b *Block) {
	n := b.Select
	for clause, filter := range [...]*ast.Filter{InWhere: n.Where, InHaving: n.Having, InQualify: n.Qualify} {
		if filter != nil {
			a.resolve(b, filter, Clause(clause), b.Sources)
		}
	}
	if n.GroupBy != nil {
		a.resolve(b, n.GroupBy, InGroupBy, b.Sources)
	}
	if n.Windows != nil {
		a.resolve(b, n.Windows, InWindow, b.Sources)
	}
	for _, sort := range n.Sorts {
		a.resolve(b, sort, InSort, b.Sources)
	}
}

func (a *analyzer) outputs(b *Block) *Relation {
	result := a.memory.relations.New()
	result.Block, result.Columns = b, a.memory.columns.Take(len(b.Select.Items))[:0]
	if transform := b.Select.Transform; transform != nil {
		result.Open = len(transform.Columns) == 0
		for _, column := range transform.Columns {
			result.Columns = append(result.Columns, Column{Name: column.Name.Name, Type: a.declaredType(column.Type, catalog.String)})
		}
	}
	for _, item := range b.Select.Items {
		a.output(result, item)
	}
	if whole := b.passesOnWhole(); whole != nil && whole.byName != nil && !whole.repeats && len(whole.Columns) == len(result.Columns) {
		result.byName = whole.byName
		return result
	}
	return result.index()
}

// passesOnWhole returns the relation of which b selects only a plain star, or nil.
func (b *Block) passesOnWhole() *Relation {
	if len(b.Select.Items) != 1 || len(b.Sources) != 1 {
		return nil
	}
	if star, ok := b.Select.Items[0].X.(*ast.Star); !ok || len(star.Except)+len(star.Replace) > 0 {
		return nil
	}
	return b.Sources[0].Relation
}

func (a *analyzer) output(result *Relation, item *ast.SelectItem) {
	if star, ok := item.X.(*ast.Star); ok {
		a.expandStar(result, item, star)
		return
	}
	call, _ := item.X.(*ast.Call)
	if call != nil && (len(item.Alias.Columns) > 0 || builtin.Lookup(call.Name).Class == builtin.TableGenerating) {
		names := item.Alias.Columns
		if len(names) == 0 && !item.Alias.Empty() {
			names = []ast.Ident{item.Alias.Name}
		}
		result.Open = result.Open || len(names) == 0
		result.Columns = append(result.Columns, a.generated(call, names, item)...)
		return
	}
	if item.Alias.Empty() && a.MayBeSeveral(item.X) {
		result.Open, result.unspelt = true, true
		return
	}
	column := Column{Name: item.Alias.Name.Name, Type: a.TypeOf(item.X), Expr: item.X, Item: item, NotNull: a.NotNull(item.X)}
	if column.Name == "" {
		column.Name = OwnName(item.X).Name
	}
	if ref := a.ColumnRef(item.X); ref != nil {
		column.Copies = a.memory.refLists.Take(1)
		column.Copies[0] = ref
	}
	result.Columns = append(result.Columns, column)
}

func (a *analyzer) generated(call *ast.Call, names []ast.Ident, item *ast.SelectItem) []Column {
	columns := make([]Column, len(names))
	firstArg := ""
	if len(call.Args) > 0 {
		firstArg = a.File.Text(call.Args[0])
	}
	for i, typ := range builtin.Generated(call.Name, firstArg, a.typesOf(call.Args), len(names)) {
		columns[i] = Column{Name: names[i].Name, Type: typ, Expr: call, Item: item}
	}
	return columns
}

func (a *analyzer) expandStar(result *Relation, item *ast.SelectItem, star *ast.Star) {
	b := result.Block
	sources := b.Starred(star)
	result.Open = result.Open || b.MergesColumns() || len(sources) == 0
	for _, source := range sources {
		if source.Relation.Open {
			result.Open, result.starred = true, append(result.starred, source)
			result.NeedsDDL = result.NeedsDDL || source.Relation.NeedsDDL
			result.TooWide = result.TooWide || source.Relation.TooWide
		}
		width := len(source.Relation.Columns)
		if len(result.Columns)+width > maxColumns || a.starredColumns+width > maxStarredColumns {
			result.Open, result.TooWide, result.unspelt, result.Columns = true, true, true, nil
			return
		}
		a.starredColumns += width
		a.appendStarred(result, item, source)
	}
}

func (a *analyzer) appendStarred(result *Relation, item *ast.SelectItem, source *Source) {
	star := item.X.(*ast.Star)
	from := source.Relation.Columns
	refs, pointers := a.memory.refs.Take(len(from)), a.memory.refLists.Take(len(from))
	if wanted := len(result.Columns) + len(from); wanted > cap(result.Columns) {
		result.Columns = append(a.memory.columns.Take(max(wanted, 2*len(result.Columns)))[:0], result.Columns...)
	}
	for i := range from {
		name := from[i].Name
		if slices.ContainsFunc(star.Except, func(id ast.Ident) bool { return id.Name == name }) {
			continue
		}
		refs[i] = Ref{Block: result.Block, Name: name, Source: source, Column: &from[i]}
		pointers[i] = &refs[i]
		column := Column{Name: name, Type: from[i].Type, Item: item, Copies: pointers[i : i+1 : i+1], NotNull: refs[i].NotNull()}
		for _, replacement := range star.Replace {
			if replacement.Alias.Name.Name == name {
				column = Column{Name: name, Type: a.TypeOf(replacement.X), Expr: replacement.X, Item: item}
			}
		}
		result.Columns = append(result.Columns, column)
	}
}

// Starred returns the sources whose columns star stands for. It is empty for the fields of a struct.
func (b *Block) Starred(star *ast.Star) []*Source {
	var sources []*Source
	for _, source := range b.Sources {
		if !source.Hidden && (len(star.Qualifier) == 0 || source.Alias == star.Qualifier.Last().Name) {
			sources = append(sources, source)
		}
	}
	return sources
}

// AllJoins returns the joins that feed b, which for a multi-insert branch are the shared ones.
func (b *Block) AllJoins() []*Join {
	if b.Shared != nil {
		return b.Shared.Joins
	}
	return b.Joins
}

// MergesColumns reports whether a join that feeds b does. The order of a star's
// columns is then unknown: engines differ on whether a merged one comes first in t.* too.
func (b *Block) MergesColumns() bool { return slices.ContainsFunc(b.AllJoins(), (*Join).MergesColumns) }

// OwnName returns the name that a select item has without an alias, if it has one.
func OwnName(x ast.Expr) ast.Ident {
	switch x := Unparen(x).(type) {
	case *ast.Column:
		return x.Path.Last()
	case *ast.Field:
		return x.Name
	}
	return ast.Ident{}
}
