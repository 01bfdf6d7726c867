// Package partition holds the rules about scans that read every partition.
package partition

import (
	"cmp"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/lift"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// Filter is partition-filter.
var Filter = &rule.Def{
	Name:    "partition-filter",
	Saves:   rule.FewerPartitions,
	Summary: "a scan reads every partition",
	Doc: `MaxCompute refuses a scan without a partition filter by default, and elsewhere
it reads all of history. There are two fixes.

Derived, which is safe: with a.ds = b.ds in a join and a constant filter on
a.ds, the filter is copied to b. Spark copies it itself, so there this fix is
made only when the rule is selected. Hive copies it too, so there a filter that the
fix cannot copy is not reported.

Configured, which is unsafe: a table with a partition default gets it on every
scan that does not constrain that column. The meaning is always that of
(SELECT * FROM t WHERE default) in the table's place; it is written in WHERE, in
ON or as that subquery, whichever is right for the scan's position.

Where the column is grouped by, aggregated, or used in a condition that does not
prune, the author wants other partitions too: there is a warning and no fix.
Views and the targets of UPDATE, DELETE and MERGE never get a default.`,
	Before: `-- odpsfmt: partition orders ds = '${bizdate}'
-- odpsfmt: partition users ds = '${bizdate}'
SELECT o.order_id, u.city
FROM orders o
LEFT JOIN users u ON o.user_id = u.user_id;
`,
	After: `-- odpsfmt: partition orders ds = '${bizdate}'
-- odpsfmt: partition users ds = '${bizdate}'
SELECT o.order_id, u.city
FROM orders o
LEFT JOIN users u ON o.user_id = u.user_id AND u.ds = '${bizdate}'
WHERE o.ds = '${bizdate}';
`,
	Effect:      "the scan reads only its default partition, where it read all of them",
	Core:        true,
	Independent: true,
	Handles:     sema.AnyHazard &^ sema.Placeholders,
	Check:       checkPartitionFilters,
}

// scanColumn is one column of one scan of a table.
type scanColumn struct {
	scan *sema.Source
	name string
}

// condition writes a predicate with each column after a qualifier, which is empty or ends in a dot.
type condition func(qualifier edit.Fragment) edit.Fragment

func checkPartitionFilters(c *rule.Context) {
	defaults := newPartitionDefaults(c)
	scans := scansOf(c, func(scan *sema.Source) bool { return isPartitioned(scan) || len(defaults.of(scan)) > 0 })
	if len(scans) == 0 {
		return
	}
	uses := traceUses(c, scans, defaults)
	derived := derivePredicates(c, scans, uses)
	for _, scan := range scans {
		if len(derived[scan]) > 0 {
			if c.AskedFor() || c.Dialect.RefusesFullScans || !c.Dialect.CopiesFilters && !slices.ContainsFunc(derived[scan], holdsOpaque(c)) {
				reportDerived(c, scan, derived[scan])
			}
		} else if !isMutated(scan) {
			checkDefaults(c, scan, defaults, uses)
		}
	}
}

func scansOf(c *rule.Context, wanted func(*sema.Source) bool) (scans []*sema.Source) {
	for _, statement := range c.Statements {
		for _, b := range statement.Blocks {
			for _, source := range b.Sources {
				if source.Block == b && source.Stored() && wanted(source) {
					scans = append(scans, source)
				}
			}
		}
	}
	return scans
}

func isPartitioned(scan *sema.Source) bool {
	return scan.Table != nil && len(scan.Table.Partitions) > 0
}

func isMutated(scan *sema.Source) bool {
	mutation, ok := scan.Block.Statement.Node.(*ast.Mutation)
	return ok && scan.Node == ast.Node(mutation.Table)
}

// holdsOpaque spots a filter that cannot be copied. Hive finds it by itself, so without a fix there is nothing to say.
func holdsOpaque(c *rule.Context) func(derivedPredicate) bool {
	return func(predicate derivedPredicate) (found bool) {
		ast.Inspect(predicate.term, func(node ast.Node) bool {
			placeholder, ok := node.(*ast.Placeholder)
			found = found || ok && c.Opaque(placeholder)
			return !found
		})
		return found
	}
}

func reportDerived(c *rule.Context, scan *sema.Source, predicates []derivedPredicate) {
	conditions := make([]condition, len(predicates))
	for i, predicate := range predicates {
		conditions[i] = predicate.write
	}
	changes, why := filterScan(c, scan, conditions, !slices.ContainsFunc(predicates, func(p derivedPredicate) bool {
		return sema.HoldsOr(p.term) && !c.Dialect.OrInOn || c.LiteralsUnfitForOn(p.term) != nil
	}))
	if why = cmp.Or(why, c.TooSmall(scan.Block.Statement, c.Estimate().ScannedBy(scan))); why != nil {
		c.Decline(scan.Node, why)
		return
	}
	c.Report(scan.Node, "%s has no filter of its own, although the join needs only the partitions where %s", scan.Name, predicates[0].term).
		Fix(rule.Safe, "Copy the partition filter across the join", changes...)
}

func checkDefaults(c *rule.Context, scan *sema.Source, defaults *partitionDefaults, uses *columnUses) {
	terms := defaults.of(scan)
	if len(terms) == 0 {
		if first := scan.Table.Partitions[0].Name; uses.of(scan, first).kind < useDefault {
			c.Decline(scan.Node, c.Refuse("a partitioned table has no default", `pass --partition "%s %s = ..."`, scan.Name, first).
				Needing("a default partition of "+scan.Table.Name.String()+" (--partition)"))
		}
		return
	}
	var conditions []condition
	var texts []string
	for _, term := range terms {
		switch use := uses.strongest(scan, term.Columns); {
		case use.kind >= useDefault:
		case term.unfit != nil:
			c.Decline(scan.Node, term.unfit)
		case use.kind > useNone:
			warnOfOtherPartitions(c, scan, use)
		default:
			conditions, texts = append(conditions, term.write), append(texts, strings.Join(term.Pieces, ""))
		}
	}
	if len(conditions) == 0 {
		return
	}
	changes, why := filterScan(c, scan, conditions, !slices.ContainsFunc(terms, func(term defaultTerm) bool { return term.notInOn }))
	if _, isView := scan.Block.Statement.Node.(*ast.CreateView); isView {
		why = c.Refuse("the scan is in a view", "its readers choose the partitions: filter there")
	} else if scan.Block.Statement.Templated {
		why = c.Templated() // it may be the filter
	} else if why == nil {
		why = uses.conflictingLink(scan, terms)
	}
	if why != nil {
		c.Decline(scan.Node, why)
		return
	}
	c.Report(scan.Node, "%s is read without a partition filter; its default is %s", scan.Name, strings.Join(texts, " AND ")).
		Intending(rule.Intent{Handles: sema.OpaquePlaceholder, Changes: rule.NewTerms}).
		Fix(rule.Unsafe, "Add the default partition filter", changes...)
}

func warnOfOtherPartitions(c *rule.Context, scan *sema.Source, use columnUse) {
	how := "is used in a condition that does not prune this scan"
	if use.kind == useAcrossPartitions {
		how = "is grouped by, sorted by or aggregated"
	}
	c.Report(scan.Node, "%s is read in full: %s %s, so the default was not added", scan.Name, use.by.Node, how)
	c.Decline(scan.Node, c.Refuse("the partition column "+how, "the query seems to want several partitions of %s: filter it by hand", scan.Name))
}

// filterScan has the effect of putting (SELECT * FROM scan WHERE conditions) in the scan's place.
func filterScan(c *rule.Context, scan *sema.Source, conditions []condition, fitOn bool) ([]edit.Change, *rule.Refusal) {
	b := scan.Block
	all := func(qualified bool) edit.Fragment {
		qualifier := edit.Text("")
		if qualified {
			qualifier = edit.SQL("%s.", lift.Alias(scan))
		}
		terms := make([]edit.Fragment, len(conditions))
		for i, write := range conditions {
			terms[i] = write(qualifier)
		}
		return edit.Join(" AND ", terms)
	}
	if b.Select != nil && !scan.Padded && !scan.Hidden {
		qualified := len(b.Sources) > 1 || slices.ContainsFunc(b.Uses, (*sema.Ref).Qualified)
		return edit.AddWhere(c.File, b.Select, all(qualified)), nil
	}
	if join := joinThatFilters(scan); join != nil && fitOn {
		return edit.AddCondition(c.File, join.Node.On, all(true)), nil
	}
	if !lift.Wrappable(scan) {
		return nil, c.Refuse("the table cannot become a subquery", "give %s an alias, and qualify its columns by that alone", scan.Name)
	}
	return []edit.Change{lift.Wrap(scan, edit.SQL("SELECT *\nFROM %s\nWHERE %s", lift.WithoutAlias(scan.Node.(*ast.TableRef)), all(false)))}, nil
}

// joinThatFilters returns the join whose ON sees the scan alone on a side that it does not preserve.
func joinThatFilters(scan *sema.Source) *sema.Join {
	join := scan.Join
	if join == nil || join.Node.On == nil || join.Preserves(scan) {
		return nil
	}
	if side := join.SideOf(scan); side == sema.Right && len(join.Right) == 1 || side == sema.Left && len(join.Left) == 1 && join.Pads(scan) {
		return join
	}
	return nil
}
