package partition

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

// defaultTerm is one conjunct of a table's default.
type defaultTerm struct {
	config.Term
	unfit   *rule.Refusal // why it cannot be added to this table
	notInOn bool          // the engine would refuse it there
}

func (t defaultTerm) write(qualifier edit.Fragment) edit.Fragment {
	written := edit.Text(t.Pieces[0])
	for _, piece := range t.Pieces[1:] {
		written = edit.SQL("%s%s%s", written, qualifier, edit.Text(piece))
	}
	return written
}

// partitionDefaults finds the configured terms for each scan.
type partitionDefaults struct {
	c      *rule.Context
	byName map[scanTable][]defaultTerm
}

type scanTable struct {
	name  catalog.Name
	table *catalog.Table
}

func newPartitionDefaults(c *rule.Context) *partitionDefaults {
	return &partitionDefaults{c: c, byName: map[scanTable][]defaultTerm{}}
}

func (d *partitionDefaults) of(scan *sema.Source) []defaultTerm {
	if len(d.c.Settings.Partitions) == 0 {
		return nil
	}
	key := scanTable{scan.Name, scan.Table}
	terms, known := d.byName[key]
	if !known {
		terms = d.choose(scan)
		d.byName[key] = terms
	}
	return terms
}

// choose passes over a glob's terms where the DDL shows that they are not meant for the table.
func (d *partitionDefaults) choose(scan *sema.Source) []defaultTerm {
	var chosen []defaultTerm
	for _, term := range config.DefaultsFor(scan.Name, d.c.Settings.Partitions, func(term config.Term) bool {
		return !term.Glob || scan.Table == nil || !slices.ContainsFunc(term.Columns, func(name string) bool { return !scan.Table.IsPartition(name) })
	}) {
		notInOn := term.HoldsOr && !d.c.Dialect.OrInOn ||
			d.c.Dialect.PlainLiteralsInOn && d.c.LiteralsUnfitForOn(parser.Parse("SELECT " + term.Text).Statements[0]) != nil
		chosen = append(chosen, defaultTerm{term, d.unfit(scan, term), notInOn})
	}
	return chosen
}

// unfit trusts a setting that names its table, unless the DDL says otherwise. A glob needs the DDL.
func (d *partitionDefaults) unfit(scan *sema.Source, term config.Term) *rule.Refusal {
	table := scan.Table
	if table == nil && term.Glob {
		return d.c.MissingDDL([]*sema.Source{scan})
	}
	for _, name := range term.Columns {
		switch {
		case table == nil, table.IsPartition(name):
		case table.View && table.Column(name) != nil, table.Partial && table.Column(name) == nil:
		default:
			return d.c.Refuse("the default is not on a partition column", "%s is not partitioned by %s: correct the setting", scan.Name, name)
		}
	}
	return d.undefinedParameter(term)
}

// undefinedParameter refuses a default with a placeholder that the script's scheduler would leave unfilled.
func (d *partitionDefaults) undefinedParameter(term config.Term) *rule.Refusal {
	defined := d.c.Settings.Parameters
	for _, rest := range strings.Split(term.Text, "${")[1:] {
		name, _, _ := strings.Cut(rest, "}")
		if defined != nil && !slices.Contains(defined, name) && !strings.HasPrefix(name, "bdp.system.") {
			return d.c.Refuse("the default uses a parameter that the node lacks", "add %s to the node's scheduling parameters", name)
		}
		if d.launcherLacks(name) {
			return d.c.Refuse("the default uses a variable that the launcher does not pass", "pass %s in %s", name, d.c.Settings.Launcher)
		}
	}
	return nil
}

// launcherLacks reports whether a placeholder would stay unfilled: the script neither gets it, nor uses or sets it itself.
func (d *partitionDefaults) launcherLacks(name string) bool {
	if d.c.Settings.Launcher == "" || slices.Contains(d.c.Settings.LauncherVariables, name) ||
		strings.HasPrefix(name, "env:") || strings.HasPrefix(name, "system:") || strings.Contains(d.c.File.Source, "${"+name+"}") {
		return false
	}
	return !slices.ContainsFunc(d.c.File.Statements, func(statement ast.Stmt) bool {
		set, ok := statement.(*ast.Set)
		return ok && slices.Contains([]string{set.Key, "hiveconf:" + set.Key, strings.TrimPrefix(set.Key, "hivevar:")}, name)
	})
}
