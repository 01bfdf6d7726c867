// Package merge moves statements that scan the same rows into one script, where
// the multi-insert rule makes them share the scan. It writes nothing.
package merge

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config/directive"
	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/engine"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/sema/estimate"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/graph"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/schedule"
)

// Rule is the rule that does each merge.
const Rule = "multi-insert"

// mostStatements bounds the part of a script that is looked at, since each merge analyses the script again.
const mostStatements = 500

const scansAgain = " scans the source again for each branch of a multi-insert"

// A digest stands for a text that is only ever compared.
type digest [16]byte

func digestOf(parts ...string) digest {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return digest(sum[:len(digest{})])
}

// Facts are the statements of one script that could share a scan. They keep neither its text nor its tree.
type Facts struct {
	path   string
	pieces int
	loads  []*load
	// changed are the tables that it writes, empties, alters or drops.
	changed      []catalog.Name
	creates      []catalog.Name // also those that may exist
	prepares     bool           // it may make a function, or something else that later scripts need
	hosts        []string       // the scripts that its notes of earlier merges name
	placeholders []string
	variables    map[string]string // the values that its settings give them
}

// load is a statement that fills one table from one SELECT.
type load struct {
	*Facts
	at     catalog.Origin
	offset int          // in the file
	source catalog.Name // the first of reads
	reads  []catalog.Name
	target catalog.Name
	size   estimate.Size

	rows      digest // equal for loads that scan the same rows, if their placeholders agree
	dialect   string
	settings  digest
	functions digest
	// scanning are the placeholders that choose its rows and session, and needs are all that it uses.
	scanning, needs []string
	// barred says why it can take part in no merge, and stays why it cannot leave its script.
	barred, stays string

	run      *schedule.Run
	attempts int
}

// NewFacts begins the facts of a script.
func NewFacts(in engine.Input) *Facts {
	return &Facts{path: in.Path, variables: in.Settings.Variables, hosts: earlierHosts(in.Text)}
}

// Add takes in the next piece of the script. Only a script of one piece has loads.
func (f *Facts) Add(in engine.Input, piece *sema.Script, cat *catalog.Catalog) {
	for _, s := range piece.Statements {
		switch s.Node.(type) {
		case *ast.OtherStmt, *ast.Verbatim:
			f.prepares = f.prepares || verb(piece, s) == "create"
		case *ast.BadStmt:
			f.prepares = true
		case *ast.CreateTable:
			f.creates = append(f.creates, s.Writes[0].Name.Detached())
		}
		if create, ok := s.Node.(*ast.CreateTable); !ok || !create.IfNotExists || create.Query != nil {
			for _, name := range changedBy(piece, s) {
				f.changed = append(f.changed, name.Detached())
			}
		}
	}
	f.pieces, f.loads, f.placeholders = f.pieces+1, nil, nil
	selected := len(in.Settings.Select) == 0 || slices.Contains(in.Settings.Select, Rule)
	if f.pieces > 1 || !selected || slices.Contains(in.Settings.Ignore, Rule) {
		return
	}
	r := read(in, piece)
	if len(r.loads) == 0 {
		return
	}
	f.placeholders = r.placeholders(ast.Span{End: ast.Pos(len(r.File.Tokens))})
	sizes := estimate.New(r.Script, cat)
	for _, l := range r.loads {
		l.Facts, l.size = f, sizes.Scanned(l.statement)
		l.size.Missing = strings.Clone(l.size.Missing)
		f.loads = append(f.loads, l.load)
	}
}

// changedBy returns the tables that a statement may change.
func changedBy(script *sema.Script, s *sema.Statement) (names []catalog.Name) {
	switch s.Node.(type) {
	case *ast.OtherStmt, *ast.Verbatim, *ast.BadStmt:
		if !slices.Contains([]string{"show", "desc", "describe", "analyze", "refresh"}, verb(script, s)) {
			names = graph.NamedAfter(script.File, s, "table", "into", "truncate", "overwrite")
			names = slices.DeleteFunc(names, func(name catalog.Name) bool { return name.Table == "table" })
		}
	}
	for _, write := range s.Writes {
		names = append(names, write.Name)
	}
	return names
}

