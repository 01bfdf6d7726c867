package shell

import (
	"errors"
	"fmt"
	"strings"
)

// contextSize is how many bytes on each side tell one use of a symbol from another.
const contextSize = 32

// A use is a placeholder or special character, alone or with the text beside it on its line.
type use struct{ before, symbol, after string }

func useAt(text string, start, end int) use {
	before, after := text[max(0, start-contextSize):start], text[end:min(len(text), end+contextSize)]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	return use{strings.TrimLeft(before, " \t"), text[start:end], strings.TrimRight(after, " \t\r;")}
}

// model returns the place in the script that is most like text[start:end].
func (s *SQL) model(text string, start, end int) (origin, bool) {
	if s.uses == nil {
		s.noteUses()
	}
	if o, ok := s.uses[useAt(text, start, end)]; ok {
		return o, true
	}
	o, ok := s.uses[use{symbol: text[start:end]}]
	return o, ok
}

func (s *SQL) noteUses() {
	s.uses = map[use]origin{}
	for end := 0; ; {
		next := strings.IndexAny(s.Text[end:], `$\`)
		if next < 0 {
			return
		}
		start := end + next
		for end = start + 1; s.splitsExpansion(end); {
			end++
		}
		for _, u := range [...]use{useAt(s.Text, start, end), {symbol: s.Text[start:end]}} {
			if _, seen := s.uses[u]; !seen {
				s.uses[u] = s.originOf(start)
			}
		}
	}
}

// quote writes text so that the client receives it as it is, with the script's own variables expanded.
// A shell has several ways to write most things, so it follows the script's own: text that only moves stays the same.
func (s *SQL) quote(text string, q quoting) (string, error) {
	var quoted strings.Builder
	for i := 0; i < len(text); i++ {
		end, err := s.expansionEnd(text, i)
		switch c := text[i]; {
		case err != nil:
			return "", err
		case end > i:
			written, err := s.expansion(text, i, end, q)
			if err != nil {
				return "", err
			}
			quoted.WriteString(written)
			i = end - 1
		case q == singleQuoted && c == '\'':
			quoted.WriteString(`'\''`)
		case strings.IndexByte(q.special(), c) >= 0 && !s.staysBare(text, i, q):
			quoted.Write([]byte{'\\', c})
		default:
			quoted.WriteByte(c)
		}
	}
	if s.backquoted && strings.ContainsAny(quoted.String(), "\\`") {
		return "", errors.New("it needs escapes inside `...`; write $(...) instead")
	}
	return quoted.String(), nil
}

// staysBare reports whether text[i] is like the $ of '$.id' or the backslash
// of '\t': it needs no escape where it stands, and the script gives it none.
func (s *SQL) staysBare(text string, i int, q quoting) bool {
	if i+1 == len(text) {
		return false
	}
	switch c, next := text[i], text[i+1]; {
	case c == '$' && strings.IndexByte(".')| ,", next) >= 0, c == '\\' && strings.IndexByte(q.special()+"\r\n", next) < 0:
		o, ok := s.model(text, i, i+1)
		return ok && o.end-o.start == 1
	}
	return false
}

// expansionEnd returns the end of the ${name} at text[i] if that is the shell's to expand, or else i.
func (s *SQL) expansionEnd(text string, i int) (int, error) {
	if !strings.HasPrefix(text[i:], "${") {
		return i, nil
	}
	end := i + strings.IndexByte(text[i:], '}') + 1
	if end == i {
		return i, nil
	}
	name, placeholder := text[i+2:end-1], text[i:end]
	if strings.HasPrefix(placeholder, computedPrefix) {
		return end, nil
	}
	expanded := 0
	for _, r := range s.references {
		if r.name == name {
			expanded++
		}
	}
	switch literal := strings.Count(s.Text, placeholder) > expanded; {
	case literal && expanded > 0:
		return i, fmt.Errorf("%s is both a shell variable and the client's", placeholder)
	case literal, expanded == 0 && !s.script.variables[name] && s.script.clientKnows(name):
		return i, nil
	case expanded == 0 && !s.script.isSetFor(name, s):
		return i, fmt.Errorf("%s is not sure to have its value at this point of the script", placeholder)
	}
	return end, nil
}

// expansion returns what makes the shell fill in the placeholder text[start:end], where q is in force.
func (s *SQL) expansion(text string, start, end int, q quoting) (string, error) {
	placeholder := text[start:end]
	written, around := placeholder, q
	o, found := s.model(text, start, end)
	if found {
		written, around = s.source[o.start:o.end], o.quoting
	}
	switch isComputed := strings.HasPrefix(placeholder, computedPrefix); {
	case isComputed && (!found || !isRepeatable(written)):
		return "", errors.New("it would move or repeat a computed shell expansion; assign that to a variable first")
	case q == verbatimDocument || !isRepeatable(written):
		return "", fmt.Errorf("%s would not have the same value there", placeholder)
	case around == singleQuoted:
		around = doubleQuoted
	}
	if around != q {
		return q.mark() + around.mark() + written + around.mark() + q.mark(), nil
	}
	if !strings.HasSuffix(written, "}") && (end == len(text) || strings.IndexByte(nameBytes, text[end]) >= 0) {
		return placeholder, nil
	}
	return written, nil
}

// isRepeatable reports whether an expansion only reads variables, as ${day:0:6} does.
func isRepeatable(written string) bool {
	for _, effect := range [...]string{"(", "`", "$[", "=", "++", "--", "RANDOM", "SECONDS"} {
		if strings.Contains(written, effect) {
			return false
		}
	}
	return true
}
