package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
	"github.com/odpsfmt/odpsfmt/internal/syntax/sqltext"
)

// Fragment is a piece of new SQL. It is an ast.Ranged so that templates can
// hold fragments and original nodes alike.
type Fragment func(*writer)

// Range is empty, since new text covers no tokens.
func (Fragment) Range() ast.Span { return ast.Span{} }

func (w *writer) part(part ast.Ranged) {
	if fragment, ok := part.(Fragment); ok {
		fragment(w)
	} else {
		w.copy(part.Range(), nil)
	}
}

// SQL fills each %s of a template with a node, a span or a Fragment. Words in
// upper case take the statement's case for keywords or, before "(", for
// functions. A newline starts a clause, and a tab after it indents one step.
// Text from users must come as an argument, never in the template.
func SQL(template string, args ...ast.Ranged) Fragment {
	return func(w *writer) {
		rest, args := template, args
		for rest != "" {
			switch word := leadingUpperCase(rest); {
			case word != "":
				rest = w.keyword(word, rest[len(word):])
			case strings.HasPrefix(rest, "%s"):
				w.part(args[0])
				rest, args = rest[2:], args[1:]
			case rest[0] == '\n':
				after := strings.TrimLeft(rest[1:], "\t")
				w.softBreak(w.margin+strings.Repeat(w.style.indent, len(rest)-1-len(after)), " ")
				rest = after
			default:
				w.write(rest[:1])
				rest = rest[1:]
			}
		}
	}
}

func leadingUpperCase(text string) string {
	if text[0] < 'A' || text[0] > 'Z' {
		return ""
	}
	return text[:len(text)-len(strings.TrimLeftFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' || r == '_' }))]
}

// keyword writes word, pads it where the style does, and returns what is left of the template.
func (w *writer) keyword(word, rest string) string {
	lower := w.style.lowerKeywords
	if strings.HasPrefix(rest, "(") && word != "CAST" && !strings.HasSuffix(word, "JOIN") {
		lower = w.style.lowerFunctions
	}
	pads := w.style.padded && strings.HasPrefix(rest, " ") && strings.TrimSpace(w.line()) == "" &&
		slices.Contains([]string{"SELECT", "FROM", "WHERE", "AND", "ON", "HAVING"}, word)
	if lower {
		word = strings.ToLower(word)
	}
	w.write(word)
	if pads {
		w.write(strings.Repeat(" ", paddedWidth-len(word)-1))
	}
	return rest
}

// Text is written as it is.
func Text(text string) Fragment { return func(w *writer) { w.write(text) } }

// Type is a type's name, in the case of keywords.
func Type(name string) Fragment {
	return func(w *writer) {
		if w.style.lowerKeywords {
			name = strings.ToLower(name)
		}
		w.write(name)
	}
}

// Number is a whole number.
func Number(n int) Fragment { return Text(strconv.Itoa(n)) }

// Later puts off building a fragment until it is written.
func Later(build func() Fragment) Fragment { return func(w *writer) { build()(w) } }

// Name is an identifier, in backticks if it needs them.
func Name(name string) Fragment { return Text(Quote(name)) }

// Quote puts a name in backticks unless every engine reads it without. Placeholders stay bare.
func Quote(name string) string {
	if tokens, _ := lexer.LexFragment(name); len(tokens) == 2 && tokens[0].Flags&ast.HasPlaceholder != 0 {
		return name
	}
	return sqltext.Name(name)
}

// Join parts its items with a template that has no %s, such as " OR ".
func Join[T ast.Ranged](separator string, items []T) Fragment {
	return func(w *writer) {
		for i, item := range items {
			if i > 0 {
				SQL(separator)(w)
			}
			w.part(item)
		}
	}
}

// Subquery puts brackets around body, indented on lines of its own.
func Subquery(body ast.Ranged) Fragment {
	return func(w *writer) {
		outer, closing := w.margin, indentation(w.line())
		if len(closing) < len(outer) {
			closing = outer
		}
		if w.style.padded && len(w.line()) == len(outer)+paddedWidth {
			closing = blankedOut(w.line())
		}
		w.write("(")
		w.margin = closing + w.style.indent
		w.softBreak(w.margin, "")
		w.part(body)
		w.margin = outer
		w.softBreak(closing, "")
		w.write(")")
	}
}

// ShortSubquery is like Subquery, but keeps to one line if that fits.
func ShortSubquery(body ast.Ranged) Fragment {
	flat := func(w *writer) {
		defer func(was bool) { w.flat = was }(w.flat)
		w.flat = true
		Subquery(body)(w)
	}
	return func(w *writer) {
		if w.fits(w.preview(flat)) {
			flat(w)
		} else {
			Subquery(body)(w)
		}
	}
}

// Operand is x, in brackets unless it binds tighter than every operator.
func Operand(x ast.Expr, changes ...Change) Fragment {
	switch x.(type) {
	case *ast.Column, *ast.Literal, *ast.Variable, *ast.Call, *ast.Cast, *ast.Paren, *ast.Tuple,
		*ast.Index, *ast.Field, *ast.Subquery, *ast.Case:
		return Copy(x, changes...)
	}
	return SQL("(%s)", Copy(x, changes...))
}

// Term is x, in brackets if an AND beside it could change its meaning.
func Term(x ast.Expr, changes ...Change) Fragment {
	return func(w *writer) {
		if mayHoldOr(w.file, x) {
			SQL("(%s)", Copy(x, changes...))(w)
		} else {
			Copy(x, changes...)(w)
		}
	}
}

// mayHoldOr reports whether x has an OR outside all brackets, or a placeholder there that could bring one.
func mayHoldOr(file *ast.File, x ast.Expr) bool {
	may := func(x ast.Expr) bool { return mayHoldOr(file, x) }
	switch x := x.(type) {
	case *ast.Placeholder:
		return !lexer.IsSchedulerValue(file.Text(x))
	case *ast.Logical:
		return x.Op == ast.Or || slices.ContainsFunc(x.Terms, may)
	case *ast.Binary:
		return may(x.X) || may(x.Y)
	case *ast.Between:
		return may(x.X) || may(x.High)
	case *ast.Unary:
		return may(x.X)
	case *ast.IsNull:
		return may(x.X)
	case *ast.In:
		return may(x.X)
	}
	return false
}
