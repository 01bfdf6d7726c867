package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/sqltext"
)

// Emitter writes read-only SQL that compares the changes of one file on real data.
type Emitter struct {
	Parameters map[string]string                  // values for placeholders; the others stay as they are
	preparing  map[*sema.Script][]*sema.Statement // the SET, USE and variable statements of each version of the file
	prepared   int                                // how many of those it has repeated
}

// Emit returns the queries for c, each labelled with place. Changes must come in the file's order.
func (e *Emitter) Emit(c *Change, place string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "-- %s\n", sqltext.OneLine(place))
	if c.Effect != "" {
		fmt.Fprintf(&out, "-- On purpose: %s\n", sqltext.OneLine(c.Effect))
	}
	e.prepare(&out, c.before)
	after := map[string]*side{}
	for _, s := range c.after.sides("new") {
		after[s.label] = s
	}
	for _, old := range c.meant.sides("old") {
		if after[old.label] == nil {
			fmt.Fprintf(&out, "-- %s is no longer written.\n", sqltext.OneLine(old.label))
			continue
		}
		out.WriteString(comparison(place+" "+old.label, old, after[old.label]))
	}
	if c.Rule == castRule {
		out.WriteString(allDroppedMatches(place, c.before, c.unsafe))
	}
	if len(e.Parameters) == 0 {
		return out.String() + "\n"
	}
	return placeholderPattern().ReplaceAllStringFunc(out.String()+"\n", func(placeholder string) string {
		if value, given := e.Parameters[parameterName(placeholder)]; given {
			return value
		}
		return placeholder
	})
}

// prepare repeats the statements on which the meaning of v depends. None writes anything.
func (e *Emitter) prepare(out *strings.Builder, v version) {
	if len(v.statements) == 0 {
		return
	}
	if e.preparing == nil {
		e.preparing = map[*sema.Script][]*sema.Statement{}
	}
	preparing, known := e.preparing[v.Script]
	if !known {
		preparing = slices.DeleteFunc(slices.Clone(v.Statements), func(s *sema.Statement) bool { return !prepares(s) })
		e.preparing[v.Script] = preparing
	}
	for i := e.prepared; i < len(preparing) && preparing[i].Index < v.statements[0].Index; i++ {
		if s := preparing[i]; !s.Nested {
			e.prepared = i + 1
			out.WriteString(newSplicer(v.File).text(s.Node) + ";\n")
		}
	}
}

func prepares(s *sema.Statement) bool {
	switch s.Node.(type) {
	case *ast.Set, *ast.Use, *ast.Assign:
		return true
	}
	return false
}

// comparison counts the distinct rows that one side has more often than the other.
func comparison(label string, before, after *side) string {
	if before.query == nil || after.query == nil {
		return "-- UPDATE, DELETE and MERGE cannot be compared without writing.\n"
	}
	if staging := cmp.Or(before.needs, after.needs); staging != "" {
		return "-- Not compared: " + sqltext.OneLine(staging) + " would have to be written first.\n"
	}
	old, now := before.nameColumns(before.query), after.nameColumns(after.query)
	switch {
	case old == nil || now == nil:
		return "-- Not compared: a star stands for unknown or repeated columns. Pass --schema, or list them.\n"
	case len(old) != len(now):
		return fmt.Sprintf("-- It differs: %d columns became %d.\n", len(old), len(now))
	}
	var keys []string
	for i := range old {
		keys = append(keys, fmt.Sprint("c", i+1))
	}
	return fmt.Sprintf(`%sSELECT %s AS checked, COUNT(*) AS differing_rows
FROM (
    SELECT %[3]s
    FROM (
%s
        UNION ALL
%s
    ) both_sides
    GROUP BY %[3]s
    HAVING SUM(weight) <> 0
) differences;
`, withClause(before, after), sqltext.String(label), strings.Join(keys, ", "), before.weighted(1, old, old), after.weighted(-1, now, old))
}

// weighted selects a side's rows in a form that can be grouped. Both sides go by the original's types.
func (s *side) weighted(weight int, columns, original []sema.Column) string {
	items := []string{fmt.Sprint(weight, " AS weight")}
	for i, column := range columns {
		value := sqltext.Name(column.Name)
		switch typ := original[i].Type; {
		case typ.IsFloat():
			value = "ROUND(" + value + ", 6)"
		case typ.IsComplex() && s.script.Dialect.GroupsComplexAsJSON:
			value = "TO_JSON(" + value + ")"
		case typ == catalog.Null:
			value = "CAST(" + value + " AS STRING)"
		}
		items = append(items, fmt.Sprintf("%s AS c%d", value, i+1))
	}
	// The user's text is not indented, since a string in it may span lines.
	return fmt.Sprintf("        SELECT %s\n        FROM (\n%s\n        ) %s_rows", strings.Join(items, ", "), s.body(s.output), s.name)
}
