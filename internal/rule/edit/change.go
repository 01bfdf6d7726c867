// Package edit turns SQL templates into text edits. A pass says which nodes
// to replace and with what; this package owns offsets, letter case,
// indentation, line endings and comments.
package edit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
)

// Change is one replacement, insertion or deletion.
type Change struct {
	span   ast.Span
	with   Fragment
	extent extent
	model  ast.Node // whose clauses new lines align with
	// commutes marks an insertion that stays right beside another like it.
	commutes bool
}

// extent is how far a change reaches beyond its tokens.
type extent uint8

const (
	afterToken      extent = 1 << iota // an empty span sits at the end of the token before it
	blanksBefore                       // back to the previous token or comment
	commentsBefore                     // the comment lines above
	ownComments                        // those of them that no blank line parts from it
	trailingComment                    // a comment on the same line
	blanksAfter                        // up to the next token or comment
)

// Replace puts a template, as for SQL, in the place of old. Comments within
// old follow the nodes that the template holds; any others are kept above.
func Replace(old ast.Ranged, template string, args ...ast.Ranged) Change {
	return Change{span: old.Range(), with: SQL(template, args...)}
}

// Reword puts keywords in the place of others, and in their letter case.
func Reword(old ast.Span, words string) Change {
	return Change{span: old, with: func(w *writer) {
		if w.file.Tokens[old.Start].Flags&ast.HasUpperCase == 0 {
			words = strings.ToLower(words)
		}
		w.write(words)
	}}
}

// InsertBefore puts a template directly before r.
func InsertBefore(r ast.Ranged, template string, args ...ast.Ranged) Change {
	return Replace(ast.Span{Start: r.Range().Start, End: r.Range().Start}, template, args...)
}

// InsertAfter puts a template directly after r.
func InsertAfter(r ast.Ranged, template string, args ...ast.Ranged) Change {
	change := Replace(ast.Span{Start: r.Range().End, End: r.Range().End}, template, args...)
	change.extent = afterToken
	return change
}

// Delete removes r and the blanks before it.
func Delete(r ast.Ranged) Change {
	return Change{span: r.Range(), with: Text(""), extent: blanksBefore}
}

// BreakAround starts a line at a block's FROM and at the clause after end,
// where they share a line with what precedes them. It goes with a change that
// spreads the FROM over several lines.
func BreakAround(file *ast.File, block *ast.Select, end ast.Pos) []Change {
	var changes []Change
	for _, p := range []ast.Pos{block.From.Start, end} {
		if token := file.Tokens[p]; p > block.Start && p < block.End && token.Flags&(ast.AfterNewline|ast.AfterComment) == 0 {
			changes = append(changes, Change{span: ast.Span{Start: p, End: p}, with: SQL("\n"), extent: blanksBefore, model: block})
		}
	}
	return changes
}

// LaidOutLike aligns the change's new lines with the clauses of a query
// block or statement, and keeps to one line where a nested block does.
func (c Change) LaidOutLike(model ast.Node) Change {
	c.model = model
	return c
}

// ThroughComment extends the change over a comment that ends its last line,
// which CommentAfter can then place.
func (c Change) ThroughComment() Change {
	c.extent |= trailingComment
	return c
}

// FromComments extends the change over the comment lines above it, which
// CommentsBefore can then place.
func (c Change) FromComments() Change {
	c.extent |= commentsBefore
	return c
}

// FromOwnComments is like FromComments, but stops at a blank line.
func (c Change) FromOwnComments() Change {
	c.extent |= ownComments
	return c
}

// ThroughBlanks makes a deletion take the blanks after it instead of those before.
func (c Change) ThroughBlanks() Change {
	c.extent = c.extent&^blanksBefore | blanksAfter
	return c
}

