package sema

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

// Fills returns a definition for each statement that puts rows into a table or updates them, with its text if that is wanted.
// It goes by the tokens, since a file of definitions has no trees for inserts.
func Fills(file *ast.File, withText bool) (fills []catalog.Definition) {
	counts, use, project := map[catalog.Name]int{}, "", ""
	var own map[string]bool
	if withText {
		own = tablesChangedIn(file)
	}
	for start, end := ast.Pos(0), ast.Pos(0); int(start) < len(file.Tokens); start = end + 1 {
		var targets []*catalog.Fill
		for end = start; file.Tokens[end].Kind != ast.Semicolon && file.Tokens[end].Kind != ast.EOF; end++ {
			if word := file.Tokens[end].Keyword; word == keyword.Into || word == keyword.Overwrite || word == keyword.Update && end == start {
				if target := targetAt(file, end+1, project); target != nil {
					targets = append(targets, target)
				}
			}
		}
		statement := ast.Span{Start: start, End: end}
		if start < end && strings.EqualFold(file.TokenText(start), "use") {
			if path := PathAt(file, start+1); path != nil {
				use, project = file.Text(statement)+";", joinPath(path)
			}
		}
		// What another table of the script holds just then cannot be told from this statement alone.
		namesOwn := func(t ast.Token) bool {
			if t.Kind != ast.Word && t.Kind != ast.QuotedName {
				return false
			}
			name := catalog.ParseName(lexer.Name(file.Source[t.Start:t.End])).Table
			return own[name] && !slices.ContainsFunc(targets, func(target *catalog.Fill) bool { return target.Name.Table == name })
		}
		recipe := ""
		if withText && targets != nil && !slices.ContainsFunc(file.Tokens[start:end], namesOwn) {
			recipe = strings.Clone(use + file.Text(statement))
		}
		for _, target := range targets {
			counts[target.Name]++
			if n := counts[target.Name]; n == 1 || withText && n <= catalog.MostRecipes+1 {
				target.Recipe, fills = recipe, append(fills, catalog.Definition{Fill: target})
			}
		}
	}
	return fills
}

// tablesChangedIn returns the last part of each name after TABLE, INTO or IF EXISTS.
func tablesChangedIn(file *ast.File) map[string]bool {
	names := map[string]bool{}
	for p, token := range file.Tokens {
		if token.Keyword == keyword.Table || token.Keyword == keyword.Into || token.Keyword == keyword.Exists {
			if path := PathAt(file, ast.Pos(p+1)); path != nil && file.Tokens[p+1].Keyword != keyword.Table && file.Tokens[p+1].Keyword != keyword.If {
				names[tableName(path, "").Table] = true
			}
		}
	}
	return names
}

// targetAt reads the table after INTO, OVERWRITE or UPDATE.
func targetAt(file *ast.File, at ast.Pos, project string) *catalog.Fill {
	if file.Tokens[at].Keyword == keyword.Table {
		at++
	}
	path := PathAt(file, at)
	if path == nil || file.Tokens[at].Keyword == keyword.Into {
		return nil
	}
	return &catalog.Fill{Name: tableName(path, project).Detached()}
}

// PathAt returns the dotted name that starts at a token, or nil, for text that has no tree.
func PathAt(file *ast.File, at ast.Pos) (path ast.Path) {
	for ; ; at += 2 {
		if kind := file.Tokens[at].Kind; kind != ast.Word && kind != ast.QuotedName && kind != ast.PlaceholderToken {
			return path
		}
		if path = append(path, ast.Ident{Name: lexer.Name(file.TokenText(at))}); file.Tokens[at+1].Kind != ast.Dot {
			return path
		}
	}
}
