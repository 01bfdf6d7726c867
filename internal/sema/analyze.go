package sema

import (
	"slices"
	"sort"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
)

type analyzer struct {
	*Script
	catalog     catalog.Lookup
	project     string
	local       map[string][]localTable       // what this script created, altered or dropped, by table name
	templated   map[catalog.Name]bool         // the names among them that hold a placeholder
	justAltered localTable                    // the latest result of an ALTER
	reshaped    []localTable                  // the names with a placeholder whose columns it changed
	trusted     []catalog.Name                // those that it has made or dropped since it last ran another file
	wide        map[*catalog.Column]*Relation // by the first of a list of columns that tables may share
	variables   map[string][]*Statement       // that assign each
	ctes        map[string][]*Relation        // innermost last
	current     *Statement
	memory      *memory

	starredColumns int
}

// Analyze resolves a script against the tables that lookup knows and those
// that the script itself makes.
func Analyze(file *ast.File, lookup catalog.Lookup, d *dialect.Dialect) *Script {
	return newAnalyzer(file, lookup, d).all()
}

// AnalyzeInstead resolves other statements as if they stood in the place of
// first, where the script has made the same tables and set the same flags.
func (s *Script) AnalyzeInstead(first *Statement, file *ast.File) *Script {
	a := newAnalyzer(file, s.analyzer.catalog, s.Dialect)
	a.project, a.Variables, a.HostFills, a.before = first.Project, s.Variables, s.HostFills, first
	return a.all()
}

func (a *analyzer) all() *Script {
	for _, node := range a.File.Statements {
		a.statement(node, false)
	}
	return a.Script
}

func newAnalyzer(file *ast.File, lookup catalog.Lookup, d *dialect.Dialect) *analyzer {
	m := borrow(len(file.Tokens))
	a := &analyzer{
		memory: m,
		Script: &Script{
			File:      file,
			Dialect:   d,
			refs:      m.byToken,
			relations: m.byQuery,
			settings:  map[string][]setting{},
		},
		catalog:   lookup,
		local:     map[string][]localTable{},
		templated: map[catalog.Name]bool{},
		wide:      map[*catalog.Column]*Relation{},
		variables: map[string][]*Statement{},
		ctes:      map[string][]*Relation{},
	}
	a.analyzer = a
	return a
}

func (a *analyzer) statement(node ast.Stmt, nested bool) {
	s := a.memory.statements.Copy(Statement{Node: node, Index: len(a.Statements), Nested: nested, Project: a.project, script: a.Script})
	a.Statements = a.memory.statementLists.Append(a.Statements, s)
	a.current = s

	switch n := node.(type) {
	case *ast.QueryStmt:
		s.Result = a.query(n.Query, placement{role: Displayed})
	case *ast.Insert:
		s.Result = a.insert(n, nil)
		a.noteLooseClauses(n)
	case *ast.MultiInsert:
		a.multiInsert(n)
		a.noteLooseClauses(n)
	case *ast.Mutation:
		a.mutation(n)
		a.noteLooseClauses(n)
	case *ast.CreateTable, *ast.CreateView, *ast.DropTable, *ast.AlterTable:
		a.define(node)
	case *ast.Assign:
		a.assign(n)
	case *ast.Set:
		key := strings.ToLower(n.Key)
		a.settings[key] = append(a.settings[key], setting{s, n.Key, n.Value})
		a.doubtNamedBy(n.Key)
		s.Opaque = true
	case *ast.Use:
		a.project = joinPath(n.Name)
		s.Opaque = true
	case *ast.BadStmt:
		a.forgetMentioned(n)
		s.Opaque = true
	default:
		a.noteReset(node)
		a.noteSource(node)
		a.container(node)
	}
}

