// Package parser builds the syntax tree of a MaxCompute, Hive or Spark script.
// It reads the union of the dialects.
//
// Queries, expressions and table definitions are parsed by recursive descent.
// The long tail of statements that need no node of their own is listed as
// syntax diagrams in the package diagram.
package parser

import (
	"errors"
	"fmt"
	"math"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

// The limits keep time and stack bounded, here and in whatever walks a tree.
const (
	MaxSize  = 16 << 20 // bytes in one script
	MaxDepth = 1000     // brackets, subqueries, prefix operators and blocks inside one another
	MaxChain = 50_000   // operators in a row, as in a + b + c; AND, OR, joins, unions and lists are flat and have no limit
)

// Parse returns the tree of source. It never fails: each statement that does
// not parse becomes an *ast.BadStmt among the file's Statements.
func Parse(source string) *ast.File { return new(Memory).Parse(source) }

func (m *Memory) parse(source string, skipQueries bool) *ast.File {
	if len(source) > MaxSize {
		return oversized(source)
	}
	file, p := m.lex(source)
	for p.tok.Kind != ast.EOF {
		switch {
		case p.take(ast.Semicolon):
		case skipQueries && p.atQueryOrInsert():
			for p.tok.Kind != ast.EOF && p.tok.Kind != ast.Semicolon {
				p.take(p.tok.Kind)
			}
		default:
			file.Statements = p.statementLists.Append(file.Statements, p.topStatement())
		}
	}
	return file
}

// lex returns a file without statements, and a parser at its start.
func (m *Memory) lex(source string) (*ast.File, *parser) {
	m.tokens, m.comments = lexer.LexInto(source, m.tokens, m.comments)
	file := &ast.File{Source: source, Tokens: m.tokens, Comments: m.comments}
	m.parser = newParser(file, &m.nodes)
	return file, &m.parser
}

func (p *parser) atQueryOrInsert() bool {
	switch p.tok.Keyword {
	case keyword.Select, keyword.Insert, keyword.With, keyword.From, keyword.Explain:
		return true
	}
	return false
}

// ParseExpr parses source as one expression. The file has its tokens and no statements.
func ParseExpr(source string) (*ast.File, ast.Expr, error) {
	if len(source) > MaxSize {
		return oversized(source), nil, errors.New(tooLarge())
	}
	file := &ast.File{Source: source}
	file.Tokens, file.Comments = lexer.LexFragment(source)
	p := newParser(file, new(nodes))
	var x ast.Expr
	if problem := attempt(func() {
		x = p.expr()
		p.need(ast.EOF, "the end of the expression")
	}); problem != nil {
		return file, nil, errors.New(problem.message)
	}
	return file, x, nil
}

func tooLarge() string {
	return fmt.Sprintf("the script is larger than the limit of %d MiB", MaxSize>>20)
}

func oversized(source string) *ast.File {
	end := int32(min(len(source), math.MaxInt32))
	return &ast.File{
		Source:     source,
		Tokens:     []ast.Token{{End: end, Kind: ast.Invalid}, {Start: end, End: end}},
		Statements: []ast.Stmt{&ast.BadStmt{Span: ast.Span{End: 1}, Message: tooLarge()}},
	}
}

type parser struct {
	src    string
	tokens []ast.Token
	pos    ast.Pos
	tok    *ast.Token // tokens[pos]

	limitAt ast.Pos // past which the statement is too long

	statementState
	queryBrackets []bool // see opensQuery
	*nodes
}

// statementState is what a syntax error leaves behind, and the next statement must not see.
type statementState struct {
	depth        int
	chain        int // the most operators that stack on one another in the expression so far
	openBlocks   int
	blockEnd     ast.Pos // just past the last END
	inInterval   bool    // where a unit belongs to the INTERVAL before it
	inUniqueJoin bool    // where brackets after an alias hold keys
	starAt       ast.Pos // where "t.*" may start
	sortKeyAt    ast.Pos // where "(a DESC, b)" may start
	opaqueAt     ast.Pos // the last token that called for an opaque query
	bareRowAt    ast.Pos // the first row of VALUES without brackets, or 0
	namedItemAt  ast.Pos // the first AS in brackets that hold a row, or 0
	clauses      []*ast.Placeholder
	parts        []ast.Node // gathered by syntax diagrams
	committedAt  ast.Pos    // a diagram cannot step back before this
	missedAt     ast.Pos    // the furthest token at which a diagram did not match
}

func newParser(file *ast.File, store *nodes) parser {
	return parser{src: file.Source, tokens: file.Tokens, tok: &file.Tokens[0], nodes: store, limitAt: MaxSize}
}

func (p *parser) topStatement() (stmt ast.Stmt) {
	start := p.pos
	p.statementState = statementState{starAt: -1, sortKeyAt: -1, missedAt: -1, opaqueAt: -1}
	if problem := attempt(func() { stmt = p.terminatedStatement() }); problem != nil {
		return p.badStatement(start, problem)
	}
	return stmt
}

// enter counts one level of nesting, which leave ends.
func (p *parser) enter() {
	if p.depth++; p.depth > MaxDepth {
		p.failAt(p.pos, fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth))
	}
	if p.pos > p.limitAt {
		p.failTooLong()
	}
}

func (p *parser) leave() { p.depth-- }

// link counts a node that wraps what was parsed before it. Such nodes cost the
// parser no stack, but they make the tree deep.
func (p *parser) link() {
	if p.chain++; p.chain > MaxChain {
		p.failAt(p.pos, fmt.Sprintf("more operators in a row than the limit of %d", MaxChain))
	}
}