func (c Change) offsets(file *ast.File) (start, end int) {
	start, end = file.Offsets(c.span)
	if c.extent&afterToken != 0 {
		start = int(file.Tokens[c.span.Start-1].End)
		end = start
	}
	if c.extent&trailingComment != 0 {
		if trailing := trailingComments(file, c.span.End); len(trailing) > 0 {
			end = int(trailing[len(trailing)-1].End)
		}
	}
	if c.extent&commentsBefore != 0 {
		if leading := LeadingComments(file, c.span.Start); len(leading) > 0 {
			start = int(leading[0].Start)
		}
	}
	if c.extent&ownComments != 0 {
		if own := OwnComments(file, c.span.Start); len(own) > 0 {
			start = min(start, int(own[0].Start))
		}
	}
	if c.extent&blanksBefore != 0 {
		start = len(strings.TrimRight(file.Source[:start], blanks))
	}
	if c.extent&blanksAfter != 0 {
		end = len(file.Source) - len(strings.TrimLeft(file.Source[end:], blanks))
	}
	return start, end
}

// Copies maps the offset of each original name in the text of an edit to its offset in the source.
type Copies map[int]int

// Render turns the changes of one fix into edits, in the given style, each with what it copies.
func Render(file *ast.File, style *Style, changes []Change) ([]finding.Edit, []Copies) {
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(a.span.End, b.span.End))
	})
	edits := make([]finding.Edit, len(changes))
	loose := map[int32]bool{}
	for i, change := range changes {
		start, end := change.offsets(file)
		if i > 0 {
			start = max(start, edits[i-1].End)
		}
		edits[i] = finding.Edit{Start: start, End: max(start, end), Commutes: change.commutes}
		for _, comment := range commentsWithin(file, start, end) {
			loose[comment.Start] = true
		}
	}
	writers := make([]*writer, len(changes))
	for i, change := range changes {
		line := linePrefix(file.Source, edits[i].Start)
		if i > 0 && edits[i].Start-edits[i-1].End <= len(line) {
			line = writers[i-1].line() + file.Source[edits[i-1].End:edits[i].Start]
		}
		writers[i] = newWriter(file, style, loose, line, change.model)
		change.with(writers[i])
	}
	for i, w := range writers {
		edits[i].Text = w.finish(edits[i].Start, edits[i].End, i > 0 && edits[i-1].End == edits[i].Start && writers[i-1].afterComment)
	}
	return joinTouching(file.Source, edits, writers)
}

// joinTouching merges neighbours, since consumers disagree on the order of
// edits at one offset, and drops edits that change nothing.
func joinTouching(source string, edits []finding.Edit, writers []*writer) ([]finding.Edit, []Copies) {
	joined, copies := edits[:0], []Copies(nil)
	for i, e := range edits {
		last, before := len(joined)-1, 0
		switch {
		case e.Text == source[e.Start:e.End]:
			continue
		case last >= 0 && joined[last].End == e.Start:
			before = len(joined[last].Text)
			joined[last].End, joined[last].Text, joined[last].Commutes = e.End, joined[last].Text+e.Text, false
		default:
			joined, copies = append(joined, e), append(copies, make(Copies, len(writers[i].copies)))
		}
		for _, c := range writers[i].copies {
			copies[len(copies)-1][before+c.at] = c.from
		}
	}
	for i := range joined {
		keepApart(source, &joined[i], &copies[i])
	}
	return joined, copies
}

// keepApart adds a blank where an edit would run into a word, as in "NOT(x)" or after "(x)AND".
func keepApart(source string, e *finding.Edit, copies *Copies) {
	before, after := source[:e.Start], source[e.End:]
	if e.Text != "" && fuses(before, e.Text) {
		shifted := make(Copies, len(*copies))
		for at, from := range *copies {
			shifted[at+1] = from
		}
		e.Text, *copies = " "+e.Text, shifted
	}
	if fuses(cmp.Or(e.Text, before), after) {
		e.Text += " "
	}
}

// fuses reports whether the end of one text and the start of the next would be read as one token.
func fuses(left, right string) bool {
	inWord := func(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return inWord(last) && inWord(first)
}
