package parser

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	kw "github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

func (p *parser) create() ast.Stmt {
	start := p.pos
	switch {
	case p.try("createTable"):
		return p.createTable(start)
	case p.try("createView"):
		return p.createView(start)
	case p.try("createStream"):
		return p.createStream(start)
	}
	return p.otherStatement()
}

// holds reports whether one of words was consumed since start.
func (p *parser) holds(start ast.Pos, words ...string) bool {
	for i := start; i < p.pos; i++ {
		if p.spells(&p.tokens[i], words...) {
			return true
		}
	}
	return false
}

func (p *parser) createTable(start ast.Pos) ast.Stmt {
	t := p.creates.New()
	t.External, t.Temporary = p.holds(start, "external"), p.holds(start, "temporary", "temp")
	t.IfNotExists = p.ifNotExists()
	t.Name = p.tableName()
	if p.tok.Kind == ast.LeftParen && !p.opensQuery() {
		t.Columns = p.columnList(typed)
	}
	for clause := p.pos; p.tableClause(t); clause = p.pos {
		t.Clauses = append(t.Clauses, p.from(clause))
	}
	t.External = t.External || p.hasOwnStorage(t)
	if p.accept(kw.As) || t.Columns == nil && t.Like == nil && (p.startsQueryAt(p.pos) || p.opensQuery()) {
		t.Query = p.sealed(start, p.query())
	}
	if t.Columns == nil && t.Clauses == nil && t.Query == nil {
		p.fail("a list of columns, LIKE or AS")
	}
	t.Span = p.from(start)
	return t
}

// hasOwnStorage reports whether a table USING a format says where its data lies, which makes it external in Spark.
func (p *parser) hasOwnStorage(t *ast.CreateTable) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(t.Clauses, func(clause ast.Span) bool { return p.spells(&p.tokens[clause.Start], words...) })
	}
	return has("using") && has("options", "location")
}

// tableClause parses one clause of CREATE TABLE. The engines differ on their order, so any is taken.
func (p *parser) tableClause(t *ast.CreateTable) bool {
	switch {
	case p.tok.Kind != ast.Word:
		return p.take(ast.PlaceholderToken)
	case p.at(kw.As):
		return false
	case p.at(kw.Like) && t.Like == nil && t.Columns == nil && !p.spells(p.peek(1), "file"):
		p.nextKeyword()
		t.Like = p.tableName()
	case t.Like == nil && t.Columns == nil && p.acceptWord("clone"):
		t.Like = p.tableName()
		p.try("snapshotOf")
	case p.spells(p.tok, "partitioned", "auto") && t.Partitions == nil:
		t.Partitions = p.partitionedBy()
	case p.atClustering() && t.Clustering == nil:
		t.Clustering = p.clustering()
	case p.acceptWord("tblproperties"):
		t.Properties = append(t.Properties, p.properties()...)
	default:
		return p.try("tableClause")
	}
	return true
}

// partitionedBy returns the partition columns, or nil where they are computed from others and unnamed.
func (p *parser) partitionedBy() *ast.ColumnList {
	auto := p.acceptWord("auto")
	p.require("partitionedBy")
	if p.acceptWord("spec") {
		p.require("constants")
		return nil
	}
	if !auto && !p.hasTransform() {
		return p.columnList(untyped)
	}
	list := &ast.ColumnList{}
	list.Start = p.pos
	p.open()
	for more := true; more; more = p.take(ast.Comma) {
		start := p.pos
		p.expr()
		if alias := p.itemAlias(); !alias.Name.Empty() {
			list.Columns = append(list.Columns, &ast.ColumnDef{Span: p.from(start), Name: alias.Name})
		}
	}
	p.closeList()
	list.End = p.pos
	if list.Columns == nil {
		return nil
	}
	return list
}

// hasTransform reports whether the list of partitions that starts here has a call, as in "(region, days(ts))".
func (p *parser) hasTransform() bool {
	for n := ast.Pos(1); p.peek(n).Kind == ast.Word || p.peek(n).Kind == ast.QuotedName; n += 2 {
		if after := p.peek(n + 1).Kind; after != ast.Comma {
			return after == ast.LeftParen || after == ast.Dot
		}
	}
	return false
}

func (p *parser) atClustering() bool {
	return p.spells(p.tok, "clustered") || (p.at(kw.Range) || p.spells(p.tok, "hash")) && p.spells(p.peek(1), "clustered")
}

func (p *parser) clustering() *ast.Clustering {
	c := &ast.Clustering{}
	c.Start = p.pos
	c.ByRange = p.accept(kw.Range)
	p.acceptWord("hash")
	p.nextKeyword()
	c.Keys = p.orderedColumns()
	if p.acceptWord("sorted") {
		c.SortedBy = p.orderedColumns()
	}
	if p.at(kw.Into) {
		into := p.require("buckets")
		c.Buckets = ast.Span{Start: into.Start + 1, End: into.Start + 2}
	}
	c.End = p.pos
	return c
}

