package parser

import (
	"sync"

	"github.com/odpsfmt/odpsfmt/ast"
)

// largestKeptTokens keeps one huge script from pinning its memory.
const largestKeptTokens = 1 << 17

// Memory holds one tree. Used again from script to script, it spares most of
// what parsing allocates.
type Memory struct {
	parser   parser
	nodes    nodes
	tokens   []ast.Token
	comments []ast.Comment
}

var idleMemory = sync.Pool{New: func() any { return new(Memory) }}

// Borrow returns a Memory for one call of Parse or ParseDefinitions.
func Borrow() *Memory { return idleMemory.Get().(*Memory) }

// Release ends the life of m's tree. The strings in it stay valid.
func (m *Memory) Release() {
	if cap(m.tokens) <= largestKeptTokens {
		m.nodes.reset()
		m.parser = parser{}
		idleMemory.Put(m)
	}
}

// Parse is like the function Parse.
func (m *Memory) Parse(source string) *ast.File { return m.parse(source, false) }

// ParseDefinitions is Parse without the queries and inserts, which define no table.
func (m *Memory) ParseDefinitions(source string) *ast.File { return m.parse(source, true) }
