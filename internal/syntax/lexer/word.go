package lexer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
)

// word lexes a name or keyword, with the placeholders glued to it.
func (l *lexer) word() {
	src, start, i := l.src, l.pos, l.pos
	var seen class
	var tail keyword.Tail
	for ; uint(i) < uint(len(src)) && classes[src[i]]&(letter|digit) != 0; i++ {
		seen, tail = seen|classes[src[i]], tail.With(src[i])
	}
	if seen&upper != 0 {
		l.flags |= ast.HasUpperCase
	}
	next := l.at(i)
	if classes[next]&extendsWord != 0 {
		if end := l.restOfWord(i); end > i {
			l.emit(ast.Word, end)
			return
		}
	}
	if i == start+1 && (next == '"' || next == '\'') && src[start]|0x20 == 'r' && l.rawString() {
		return
	}
	l.emit(ast.Word, i)
	l.tokens[len(l.tokens)-1].Keyword = keyword.Find(src[start:i], tail)
}

// restOfWord returns the end of the letters, digits and placeholders from i on.
func (l *lexer) restOfWord(i int) int {
	for i < len(l.src) {
		r, size := utf8.DecodeRuneInString(l.src[i:])
		if r == '_' || isNameRune(r) {
			if unicode.ToLower(r) != r {
				l.flags |= ast.HasUpperCase
			}
			i += size
			continue
		}
		n := placeholderLength(l.src[i:])
		switch {
		case n > 0:
			l.flags |= ast.HasPlaceholder
			i += n
		case r == '$':
			i++
		default:
			return i
		}
	}
	return i
}

// number lexes a number with its suffix, or a name that starts with a digit.
func (l *lexer) number() {
	if last := l.last(); last.Kind == ast.Dot && int(last.End) == l.pos && l.src[l.pos] != '.' {
		l.word()
		return
	}
	whole := skip(l.src, l.pos, digit)
	end := whole
	if l.at(end) == '.' {
		end = skip(l.src, end+1, digit)
	}
	fraction := end > whole
	end = l.exponent(end)
	flags := l.flags
	wordEnd := l.restOfWord(end)
	switch {
	case wordEnd == end || isNumberSuffix(l.src[end:wordEnd]):
		l.flags = flags
		l.emit(ast.NumberToken, wordEnd)
	case !fraction:
		l.word()
	case l.flags&ast.HasPlaceholder != 0: // 0.${rate}
		l.emit(ast.NumberToken, wordEnd)
	default:
		l.flags = flags
		l.emit(ast.NumberToken, end)
	}
}

// exponent returns the end of an exponent that starts at i, or else i.
func (l *lexer) exponent(i int) int {
	if l.at(i)|0x20 != 'e' {
		return i
	}
	digits := i + 1
	if sign := l.at(digits); sign == '+' || sign == '-' {
		digits++
	}
	if end := skip(l.src, digits, digit); end > digits {
		return end
	}
	return i
}

func isNumberSuffix(s string) bool {
	return len(s) == 1 && strings.IndexByte("lsyfdbkmg", s[0]|0x20) >= 0 || keyword.Spells(s, "bd")
}

func (l *lexer) quotedName() {
	end := l.after(l.pos+1, "`")
	for end > 0 && l.at(end) == '`' {
		end = l.after(end+1, "`")
	}
	if end > 0 {
		if name := l.src[l.pos:end]; strings.ToLower(name) != name {
			l.flags |= ast.HasUpperCase
		}
		l.notePlaceholders(end)
	}
	l.emitClosed(ast.QuotedName, end)
}

// Name returns the name that a word or a name in backticks spells: unquoted,
// and in lower case outside its placeholders.
func Name(text string) string {
	if len(text) >= 2 && text[0] == '`' {
		text = strings.ReplaceAll(text[1:len(text)-1], "``", "`")
	}
	if !strings.ContainsAny(text, "${") {
		return strings.ToLower(text)
	}
	var name strings.Builder
	for text != "" {
		n := placeholderLength(text)
		if n > 0 {
			name.WriteString(text[:n])
		} else {
			var r rune
			r, n = utf8.DecodeRuneInString(text)
			name.WriteRune(unicode.ToLower(r))
		}
		text = text[n:]
	}
	return name.String()
}
