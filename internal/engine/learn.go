package engine

import (
	"strings"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

// Learn returns what a script's DDL says about tables, and which tables it fills.
// The result keeps neither the script's text nor its tree.
func Learn(in Input) []catalog.Definition {
	if !mayDefineTables(in.Text) {
		return nil
	}
	var definitions []catalog.Definition
	lines := linesOf(in)
	found, _ := pieces(in)
	for _, p := range found {
		memory := parser.Borrow()
		if p.foreign.Whole { // it may share the warehouse's tables, as Impala does
			definitions = append(definitions, sema.Fills(new(parser.Memory).ParseDefinitions(in.Text), false)...)
		}
		file := memory.ParseDefinitions(p.sql)
		learnt := sema.Learn(file, p.settings(in.Settings).Dialect, p.locator(in.Path, lines))
		if len(learnt) > 0 && catalog.HasPlaceholder(p.sql) {
			variables := p.variables(in, file)
			for i := range learnt {
				learnt[i].Variables = variables
			}
		}
		// Without an export, few sizes could flow through the inserts, whose text is most of a warehouse.
		definitions = append(append(definitions, learnt...), sema.Fills(file, in.Settings.HasSchema)...)
		memory.Release()
	}
	return definitions
}

// mayDefineTables spares the first parse of the scripts that only query.
func mayDefineTables(text string) bool {
	return hasWord(text, "overwrite") || hasWord(text, "into") || hasWord(text, "create") || hasWord(text, "alter") ||
		hasWord(text, "clone") || hasWord(text, "update")
}

// hasWord looks for a keyword in any case, but not for names such as create_time.
func hasWord(text, word string) bool {
	for _, first := range [...]byte{word[0], word[0] - 'a' + 'A'} {
		for rest := text; ; {
			i := strings.IndexByte(rest, first)
			if i < 0 || len(rest) <= i+len(word) {
				break
			}
			if rest[i+1]|0x20 == word[1] && strings.EqualFold(rest[i:i+len(word)], word) && rest[i+len(word)] != '_' {
				return true
			}
			rest = rest[i+1:]
		}
	}
	return false
}
