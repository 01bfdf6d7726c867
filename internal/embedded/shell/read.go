package shell

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

// reference is a plain $name in the SQL.
type reference struct {
	name       string
	variable   string // see variableOf
	start, end int    // in the SQL
	node       syntax.Node
	runsOn     bool   // no semicolon follows it
	after      string // the variable directly before it, if any
}

// completes reports whether the statement that r stands in has other words too.
func (s *SQL) completes(r reference) bool {
	before, after := strings.TrimSpace(s.Text[:r.start]), strings.TrimSpace(s.Text[r.end:])
	return before != "" && !strings.HasSuffix(before, ";") && !strings.HasSuffix(before, "}") ||
		after != "" && after[0] != ';' && after[0] != '$'
}

// isContinued reports whether r holds the start of a statement, as in "$query LIMIT 10".
func (s *SQL) isContinued(r reference) bool {
	before, after := strings.TrimSpace(s.Text[:r.start]), strings.TrimSpace(s.Text[r.end:])
	word := after[:len(after)-len(strings.TrimLeft(after, nameBytes))]
	clauses := []string{"where", "and", "or", "group", "having", "order", "sort", "distribute", "limit", "join", "left", "inner"}
	return (before == "" || strings.HasSuffix(before, ";")) && slices.Contains(clauses, strings.ToLower(word))
}

// runsOn reports whether text put after s would join its last statement or comment.
func (s *SQL) runsOn() bool {
	const next = "x"
	tokens, _ := lexer.Lex(s.Text + next)
	last := len(tokens) - 2 // before the end of the text
	return last < 0 || int(tokens[last].Start) != len(s.Text) || last > 0 && tokens[last-1].Kind != ast.Semicolon
}

// cutLeading removes $name from the start of s, and reports whether it was there.
func (s *SQL) cutLeading(name string) bool {
	if len(s.references) == 0 || s.references[0].name != name || strings.TrimSpace(s.Text[:s.references[0].start]) != "" {
		return false
	}
	cut := s.references[0].end
	s.Text, s.references = s.Text[cut:], s.references[1:]
	s.stretches = slices.DeleteFunc(s.stretches, func(in stretch) bool { return in.inSQL < cut })
	for i := range s.stretches {
		s.stretches[i].inSQL -= cut
	}
	for i := range s.references {
		s.references[i].start -= cut
		s.references[i].end -= cut
	}
	return true
}

// reader turns shell words into the text that the command would receive.
type reader struct {
	*finder
	sql         *SQL
	text        strings.Builder
	quotedNames []reference // `name` without backslashes
}

