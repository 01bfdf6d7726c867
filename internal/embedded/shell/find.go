// Package shell finds the SQL that a shell script hands to hive, beeline, spark-sql or
// odpscmd, and writes edits of that SQL back with the script's quoting.
package shell

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// These bound the shell parser, which recurses without a limit of its own.
const (
	MaxSize     = 512 << 10
	maxBrackets = 30_000
)

// IsScript reports whether a file's name is that of a shell script.
func IsScript(name string) bool { return strings.EqualFold(path.Ext(name), ".sh") }

// Skip is a place whose SQL cannot be known without running the script.
type Skip struct {
	Start, End int
	Reason     string
}

type finder struct {
	source     string
	script     *syntax.File
	assigned   map[string][]syntax.Node      // the words and here-documents that each variable is given
	piped      map[*syntax.Stmt]*syntax.Stmt // the command that writes to each one's input
	files      map[string]*syntax.Stmt       // the last command so far that wrote each file
	variables  map[string]bool               // assigned or expanded anywhere
	entered    map[string]bool               // variables that read or printf fills
	fragments  map[string]bool               // variables whose text is completed elsewhere
	appended   map[string]bool               // variables that grow at their end
	handovers  map[string][]handover         // of each variable, in source order
	functions  map[string]*function
	declared   []*function // in source order
	backquoted []syntax.Node
	wanted     []reference
	engines    Engines            // of the SQL being added
	enginesFor map[string]Engines // of each wanted variable
	found      []*SQL
	skipped    []Skip

	written         map[string]bool // every file that the script writes
	changed         map[string]bool // see reprocessed
	holder          string          // of the SQL being added, or "" if it goes straight to a client
	scopes          map[string]*scope
	clientVariables map[string]bool
	// For Given: the values of words, and of the variables on the clients' command lines.
	spelt, defined map[string]string

	loops  map[string][]*syntax.ForClause // by their variable
	always map[*syntax.Stmt]bool
	runs   []Run
}

// Script is a shell script that is searched for SQL at most once.
type Script struct {
	Source string
	search func() (*finder, []Skip)
}

// Open does no work until the script is asked something.
func Open(source string) *Script {
	return &Script{Source: source, search: sync.OnceValues(func() (*finder, []Skip) {
		f, skipped := newFinder(source)
		if f != nil {
			f.find()
		}
		return f, skipped
	})}
}

// Find returns the SQL in the script, in source order, and what it had to skip.
func (s *Script) Find() ([]*SQL, []Skip) {
	if !mentionsClient(s.Source) && !strings.Contains(s.Source, hiveExtension) {
		return nil, nil
	}
	f, skipped := s.search()
	if f == nil {
		return nil, skipped
	}
	return f.found, f.skipped
}

// Runs returns the files that the script has a client run, in source order.
func (s *Script) Runs() []Run {
	if !strings.Contains(s.Source, "-f") && !strings.Contains(s.Source, "-s") && !strings.Contains(s.Source, "<") || !mentionsClient(s.Source) {
		return nil
	}
	if f, _ := s.search(); f != nil {
		return f.runs
	}
	return nil
}

// newFinder parses a script, or says why it cannot.
func newFinder(source string) (*finder, []Skip) {
	if len(source) > MaxSize {
		return nil, []Skip{{Reason: fmt.Sprintf("the shell script is larger than the limit of %d KB", MaxSize>>10)}}
	}
	if strings.Count(source, "(")+strings.Count(source, "{")+strings.Count(source, "[") > maxBrackets {
		return nil, []Skip{{Reason: fmt.Sprintf("the shell script has more brackets than the limit of %d", maxBrackets)}}
	}
	script, err := parse(source)
	if problem, ok := errors.AsType[syntax.ParseError](err); ok {
		at := min(int(problem.Pos.Offset()), len(source))
		return nil, []Skip{{at, at, "the shell script does not parse: " + problem.Text}}
	} else if err != nil {
		return nil, []Skip{{Reason: "the shell script does not parse: " + err.Error()}}
	}
	f := &finder{
		source: source, script: script, assigned: map[string][]syntax.Node{}, variables: map[string]bool{}, fragments: map[string]bool{},
		appended: map[string]bool{}, piped: map[*syntax.Stmt]*syntax.Stmt{}, files: map[string]*syntax.Stmt{},
		handovers: map[string][]handover{}, functions: map[string]*function{}, enginesFor: map[string]Engines{},
		written: map[string]bool{}, entered: map[string]bool{}, scopes: map[string]*scope{}, clientVariables: map[string]bool{},
		loops: map[string][]*syntax.ForClause{}, always: map[*syntax.Stmt]bool{},
	}
	syntax.Walk(script, f.noteVariables)
	f.noteFunctions(script)
	return f, nil
}

