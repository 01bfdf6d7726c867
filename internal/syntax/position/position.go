// Package position turns byte offsets into the lines and columns that people
// and other programs count.
package position

import (
	"encoding/binary"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// BOM is the byte order mark, which stays in the text but has no column.
const BOM = "\uFEFF"

// Unit is what a column counts.
type Unit uint8

// The column units.
const (
	Characters Unit = iota
	Bytes
	UTF16
)

// Point is a line and a column, both starting at 1.
type Point struct{ Line, Column int }

// Index holds the line starts of one text. A line ends after each "\n".
type Index struct {
	text   string
	starts []int
	// marks count the text up to every stride-th byte, so that a column far
	// along a line is not counted from its start. Text in ASCII has none.
	marks func() []mark
}

const stride = 256

// mark is the width of the text before offset, where a character starts.
type mark struct{ offset, characters, utf16 int }

// advance returns the mark of a later offset.
func (m mark) advance(text string, offset int) mark {
	for _, r := range text[m.offset:offset] {
		m.characters++
		m.utf16 += utf16.RuneLen(r)
	}
	m.offset = offset
	return m
}

// NextNonASCII returns the offset of the first such byte from i on, or the end of text.
func NextNonASCII(text string, i int) int {
	const highBits = 0x8080808080808080
	for i+8 <= len(text) && binary.LittleEndian.Uint64([]byte(text[i:i+8]))&highBits == 0 {
		i += 8
	}
	for i < len(text) && text[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func marksOf(text string) []mark {
	if NextNonASCII(text, 0) == len(text) {
		return nil
	}
	marks := make([]mark, 1, len(text)/stride+1)
	for offset := stride; offset < len(text); offset += stride {
		start := offset
		for start > offset-utf8.UTFMax && !utf8.RuneStart(text[start]) {
			start--
		}
		if !utf8.RuneStart(text[start]) { // a stray byte, which counts alone
			start = offset
		}
		marks = append(marks, marks[len(marks)-1].advance(text, start))
	}
	return marks
}

// NewIndex indexes text.
func NewIndex(text string) *Index {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	if strings.HasPrefix(text, BOM) {
		starts[0] = len(BOM)
	}
	offset := 0
	for line := range strings.Lines(text) {
		offset += len(line)
		if line[len(line)-1] == '\n' {
			starts = append(starts, offset)
		}
	}
	return &Index{text: text, starts: starts, marks: sync.OnceValue(func() []mark { return marksOf(text) })}
}

// Line returns the line that holds offset.
func (x *Index) Line(offset int) int {
	return max(sort.SearchInts(x.starts, offset+1), 1)
}

// LineStart returns the offset of a line, or the text's length past the last.
func (x *Index) LineStart(line int) int {
	if line > len(x.starts) {
		return len(x.text)
	}
	return x.starts[line-1]
}

// Point returns the line and column of offset.
func (x *Index) Point(offset int, unit Unit) Point {
	line := x.Line(offset)
	start := min(x.starts[line-1], offset)
	from, to := mark{offset: start}, mark{}
	switch {
	case unit == Bytes, offset-start > stride && x.marks() == nil:
		return Point{Line: line, Column: offset - start + 1}
	case offset-start > stride:
		from, to = x.markAt(start), x.markAt(offset)
	default:
		to = from.advance(x.text, offset)
	}
	if unit == UTF16 {
		return Point{Line: line, Column: to.utf16 - from.utf16 + 1}
	}
	return Point{Line: line, Column: to.characters - from.characters + 1}
}

func (x *Index) markAt(offset int) mark {
	marks := x.marks()
	return marks[min(offset/stride, len(marks)-1)].advance(x.text, offset)
}
