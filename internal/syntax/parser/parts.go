package parser

import (
	"fmt"
	"iter"

	"github.com/odpsfmt/odpsfmt/ast"
)

// MaxStatement is the most tokens in one statement of a part, outside VALUES and IN lists. MaxCompute takes 2 MB.
const MaxStatement = 1_000_000

// Uncut is the size at which Parts yields what Parse returns.
const Uncut = MaxSize + 1

// Parts is Parse for a script whose whole tree would take too much memory. Each file has all the
// tokens, but only the statements among the next size or so, and lives until the next is asked for.
// The second value says that another follows.
func (m *Memory) Parts(source string, size int) iter.Seq2[*ast.File, bool] {
	return func(yield func(*ast.File, bool) bool) {
		if len(source) > MaxSize {
			yield(oversized(source), false)
			return
		}
		file, p := m.lex(source)
		for start := p.pos; p.tok.Kind != ast.EOF; {
			if p.take(ast.Semicolon) {
				continue
			}
			if n := len(file.Statements); n > 0 && int(p.pos-start) >= size && p.tokens[file.Statements[n-1].Range().End].Kind == ast.Semicolon {
				if !yield(file, true) {
					return
				}
				m.nodes.reset()
				start, file = p.pos, &ast.File{Source: source, Tokens: m.tokens, Comments: m.comments}
			}
			if size < Uncut {
				p.limitAt = p.pos + MaxStatement
			}
			file.Statements = p.statementLists.Append(file.Statements, p.topStatement())
		}
		yield(file, false)
	}
}

func (p *parser) failTooLong() {
	p.failAt(p.pos, fmt.Sprintf("the statement is longer than the limit of %d tokens", MaxStatement))
}

// uncounted parses a list of values, which needs little memory, without counting it towards MaxStatement.
func (p *parser) uncounted(list func()) {
	left := p.limitAt - p.pos
	p.limitAt = p.pos + MaxSize
	list()
	p.limitAt = p.pos + left
}
