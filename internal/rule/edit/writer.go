package edit

import (
	"bytes"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/position"
)

// writer builds the text of one change.
type writer struct {
	file  *ast.File
	style *Style
	// loose holds the comments that the fix has displaced and not yet placed.
	loose  map[int32]bool
	out    []byte // begins with the line so far
	kept   int    // the length of that beginning
	margin string // the indentation of new clauses
	flat   bool
	copies []copied
	// afterComment means that only a line break may come next.
	afterComment bool
	commentAt    int // where in out the comment that ends an item begins, with its blanks
}

// copied is a name that was written at an offset in out, and its offset in the source.
type copied struct{ at, from int }

// usualEdit is room for most new texts.
const usualEdit = 64

func newWriter(file *ast.File, style *Style, loose map[int32]bool, before string, model ast.Node) *writer {
	w := &writer{file: file, style: style, loose: loose, out: append(make([]byte, 0, len(before)+usualEdit), before...), kept: len(before), margin: indentation(before)}
	if model != nil {
		w.margin, w.flat = clauseMargin(file, model)
	}
	return w
}

// longLine bounds the search for a line's start, so that many edits on one
// generated line take linear time.
const longLine = 2000

func linePrefix(source string, offset int) string {
	before := source[max(0, offset-longLine):offset]
	return strings.TrimPrefix(before[strings.LastIndexByte(before, '\n')+1:], position.BOM)
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// marginAt returns the indentation of a token's line, and whether the token begins that line.
func marginAt(file *ast.File, p ast.Pos) (margin string, begins bool) {
	before := linePrefix(file.Source, int(file.Tokens[p].Start))
	margin = indentation(before)
	return margin, margin == before
}

func clauseMargin(file *ast.File, model ast.Node) (margin string, flat bool) {
	first := model.Range().Start
	if block, ok := model.(*ast.Select); ok && block.From != nil {
		if margin, begins := marginAt(file, block.From.Start); begins {
			return margin, false
		}
	}
	margin, begins := marginAt(file, first)
	if begins || first == 0 || file.Tokens[first-1].Kind != ast.LeftParen {
		return margin, false
	}
	return blankedOut(linePrefix(file.Source, int(file.Tokens[first].Start))), !strings.Contains(file.Text(model), "\n")
}

// blankedOut returns blanks that reach the end of line.
func blankedOut(line string) string {
	margin := indentation(line)
	return margin + strings.Repeat(" ", utf8.RuneCountInString(line[len(margin):]))
}

func (w *writer) line() string {
	tail := w.out[max(0, len(w.out)-longLine):]
	return string(tail[bytes.LastIndexByte(tail, '\n')+1:])
}

func (w *writer) write(text string) {
	if w.afterComment && text != "" {
		w.newline(w.margin)
		text = strings.TrimLeft(text, " ")
	}
	w.out = append(w.out, text...)
}

func (w *writer) newline(margin string) {
	if !w.style.mixedMargins && strings.Contains(margin, " \t") { // which git reports as an error
		margin = strings.ReplaceAll(margin, " ", "") + strings.ReplaceAll(margin, "\t", "")
	}
	w.out = w.out[:w.kept+len(bytes.TrimRight(w.out[w.kept:], " \t"))]
	w.out = append(append(w.out, w.style.newline...), margin...)
	w.afterComment = false
}

// softBreak starts a line, or in a flat layout writes instead.
func (w *writer) softBreak(margin, instead string) {
	if w.flat && !w.afterComment {
		w.write(instead)
	} else {
		w.newline(margin)
	}
}

// take reports whether comment is the caller's to place, which it is only once.
func (w *writer) take(comment ast.Comment) bool {
	loose := w.loose[comment.Start]
	delete(w.loose, comment.Start)
	return loose
}

// preview returns what fragment would write from here.
func (w *writer) preview(fragment Fragment) string {
	line := w.line()
	trial := writer{file: w.file, style: w.style, loose: maps.Clone(w.loose), out: append(make([]byte, 0, len(line)+usualEdit), line...), margin: w.margin, flat: w.flat}
	fragment(&trial)
	return string(trial.out)
}

func (w *writer) fits(line string) bool {
	return !strings.Contains(line, "\n") && utf8.RuneCountInString(line) <= w.style.width
}

// finish returns the text for the bytes from start to end, led by any of
// their comments that nothing placed. inComment says that the edit just before
// ends in a comment, as w.afterComment then says of this one.
func (w *writer) finish(start, end int, inComment bool) string {
	body, openComment := string(w.out[w.kept:]), w.afterComment
	w.out, w.afterComment = w.out[:w.kept], inComment || endsInLineComment(w.file, start)
	margin := indentation(w.line())
	if margin != w.line() && !openComment {
		margin += w.style.indent // the line goes on below the comment
	}
	for _, comment := range commentsWithin(w.file, start, end) {
		if w.take(comment) {
			if len(w.out) > 0 && !strings.ContainsRune(" \t\n(", rune(w.out[len(w.out)-1])) {
				w.write(" ")
			}
			w.write(w.file.Source[comment.Start:comment.End])
			w.afterComment = true
			w.margin = margin
		}
	}
	if strings.HasPrefix(body, w.style.newline) {
		w.afterComment = false
	}
	w.write(body)
	for i := range w.copies {
		w.copies[i].at += len(w.out) - len(body) - 2*w.kept // now from the start of the result
	}
	rest := strings.TrimLeft(w.file.Source[end:], " \t\r")
	if w.afterComment = w.afterComment || openComment; w.afterComment && rest != "" && rest[0] != '\n' {
		w.newline(margin)
	}
	return string(w.out[w.kept:])
}

// endsInLineComment reports whether text put at offset would join a comment.
func endsInLineComment(file *ast.File, offset int) bool {
	comments := commentsWithin(file, offset-len(linePrefix(file.Source, offset)), offset)
	return len(comments) > 0 && comments[len(comments)-1].ToLineEnd
}
