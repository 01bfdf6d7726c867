package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
)

const (
	// computedPrefix starts the placeholder for $(command), ${x:-y} and the like.
	computedPrefix = "${shell_"
	nameBytes      = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
)

type quoting uint8

const (
	unquoted quoting = iota
	singleQuoted
	doubleQuoted
	document         // <<EOF
	verbatimDocument // <<'EOF'
)

func (q quoting) expands() bool { return q != singleQuoted && q != verbatimDocument }

// mark returns the quote that opens and closes q within a word.
func (q quoting) mark() string {
	switch q {
	case singleQuoted:
		return "'"
	case doubleQuoted:
		return `"`
	}
	return ""
}

// special returns the characters that take a backslash.
func (q quoting) special() string {
	switch q {
	case doubleQuoted:
		return "\\$`\""
	case document:
		return "\\$`"
	}
	return ""
}

// SQL is the text that one word or here-document gives a client.
type SQL struct {
	Text    string // with each shell expansion as a ${placeholder}
	Engines Engines

	source      string
	start       int
	stretches   []stretch
	references  []reference
	uses        map[use]origin // built on first need
	script      *finder
	stored      bool   // in a variable or a file, to be run later
	reprocessed bool   // the client may get another text than this
	delimiter   string // of its here-document, if it is one
	backquoted  bool
	hasOwnText  bool        // it is more than expansions, blanks and semicolons
	unknown     string      // why Text cannot be trusted
	unknownAt   syntax.Node // the cause, if it is one part of the text
}

func (s *SQL) String() string { return s.Text }

// Dialect returns that of the one engine that runs s, or nil.
func (s *SQL) Dialect() *dialect.Dialect { return s.Engines.Dialect() }

// Fills reports whether Text holds an expansion of the shell variable name.
func (s *SQL) Fills(name string) bool {
	return slices.ContainsFunc(s.references, func(r reference) bool { return r.name == name })
}

// Edits turns edits of Text into edits of the script, or says why it cannot.
func (s *SQL) Edits(inSQL []finding.Edit) ([]finding.Edit, error) {
	if s.reprocessed {
		return nil, errors.New("the script changes this text, or passes it on without quotes, before it runs")
	}
	edits := slices.Clone(inSQL)
	for i := range edits {
		if err := s.place(&edits[i]); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

func (s *SQL) place(e *finding.Edit) (err error) {
	if s.splitsExpansion(e.Start) || s.splitsExpansion(e.End) {
		return errors.New("it would cut a shell expansion in two")
	}
	var opening, closing quoting // what is in force where the edit starts and ends
	switch {
	case e.Start < e.End:
		first, last := s.originOf(e.Start), s.originOf(e.End-1)
		e.Start, e.End, opening, closing = first.start, last.end, first.quoting, last.quoting
	case e.Start == len(s.Text) || e.Start > 0 && s.originOf(e.Start-1).quoting != unquoted:
		before := s.originOf(e.Start - 1)
		e.Start, e.End, opening, closing = before.end, before.end, before.quoting, before.quoting
	default:
		after := s.originOf(e.Start)
		e.Start, e.End, opening, closing = after.start, after.start, after.quoting, after.quoting
	}
	if s.delimiter != "" && slices.ContainsFunc(strings.Split(e.Text, "\n")[1:], func(line string) bool { return strings.Trim(line, "\t\r") == s.delimiter }) {
		return errors.New("its line " + s.delimiter + " would end the here-document")
	}
	inside, open := opening, ""
	if opening == unquoted {
		inside, open = doubleQuoted, `"`
	}
	if e.Text, err = s.quote(e.Text, inside); err != nil {
		return err
	}
	if e.Text = open + e.Text; inside != closing {
		e.Text += inside.mark() + closing.mark()
	}
	if opening.expands() && joins(s.source[:e.Start], e.Text+s.source[e.End:min(e.End+1, len(s.source))]) {
		return errors.New("it would run into the $ or backslash before it")
	}
	return nil
}

// joins reports whether the shell would read the start of after as more of an expansion or escape that ends before.
func joins(before, after string) bool {
	if (len(before)-len(strings.TrimRight(before, `\`)))%2 == 1 {
		return true
	}
	stem := strings.TrimRight(before, nameBytes)
	return strings.HasSuffix(stem, "$") && (stem == before || strings.TrimLeft(after, nameBytes) != after)
}
