package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var otherClients = []string{"mysql", "mariadb", "psql", "gsql", "impala-shell", "presto", "presto-cli", "trino", "clickhouse-client"}

// OtherRuns returns the files that the script names for the client of another database to run.
func (s *Script) OtherRuns() (runs []Run) {
	mentions := func(text string) bool { return strings.Contains(s.Source, text) }
	if !mentions(".sql") && !mentions(".hql") || !slices.ContainsFunc(otherClients, mentions) {
		return nil
	}
	f, _ := s.search()
	if f == nil {
		return nil
	}
	for node := range syntax.Preorder(f.script) {
		stmt, ok := node.(*syntax.Stmt)
		if !ok {
			continue
		}
		for _, word := range f.filesForOtherClient(stmt) {
			steps := maxPathSteps
			for _, spelt := range f.spellings(word.Parts, &steps) {
				if !strings.Contains(path.Base(spelt.text), Unknown) && !f.written[f.fileName(word)] {
					runs = append(runs, Run{Path: spelt.text, Other: true})
				}
			}
		}
	}
	return runs
}

func (f *finder) filesForOtherClient(stmt *syntax.Stmt) (files []*syntax.Word) {
	args := arguments(stmt)
	if len(args) == 0 || !slices.Contains(otherClients, path.Base(f.fileName(args[0]))) {
		return nil
	}
	for i, arg := range args[:len(args)-1] {
		if slices.Contains([]string{"-f", "--file", "--query_file", "--queries-file"}, arg.Lit()) {
			files = append(files, args[i+1])
		}
	}
	for _, redirect := range stmt.Redirs {
		if redirect.Op == syntax.RdrIn {
			files = append(files, redirect.Word)
		}
	}
	return files
}
