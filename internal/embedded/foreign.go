package embedded

import (
	"slices"
	"strings"
	"sync"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

// Foreign is the SQL of another engine in a SQL file. The zero value is none.
type Foreign struct {
	Engine string // as messages spell it
	// Whole means that all of the file is that engine's. Otherwise only some
	// statements are, as when the DDL of an export's target is kept beside its source.
	Whole bool

	statements [][2]int // their offsets, in order
}

// Covers reports whether an offset lies in the other engine's SQL.
func (f Foreign) Covers(offset int) bool {
	i, _ := slices.BinarySearchFunc(f.statements, offset, func(s [2]int, at int) int { return s[1] - at })
	return f.Whole || i < len(f.statements) && f.statements[i][0] <= offset
}

// Note says what is left alone, or is "".
func (f Foreign) Note() string {
	switch {
	case f.Whole:
		return "left alone: it is written for " + f.Engine
	case f.Engine != "":
		return "its statements for " + f.Engine + " are left alone"
	}
	return ""
}

// ownFlag is stronger than warehouseMark, most of which Impala has too.
var ownFlag = later(`(?im)^\s*set\s+(hive|odps|spark|mapred|mapreduce|tez)\.`)

// dataWorksBanner is the first line that DataWorks gives a MaxCompute node.
var dataWorksBanner = later(`(?i)^\x{FEFF}?--\s*(odps|maxcompute) sql`)

var shellLine = later(`^#!.*[/ ](ba|k|z|da)?sh\b`)

var freeMarkerTag = later(`(?m)^\s*<#(if|list|assign|setting)\s`)

// quotedScript matches the start of a file that a launcher pastes after "hive -e", quotes and all.
var quotedScript = later(`(?i)^"\s*(--|(set|use|select|with|insert|create|drop|alter)\s)`)

// ForeignIn returns what of a SQL file is plainly written for an engine that odpsfmt does not read.
func ForeignIn(text string) (found Foreign) {
	if reader := firstReader(text); reader != "" {
		return Foreign{Engine: reader, Whole: true}
	}
	if !foreignHints.AnyIn(text) || dataWorksBanner().MatchString(text) {
		return found
	}
	tokens, _ := lexer.Lex(text)
	var others [][]ast.Token
	forHive := sync.OnceValue(func() bool { return ownFlag().MatchString(text) })
	for len(tokens) > 1 {
		end := slices.IndexFunc(tokens, func(t ast.Token) bool { return t.Kind == ast.Semicolon || t.Kind == ast.EOF })
		statement, span := tokens[:end], [2]int{int(tokens[0].Start), int(tokens[end].End)}
		tokens = tokens[end+1:]
		switch engine := engineOf(text, statement); {
		case engine == "", engine == impala && forHive():
			others = append(others, statement)
		case engine == flink, engine == impala:
			return Foreign{Engine: engine, Whole: true}
		default:
			if first := statement[0]; strings.EqualFold(text[first.Start:first.End], "declare") {
				span[1], tokens = blockEnd(text, span[1], tokens)
			}
			found.Engine, found.statements = engine, append(found.statements, span)
		}
	}
	found.Whole = found.Engine != "" && !slices.ContainsFunc(others, func(s []ast.Token) bool { return warehouseMark().MatchString(outline(text, s)) })
	return found
}

// blockEnd returns the end of the PL/SQL block that goes on in tokens, and the tokens after it. Without an END, it is over at once.
func blockEnd(text string, end int, tokens []ast.Token) (int, []ast.Token) {
	for i := 1; i+1 < len(tokens); i++ {
		word, next := text[tokens[i].Start:tokens[i].End], tokens[i+1]
		if strings.EqualFold(word, "declare") {
			break
		}
		if tokens[i-1].Kind == ast.Semicolon && strings.EqualFold(word, "end") && (next.Kind == ast.Semicolon || next.Kind == ast.EOF) {
			return int(next.End), tokens[i+2:]
		}
	}
	return end, tokens
}

// firstReader names a program that must turn text into SQL before any engine can read it, or is "".
func firstReader(text string) string {
	switch bare := strings.Trim(text, " \t\r\n\uFEFF"); {
	case strings.HasPrefix(bare, "#!") && shellLine().MatchString(bare):
		return "a shell"
	case strings.HasPrefix(bare, `"`) && strings.HasSuffix(bare, `"`) && quotedScript().MatchString(bare), escapesBackticks(text):
		return "a shell, in double quotes"
	case strings.Contains(text, "<#") && freeMarkerTag().MatchString(text):
		return "FreeMarker"
	}
	return ""
}

// escapesBackticks reports whether a name starts with \` outside strings and comments.
func escapesBackticks(text string) bool {
	if !strings.Contains(text, "\\`") {
		return false
	}
	tokens, _ := lexer.Lex(text)
	return slices.ContainsFunc(tokens, func(t ast.Token) bool { return t.Kind == ast.Invalid && strings.HasPrefix(text[t.Start:], "\\`") })
}