func (f *finder) read(at syntax.Node, fill func(*reader)) *SQL {
	r := reader{finder: f, sql: &SQL{source: f.source, script: f, start: int(at.Pos().Offset())}}
	r.text.Grow(len(f.text(at)))
	fill(&r)
	r.sql.Text = r.text.String()
	r.sql.backquoted = slices.ContainsFunc(f.backquoted, func(n syntax.Node) bool {
		return at.Pos().After(n.Pos()) && n.End().After(at.Pos())
	})
	text := f.text(at)
	if word, ok := at.(*syntax.Word); ok && r.sql.backquoted && !slices.ContainsFunc(word.Parts, isSingleQuoted) {
		text = strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(text) // either reading joins the lines
	}
	if r.sql.backquoted && strings.Contains(text, `\`) {
		r.sql.unknown = "backslashes inside `...` are read twice; write $(...) instead"
	}
	r.refuseQuotedNames()
	return r.sql
}

func isSingleQuoted(part syntax.WordPart) bool {
	_, ok := part.(*syntax.SglQuoted)
	return ok
}

// refuseQuotedNames reports a name in backticks that the shell would run, and so drop from the SQL.
func (r *reader) refuseQuotedNames() {
	if len(r.quotedNames) == 0 {
		return
	}
	tokens, _ := lexer.Lex(r.sql.Text)
	for _, name := range r.quotedNames {
		for int(tokens[0].End) <= name.start {
			tokens = tokens[1:]
		}
		if t := tokens[0]; int(t.Start) <= name.start && (t.Kind == ast.PlaceholderToken || t.Kind == ast.Word) {
			r.sql.unknown = "the shell runs `" + name.name + "` as a command; put a backslash before each backtick"
			r.sql.unknownAt = name.node
			return
		}
	}
}

// isQuotedName reports whether what stands between two backticks is more like a column than a command.
func (f *finder) isQuotedName(text string) bool {
	commands := []string{"whoami", "logname", "hostname", "nproc", "uuidgen"}
	return !strings.ContainsAny(text, " \t\n/$-") && f.functions[text] == nil && !slices.Contains(commands, text)
}

func (f *finder) readArgument(word *syntax.Word) *SQL {
	sql := f.readValue(word)
	if _, bare := word.Parts[0].(*syntax.ParamExp); bare && len(word.Parts) == 1 {
		sql.unknown = "without quotes, the shell splits it into words"
	}
	return sql
}

func (f *finder) readAssigned(value syntax.Node) *SQL {
	switch v := value.(type) {
	case *syntax.Word:
		return f.readValue(v)
	case argument:
		return f.readArgument(v.Word)
	}
	return f.readDocument(value.(*syntax.Redirect))
}

// readValue is readWord, but sees through $(cat <<EOF ... EOF).
func (f *finder) readValue(word *syntax.Word) *SQL {
	parts := word.Parts
	if len(parts) == 1 {
		if quoted, ok := parts[0].(*syntax.DblQuoted); ok {
			parts = quoted.Parts
		}
	}
	if len(parts) != 1 {
		return f.readWord(word)
	}
	if command, ok := parts[0].(*syntax.CmdSubst); ok && len(command.Stmts) == 1 {
		stmt := command.Stmts[0]
		if cat, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(cat.Args) == 1 && cat.Args[0].Lit() == "cat" &&
			len(stmt.Redirs) == 1 && stmt.Redirs[0].Hdoc != nil {
			return f.readDocument(stmt.Redirs[0])
		}
	}
	return f.readWord(word)
}

func (f *finder) readWord(word *syntax.Word) *SQL {
	return f.read(word, func(r *reader) {
		for _, part := range word.Parts {
			start, end := int(part.Pos().Offset()), int(part.End().Offset())
			switch p := part.(type) {
			case *syntax.SglQuoted:
				if p.Dollar {
					r.sql.unknown = "it is written in $'...' quotes"
				}
				r.literal(start+1, end-1, singleQuoted)
			case *syntax.DblQuoted:
				r.expanding(start+strings.IndexByte(f.source[start:], '"')+1, end-1, p.Parts, doubleQuoted)
			default:
				r.expanding(start, end, []syntax.WordPart{part}, unquoted)
			}
		}
	})
}

func (f *finder) readDocument(redirect *syntax.Redirect) *SQL {
	written := f.text(redirect.Word)
	delimiter := strings.NewReplacer(`'`, "", `"`, "", `\`, "").Replace(strings.TrimSpace(written))
	start := int(redirect.Hdoc.Pos().Offset())
	end := start
	for line := range strings.Lines(f.source[start:]) {
		if redirect.Op == syntax.DashHdoc && strings.Trim(line, "\t\r\n") == delimiter || strings.TrimRight(line, "\r\n") == delimiter {
			break
		}
		end += len(line)
	}
	return f.read(redirect.Hdoc, func(r *reader) {
		r.sql.delimiter = delimiter
		if strings.ContainsAny(written, `'"\`) {
			r.literal(start, end, verbatimDocument)
		} else {
			r.expanding(start, end, redirect.Hdoc.Parts, document)
		}
	})
}

// expanding reads the source from start to end, in which parts lie.
func (r *reader) expanding(start, end int, parts []syntax.WordPart, q quoting) {
	for _, part := range parts {
		if _, literal := part.(*syntax.Lit); !literal && int(part.End().Offset()) <= end {
			r.literal(start, int(part.Pos().Offset()), q)
			r.expansion(part, q)
			start = int(part.End().Offset())
		}
	}
	r.literal(start, end, q)
}

func (r *reader) literal(start, end int, q quoting) {
	for i := start; i < end; {
		from := i
		if r.source[i] == '\\' && i+1 < end && q.expands() {
			if rest := r.source[i+1 : end]; rest[0] == '\n' || strings.HasPrefix(rest, "\r\n") {
				i += 2 + strings.IndexByte(rest, '\n')
				continue
			} else if q == unquoted || strings.IndexByte(q.special(), rest[0]) >= 0 {
				i++
			}
		}
		plain, _, _ := strings.Cut(r.source[i+1:end], `\`)
		text := r.source[i : i+1+len(plain)]
		r.write(text, origin{start: from, end: i + 1, quoting: q})
		r.sql.hasOwnText = r.sql.hasOwnText || strings.Trim(text, " \t\r\n;") != ""
		i += len(text)
	}
}

// expansion writes $name as ${name}, and anything more involved as a placeholder named after its text.
func (r *reader) expansion(part syntax.WordPart, q quoting) {
	written := r.finder.text(part)
	placeholder := fmt.Sprintf("%s%08x}", computedPrefix, crc32.ChecksumIEEE([]byte(written)))
	if p, ok := part.(*syntax.ParamExp); ok && r.isPlain(p) {
		placeholder = "${" + p.Param.Value + "}"
		start := r.text.Len()
		r.sql.references = append(r.sql.references, reference{
			name: p.Param.Value, variable: r.variableOf(p), start: start, end: start + len(placeholder), node: part,
		})
	}
	if name := strings.Trim(written, "`"); name != written && r.isQuotedName(name) {
		r.quotedNames = append(r.quotedNames, reference{name: name, start: r.text.Len(), node: part})
	}
	r.write(placeholder, origin{start: int(part.Pos().Offset()), end: int(part.End().Offset()), quoting: q, expanded: true})
}

// write adds one stretch, given the origin of its first byte.
func (r *reader) write(text string, first origin) {
	r.sql.stretches = append(r.sql.stretches, stretch{r.text.Len(), first})
	r.text.WriteString(text)
}
