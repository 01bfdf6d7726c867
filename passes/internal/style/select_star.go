// Package style holds the rules about how a statement is written.
package style

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/lift"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// SelectStar is select-star.
var SelectStar = &rule.Def{
	Name:    "select-star",
	Summary: "SELECT * passes a table's columns to an INSERT or a result",
	Doc: `An INSERT fills its target by position, so a column added to the source breaks
the job, and one moved puts values in the wrong place. The fix lists the columns.

A displayed or exported result with * reads every column of a table that is
stored, and billed, by column.

Most stars are meant, as between twin tables. Unless the rule is selected, it
reports only a star that already puts a column in the wrong place: the target has
a column of that name, but at another position. That has no fix, since listing the
columns would keep the fault.

A * is left alone in a subquery, in CREATE TABLE AS and in a view, where a table
is written back to itself, and where it only repeats the columns that a subquery
spells out. There is no fix unless every column is known and has a name of its
own, nor with USING or NATURAL.`,
	Before: `CREATE TABLE orders (order_id BIGINT, amount BIGINT);
CREATE TABLE large_orders (order_id BIGINT, amount BIGINT);

INSERT OVERWRITE TABLE large_orders
SELECT * FROM orders WHERE amount > 100000;
`,
	After: `CREATE TABLE orders (order_id BIGINT, amount BIGINT);
CREATE TABLE large_orders (order_id BIGINT, amount BIGINT);

INSERT OVERWRITE TABLE large_orders
SELECT order_id, amount FROM orders WHERE amount > 100000;
`,
	Independent: true,
	Handles:     sema.AnyHazard &^ sema.ClausePlaceholder,
	Check:       rule.EachBlock(checkSelectStar),
}

func checkSelectStar(c *rule.Context, b *sema.Block) {
	if b.Role != sema.Inserted && b.Role != sema.Displayed {
		return
	}
	for i, item := range b.Select.Items {
		star, ok := item.X.(*ast.Star)
		if !ok {
			continue
		}
		if from, to := misplacedColumn(b, item); from != "" {
			c.Report(star, "%s puts %s into the column %s of %s, which has its own %[2]s elsewhere", star, from, to, b.Write().Name)
			continue
		}
		if !c.AskedFor() {
			continue
		}
		message := "%s reads every column of %s"
		if b.Write().Target != nil {
			message = "%s fills the target by position, so a change to the columns of %s breaks it"
		}
		table := starredTable(b, star, map[*sema.Block]bool{})
		if table == nil || table.Name == b.Write().Name {
			continue
		}
		report := c.Report(star, message, star, table.Name)
		if columns, why := spellStar(c, b, star); why != nil {
			c.Decline(star, why)
		} else {
			expanded, breakFrom := edit.ExpandItem(c.File, b.Select, item, columns)
			if slices.ContainsFunc(b.Select.Items[i+1:], func(later *ast.SelectItem) bool { _, ok := later.X.(*ast.Star); return ok }) {
				breakFrom = nil // or the two fixes would overlap
			}
			report.Fix(rule.Safe, "List the columns", append(breakFrom, expanded)...)
		}
	}
}

// misplacedColumn returns a column of a star that lands in another, although the target has one of its name.
func misplacedColumn(b *sema.Block, star *ast.SelectItem) (from, to string) {
	write := b.Write()
	if write.Table == nil || write.Table.Partial || len(write.Target.Columns) > 0 || b.Result.Open || b.MergesColumns() {
		return "", ""
	}
	stored, width := write.Table.Columns, len(write.Table.Columns)+len(write.Table.Partitions)
	for _, part := range write.Target.Partition {
		if part.Value != nil {
			width--
		}
	}
	if len(b.Result.Columns) != width || width < len(stored) { // the job would fail, so the DDL is out of date
		return "", ""
	}
	for i, column := range b.Result.Columns[:len(stored)] {
		// Two names trade places. With only one astray, the author may have renamed it.
		if column.Item == star && !column.Repeated && column.Name != stored[i].Name && b.Result.Column(stored[i].Name) != nil &&
			write.Table.Column(column.Name) != nil && !write.Table.IsPartition(column.Name) {
			return column.Name, stored[i].Name
		}
	}
	return "", ""
}

// starredTable returns a stored table whose columns star passes on, through any other stars.
func starredTable(b *sema.Block, star *ast.Star, seen map[*sema.Block]bool) *sema.Source {
	for _, source := range b.Starred(star) {
		if source.Stored() {
			return source
		}
		for _, inner := range source.Relation.Blocks() {
			if inner.Select == nil || seen[inner] {
				continue
			}
			seen[inner] = true
			for _, item := range inner.Select.Items {
				if star, ok := item.X.(*ast.Star); ok {
					if table := starredTable(inner, star, seen); table != nil {
						return table
					}
				}
			}
		}
	}
	return nil
}

func spellStar(c *rule.Context, b *sema.Block, star *ast.Star) ([]edit.Fragment, *rule.Refusal) {
	if why := unspellableStar(c, b, star); why != nil {
		return nil, why
	}
	qualify := len(star.Qualifier) > 0 || len(b.Sources) > 1
	var columns []edit.Fragment
	for _, source := range b.Starred(star) {
		if why := unspellableSource(c, source, qualify); why != nil {
			return nil, why
		}
		for _, column := range source.Relation.Columns {
			switch name := edit.Name(column.Name); {
			case slices.ContainsFunc(star.Except, func(id ast.Ident) bool { return id.Name == column.Name }):
			case qualify:
				columns = append(columns, edit.SQL("%s.%s", lift.Qualifier(source), name))
			default:
				columns = append(columns, name)
			}
		}
	}
	if columns == nil {
		return nil, c.Refuse("the columns are not all known", "%s stands for none", star)
	}
	return columns, nil
}

func unspellableStar(c *rule.Context, b *sema.Block, star *ast.Star) *rule.Refusal {
	switch {
	case len(star.Replace) > 0:
		return c.Refuse("the star has REPLACE", "list the columns by hand")
	case b.MergesColumns():
		return c.Refuse("the keys are in USING", "engines order the merged columns differently: write the join with ON")
	}
	return nil
}

func unspellableSource(c *rule.Context, source *sema.Source, qualify bool) *rule.Refusal {
	rows := source.Relation
	sharesAlias := func(other *sema.Source) bool { return other != source && other.Alias == source.Alias }
	switch {
	case source.Stored() && source.Table == nil:
		return c.MissingDDL([]*sema.Source{source})
	case rows.Open:
		return c.Refuse("the columns are not all known", "those of %s, or their order, are in doubt: list them%s", source.Node, lift.OrPassSchema(source))
	case slices.ContainsFunc(rows.Columns, func(column sema.Column) bool { return column.Name == "" || column.Repeated }):
		return c.Refuse("a column has no name of its own", "give each column of %s an alias", source.Node)
	case qualify && (source.Alias == "" || slices.ContainsFunc(source.Block.Sources, sharesAlias)):
		return c.Refuse("an input has no alias of its own", "give %s one", source.Node)
	}
	return nil
}