// orderedColumns parses "BY (a DESC, b)".
func (p *parser) orderedColumns() (columns []ast.Ident) {
	p.expect(kw.By)
	p.open()
	for more := true; more; more = p.take(ast.Comma) {
		columns = append(columns, p.name("a column name"))
		p.direction()
	}
	p.closeList()
	return columns
}

// properties parses "('key'='value', ...)".
func (p *parser) properties() (list []ast.Property) {
	p.open()
	for more := true; more; more = p.moreItems() {
		start := p.pos
		property := ast.Property{Key: p.propertyText("propertyKey")}
		if p.acceptSymbol("=", 0) || p.tok.Kind != ast.Comma && p.tok.Kind != ast.RightParen && p.tok.Kind != ast.PlaceholderToken {
			property.Value = p.propertyText("propertyValue")
		}
		property.Span = p.from(start)
		list = append(list, property)
	}
	p.closeList()
	return list
}

// propertyText parses a string, or else the diagram of what Spark takes without quotes.
func (p *parser) propertyText(unquoted string) string {
	var span ast.Span
	if p.tok.Kind == ast.StringToken {
		span = p.strings()
	} else {
		span = p.require(unquoted)
	}
	return lexer.StringValue(p.src[p.tokens[span.Start].Start:p.tokens[span.End-1].End])
}

func (p *parser) cloneTable() ast.Stmt {
	t := &ast.CreateTable{}
	t.Start = p.pos
	p.nextKeyword()
	p.expect(kw.Table)
	t.Like = p.tableName()
	p.require("cloneTo")
	t.Name = p.tableName()
	p.try("partitions")
	if p.try("cloneIfExists") {
		t.IfNotExists = true // either way, a table that is there keeps its columns
	}
	t.End = p.pos
	return t
}

func (p *parser) createView(start ast.Pos) ast.Stmt {
	v := &ast.CreateView{Materialized: p.holds(start, "materialized"), Temporary: p.holds(start, "temporary", "temp")}
	v.IfNotExists = p.ifNotExists()
	global := p.holds(start, "global")
	v.Name = p.path("a view name")
	if global {
		v.Name = ast.Path{{Span: v.Name.Range(), Name: "global_temp." + v.Name.Last().Name}}
	}
	for clause := p.pos; p.viewClause(v); clause = p.pos {
		if v.Columns == nil || v.Columns.Start != clause {
			v.Clauses = append(v.Clauses, p.from(clause))
		}
	}
	if p.at(kw.As) || !v.Temporary || !p.holds(v.Name.Range().End, "using") {
		if p.expect(kw.As); p.at(kw.Begin) {
			v.Body = p.block()
		} else {
			v.Query = p.query()
		}
	}
	v.Span = p.from(start)
	return v
}

// createStream makes a view with no query: reading a stream may also move it on.
func (p *parser) createStream(start ast.Pos) ast.Stmt {
	v := &ast.CreateView{IfNotExists: p.ifNotExists()}
	v.Name = p.path("a stream name")
	v.Clauses = []ast.Span{p.require("streamSource")}
	for clause := p.pos; p.try("streamClause"); clause = p.pos {
		v.Clauses = append(v.Clauses, p.from(clause))
	}
	v.Span = p.from(start)
	return v
}

// cacheTable parses Spark's CACHE TABLE, which makes a temporary view if it has a query.
func (p *parser) cacheTable() ast.Stmt {
	start := p.pos
	p.require("cacheTable")
	v := &ast.CreateView{Temporary: true, Name: p.tableName()}
	if clause := p.pos; p.try("options") {
		v.Clauses = []ast.Span{p.from(clause)}
	}
	if !p.accept(kw.As) && !p.startsQueryAt(p.pos) && !p.opensQuery() {
		return &ast.OtherStmt{Span: p.from(start)}
	}
	v.Query = p.query()
	v.Span = p.from(start)
	return v
}

func (p *parser) viewClause(v *ast.CreateView) bool {
	switch {
	case p.atParameters() && !v.Parameterised:
		v.Parameterised = true
		p.require("signature")
	case p.tok.Kind == ast.LeftParen && v.Columns == nil:
		v.Columns = p.columnList(untyped)
	case p.at(kw.As):
		return false
	case p.atConstraint():
		p.tableConstraint(&ast.ColumnList{})
	case p.atClustering() && p.peek(1).Keyword != kw.On:
		p.clustering()
	default:
		return p.try("viewClause") || p.take(ast.PlaceholderToken)
	}
	return true
}

func (p *parser) drop() ast.Stmt {
	start := p.pos
	if p.peek(3).Kind == ast.VariableToken || !p.try("dropTable") {
		return p.otherStatement()
	}
	name := p.tableName()
	p.try("dropOptions")
	return &ast.DropTable{Span: p.from(start), Name: name}
}