// noteReset forgets the flags that Hive's RESET names, or all of them if it names none.
func (a *analyzer) noteReset(node ast.Stmt) {
	if !strings.EqualFold(a.File.TokenText(node.Range().Start), "reset") {
		return
	}
	named := strings.Fields(strings.ToLower(a.File.Text(node)))[1:]
	for key, values := range a.settings {
		isVariable := strings.HasPrefix(key, "hivevar:")
		if values[len(values)-1].value != "" && !isVariable && (len(named) == 0 || slices.Contains(named, key)) {
			a.settings[key] = append(values, setting{statement: a.current})
		}
	}
}

// container analyses the queries and statements inside any other statement.
func (a *analyzer) container(node ast.Stmt) {
	s := a.current
	s.Opaque = true
	ast.Inspect(node, func(child ast.Node) bool {
		a.current = s
		switch child := child.(type) {
		case ast.Stmt:
			if child == node {
				return true
			}
			a.statement(child, true)
		case ast.Query:
			a.query(child, placement{role: Operand})
		default:
			return true
		}
		return false
	})
}

func (a *analyzer) insert(n *ast.Insert, shared *Block) *Relation {
	defer a.with(n.With, nil)()
	result := a.query(n.Query, placement{role: Inserted, shared: shared})
	if len(n.Target.Table) == 0 {
		a.current.Opaque = true // a directory may be any table's location
	} else {
		a.write(n.Target.Table, n.Target)
	}
	return result
}

func (a *analyzer) multiInsert(n *ast.MultiInsert) {
	defer a.with(n.With, nil)()
	shared := a.internalBlock(n.From.Source, nil)
	for _, branch := range n.Branches {
		a.insert(branch, shared)
	}
}

func (a *analyzer) mutation(n *ast.Mutation) {
	defer a.with(n.With, nil)()
	b := a.internalBlock(n.Table, nil)
	b.Where = n.Where
	if n.Source != nil {
		a.from(b, n.Source)
	}
	if n.On != nil {
		a.resolve(b, n.On, InOn, b.Sources)
	}
	for _, action := range n.Actions {
		a.resolve(b, action, InSelect, b.Sources)
	}
	if n.Where != nil {
		a.resolve(b, n.Where, InWhere, b.Sources)
	}
	a.write(n.Table.Name, nil)
}

func (a *analyzer) assign(n *ast.Assign) {
	s := a.current
	s.Opaque = true
	defer func() { a.variables[n.Name] = append(a.variables[n.Name], s) }()
	value := n.Value
	if subquery, ok := value.(*ast.Subquery); ok {
		value = subquery.Query
	}
	query, ok := value.(ast.Query)
	if !ok {
		a.container(n)
		return
	}
	s.Result = a.query(query, placement{role: Nested})
	s.Result.Named = true
}

// variable returns the rows of a table variable, or nil.
func (a *analyzer) variable(name string) *Relation {
	assignments, own := a.variables[name], true
	if len(assignments) == 0 && a.before != nil {
		assignments, own = a.before.script.analyzer.variables[name], false
		assignments = assignments[:sort.Search(len(assignments), func(i int) bool { return assignments[i].Index >= a.before.Index })]
	}
	if len(assignments) == 0 {
		return nil
	}
	switch last := assignments[len(assignments)-1]; {
	case last.Nested || last.Result == nil: // which branch ran is unknown
		return nil
	case own:
		return last.Result
	default:
		return last.Result.outline()
	}
}

func (a *analyzer) write(path ast.Path, target *ast.Target) {
	name := a.current.TableName(path)
	a.current.Writes = a.memory.writeLists.Append(a.current.Writes, Write{Name: name, Table: a.table(name), Target: target})
}

// read records a table, and those under it if it is a view.
func (a *analyzer) read(name catalog.Name, table *catalog.Table) {
	s := a.current
	s.Reads = a.memory.nameLists.Append(s.Reads, name)
	if table != nil {
		s.Reads = append(s.Reads, table.Reads...)
		s.Opaque = s.Opaque || table.Opaque || table.View && a.isStale(table)
	}
}
