package parser

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/diagram"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
	"github.com/odpsfmt/odpsfmt/internal/syntax/slab"
)

// nodes allocates the commonest parts of a tree many at a time.
type nodes struct {
	columns    slab.Slab[ast.Column]
	literals   slab.Slab[ast.Literal]
	binaries   slab.Slab[ast.Binary]
	calls      slab.Slab[ast.Call]
	items      slab.Slab[ast.SelectItem]
	filters    slab.Slab[ast.Filter]
	tables     slab.Slab[ast.TableRef]
	sortKeys   slab.Slab[ast.SortKey]
	columnDefs slab.Slab[ast.ColumnDef]
	settings   slab.Slab[ast.Set]
	selects    slab.Slab[ast.Select]
	froms      slab.Slab[ast.From]
	joinSteps  slab.Slab[ast.Join]
	stars      slab.Slab[ast.Star]
	creates    slab.Slab[ast.CreateTable]

	identLists     lists[ast.Ident]
	exprLists      lists[ast.Expr]
	itemLists      lists[*ast.SelectItem]
	keyLists       lists[*ast.SortKey]
	columnLists    lists[*ast.ColumnDef]
	statementLists slab.Slab[ast.Stmt]

	lowered strings.Builder
	missed  []*diagram.Diagram // what would have matched at missedAt
}

func (n *nodes) reset() {
	for _, part := range [...]interface{ Reset() }{
		&n.columns, &n.literals, &n.binaries, &n.calls, &n.items, &n.filters, &n.tables, &n.sortKeys, &n.columnDefs, &n.settings,
		&n.selects, &n.froms, &n.joinSteps, &n.stars, &n.creates,
		&n.identLists, &n.exprLists, &n.itemLists, &n.keyLists, &n.columnLists, &n.statementLists,
	} {
		part.Reset()
	}
	n.missed = n.missed[:0]
}

// lists builds slices of exact length. Lists nest, so their items wait on one stack.
type lists[T any] struct {
	stack []T
	store slab.Slab[T]
}

func (l *lists[T]) Reset() {
	l.stack = l.stack[:0]
	l.store.Reset()
}

func (l *lists[T]) mark() int { return len(l.stack) }

func (l *lists[T]) push(item T) {
	if len(l.stack) == cap(l.stack) { // append would leave a huge list's garbage five times over
		l.stack = append(make([]T, 0, max(16, 2*len(l.stack))), l.stack...)
	}
	l.stack = append(l.stack, item)
}

const hugeList = 1 << 16

// since pops the items pushed after mark.
func (l *lists[T]) since(mark int) []T {
	if mark == len(l.stack) {
		return nil
	}
	if len(l.stack)-mark > hugeList { // it keeps the stack's array, to spare a second of that size
		list := slices.Clip(l.stack[mark:])
		l.stack = slices.Clone(l.stack[:mark])
		return list
	}
	list := l.store.Take(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}

// lower is lexer.Name for a plain word, without an allocation for each.
func (n *nodes) lower(word string) string {
	const chunk = 256
	if n.lowered.Cap()-n.lowered.Len() < len(word) {
		n.lowered.Reset()
		n.lowered.Grow(max(chunk, len(word)))
	}
	start := n.lowered.Len()
	for i := range len(word) {
		c := word[i]
		if c >= utf8.RuneSelf {
			return lexer.Name(word)
		}
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		n.lowered.WriteByte(c)
	}
	return n.lowered.String()[start:]
}