func (f *finder) find() {
	if mentionsOtherDatabase(f.source) {
		f.noteHandovers(f.script, 0, "")
	}
	f.changed = f.reprocessed(f.script)
	f.noteAlways(f.script.Stmts...)
	syntax.Walk(f.script, f.noteCalls)
	f.addHiveFiles()
	f.resolve()
	slices.SortStableFunc(f.runs, func(a, b Run) int { return a.Start - b.Start })
	slices.SortFunc(f.found, func(a, b *SQL) int { return a.Offset(0) - b.Offset(0) })
	slices.SortFunc(f.skipped, func(a, b Skip) int { return a.Start - b.Start })
}

// parse reads source as Bash does. What stands in for text has the same length, so offsets hold.
func parse(source string) (*syntax.File, error) {
	const mostRetries = 16
	if rest, ok := strings.CutPrefix(source, "\uFEFF"); ok {
		source = "   " + rest
	}
	for retries := 0; ; retries++ {
		script, err := syntax.NewParser().Parse(strings.NewReader(source), "")
		problem, ok := errors.AsType[syntax.ParseError](err)
		if !ok || retries == mostRetries || !strings.HasPrefix(problem.Text, "`!` cannot form a statement") {
			return script, err
		}
		// Bash takes a lone "!", which is often left over from a here-document.
		at := problem.Pos.Offset()
		source = source[:at] + strings.Replace(source[at:], "!", ":", 1)
	}
}

func (f *finder) text(n syntax.Node) string {
	return f.source[n.Pos().Offset():min(int(n.End().Offset()), len(f.source))]
}

func (f *finder) skip(n syntax.Node, reason string) {
	start := int(n.Pos().Offset())
	line, _, _ := strings.Cut(f.text(n), "\n")
	f.skipped = append(f.skipped, Skip{start, start + len(strings.TrimRight(line, "\r")), reason})
}

func (f *finder) noteVariables(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Assign:
		if n.Name == nil || n.Value == nil {
			break
		}
		name := n.Name.Value
		f.variables[name], f.assigned[name] = true, append(f.assigned[name], n.Value)
		f.appended[name] = f.appended[name] || n.Append
	case *syntax.Stmt:
		if name, document := readInto(n); document != nil {
			f.variables[name], f.assigned[name] = true, append(f.assigned[name], document)
		}
		if args := arguments(n); len(args) > 0 && variableSetBy(args) != "" {
			f.variables[variableSetBy(args)], f.entered[variableSetBy(args)] = true, true
		}
	case *syntax.Redirect:
		if writesFile(n) {
			f.written[f.fileName(n.Word)] = true
		}
	case *syntax.ForClause:
		if items, ok := n.Loop.(*syntax.WordIter); ok {
			f.variables[items.Name.Value], f.loops[items.Name.Value] = true, append(f.loops[items.Name.Value], n)
		}
	case *syntax.ParamExp:
		if n.Param != nil {
			f.variables[n.Param.Value] = true
		}
	case *syntax.CmdSubst:
		if n.Backquotes {
			f.backquoted = append(f.backquoted, n)
		}
	}
	return true
}

// add keeps sql, and notes the variables in it that stand for whole statements.
func (f *finder) add(at syntax.Node, sql *SQL) {
	if sql.unknown != "" {
		f.skip(cmp.Or(sql.unknownAt, at), sql.unknown)
		return
	}
	if i := slices.IndexFunc(sql.references, sql.isContinued); i >= 0 {
		f.fragments[sql.references[i].variable] = true
		f.skip(sql.references[i].node, "its statement is put together from pieces")
		return
	}
	own := sql.Text
	opens := make([]bool, len(sql.references)) // only other variables precede it in its statement
	for i, r := range sql.references {
		before := strings.TrimSpace(own[:r.start])
		opens[i] = before == "" || strings.HasSuffix(before, ";") || i > 0 && opens[i-1] && len(before) <= len(strings.TrimSpace(own[:sql.references[i-1].end]))
	}
	for i, r := range slices.Backward(sql.references) {
		after := strings.TrimSpace(own[r.end:])
		r.runsOn = after != "" && after[0] != ';'
		follows := i > 0 && strings.TrimSpace(own[sql.references[i-1].end:r.start]) == ""
		leads := i+1 < len(sql.references) && strings.TrimSpace(sql.Text[r.end:sql.references[i+1].start]) == ""
		if opens[i] && (!r.runsOn || leads) {
			if follows {
				r.after = sql.references[i-1].variable
			}
			f.wanted = append(f.wanted, r)
			f.enginesFor[r.variable] |= f.engines
		} else {
			f.fragments[r.variable] = true
		}
	}
	if sql.hasOwnText {
		sql.Engines, sql.stored, sql.reprocessed = f.engines, f.holder != "", f.changed[f.holder]
		f.found = append(f.found, sql)
	} else if len(sql.references) == 0 && strings.Trim(own, " \t\r\n;") != "" {
		f.skip(at, "it is computed when the script runs")
	}
}
