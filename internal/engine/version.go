package engine

import (
	"iter"
	"slices"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config/directive"
	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
	"github.com/odpsfmt/odpsfmt/internal/syntax/position"
)

// A script of more than largestWhole bytes is analysed partTokens at a time, which bounds the memory of its trees.
var largestWhole, partTokens = 2 << 20, 1 << 16

// partSize is the number of tokens at which text is cut.
func partSize(text string) int {
	if len(text) <= largestWhole {
		return parser.Uncut
	}
	return partTokens
}

// version is the text of a script at one moment, and the SQL in it.
type version struct {
	in      Input
	catalog *catalog.Catalog
	reader  directive.Reader
	pieces  []piece
	skipped []finding.Finding
	lines   func() *position.Index
	loaded  *document
	vetted  embedded.Host // the shell script with the latest fixes that passed, which may be the next version
	idle    []*rule.Def   // those known to have nothing to say of it; nil until that was asked
}

func newVersion(in Input, cat *catalog.Catalog, reader directive.Reader) *version {
	found, skipped := pieces(in)
	return &version{in: in, catalog: cat, reader: reader, pieces: found, skipped: skipped, lines: linesOf(in)}
}

// isWhole reports whether the script is short, or has turned out to need no cut.
func (v *version) isWhole() bool { return v.loaded != nil || len(v.in.Text) <= largestWhole }

// whole analyses all of the script, once.
func (v *version) whole() *document {
	if v.loaded == nil {
		v.loaded = &document{version: v}
		for _, p := range v.pieces {
			memory := parser.Borrow()
			v.loaded.add(unit{piece: p, memory: memory}, memory.Parse(p.sql), false)
		}
	}
	return v.loaded
}

// documents yields the whole of a script of any usual size. A longer one may be cut
// into several, which are made afresh each time, and each of which lives until the next.
func (v *version) documents(yield func(*document) bool) {
	if v.isWhole() {
		yield(v.whole())
		return
	}
	doc, tokens, cut := &document{version: v}, 0, false
	for i, p := range v.pieces {
		u := unit{piece: p, memory: parser.Borrow()}
		for file, continues := range u.memory.Parts(p.sql, partTokens) {
			u = doc.add(u, file, continues)
			// Short pieces share a document until they are as long as a part.
			tokens += len(file.Tokens)
			if full := tokens >= partTokens && i+1 < len(v.pieces); full || continues {
				if !yield(doc) {
					return
				}
				doc.release()
				tokens, cut = 0, true
			}
		}
	}
	if !cut {
		v.loaded = doc
	}
	yield(doc)
}

// documentsFor is documents for one of some rules to run on. The first time that a long
// script is cut, it notes which of the others are idle, to spare analysing it again for each.
func (v *version) documentsFor(running *rule.Def, rules []*rule.Def) iter.Seq[*document] {
	if v.isWhole() || v.idle != nil {
		return v.documents
	}
	return func(yield func(*document) bool) {
		idle := slices.Clone(rules)
		for doc := range v.documents {
			idle = slices.DeleteFunc(idle, func(def *rule.Def) bool { return v.isWhole() || def == running || doc.interests(def) })
			if !yield(doc) {
				return
			}
		}
		v.idle = idle
	}
}

// release ends the life of any trees that v has kept.
func (v *version) release() {
	if v.loaded != nil {
		v.loaded.release()
	}
}
