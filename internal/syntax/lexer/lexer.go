// Package lexer cuts a script into tokens and comments. It never fails and
// never drops a byte: only blanks lie between the ranges that it returns.
package lexer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
)

const (
	byteOrderMark = "\uFEFF"
	bytesPerToken = 5 // a little under the mean of real scripts, so the array rarely grows
)

// Lex returns the tokens of source, ending with one EOF, and its comments.
func Lex(source string) ([]ast.Token, []ast.Comment) {
	return LexInto(source, nil, nil)
}

// LexInto is Lex, reusing the memory of tokens and comments.
func LexInto(source string, tokens []ast.Token, comments []ast.Comment) ([]ast.Token, []ast.Comment) {
	l := lexer{src: source, tokens: tokens[:0], comments: comments[:0], atStatement: true}
	return l.run()
}

// LexFragment is Lex for text that is not a list of statements, such as one
// expression: no word in it starts a SET or a client command.
func LexFragment(source string) ([]ast.Token, []ast.Comment) {
	l := lexer{src: source}
	return l.run()
}

// IsKeyword reports whether word, in any case, needs backticks to be a safe name.
func IsKeyword(word string) bool { return keyword.Lookup(word) != keyword.None }

type lexer struct {
	src         string
	pos         int
	tokens      []ast.Token
	comments    []ast.Comment
	flags       ast.TokenFlags // gathered for the next token
	atStatement bool
	lineEnd     int // the last answer of endOfLine
	// Once a search for the end of either has failed, no other is made, which keeps time linear.
	noRawStrings, noNestedComments bool
}

func (l *lexer) run() ([]ast.Token, []ast.Comment) {
	l.tokens = slices.Grow(l.tokens, len(l.src)/bytesPerToken+8)
	for l.skipBlanks(); l.pos < len(l.src); l.skipBlanks() {
		if len(l.tokens) == cap(l.tokens) {
			// At the density so far, and in one step: growing by a quarter would hold a dense script several times over.
			l.tokens = slices.Grow(l.tokens, int(int64(len(l.tokens))*int64(len(l.src)-l.pos)/int64(l.pos))+len(l.tokens)/16+8)
		}
		c := l.src[l.pos]
		switch {
		case punctuation[c] != ast.EOF:
			l.emit(punctuation[c], l.pos+1)
		case classes[c]&letter == 0:
			l.other(c)
		case l.atStatement && l.command():
		default:
			l.word()
		}
	}
	l.emit(ast.EOF, l.pos)
	return l.tokens, l.comments
}

func (l *lexer) skipBlanks() {
	src, i := l.src, l.pos
	var seen class
	for uint(i) < uint(len(src)) && classes[src[i]]&blank != 0 {
		seen |= classes[src[i]]
		i++
	}
	if seen&lineBreak != 0 {
		l.flags |= ast.AfterNewline
	}
	l.pos = i
}

// emit adds the token that runs from the current position to end.
func (l *lexer) emit(kind ast.TokenKind, end int) {
	l.tokens = append(l.tokens, ast.Token{Start: int32(l.pos), End: int32(end), Kind: kind, Flags: l.flags})
	l.pos, l.flags, l.atStatement = end, 0, kind == ast.Semicolon
}

// emitClosed is emit for a token whose end is negative if it is never closed.
func (l *lexer) emitClosed(kind ast.TokenKind, end int) {
	if end < 0 {
		kind, end = ast.Invalid, len(l.src)
	}
	l.emit(kind, end)
}

func (l *lexer) last() ast.Token {
	if len(l.tokens) == 0 {
		return ast.Token{}
	}
	return l.tokens[len(l.tokens)-1]
}

