package parser

import (
	"github.com/odpsfmt/odpsfmt/ast"
	kw "github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
)

// typing says whether the columns of a list must have types.
type typing bool

const (
	typed   typing = true
	untyped typing = false
)

// columnList parses "(a INT, b STRING COMMENT 'c', PRIMARY KEY (a))".
func (p *parser) columnList(types typing) *ast.ColumnList {
	start := p.pos
	p.open()
	list := p.bareColumnList(types)
	p.closeList()
	list.Span = p.from(start)
	return list
}

func (p *parser) bareColumnList(types typing) *ast.ColumnList {
	list := &ast.ColumnList{}
	list.Start = p.pos
	mark := p.columnLists.mark()
	for more := true; more; more = p.take(ast.Comma) || p.atGeneratedColumns(list) {
		if p.atConstraint() {
			p.tableConstraint(list)
		} else {
			p.columnLists.push(p.columnDef(list, types))
		}
	}
	list.Columns, list.End = p.columnLists.since(mark), p.pos
	return list
}

// atGeneratedColumns reports whether a placeholder, just before or just ahead, may supply the comma.
func (p *parser) atGeneratedColumns(list *ast.ColumnList) bool {
	if p.tokens[list.Start-1].Kind != ast.LeftParen {
		return false
	}
	return p.tok.Kind == ast.PlaceholderToken || p.peek(-1).Kind == ast.PlaceholderToken && isPlainName(p.tok)
}

func (p *parser) atConstraint() bool {
	switch after := p.peek(1); {
	case p.at(kw.Constraint):
		return !kw.IsType(after.Keyword) && p.isName(after)
	case p.at(kw.Primary) || p.at(kw.Foreign):
		return p.spells(after, "key") || after.Kind == ast.LeftParen
	default:
		return after.Kind == ast.LeftParen && (p.at(kw.Unique) || p.spells(p.tok, "check"))
	}
}

func (p *parser) tableConstraint(list *ast.ColumnList) {
	start := p.pos
	if p.accept(kw.Constraint) {
		p.name("a constraint name")
	}
	if p.accept(kw.Primary) {
		p.acceptWord("key")
		list.PrimaryKey = p.bracketedNames()
	} else {
		p.require("tableConstraint")
	}
	p.try("constraintState")
	list.Constraints = append(list.Constraints, p.from(start))
}

// columnDef parses one column. A placeholder with no type after it stands for any number of columns.
func (p *parser) columnDef(list *ast.ColumnList, types typing) *ast.ColumnDef {
	c := p.columnDefs.New()
	c.Start = p.pos
	generated := p.tok.Kind == ast.PlaceholderToken
	if types == untyped {
		c.Name = p.aliasName()
	} else {
		c.Name = p.name("a column name")
	}
	if types == typed && !generated || p.startsType() || p.atJavaLikeType() {
		c.Type = p.dataType()
	}
	for p.tok.Kind == ast.Word && (!generated || !c.Type.Empty()) && p.columnOption(list, c) {
		c.End = p.pos
	}
	c.End = p.pos
	return c
}

func (p *parser) columnOption(list *ast.ColumnList, c *ast.ColumnDef) bool {
	switch {
	case c.Comment.Empty() && p.accept(kw.Comment):
		c.Comment = p.strings()
		return true
	case p.peek(1).Kind != ast.Comma && p.accept(kw.Constraint):
		if !p.at(kw.Not) && !p.at(kw.Primary) && !p.at(kw.Default) {
			p.name("a constraint name")
		}
		return true
	case p.accept(kw.Not):
		p.expect(kw.Null)
		c.NotNull = true
	case p.accept(kw.Default):
		c.Default = p.arithmetic()
	case p.accept(kw.Primary):
		p.acceptWord("key")
		list.PrimaryKey = append(list.PrimaryKey, c.Name)
	case !p.try("columnConstraint"):
		return false
	}
	p.try("constraintState")
	return true
}