func verb(script *sema.Script, s *sema.Statement) string {
	return strings.ToLower(strings.Fields(script.File.TokenText(s.Node.Range().Start) + " ;")[0])
}

// reading is one version of a script, while its tree is in use.
type reading struct {
	*sema.Script
	in    engine.Input
	host  embedded.SQL // nil in a SQL file
	loads []*placed

	directives *directive.Set
	// What follows is the state before the statement under way.
	sets            map[string]string
	functions       []string
	sessionNeeds    []string
	barred, anchors string
}

// placed is a load with its place in a reading.
type placed struct {
	*load
	statement *sema.Statement
	// setup prepare its target and sequels add to it. Both go where it goes, so that a rerun of either script repeats no rows.
	setup, sequels []*sema.Statement
}

func read(in engine.Input, script *sema.Script) *reading {
	r := &reading{Script: script, in: in, sets: map[string]string{}, directives: directive.Scan(script.File)}
	if embedded.IsHost(in.Path) {
		parts, skipped := in.Host.For(in.Text).Find()
		if len(parts) != 1 || len(skipped) > 0 {
			return r
		}
		r.host = parts[0]
	} else if script.File.Source != in.Text {
		return r
	}
	if len(script.Statements) > mostStatements {
		return r
	}
	for _, comment := range script.File.Comments {
		if text := script.File.Source[comment.Start:comment.End]; strings.HasPrefix(text, "--@resource_reference") {
			r.functions = append(r.functions, strings.TrimSpace(text))
		}
	}
	changes := make([][]catalog.Name, len(script.Statements))
	for i, s := range script.Statements {
		changes[i] = changedBy(script, s)
	}
	for _, s := range script.Statements {
		if l := r.loadOf(s); l != nil && !r.isSequel(l) && r.isFree(l, changes) {
			r.loads = append(r.loads, l)
		}
		r.pass(s)
	}
	return r
}

// pass takes in what a statement does to the session.
func (r *reading) pass(s *sema.Statement) {
	switch n := s.Node.(type) {
	case *ast.Set:
		if !schedule.NamesTheJob(n.Key) {
			r.sets[n.Key], r.sessionNeeds = n.Value, append(r.sessionNeeds, r.placeholders(n)...)
		}
	case *ast.Use:
		r.sessionNeeds = append(r.sessionNeeds, r.placeholders(n)...)
	case *ast.OtherStmt, *ast.Verbatim:
		switch first := verb(r.Script, s); {
		case r.addsFunction(s):
			r.functions, r.sessionNeeds = append(r.functions, r.oneLine(s)), append(r.sessionNeeds, r.placeholders(n)...)
		case slices.Contains([]string{"show", "desc", "describe", "analyze", "refresh", "msck", "truncate", "load", "explain", "!echo"}, first):
		default:
			r.barred = "a statement of unknown effect comes before it"
		}
	case *ast.BadStmt, *ast.Assign, *ast.If, *ast.Block:
		r.barred = "a statement of unknown effect comes before it"
	default:
		if s.Opaque {
			r.anchors = "what an earlier statement of its script reads is not fully known"
		}
	}
}

// addsFunction reports whether s adds or removes a function or a resource.
func (r *reading) addsFunction(s *sema.Statement) bool {
	switch s.Node.(type) {
	case *ast.OtherStmt, *ast.Verbatim:
		first, text := verb(r.Script, s), r.oneLine(s)
		head := strings.ToLower(text[:min(len(text), 40)])
		return first == "add" || (first == "create" || first == "drop") && (strings.Contains(head, " function ") || strings.Contains(head, " macro "))
	}
	return false
}

func (r *reading) oneLine(s *sema.Statement) string {
	return strings.Join(strings.Fields(r.File.Text(s.Node)), " ")
}

