package edit

import (
	"bytes"
	"sort"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/sqltext"
)

const blanks = " \t\r\n"

func commentsWithin(file *ast.File, start, end int) []ast.Comment {
	from := sort.Search(len(file.Comments), func(i int) bool { return int(file.Comments[i].Start) >= start })
	to := from
	for to < len(file.Comments) && int(file.Comments[to].End) <= end {
		to++
	}
	return file.Comments[from:to]
}

// gap returns the bytes between the token at p and the one before.
func gap(file *ast.File, p ast.Pos) (start, end int) {
	if p > 0 {
		start = int(file.Tokens[p-1].End)
	}
	return start, int(file.Tokens[p].Start)
}

// trailingComments returns the comments that end the line of the token before
// p, and any switched-off conditions on the lines below.
func trailingComments(file *ast.File, p ast.Pos) []ast.Comment {
	start, end := gap(file, p)
	newline := strings.IndexByte(file.Source[start:end], '\n')
	switch {
	case p == 0:
		return nil
	case newline >= 0:
		all := commentsWithin(file, start, end)
		count := len(commentsWithin(file, start, start+newline))
		for count < len(all) && file.Tokens[p-1].Kind != ast.Semicolon && isSwitchedOffCondition(file.Source[all[count].Start:all[count].End]) {
			count++
		}
		return all[:count]
	case file.Tokens[p].Kind == ast.EOF:
		return commentsWithin(file, start, end)
	}
	return nil
}

func isSwitchedOffCondition(comment string) bool {
	word, _, _ := strings.Cut(strings.TrimLeft(comment, "- \t"), " ")
	return strings.EqualFold(word, "and") || strings.EqualFold(word, "or")
}

// HoldsComment reports whether a comment stands between two tokens of r.
func HoldsComment(file *ast.File, r ast.Ranged) bool {
	start, end := file.Offsets(r.Range())
	return len(commentsWithin(file, start, end)) > 0
}

// EndsInComment reports whether a comment ends the last line of r.
func EndsInComment(file *ast.File, r ast.Ranged) bool {
	return len(trailingComments(file, r.Range().End)) > 0
}

// LeadingComments returns the comments between the line of the token before p, and p.
func LeadingComments(file *ast.File, p ast.Pos) []ast.Comment {
	start, end := gap(file, p)
	return commentsWithin(file, start, end)[len(trailingComments(file, p)):]
}

// OwnComments returns the LeadingComments that no blank line parts from p.
func OwnComments(file *ast.File, p ast.Pos) []ast.Comment {
	leading, next := LeadingComments(file, p), file.Tokens[p].Start
	first := len(leading)
	for first > 0 && strings.Count(file.Source[leading[first-1].End:next], "\n") < 2 {
		first--
		next = leading[first].Start
	}
	return leading[first:]
}

// AfterBlankLine reports whether an empty line lies between the token at p and the one before.
func AfterBlankLine(file *ast.File, p ast.Pos) bool {
	start, end := gap(file, p)
	lines := strings.Split(file.Source[start:end], "\n")
	for _, line := range lines[min(1, len(lines)-1) : len(lines)-1] {
		if strings.TrimSpace(line) == "" {
			return true
		}
	}
	return false
}

// CommentAfter places the comment that ends the last line of r, where a
// change of the same fix was extended over it.
func CommentAfter(r ast.Ranged) Fragment {
	return func(w *writer) {
		from, _ := w.file.Offsets(ast.Span{Start: r.Range().End - 1, End: r.Range().End})
		moved := shift{indentation(linePrefix(w.file.Source, from)), indentation(w.line())}
		if trailing := trailingComments(w.file, r.Range().End); len(trailing) > 0 {
			w.copyComments(int(trailing[0].Start), int(trailing[len(trailing)-1].End), moved)
		}
	}
}

// CommentedItem is a new select item with the comment that ended the line of an old one, before its comma or after it.
func CommentedItem(item Fragment, old *ast.SelectItem) Fragment {
	return func(w *writer) {
		margin := w.margin
		w.margin = blankedOut(w.line()) // comment lines within the item stand in its column
		item(w)
		w.margin = margin
		w.commentAt = len(w.out)
		CommentAfter(old)(w)
		if w.file.Tokens[old.End].Kind == ast.Comma {
			CommentAfter(ast.Span{Start: old.End, End: old.End + 1})(w)
		}
	}
}

// CommentsBefore places the comment lines above r, where a change of the same
// fix was extended over them.
func CommentsBefore(r ast.Ranged) Fragment {
	return func(w *writer) { w.commentLines(LeadingComments(w.file, r.Range().Start)) }
}

// CommentsOf places, a line each, the comments in and just after a part that the fix drops.
func CommentsOf(r ast.Ranged) Fragment {
	return func(w *writer) {
		w.commentLines(commentsWithin(w.file, int(w.file.Tokens[r.Range().Start].Start), int(w.file.Tokens[r.Range().End].Start)))
	}
}

// Below puts comment lines above a part, in its column.
func Below(comments, part Fragment) Fragment {
	return func(w *writer) {
		margin := w.margin
		w.margin = blankedOut(w.line())
		comments(w)
		w.margin = margin
		part(w)
	}
}

// CommentsOfItem is CommentsOf a select item and its comma.
func CommentsOfItem(item *ast.SelectItem) Fragment {
	return func(w *writer) {
		CommentsOf(item)(w)
		if w.file.Tokens[item.End].Kind == ast.Comma {
			w.commentLines(trailingComments(w.file, item.End+1))
		}
	}
}

func (w *writer) commentLines(comments []ast.Comment) {
	for _, comment := range comments {
		if w.take(comment) {
			w.comment(comment)
			w.newline(w.margin)
		}
	}
}

// comment writes a comment, with no indentation if that keeps it from the client.
func (w *writer) comment(comment ast.Comment) {
	if w.style.pinsComments && sqltext.MustStartLine(w.file.Source, int(comment.Start), int(comment.End)) {
		if w.afterComment {
			w.newline("")
		} else if trimmed := bytes.TrimRight(w.out, " \t"); len(trimmed) > w.kept && trimmed[len(trimmed)-1] == '\n' {
			w.out = trimmed
		}
	}
	w.write(w.file.Source[comment.Start:comment.End])
}