// at returns the byte at i, or zero past the end.
func (l *lexer) at(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// after returns the offset just past the first closer at or after i, or -1.
func (l *lexer) after(i int, closer string) int {
	n := strings.Index(l.src[i:], closer)
	if n < 0 {
		return -1
	}
	return i + n + len(closer)
}

// endOfLine returns the offset of the line break at or after i. Successive
// calls must not go backwards.
func (l *lexer) endOfLine(i int) int {
	if i >= l.lineEnd {
		for i < len(l.src) && classes[l.src[i]]&lineBreak == 0 {
			i++
		}
		l.lineEnd = i
	}
	return l.lineEnd
}

// startsLine reports whether only blanks precede i on its line.
func (l *lexer) startsLine(i int) bool {
	for i > 0 && (l.src[i-1] == ' ' || l.src[i-1] == '\t') {
		i--
	}
	return i == 0 || classes[l.src[i-1]]&lineBreak != 0 || l.src[:i] == byteOrderMark
}

// other lexes whatever is no punctuation and does not start with an ASCII letter.
func (l *lexer) other(c byte) {
	switch next := l.at(l.pos + 1); {
	case classes[c]&digit != 0:
		l.number()
	case c == '\'' || c == '"':
		l.quotedString()
	case c == '.':
		l.dot()
	case c == '-' && next == '-':
		l.comment(l.endOfLine(l.pos), true)
	case c == '/' && next == '*':
		l.blockComment()
	case c == '`':
		l.quotedName()
	case c == '{' || c == '$' || c == '@' || c == '#' || c == '?' || c == '!' && placeholderLength(l.src[l.pos:]) > 0:
		l.sigil(c, next)
	case c == '!' && l.atStatement:
		l.shellEscape()
	case c >= utf8.RuneSelf:
		l.nonASCII()
	default:
		l.symbol(c, next)
	}
}

func (l *lexer) dot() {
	last := l.last()
	qualifies := int(last.End) == l.pos && last.Kind != ast.EOF && !keyword.IsReserved(last.Keyword) &&
		last.Kind != ast.Symbol && last.Kind != ast.Comma && last.Kind != ast.LeftParen && last.Kind != ast.LeftBracket
	if classes[l.at(l.pos+1)]&digit != 0 && !qualifies {
		l.number()
		return
	}
	l.emit(ast.Dot, l.pos+1)
}

// symbol lexes an operator. There is no shift, so ">>" is two tokens and can close two types.
func (l *lexer) symbol(c, next byte) {
	switch {
	case c == '<' && next == '=' && l.at(l.pos+2) == '>':
		l.emit(ast.Symbol, l.pos+3)
	case next == '=' && strings.IndexByte("<>=!:", c) >= 0,
		next == '>' && strings.IndexByte("<-=|", c) >= 0,
		next == c && strings.IndexByte("|&:", c) >= 0:
		l.emit(ast.Symbol, l.pos+2)
	case classes[c]&operator != 0:
		l.emit(ast.Symbol, l.pos+1)
	default:
		l.emit(ast.Invalid, l.pos+1)
	}
}

func (l *lexer) nonASCII() {
	r, size := utf8.DecodeRuneInString(l.src[l.pos:])
	switch r {
	case '\uFEFF':
		l.pos += size
	case '，':
		l.emit(ast.Comma, l.pos+size)
	case '；':
		l.emit(ast.Semicolon, l.pos+size)
	case '（':
		l.emit(ast.LeftParen, l.pos+size)
	case '）':
		l.emit(ast.RightParen, l.pos+size)
	default:
		if isNameRune(r) {
			l.word()
		} else {
			l.emit(ast.Invalid, l.pos+size)
		}
	}
}

func (l *lexer) comment(end int, toLineEnd bool) {
	if end < 0 {
		l.emit(ast.Invalid, len(l.src))
		return
	}
	if !toLineEnd && strings.ContainsAny(l.src[l.pos:end], "\r\n") {
		l.flags |= ast.AfterNewline
	}
	l.comments = append(l.comments, ast.Comment{
		Start: int32(l.pos), End: int32(end), Before: ast.Pos(len(l.tokens)), ToLineEnd: toLineEnd,
	})
	l.pos = end
	l.flags |= ast.AfterComment
}

// blockComment lexes "/* ... */", which is a hint if it opens with "+" and follows SELECT or FROM.
func (l *lexer) blockComment() {
	end, last := l.after(l.pos+2, "*/"), l.last()
	takesHint := last.Keyword == keyword.Select || last.Keyword == keyword.From || last.Kind == ast.HintToken
	if end > 0 && takesHint && strings.HasPrefix(strings.TrimLeft(l.src[l.pos+2:end], " \t"), "+") {
		l.notePlaceholders(end)
		l.emit(ast.HintToken, end)
		return
	}
	l.comment(l.nestedCommentEnd(end), false)
}

// nestedCommentEnd returns the end of the comment that starts here and first closes at end. Only
// Spark nests comments, but in the other engines the "*/" that is left over would be an error.
func (l *lexer) nestedCommentEnd(end int) int {
	if end < 0 || l.noNestedComments || !strings.Contains(l.src[l.pos+2:end-1], "/*") {
		return end
	}
	depth, hidden := 0, false // hidden: a quote or "--" on this line may hold what follows
	for i := l.pos; i+1 < len(l.src); i++ {
		switch c, pair := l.src[i], l.src[i:i+2]; {
		case pair == "/*":
			depth, i = depth+1, i+1
		case pair == "*/" && depth > 1:
			depth, i = depth-1, i+1
		case pair == "*/" && !hidden:
			return i + 2
		case pair == "*/":
			i = len(l.src)
		case c == '\n':
			hidden = false
		case i >= end && (c == '\'' || c == '"' || c == '`' || pair == "--"):
			hidden = true
		}
	}
	l.noNestedComments = true
	return end
}