func (r *reading) loadOf(s *sema.Statement) *placed {
	var with *ast.With
	var query ast.Query
	switch n := s.Node.(type) {
	case *ast.Insert:
		with, query = n.With, n.Query
	case *ast.CreateTable:
		query = n.Query
	}
	if inner, ok := query.(*ast.WithQuery); ok && with == nil {
		with, query = inner.With, inner.Body
	}
	n, ok := query.(*ast.Select)
	start, end := r.File.Offsets(s.Node)
	if !ok || s.Nested || n.From == nil || len(s.Writes) != 1 || len(s.Reads) == 0 || r.directives.Frozen(start, end) || r.directives.Ignores(Rule, start) {
		return nil
	}
	rows, scanning := r.rowsOf(s, with)
	l := &load{
		at: r.Locate(start), offset: start, source: s.Reads[0].Detached(), target: s.Writes[0].Name.Detached(),
		rows: rows, dialect: r.Dialect.Name, settings: r.settings(s), functions: digestOf(slices.Sorted(slices.Values(r.functions))...),
		scanning: union(scanning, r.sessionNeeds), needs: r.placeholders(s.Node), barred: r.barred, stays: r.anchors,
	}
	for _, name := range s.Reads {
		l.reads = append(l.reads, name.Detached())
	}
	if misfits(s) {
		l.barred = "its columns do not match its table's DDL, so it may be out of use"
	}
	if r.Dialect.ScansForEachBranch {
		l.barred = r.Dialect.Title + scansAgain
	}
	if r.host != nil {
		l.offset = r.host.Offset(start)
	}
	return &placed{load: l, statement: s}
}

// misfits reports whether an insert gives its table more or fewer columns than that is known to have.
func misfits(s *sema.Statement) bool {
	table, target := s.Writes[0].Table, s.Writes[0].Target
	if table == nil || target == nil || table.Partial || table.Unconfirmed || target.Columns != nil || s.Result.Open {
		return false
	}
	// Each partition column that PARTITION gives no value is selected.
	static := slices.DeleteFunc(slices.Clone(target.Partition), func(p *ast.Assignment) bool { return p.Value == nil })
	return len(s.Result.Columns)+len(static) != len(table.Columns)+len(table.Partitions)
}

// settings spells all that decides what a statement's text means.
func (r *reading) settings(s *sema.Statement) digest {
	parts := []string{s.Project, fmt.Sprint(path.Ext(r.in.Path) == ".ms", r.in.Settings.Projects, r.in.Settings.Partitions, r.directives.Partitions)}
	for _, key := range slices.Sorted(maps.Keys(r.sets)) {
		parts = append(parts, key, r.sets[key])
	}
	return digestOf(parts...)
}

// isFree reports whether the rest of a script leaves the source of l alone, and notes what keeps l there.
func (r *reading) isFree(l *placed, changes [][]catalog.Name) bool {
	own := l.statement
	for _, s := range r.Statements {
		if slices.ContainsFunc(own.Reads, func(source catalog.Name) bool { return mayInclude(changes[s.Index], source) }) {
			return false
		}
		before := s.Index < own.Index
		switch _, alters := s.Node.(*ast.AlterTable); {
		case s == own:
		case before && slices.Equal(changes[s.Index], []catalog.Name{l.target}) && r.onlySetsUp(s, l):
			l.setup, l.needs = append(l.setup, s), union(l.needs, r.placeholders(s.Node))
		case s.Index == own.Index+len(l.sequels)+1 && r.onlyAdds(s, l):
			l.sequels, l.needs = append(l.sequels, s), union(l.needs, r.placeholders(s.Node))
		case before && mayInclude(s.Reads, l.target):
			l.stays = "its script reads the old rows of its target first"
		case !mayInclude(changes[s.Index], l.target), !before && (alters || verb(r.Script, s) == "msck"):
		default:
			l.stays = "another statement of its script changes its target"
		}
	}
	if create, ok := own.Node.(*ast.CreateTable); ok && create.Temporary {
		l.stays = "its target is a scratch table"
	}
	if slices.ContainsFunc(l.needs, isComputed) {
		l.barred = "it holds a value that the shell computes in place"
	}
	return true
}

func mayInclude(names []catalog.Name, name catalog.Name) bool {
	return slices.ContainsFunc(names, name.MayCollide)
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
