package format

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/position"
)

// A mark says where one token, with the gap before it, lies on the flat line.
// Comments take no room there.
type mark struct {
	offset int32 // bytes before the gap
	cell   int32 // display columns before the gap
	forced int32 // how many gaps and tokens, up to these, cannot stay on one line
	blank  int8  // the width of the gap: 0 or 1
	glued  bool  // the gap must stay empty
	pinned bool  // no line may end in the gap
}

type letterCase uint8

const (
	upperCase letterCase = iota
	lowerCase
	preserveCase
)

const (
	// chunk is how many bytes of a short token are copied, whatever its length:
	// a move of fixed size needs no call and no branch.
	chunk = 16
	// mayBeTall are the kinds of token that can hold a line break.
	mayBeTall kinds = 1<<ast.Invalid | 1<<ast.QuotedName | 1<<ast.StringToken | 1<<ast.HintToken | 1<<ast.Raw
)

// flatten fills p.flat and p.marks, from the next token through last.
func (p *printer) flatten(last ast.Pos) {
	source, flat, marks := p.source, p.flat[:cap(p.flat)], p.marks
	at, surplus := marks[p.next].offset, marks[p.next].offset-marks[p.next].cell // surplus is bytes less cells
	var before ast.Token
	var forced int32
	if p.next > 0 {
		before, forced = p.tokens[p.next-1], marks[p.next-1].forced
	}
	defer p.seekComment(p.comment)
	measured := source[:p.tokens[last].End]
	wide := position.NextNonASCII(measured, int(before.End))
	for i := p.next; i <= last; i++ {
		token, m := p.tokens[i], &marks[i]
		m.offset, m.cell = at, at-surplus
		for ; p.commentAt == i; p.seekComment(p.comment + 1) {
			if p.forcesBreak(p.comment) {
				forced++
			} else {
				p.hasInlineComment = true
			}
		}
		if m.blank = usualBlank(before, token); needsCare(before, token, m.blank) {
			p.space(m, before, token)
		}
		flat[at] = ' '
		at += int32(m.blank)
		text := source[token.Start:token.End]
		if rest := source[token.Start:]; len(text) <= chunk && len(rest) >= chunk {
			copy((*[chunk]byte)(flat[at:])[:], rest[:chunk])
		} else {
			copy(flat[at:], text)
		}
		if token.Flags&(ast.UsedAsKeyword|ast.HasPlaceholder) == ast.UsedAsKeyword {
			p.keywordCase.apply(flat[at:], len(text))
		} else if (mayBeTall.has(token.Kind) || token.Flags&ast.HasPlaceholder != 0) && hasLineBreak(text) {
			p.hasTallToken = true
			forced++
		}
		if wide < int(token.End) {
			surplus += int32(len(text) - cells(text))
			wide = position.NextNonASCII(measured, int(token.End))
		}
		at += int32(len(text))
		m.forced, before = forced, token
	}
	p.flat = flat
}

const eachByte = 0x0101010101010101

// apply changes the case of the keyword in the first size bytes of line, eight
// bytes at a time. It may spoil the bytes after those.
func (c letterCase) apply(line []byte, size int) {
	for i := 0; i < size && c != preserveCase; i += 8 {
		word := binary.LittleEndian.Uint64(line[i:])
		// In a keyword, only letters and "_" have bit 6, and only "_" carries into bit 7 here.
		caseBits := word & (0x40 * eachByte) >> 1 &^ (((word | 0x20*eachByte) + eachByte) >> 2)
		if word &^= caseBits; c == lowerCase {
			word |= caseBits
		}
		binary.LittleEndian.PutUint64(line[i:], word)
	}
}

// The default condition depends on the locale, and output must not.
var widths = sync.OnceValue(func() *runewidth.Condition {
	return &runewidth.Condition{StrictEmojiNeutral: true}
})

// cells is the display width of text.
func cells(text string) int {
	width := position.NextNonASCII(text, 0)
	for _, r := range text[width:] {
		switch {
		case r < utf8.RuneSelf:
			width++
		case isUsualChinese(r):
			width += 2
		default:
			width += widths().RuneWidth(r)
		}
	}
	return width
}

// isUsualChinese covers ideographs and their punctuation, which spares most scripts the 2 MB table of all widths.
func isUsualChinese(r rune) bool {
	return 0x4E00 <= r && r <= 0x9FFF || 0x3000 <= r && r <= 0x3029 || 0xFF01 <= r && r <= 0xFF60
}

func hasLineBreak(text string) bool {
	return strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0
}

// lineEndingOf returns the first line ending that lies between tokens or
// comments. Those inside a string are data, and say nothing about the file.
func lineEndingOf(file *ast.File) string {
	if !strings.Contains(file.Source, "\r") {
		return "\n"
	}
	tokens, comments := file.Tokens, file.Comments
	for from := int32(-1); len(tokens) > 0; {
		start, end := tokens[0].Start, tokens[0].End
		if len(comments) > 0 && comments[0].Start < start {
			start, end, comments = comments[0].Start, comments[0].End, comments[1:]
		} else {
			tokens = tokens[1:]
		}
		if from >= 0 && hasLineBreak(file.Source[from:start]) {
			return firstLineEnding(file.Source[from:start])
		}
		from = end
	}
	return firstLineEnding(file.Source)
}

func firstLineEnding(text string) string {
	switch i := strings.IndexByte(text, '\n'); {
	case i < 0:
		return "\r"
	case i > 0 && text[i-1] == '\r':
		return "\r\n"
	}
	return "\n"
}
