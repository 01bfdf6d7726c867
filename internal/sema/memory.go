package sema

import (
	"slices"
	"sync"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/syntax/slab"
)

// These keep one huge script from pinning its memory, and from slowing the clearing of it for all that follow.
const (
	largestKeptTokens = 1 << 17
	largestKeptMaps   = 1 << 10
)

// memory holds the commonest parts of one analysis.
type memory struct {
	statements slab.Slab[Statement]
	blocks     slab.Slab[Block]
	sources    slab.Slab[Source]
	joins      slab.Slab[Join]
	relations  slab.Slab[Relation]
	columns    slab.Slab[Column]
	refs       slab.Slab[Ref]

	blockLists     slab.Slab[*Block]
	sourceLists    slab.Slab[*Source]
	refLists       slab.Slab[*Ref]
	callLists      slab.Slab[*ast.Call]
	statementLists slab.Slab[*Statement]
	joinLists      slab.Slab[*Join]
	nameLists      slab.Slab[catalog.Name]
	writeLists     slab.Slab[Write]

	byToken []*Ref
	byQuery map[ast.Query]*Relation
	byTable map[*catalog.Table]*Relation
}

var idleMemory = sync.Pool{New: func() any {
	return &memory{byQuery: map[ast.Query]*Relation{}, byTable: map[*catalog.Table]*Relation{}}
}}

func borrow(tokens int) *memory {
	m := idleMemory.Get().(*memory)
	m.byToken = slices.Grow(m.byToken[:0], tokens)[:tokens]
	return m
}

// Release ends the life of an analysis, so that the next can use its memory.
// The tables that it made stay valid. To call it is optional.
func (s *Script) Release() {
	m := s.analyzer.memory
	if cap(m.byToken) > largestKeptTokens || len(m.byQuery)+len(m.byTable) > largestKeptMaps {
		return
	}
	m.reset()
	s.analyzer.memory = nil
	idleMemory.Put(m)
}

func (m *memory) reset() {
	for _, part := range [...]interface{ Reset() }{
		&m.statements, &m.blocks, &m.sources, &m.joins, &m.relations, &m.columns, &m.refs,
		&m.blockLists, &m.sourceLists, &m.refLists, &m.callLists, &m.statementLists, &m.joinLists, &m.nameLists, &m.writeLists,
	} {
		part.Reset()
	}
	clear(m.byToken)
	clear(m.byQuery)
	clear(m.byTable)
}
