package sema

import (
	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
)

// Advance turns the analysis of one part of a script into that of the next, which has the same
// tokens. It keeps what the statements so far did to the session and to the columns of tables, and
// forgets the statements themselves. Their table variables become unknown.
func (s *Script) Advance(file *ast.File) {
	a, passed := s.analyzer, len(s.Statements)
	if s.written == nil {
		s.written = map[string]bool{}
	}
	for _, statement := range s.Statements {
		for _, write := range statement.Writes {
			s.written[write.Name.Table] = true
		}
	}
	// What came before stays in order, at indexes below zero.
	for _, states := range a.local {
		for i := range states {
			states[i].statement -= passed
		}
	}
	for i := range a.reshaped {
		a.reshaped[i].statement -= passed
	}
	for _, values := range s.settings {
		for i := range values {
			values[i].statement = &Statement{Index: values[i].statement.Index - passed, script: s}
		}
	}
	a.memory.reset()
	clear(a.wide)
	clear(a.variables)
	a.justAltered = localTable{}
	s.File, s.Statements, s.constants, s.opaqueIn = file, nil, nil, nil
	a.all()
}

// IsPart reports whether the script has statements that this analysis does not hold.
func (s *Script) IsPart() bool { return s.Continues || s.written != nil }

// WroteInEarlierPart reports whether a forgotten statement may have changed the rows of a table.
func (s *Script) WroteInEarlierPart(name catalog.Name) bool { return s.written[name.Table] }
