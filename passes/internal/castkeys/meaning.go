package castkeys

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

var codeWords = strings.Fields(`city province prov district county country region area zone status state type kind level grade
	gender sex flag source platform channel category cat date time day days month quarter year week hour ds dt pt pdate seq rank language lang`)

// isShortCode reports whether the keys are named like a code, with no long id in sight.
func isShortCode(c *rule.Context, number, text ast.Expr) bool {
	all := func(x ast.Expr) bool {
		refs := c.RefsIn(x)
		return len(refs) > 0 && !slices.ContainsFunc(refs, func(ref *sema.Ref) bool { return !namesACode(ref.Name) })
	}
	// The integer says what the values are. A bare "id" says nothing, so then the text does.
	bare := c.ColumnRef(number)
	return all(number) || bare != nil && bare.Name == "id" && all(text)
}

// namesACode goes by the last word that is not a mere suffix, so that city_user_id is no code.
func namesACode(column string) bool {
	for _, word := range slices.Backward(strings.Split(column, "_")) {
		if !slices.Contains([]string{"id", "code", "key", "no", "cd"}, word) {
			return slices.Contains(codeWords, word) || slices.Contains(codeWords, strings.TrimSuffix(word, "id"))
		}
	}
	return false
}

// computation follows a column down to the expression that makes it. It returns nil for a stored column.
func computation(c *rule.Context, x ast.Expr) ast.Expr {
	for ref := c.ColumnRef(x); ref != nil; ref = c.ColumnRef(x) {
		for ref.Copied() != nil {
			ref = ref.Copied()
		}
		if ref.Column == nil || ref.Column.Expr == nil || ref.Item != nil {
			return nil
		}
		x = ref.Column.Expr
	}
	return sema.Unparen(x)
}

// isPaddedNumber reports whether x is text that the script gives leading zeros or a fraction, as no integer prints.
func isPaddedNumber(c *rule.Context, x ast.Expr) bool {
	switch n := computation(c, x).(type) {
	case *ast.Cast:
		return c.TypeOf(n.X).IsFloat() || isPaddedNumber(c, n.X)
	case *ast.Call:
		switch n.Name {
		case "lpad":
			return len(n.Args) == 3 && strings.Trim(c.File.Text(n.Args[2]), `'"`) == "0"
		case "concat":
			return len(n.Args) > 1 && strings.HasPrefix(stringValue(c, n.Args[0]), "0")
		case "from_unixtime", "date_format", "to_char":
			if len(n.Args) == 2 {
				pattern := strings.ToLower(stringValue(c, n.Args[1]))
				return slices.ContainsFunc([]string{"mm", "dd", "hh", "mi", "ss"}, func(field string) bool { return strings.HasPrefix(pattern, field) })
			}
		}
	}
	return false
}

type sourceColumn struct {
	source *sema.Source
	name   string
}

// paddedTest reports whether x is a column that seems to have leading zeros.
type paddedTest func(x ast.Expr) bool

// takenForPadded knows the columns that a condition of b casts to an integer, or compares with text that has leading zeros.
func takenForPadded(c *rule.Context, b *sema.Block) paddedTest {
	var columns map[sourceColumn]bool
	return func(x ast.Expr) bool {
		if columns == nil {
			columns = paddedColumns(c, b)
		}
		ref := c.ColumnRef(x)
		return ref != nil && columns[sourceColumn{ref.Source, ref.Name}]
	}
}

func paddedColumns(c *rule.Context, b *sema.Block) map[sourceColumn]bool {
	columns := map[sourceColumn]bool{}
	note := func(x ast.Expr, holds bool) {
		if ref := c.ColumnRef(x); holds && ref != nil && ref.Source != nil {
			columns[sourceColumn{ref.Source, ref.Name}] = true
		}
	}
	padded := func(x ast.Expr) bool {
		value := stringValue(c, x)
		return len(value) > 1 && value[0] == '0' && strings.Trim(value, "0123456789") == "" || isPaddedNumber(c, x)
	}
	terms := sema.Conjuncts(b.Where)
	for _, join := range b.Joins {
		terms = append(terms, sema.Conjuncts(join.Node.On)...)
	}
	for _, term := range terms {
		ast.Inspect(term, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.Cast:
				note(n.X, c.TypeOf(n).IsInteger())
			case *ast.Binary:
				note(n.X, n.Op.Compares() && padded(n.Y))
				note(n.Y, n.Op.Compares() && padded(n.X))
			case *ast.In:
				note(n.X, slices.ContainsFunc(n.List, padded))
			}
			return true
		})
	}
	return columns
}

// isLookup reports whether x is the one key of a subquery that groups by it.
func isLookup(c *rule.Context, x ast.Expr) bool {
	key := c.ColumnRef(x)
	if key != nil {
		key = key.Copied()
	}
	return key != nil && key.Block != nil && key.Block.Select != nil && c.GroupsOnlyBy(key)
}

// isDashedDate reports whether x is always a date with marks between its parts, which is no number.
func isDashedDate(c *rule.Context, x ast.Expr) bool {
	switch n := computation(c, x).(type) {
	case *ast.Cast:
		return c.TypeOf(n.X).IsTime() || isDashedDate(c, n.X)
	case *ast.Call:
		switch n.Name {
		case "from_unixtime", "date_format", "to_char":
			pattern := "yyyy-MM-dd"
			if len(n.Args) > 1 {
				pattern = stringValue(c, n.Args[1])
			}
			return (len(n.Args) > 1 || n.Name == "from_unixtime") && strings.ContainsAny(pattern, "-/:") && strings.ContainsAny(pattern, "yYdH")
		case "add_months", "last_day", "next_day":
			return len(n.Args) < 3
		case "substr", "substring":
			return len(n.Args) == 3 && slices.Contains([]string{"0", "1"}, c.File.Text(n.Args[1])) &&
				slices.Contains([]string{"7", "10"}, c.File.Text(n.Args[2])) && (c.TypeOf(n.Args[0]).IsTime() || isDashedDate(c, n.Args[0]))
		}
	}
	return false
}

func stringValue(c *rule.Context, x ast.Expr) string {
	if literal, ok := x.(*ast.Literal); ok && literal.Kind == ast.StringLiteral && !sema.HasPlaceholder(c.File.Text(x)) {
		return lexer.StringValue(c.File.TokenText(literal.Start))
	}
	return ""
}
