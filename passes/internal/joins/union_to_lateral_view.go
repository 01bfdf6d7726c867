package joins

import (
	"fmt"
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/rule/lift"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// UnionToLateralView is union-to-lateral-view.
var UnionToLateralView = &rule.Def{
	Name:     "union-to-lateral-view",
	Saves:    rule.FewerScans,
	Summary:  "UNION ALL only turns the columns of one table into rows",
	Severity: finding.Info,
	Doc: `Branches that read the same rows and differ only in what they select scan the
table once each. One scan with a LATERAL VIEW gives the same rows: EXPLODE where
one column differs, STACK where several do. Hive's STACK can fail on anything but
literals, so other values there get INLINE.

The fix needs each differing column to have one known type in every branch, and no
comment in the copies of a subquery that it drops. Two branches with no fix are
reported only when the rule is selected.`,
	Before: `CREATE TABLE scores (student STRING, maths BIGINT, art BIGINT);

SELECT student, 'maths' AS subject, maths AS score FROM scores
UNION ALL
SELECT student, 'art', art FROM scores;
`,
	After: `CREATE TABLE scores (student STRING, maths BIGINT, art BIGINT);

SELECT student, v.subject, v.score
FROM scores
LATERAL VIEW STACK(
    2,
    'maths', maths,
    'art', art
) v AS subject, score;
`,
	Handles: sema.AliasUse,
	Check:   rule.EachBlock(checkUnpivotingUnion),
}

func checkUnpivotingUnion(c *rule.Context, first *sema.Block) {
	union := first.SetOp
	if union == nil || union.Branches[0] != ast.Query(first.Select) ||
		slices.ContainsFunc(union.Operators, func(op ast.SetOperator) bool { return op.Kind != ast.Union || !op.All }) {
		return
	}
	var branches []*sema.Block
	for _, query := range union.Branches {
		b := c.Relation(query).Block
		if b == nil || query != ast.Query(b.Select) || !readsLike(c, b, first) {
			return
		}
		branches = append(branches, b)
	}
	var varying []int
	for i, item := range first.Select.Items {
		if slices.ContainsFunc(branches, func(b *sema.Block) bool { return c.ByNames(b.Select.Items[i].X) != c.ByNames(item.X) }) {
			varying = append(varying, i)
		}
	}
	if len(varying) == 0 || first.Sources[0].Name.Table == "dual" { // that table has one row
		return
	}
	at := union.Operators[0]
	changes, why := unpivot(c, branches, varying)
	if why != nil {
		c.Decline(at, why)
		if len(branches) == 2 && !c.AskedFor() {
			return
		}
	}
	report := c.Report(at, "%d branches scan the same rows of %s; one scan with LATERAL VIEW would do", len(branches), first.From).Sharing(len(branches))
	if why == nil {
		report.Fix(rule.Safe, "Scan once, with LATERAL VIEW", changes...)
	}
}

func readsLike(c *rule.Context, b, first *sema.Block) bool {
	if b.PlainScan() == nil || !c.SameRows(b.Sources[0], first.Sources[0]) || len(b.Select.Items) != len(first.Select.Items) ||
		b.Select.From.Start < b.Select.List.Start || (b.Where == nil) != (first.Where == nil) {
		return false
	}
	return (b.Where == nil || c.ByNames(b.Where.Cond) == c.ByNames(first.Where.Cond)) &&
		!slices.ContainsFunc(b.Select.Items, func(item *ast.SelectItem) bool { return c.StandsForUnknownColumns(item) })
}

func unpivot(c *rule.Context, branches []*sema.Block, varying []int) ([]edit.Change, *rule.Refusal) {
	first := branches[0]
	if why := oneTypeEach(c, branches, varying); why != nil {
		return nil, why
	}
	if !lift.TakesLateralView(c, first.From) {
		return nil, c.Refuse("a subquery has no alias", "give %s one", first.From)
	}
	if slices.ContainsFunc(branches[1:], func(b *sema.Block) bool { return edit.HoldsComment(c.File, b.From) }) {
		return nil, c.Refuse("a repeated subquery holds comments", "they would be left without their code: name it once, in WITH")
	}
	// The view's columns must not hide those of the table.
	names := edit.NamesAvoiding(c.File)
	for _, ref := range c.RefsIn(first.SetOp) {
		names.Claim(ref.Name)
	}
	view := edit.Text(edit.NamesAvoiding(c.File, first.SetOp).Fresh("v"))

	var changes []edit.Change
	var columns []edit.Fragment
	for _, i := range varying {
		item, own := first.Select.Items[i], first.Result.Columns[i].Name
		name := names.Fresh(own, own+"_value")
		if own == "" {
			name = names.Fresh("item")
		}
		columns = append(columns, edit.Text(name))
		switch {
		case name == own, own == "" && !first.NamesMatter():
			changes = append(changes, edit.Replace(item, "%s.%s", view, edit.Text(name)))
		case own == "":
			return nil, c.Refuse("a column has no name of its own", "give %s an alias", item)
		default:
			changes = append(changes, edit.Replace(item, "%s.%s AS %s", view, edit.Text(name), edit.Name(own)))
		}
	}

	asStructs := len(varying) > 1 && c.Dialect.StackNeedsLiterals && slices.ContainsFunc(varying, func(i int) bool { return !allLiteral(branches, i) })
	rows := make([]edit.Fragment, len(branches))
	for row, b := range branches {
		var values []edit.Fragment
		for field, i := range varying {
			if asStructs { // Spark would name each field after its value, and then find that the rows differ in type
				values = append(values, edit.Text(fmt.Sprintf("'c%d'", field+1)))
			}
			values = append(values, edit.Copy(b.Select.Items[i].X, lift.Requalified(c, b.Select.Items[i].X, edit.Text(""))...))
		}
		if rows[row] = edit.Join(", ", values); asStructs {
			rows[row] = edit.SQL("NAMED_STRUCT(%s)", rows[row])
		}
		if row > 0 {
			rows[row] = edit.Below(branchComments(first.SetOp.Operators[row-1].Start, b.Select, varying), rows[row])
		}
	}
	dropped := ast.Span{Start: first.Select.End, End: first.SetOp.End}
	var call edit.Fragment
	switch {
	case len(varying) == 1 && !edit.HoldsComment(c.File, dropped):
		call = edit.SQL("EXPLODE(ARRAY(%s))", edit.Join(", ", rows))
	case len(varying) == 1:
		call = edit.SQL("EXPLODE(ARRAY(\n\t%s\n))", edit.Join(",\n\t", rows))
	case asStructs:
		call = edit.SQL("INLINE(ARRAY(\n\t%s\n))", edit.Join(",\n\t", rows))
	default:
		call = edit.SQL("STACK(\n\t%s,\n\t%s\n)", edit.Number(len(rows)), edit.Join(",\n\t", rows))
	}
	from := first.Select.From
	lateral := edit.InsertAfter(from, "\nLATERAL VIEW %s %s AS %s", call, view, edit.Join(", ", columns)).LaidOutLike(first.Select)
	return slices.Concat(changes, []edit.Change{lateral, edit.Delete(dropped)}, edit.BreakAround(c.File, first.Select, from.End)), nil
}

// branchComments is the comments of a branch from start on, but for those inside the values that it keeps.
func branchComments(start ast.Pos, branch *ast.Select, varying []int) edit.Fragment {
	var parts []edit.Fragment
	for _, i := range varying {
		kept := branch.Items[i].X.Range()
		parts, start = append(parts, edit.CommentsOf(ast.Span{Start: start, End: kept.Start})), kept.End-1
	}
	return edit.Join("", append(parts, edit.CommentsOf(ast.Span{Start: start, End: branch.End})))
}

func oneTypeEach(c *rule.Context, branches []*sema.Block, varying []int) *rule.Refusal {
	for _, i := range varying {
		want := c.TypeOf(branches[0].Select.Items[i].X)
		for _, b := range branches {
			switch x := b.Select.Items[i].X; {
			case c.TypeOf(x) == catalog.Unknown:
				return c.UnknownType(x)
			case c.TypeOf(x) != want || want == catalog.Null || want == catalog.Decimal ||
				c.WithDecimalFractions().TypeOf(x) != want: // 0.5 and 0.25 may differ in scale
				return c.Refuse("the branches give a column different types", "cast %s and its counterparts to one type", x)
			}
		}
	}
	return nil
}

// allLiteral reports whether item i is a literal in every branch.
func allLiteral(branches []*sema.Block, i int) bool {
	return !slices.ContainsFunc(branches, func(b *sema.Block) bool {
		_, literal := b.Select.Items[i].X.(*ast.Literal)
		return !literal
	})
}
