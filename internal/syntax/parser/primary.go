package parser

import (
	"cmp"

	"github.com/odpsfmt/odpsfmt/ast"
	kw "github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

func (p *parser) primary() ast.Expr {
	start := p.pos
	switch p.tok.Kind {
	case ast.Word:
		if p.tok.Keyword != kw.None {
			if x := p.keywordPrimary(); x != nil {
				return x
			}
		} else if p.peek(1).Kind == ast.StringToken {
			return p.wordBeforeString()
		}
		return p.reference()
	case ast.QuotedName:
		return p.reference()
	case ast.NumberToken:
		p.next()
		return p.withUnit(p.literal(start, ast.NumberLiteral))
	case ast.StringToken:
		return p.withUnit(p.stringLiteral())
	case ast.LeftParen:
		return p.withUnit(p.bracketed())
	case ast.PlaceholderToken:
		if after := p.peek(1); after.Kind == ast.Dot || after.Kind == ast.LeftParen && !p.atJinjaBlock() {
			return p.reference()
		}
		return p.withUnit(p.placeholder())
	case ast.VariableToken:
		return p.variable()
	case ast.LeftBracket:
		return p.other(start, p.arrayItems()...)
	}
	if p.touches(start+1) && p.peek(1).Kind == ast.Word && p.acceptSymbol(":", ast.TightRight) { // a parameter
		p.next()
		return p.other(start)
	}
	if !p.acceptSymbol("::", ast.TightRight) {
		p.fail("an expression")
	}
	return p.call(start, "::"+p.name("a function name").Name)
}

// wordBeforeString parses a literal with a prefix, or else a column that has an alias in quotes.
func (p *parser) wordBeforeString() ast.Expr {
	switch {
	case p.atCharset():
		p.tok.Flags |= ast.TightRight
		p.seek(p.pos + 2)
		return p.literal(p.pos-2, ast.TypedLiteral)
	case p.spells(p.tok, "timestamp_ltz"):
		return p.typedLiteral()
	}
	return p.reference()
}

func (p *parser) literal(start ast.Pos, kind ast.LiteralKind) ast.Expr {
	l := p.literals.New()
	l.Span, l.Kind = p.from(start), kind
	return l
}

func (p *parser) stringLiteral() ast.Expr { return p.literal(p.strings().Start, ast.StringLiteral) }

// strings consumes one string, or several adjacent ones.
func (p *parser) strings() ast.Span {
	start := p.pos
	if !p.take(ast.PlaceholderToken) {
		p.need(ast.StringToken, "a string")
	}
	for p.tok.Kind == ast.StringToken {
		p.next()
	}
	return p.from(start)
}

// atCharset reports whether the word before a string is the X of X'61', the r of r'\d' or the _utf8 of _utf8'a'.
func (p *parser) atCharset() bool {
	return p.src[p.tok.Start] == '_' && p.tok.End-p.tok.Start > 1 && !p.isDoubleQuotedAlias() ||
		p.tok.End == p.peek(1).Start && p.spells(p.tok, "x", "b", "n", "r")
}

func (p *parser) isDoubleQuotedAlias() bool {
	return p.src[p.peek(1).Start] == '"' && p.tok.End != p.peek(1).Start
}

// keywordPrimary parses an expression that starts with a keyword. It returns
// nil if the word is a name here.
func (p *parser) keywordPrimary() ast.Expr {
	start, after := p.pos, p.peek(1)
	if after.Kind == ast.Dot && !kw.IsReserved(p.tok.Keyword) {
		return nil
	}
	switch p.tok.Keyword {
	case kw.Null:
		p.nextKeyword()
		return p.literal(start, ast.NullLiteral)
	case kw.True, kw.False:
		p.nextKeyword()
		return p.literal(start, ast.BoolLiteral)
	case kw.Case:
		return p.caseExpr()
	case kw.Cast:
		return p.cast()
	case kw.Exists:
		if after.Kind == ast.LeftParen && (!isPlainName(p.peek(2)) && p.peek(2).Keyword != kw.Cast || p.startsQueryAt(start+2)) {
			p.nextKeyword()
			query := p.bracketedQuery()
			return &ast.Exists{Span: p.from(start), Query: query}
		}
	case kw.Date, kw.Datetime, kw.Timestamp, kw.TimestampNTZ, kw.TimestampLocalTZ, kw.JSON:
		if after.Kind == ast.StringToken {
			return p.typedLiteral()
		}
		if p.at(kw.JSON) && p.isSymbol(after, "<") && p.isSymbol(p.peek(3), ":") {
			p.dataType()
			p.strings()
			return p.other(start)
		}
	case kw.Time:
		if after.Kind == ast.StringToken && p.src[after.Start] == '\'' { // "x" would be an alias
			return p.typedLiteral()
		}
	case kw.CurrentDate, kw.CurrentTimestamp, kw.CurrentUser, kw.Localtimestamp:
		if after.Kind != ast.LeftParen {
			name := kw.Text(p.tok.Keyword)
			p.nextKeyword()
			return &ast.Call{Span: p.from(start), Name: name}
		}
	default:
		return p.rareKeywordPrimary(after)
	}
	return nil
}

func (p *parser) typedLiteral() ast.Expr {
	p.nextKeyword()
	p.next()
	return p.literal(p.pos-2, ast.TypedLiteral)
}

func (p *parser) rareKeywordPrimary(after *ast.Token) ast.Expr {
	start := p.pos
	switch k := p.tok.Keyword; {
	case k == kw.Interval && p.startsInterval(after):
		return p.interval()
	case k == kw.New && isPlainName(after) && p.opensConstructor():
		return p.constructor()
	case k == kw.Function && after.Kind == ast.LeftParen && (p.peek(2).Kind == ast.VariableToken || p.peek(2).Kind == ast.RightParen):
		return p.other(start, p.gather("functionValue")...)
	case k == kw.Array && after.Kind == ast.LeftBracket:
		p.nextAs(ast.UsedAsKeyword | ast.TightRight)
		return p.other(start, p.arrayItems()...)
	case (k == kw.Array || k == kw.Struct) && p.isSymbol(after, "<") && (kw.IsType(p.peek(2).Keyword) || kw.IsType(p.peek(3).Keyword)):
		p.dataType()
		if p.tok.Kind == ast.LeftBracket {
			p.tok.Flags |= ast.TightLeft
			return p.other(start, p.arrayItems()...)
		}
		return p.other(start, p.plainArguments()...)
	case kw.IsReserved(k), k == kw.As, kw.EndsOperand(k) && (after.Keyword == kw.By || after.Keyword == kw.Join):
		p.fail("an expression")
	}
	return nil
}

// reference parses a column, "t.*", a call or a lambda of one parameter.
func (p *parser) reference() ast.Expr {
	start, mark := p.pos, p.identLists.mark()
	p.identLists.push(p.ident())
	for p.tok.Kind == ast.Dot && p.peek(1).Kind != ast.Symbol {
		p.next()
		p.identLists.push(p.member())
	}
	if p.tok.Kind == ast.LeftParen {
		return p.call(start, p.functionName(mark))
	}
	path := p.identLists.since(mark)
	if p.tok.Kind == ast.Symbol || p.tok.Kind == ast.Dot {
		if x := p.specialReference(start, path); x != nil {
			return x
		}
	}
	c := p.columns.New()
	c.Span, c.Path = p.from(start), path
	return c
}

func (p *parser) specialReference(start ast.Pos, path ast.Path) ast.Expr {
	switch {
	case p.tok.Kind == ast.Dot && p.starAt == start && p.isSymbol(p.peek(1), "*"):
		p.next()
		return p.star(start, path)
	case len(path) == 1 && p.atSymbol("->"):
		return p.lambda(start, path)
	case len(path) == 1 && p.atSymbol(":") && p.peek(1).Kind != ast.LeftBracket:
		name := path[0].Name + p.colonParts()
		if p.tok.Kind != ast.LeftParen { // a function passed by name, or in Spark a field of a column
			p.opaqueAt = start
			return p.other(start)
		}
		return p.call(start, name)
	}
	return nil
}

// star parses "*" and its modifiers.
func (p *parser) star(start ast.Pos, qualifier ast.Path) ast.Expr {
	p.next()
	star := p.stars.Copy(ast.Star{Qualifier: qualifier})
	if p.at(kw.Except) && p.peek(1).Kind == ast.LeftParen && p.isName(p.peek(2)) && p.peek(2).Keyword != kw.With {
		p.nextKeyword()
		p.open()
		for more := true; more; more = p.take(ast.Comma) {
			column := p.path("a column name")
			if len(column) > 1 { // it may be a field
				p.markOpaque()
			}
			star.Except = append(star.Except, column.Last())
		}
		p.closeList()
	}
	if p.at(kw.Replace) && p.peek(1).Kind == ast.LeftParen {
		p.nextKeyword()
		p.enter()
		p.open()
		star.Replace = p.selectItems()
		p.closeList()
		p.leave()
	}
	star.Span = p.from(start)
	return star
}

func (p *parser) lambda(start ast.Pos, params []ast.Ident) ast.Expr {
	p.next()
	body := p.expr()
	return &ast.Lambda{Span: p.from(start), Params: params, Body: body}
}

func (p *parser) variable() ast.Expr {
	start := p.pos
	name := lexer.Name(p.text(p.tok))
	if p.isSymbol(p.peek(1), "->") {
		return p.lambda(start, []ast.Ident{p.ident()})
	}
	p.next()
	if p.tok.Kind == ast.LeftParen {
		return p.call(start, name)
	}
	return &ast.Variable{Span: p.from(start), Name: name}
}

// bracketed parses a subquery, "(x)", a tuple or a lambda.
func (p *parser) bracketed() ast.Expr {
	start := p.pos
	if p.opensQuery() {
		query := p.bracketedQuery()
		return &ast.Subquery{Span: p.from(start), Query: query}
	}
	if params, ok := p.lambdaParameters(); ok {
		return p.lambda(start, params)
	}
	isSortKey := p.sortKeyAt == start
	p.open()
	items := p.exprs((*parser).rowItem)
	if isSortKey && (p.at(kw.Asc) || p.at(kw.Desc) || p.at(kw.Nulls)) {
		return p.bracketedSortKeys(start, items)
	}
	p.closeList()
	if len(items) == 1 {
		return &ast.Paren{Span: p.from(start), X: items[0]}
	}
	return &ast.Tuple{Span: p.from(start), Items: items}
}

// rowItem parses an item in brackets, which Spark lets AS name.
func (p *parser) rowItem() ast.Expr {
	start := p.pos
	x := p.expr()
	if !p.at(kw.As) || p.peek(2).Kind != ast.Comma && (p.peek(2).Kind != ast.RightParen || p.tokens[start-1].Kind != ast.Comma) {
		return x
	}
	p.namedItemAt = cmp.Or(p.namedItemAt, p.pos)
	p.itemAlias()
	return p.other(start, x)
}

// lambdaParameters consumes "(x, y [type])" if an arrow follows it.
func (p *parser) lambdaParameters() (params []ast.Ident, ok bool) {
	n := ast.Pos(1)
	for k := p.peek(n).Kind; k == ast.Word || k == ast.Comma || k == ast.VariableToken || k == ast.QuotedName; k = p.peek(n).Kind {
		n++
	}
	if p.peek(n).Kind != ast.RightParen || !p.isSymbol(p.peek(n+1), "->") {
		return nil, false
	}
	p.open()
	for more := n > 1; more; more = p.take(ast.Comma) {
		if p.tok.Kind != ast.VariableToken && !p.isName(p.tok) {
			p.fail("a parameter")
		}
		params = append(params, p.ident())
		if p.tok.Kind == ast.Word {
			p.dataType()
		}
	}
	p.closeList()
	return params, true
}

func (p *parser) caseExpr() ast.Expr {
	c := &ast.Case{}
	start := p.pos
	p.nextKeyword()
	if !p.at(kw.When) && !p.atJinjaBlock() {
		c.Operand = p.expr()
	}
	for p.skipClauses(); p.at(kw.When); p.skipClauses() {
		when := &ast.When{}
		when.Start = p.pos
		p.nextKeyword()
		if after, ok := p.atPlaceholders(); ok && (after.Keyword == kw.When || after.Keyword == kw.Else || after.Keyword == kw.End) {
			continue // the placeholder holds THEN too
		}
		when.Cond = p.expr()
		p.skipClauses()
		p.expect(kw.Then)
		when.Result = p.expr()
		when.End = p.pos
		c.Whens = append(c.Whens, when)
	}
	if c.Whens == nil && p.peek(-1).Kind != ast.PlaceholderToken {
		p.fail("WHEN")
	}
	if p.accept(kw.Else) {
		c.Else = p.expr()
		p.skipClauses()
	} else if !p.at(kw.End) {
		p.fail("WHEN, ELSE or END")
	}
	p.expect(kw.End)
	c.Span = p.from(start)
	return c
}

// cast parses CAST or a relative such as TRY_CAST. Only a plain CAST is an *ast.Cast.
func (p *parser) cast() ast.Expr {
	start, plain := p.pos, p.at(kw.Cast)
	p.nextKeyword()
	p.openTight()
	x := p.expr()
	p.expect(kw.As)
	typ := p.valueType()
	if p.acceptWord("format") {
		p.strings()
		plain = false
	}
	p.close()
	if !plain {
		return p.other(start, x)
	}
	return &ast.Cast{Span: p.from(start), X: x, Type: typ}
}

// arrayItems parses "[a, b]".
func (p *parser) arrayItems() (parts []ast.Node) {
	p.next()
	if p.tok.Kind != ast.RightBracket {
		parts = asNodes(p.exprs((*parser).expr))
	}
	p.need(ast.RightBracket, `"," or "]"`)
	return parts
}

func asNodes[N ast.Node](list []N) []ast.Node {
	nodes := make([]ast.Node, len(list))
	for i, n := range list {
		nodes[i] = n
	}
	return nodes
}
