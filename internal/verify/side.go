package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/sqltext"
)

// side is one output made fit to be a subquery: its CTEs are apart and have
// names of their own, since Hive allows WITH only at the top.
type side struct {
	*splicer
	script *sema.Script
	output
	name  string
	ctes  []*ast.With
	needs string // a staging table that an insert must fill first
}

// sides returns one for each output. Those of one statement share the work on it.
func (v version) sides(name string) (sides []*side) {
	var whole side
	for _, o := range v.outputs() {
		if whole.statement != o.statement {
			whole = sideOf(v, o.statement, name)
		}
		s := whole
		if s.output = o; o.with != nil {
			s.ctes = append(s.ctes, o.with)
		}
		if with, ok := o.query.(*ast.WithQuery); ok {
			s.ctes, s.query = append(s.ctes, with.With), with.Body
		}
		sides = append(sides, &s)
	}
	return sides
}

// sideOf returns what the sides of a statement have in common.
func sideOf(v version, statement *sema.Statement, name string) side {
	script := v.Script
	s := side{splicer: newSplicer(script.File), script: script, output: output{statement: statement}, name: name}
	for _, node := range innermostFirst(statement.Node) {
		if cte, ok := node.(*ast.CTE); ok {
			s.replace(cte.Name, sqltext.Name(cte.Name.Name+"_"+name))
		}
	}
	for _, source := range tableSources(statement) {
		ref := source.Node.(*ast.TableRef)
		if own := ref.Name.Last().Name; !source.Stored() && !strings.HasPrefix(own, "@") {
			renamed := sqltext.Name(own + "_" + name)
			if ref.Alias.Empty() {
				renamed += " " + script.File.Text(ref.Name)
			}
			s.replace(ref.Name, renamed)
		}
	}
	s.inlineStaging(v, statement)
	return s
}

// inlineStaging puts the query of each staging table in its place, since the table does not exist yet.
func (s *side) inlineStaging(v version, reader *sema.Statement) {
	for _, source := range tableSources(reader) {
		definitions := v.definitionsOf(source)
		if len(definitions) == 0 || !v.staging[definitions[0]] {
			continue
		}
		filler := outputsOf(v.Script, definitions[0])[0]
		if len(definitions) > 1 || filler.target != nil || filler.query == nil {
			s.needs = source.Name.String()
			continue
		}
		s.inlineStaging(v, filler.statement)
		ref := source.Node.(*ast.TableRef)
		text := "(\n" + s.text(filler.query) + "\n)"
		if ref.Alias.Empty() {
			text += " " + s.file.Text(ref.Name.Last())
		}
		s.replace(ref.Name, text)
	}
}

func withClause(sides ...*side) string {
	var ctes []string
	recursive := ""
	for _, s := range sides {
		for _, with := range s.ctes {
			if with.Recursive {
				recursive = "RECURSIVE "
			}
			for _, cte := range with.CTEs {
				ctes = append(ctes, s.text(cte))
			}
		}
	}
	if ctes == nil {
		return ""
	}
	return "WITH " + recursive + strings.Join(ctes, ",\n") + "\n"
}

// nameColumns gives each column of a query a name of its own, and returns nil if it cannot.
func (s *side) nameColumns(query ast.Query) []sema.Column {
	rows := s.script.Relation(query)
	if rows == nil || rows.Open {
		return nil
	}
	columns := slices.Clone(rows.Columns)
	for len(rows.Branches) > 0 {
		rows = rows.Branches[0]
	}
	taken := map[string]bool{"": true}
	for i := range columns {
		if own := rows.Columns[i]; taken[columns[i].Name] {
			if own.Expr == nil || own.Item == nil {
				return nil
			}
			columns[i].Name = fmt.Sprint("column_", i+1)
			s.replace(own.Item, s.text(own.Item.X)+" AS "+columns[i].Name)
		}
		taken[columns[i].Name] = true
	}
	return columns
}
