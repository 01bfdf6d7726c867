package edit

import (
	"cmp"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
)

// paddedWidth is where DataWorks starts the content of a clause.
const paddedWidth = 8

// Style is how one statement is written, for new SQL to follow.
type Style struct {
	lowerKeywords  bool
	lowerFunctions bool
	padded         bool // "FROM    t"
	pinsComments   bool // as in config.Layout
	mixedMargins   bool // some line has a space before a tab
	indent         string
	newline        string
	width          int // past which new lists and conditions take more lines
}

// StyleOf observes the style of a statement.
func StyleOf(file *ast.File, statement ast.Span, width int, pinsComments bool) *Style {
	var clauses, keywords, functions caseVote
	tabs := 0 // the lines that begin with a tab, less those that begin with a space
	style := &Style{width: width, pinsComments: pinsComments, newline: "\n", indent: indentStep(file, statement)}
	for p := statement.Start; p < statement.End; p++ {
		token, next := file.Tokens[p], file.Tokens[p+1]
		if token.Flags&ast.AfterNewline != 0 {
			margin, _ := marginAt(file, p)
			style.mixedMargins = style.mixedMargins || strings.Contains(margin, " \t")
			if strings.HasPrefix(margin, "\t") {
				tabs++
			} else if margin != "" {
				tabs--
			}
		}
		switch {
		case token.Kind != ast.Word || token.Flags&ast.HasPlaceholder != 0:
		case token.Flags&ast.UsedAsKeyword != 0:
			if keywords.count(token); token.Keyword == keyword.Select || token.Keyword == keyword.From || token.Keyword == keyword.Where || token.Keyword == keyword.Group {
				clauses.count(token)
			}
			if next.Start-token.Start == paddedWidth && strings.EqualFold(file.Source[token.Start:next.Start], "from    ") {
				style.padded = true
			}
		case next.Kind == ast.LeftParen && next.Flags&ast.TightLeft != 0:
			functions.count(token)
		}
	}
	if style.indent == "" && tabs > 0 {
		style.indent = "\t"
	}
	style.indent = cmp.Or(style.indent, "    ")
	// New SQL is mostly clauses, whose case some authors keep apart from that of AS and CASE.
	style.lowerKeywords = cmp.Or(clauses, keywords) > 0
	style.lowerFunctions = cmp.Or(functions, clauses, keywords) > 0

	start, end := file.Offsets(statement)
	from := max(0, start-longLine)
	nearby := file.Source[from:min(len(file.Source), end+longLine)]
	newline := start - from + strings.IndexByte(nearby[start-from:], '\n')
	if newline < start-from {
		newline = strings.LastIndexByte(nearby, '\n')
	}
	if newline > 0 && nearby[newline-1] == '\r' {
		style.newline = "\r\n"
	}
	return style
}

// caseVote is the words in lower case less the others.
type caseVote int

func (v *caseVote) count(token ast.Token) {
	if token.Flags&ast.HasUpperCase == 0 {
		*v++
	} else {
		*v--
	}
}

// indentStep finds the indentation that follows a line ending in "(" or a
// lone SELECT, if any. Other lines are often aligned with something, not indented.
func indentStep(file *ast.File, statement ast.Span) string {
	for p := statement.Start + 1; p < statement.End; p++ {
		opens := file.Tokens[p-1].Kind == ast.LeftParen || strings.EqualFold(file.TokenText(p-1), "select")
		if !opens || file.Tokens[p].Flags&ast.AfterNewline == 0 {
			continue
		}
		outer, _ := marginAt(file, p-1)
		inner, _ := marginAt(file, p)
		if step, ok := strings.CutPrefix(inner, outer); ok && (step == "\t" || step == "  " || step == "    ") {
			return step
		}
	}
	return ""
}
