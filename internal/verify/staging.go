package verify

import (
	"cmp"
	"slices"
	"sort"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// versions returns the statements of two scripts that yield rows. One that only
// fills a staging table is set apart: it runs before its readers, and is not compared.
func versions(before, after *sema.Script) (old, rewritten version) {
	return whole(before).staged(after, true), whole(after).staged(before, false)
}

// staged finds the tables that a script makes and then reads, and that the
// other script never names. Those of an original must also end with it.
func (v version) staged(other *sema.Script, original bool) version {
	named, made, read, gone := map[catalog.Name]bool{}, map[catalog.Name]bool{}, map[catalog.Name]bool{}, map[catalog.Name]bool{}
	for _, s := range other.Statements {
		for _, name := range s.Reads {
			named[name] = true
		}
		for _, o := range outputsOf(other, s) {
			named[o.table] = true
		}
	}
	for _, s := range v.Statements {
		for _, name := range s.Reads {
			read[name] = read[name] || made[name]
		}
		switch n := s.Node.(type) {
		case *ast.CreateTable:
			made[s.TableName(n.Name)], gone[s.TableName(n.Name)] = true, n.Temporary
		case *ast.CreateView:
			made[s.TableName(n.Name)], gone[s.TableName(n.Name)] = true, false
		case *ast.DropTable:
			gone[s.TableName(n.Name)] = true
		}
	}
	lasts := func(o output) bool { return named[o.table] || !read[o.table] || original && !gone[o.table] }
	v.staging = map[*sema.Statement]bool{}
	v.statements = slices.DeleteFunc(v.statements, func(s *sema.Statement) bool {
		if !slices.ContainsFunc(outputsOf(v.Script, s), lasts) {
			v.staging[s] = true
		}
		return v.staging[s]
	})
	return v
}

// with returns other statements of the same script.
func (v version) with(statements ...*sema.Statement) version {
	v.statements = statements
	return v
}

// withStaging adds the statements that fill the staging tables which v reads.
func (v version) withStaging() version {
	if len(v.staging) == 0 {
		return v
	}
	full := v.withDefinitions()
	return v.with(slices.DeleteFunc(full.statements, func(s *sema.Statement) bool { return !v.staging[s] && !slices.Contains(v.statements, s) })...)
}

// withDefinitions adds the views, variables and staging tables of the same script that v reads.
func (v version) withDefinitions() version {
	statements := slices.Clone(v.statements)
	for i := 0; i < len(statements); i++ {
		for _, source := range tableSources(statements[i]) {
			for _, needed := range v.definitionsOf(source) {
				if !slices.Contains(statements, needed) {
					statements = append(statements, needed)
				}
			}
		}
	}
	slices.SortFunc(statements, func(a, b *sema.Statement) int { return a.Index - b.Index })
	return v.with(statements...)
}

// definitionsOf returns the statements that give a source its rows, the last one first.
func (v version) definitionsOf(source *sema.Source) (definitions []*sema.Statement) {
	writers := v.writers[cmp.Or(source.Name.Table, source.Node.(*ast.TableRef).Name.Last().Name)]
	earlier := sort.Search(len(writers), func(i int) bool { return writers[i].Index >= source.Block.Statement.Index })
	for _, s := range slices.Backward(writers[:earlier]) {
		fills := v.staging[s] && slices.ContainsFunc(s.Writes, func(write sema.Write) bool { return write.Name == source.Name })
		if fills || defines(s, source) {
			definitions = append(definitions, s)
			if !fills || s.Writes[0].Target == nil {
				break
			}
		}
	}
	return definitions
}

func defines(s *sema.Statement, source *sema.Source) bool {
	switch n := s.Node.(type) {
	case *ast.CreateView:
		return source.Table != nil && source.Table.View && s.TableName(n.Name) == source.Name
	case *ast.Assign:
		return assignedQuery(n) != nil && n.Name == source.Node.(*ast.TableRef).Name.Last().Name
	}
	return false
}
