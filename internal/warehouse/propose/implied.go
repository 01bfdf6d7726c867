package propose

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/usage"
)

// A table often repeats its partition's day in an ordinary column. A scan that filters on
// that column uses one partition and reads them all, so a default for it changes no row.

// stamps returns the ordinary columns that an insert fills with the fixed value of its first partition column.
func stamps(script *sema.Script, statement *sema.Statement, write sema.Write) (columns []string) {
	_, single := statement.Node.(*ast.Insert)
	rows, table, day := statement.Result, write.Table, usage.Constant(script, write.Target.Partition[0].Value)
	if !single || day == "" || table == nil || table.Partial || len(write.Target.Columns) > 0 || rows == nil || rows.Block == nil || rows.Open {
		return nil
	}
	partition := table.Column(write.Target.Partition[0].Name.Name)
	if partition == nil {
		return nil
	}
	for i, column := range rows.Columns[:min(len(rows.Columns), len(table.Columns))] {
		if column.Expr != nil && usage.Constant(script, column.Expr) == day && table.Columns[i].Type == partition.Type {
			columns = append(columns, strings.Clone(table.Columns[i].Name))
		}
	}
	return columns
}

// unstamped returns the tables to which a statement may give rows that are in no load of their name.
func unstamped(script *sema.Script, statement *sema.Statement) []catalog.Name {
	names := script.OtherWrites(statement)
	for _, write := range statement.Writes {
		create, _ := statement.Node.(*ast.CreateTable)
		if create != nil && create.Query != nil || write.Target != nil && len(write.Target.Partition) == 0 {
			names = append(names, write.Name)
		}
	}
	for i := range names {
		names[i] = names[i].Detached()
	}
	return names
}

// impliedFilter returns the partition filter that follows from a scan's filter on a stamp, and that column.
func (e evidence) impliedFilter(scan *usage.Scan) (filter usage.Filter, stamp string) {
	loads := slices.DeleteFunc(slices.Clone(e.loads[scan.Name.Table]), func(l load) bool { return !l.target.MayBe(scan.Name) })
	for _, pin := range scan.Pins {
		// A namesake in another project must keep to the stamp too, but is no evidence for it.
		own := slices.ContainsFunc(loads, func(l load) bool { return l.declared == scan.Table.Name })
		if own && !slices.ContainsFunc(loads, func(l load) bool {
			return !slices.Contains(l.stamps, pin.Column) || l.partition.Column != loads[0].partition.Column
		}) {
			return usage.Filter{Column: loads[0].partition.Column, Equals: pin.Equals}, pin.Column
		}
	}
	return usage.Filter{}, ""
}

// implied returns a default for each script whose unfiltered scans of a table all imply the same one.
func (e evidence) implied(table *usage.Table) (found []*candidate) {
	for rest := table.Scans; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Origin.Path == rest[0].Origin.Path {
			n++
		}
		if c := e.impliedIn(table, rest[:n]); c != nil {
			found = append(found, c)
		}
		rest = rest[n:]
	}
	return found
}

func (e evidence) impliedIn(table *usage.Table, scans []*usage.Scan) *candidate {
	c := &candidate{Table: table}
	for _, scan := range scans {
		if c.stamp == "" {
			c.filter, c.stamp = e.impliedFilter(scan)
		}
	}
	if c.stamp == "" || !c.isValid() {
		return nil
	}
	c.fixes = c.unfiltered(scans)
	for name := range e.unstamped {
		if name.MayCollide(table.Name) {
			return nil
		}
	}
	for _, other := range c.unfiltered(e.files[scans[0].Origin.Path].scans) {
		if other.Name.MayBe(table.Name) && !slices.Contains(c.fixes, other) { // the default would reach it too
			return nil
		}
	}
	for _, scan := range c.fixes {
		if filter, _ := e.impliedFilter(scan); filter != c.filter {
			return nil
		}
	}
	return c
}
