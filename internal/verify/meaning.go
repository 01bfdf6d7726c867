package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/config/directive"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

// stateDefaults has the default partition filters that one step added to one script
// checked against the longhand that defines them: the table replaced by a filtered subquery.
func stateDefaults(changes []*Change, settings *config.Settings, cat *catalog.Catalog) {
	script := changes[0].before.Script
	defaults := slices.Concat(settings.Partitions, directive.Scan(script.File).Partitions)
	var edits []finding.Edit
	for _, c := range changes {
		edits = append(edits, c.longhand(defaults)...)
	}
	slices.SortFunc(edits, func(a, b finding.Edit) int { return a.Start - b.Start })
	meant := versionOf(sema.Analyze(parser.Parse(finding.Apply(script.File.Source, edits)), cat.Lookup, script.Dialect))
	for _, c := range changes {
		c.meant = meant
		for _, s := range c.before.statements {
			c.meant.statements = append(c.meant.statements, meant.Statements[s.Index])
		}
	}
}

// longhand filters each scan with an unsafe fix by the defaults of the columns that it now mentions more often.
func (c *Change) longhand(defaults []config.Partition) (edits []finding.Edit) {
	file, before, after := c.before.File, c.before.scans(), c.after.scans()
	for i, old := range before[:min(len(before), len(after))] {
		ref := old.Node.(*ast.TableRef)
		if !slices.ContainsFunc(c.unsafe, func(at ast.Span) bool { return ref.Start <= at.Start && at.Start < ref.End }) {
			continue
		}
		var predicates []string
		for _, term := range config.DefaultsFor(old.Name, defaults, func(term config.Term) bool {
			return !slices.ContainsFunc(term.Columns, func(column string) bool { return after[i].mentions[column] <= old.mentions[column] })
		}) {
			predicates = append(predicates, term.Text)
		}
		if slices.Sort(predicates); predicates == nil {
			continue
		}
		alias := ref.Name.Last()
		if !ref.Alias.Empty() {
			alias = ref.Alias.Name
		}
		start, end := file.Offsets(ref)
		text := fmt.Sprintf("(SELECT * FROM %s WHERE (%s\n)) %s", file.Text(ref.Name), strings.Join(predicates, "\n) AND ("), file.Text(alias))
		edits = append(edits, finding.Edit{Start: start, End: end, Text: text})
	}
	return edits
}

// scan is one reading of a stored table.
type scan struct {
	*sema.Source
	mentions map[string]int // by column
}

// scans returns those of v in the order of its text.
func (v version) scans() (scans []scan) {
	for _, s := range v.statements {
		mentions := map[*sema.Source]map[string]int{}
		for _, source := range tableSources(s) {
			if source.Stored() {
				mentions[source] = map[string]int{}
				scans = append(scans, scan{source, mentions[source]})
			}
		}
		for _, ref := range v.RefsIn(s.Node) {
			if origin := ref.Origin(); origin != nil && mentions[origin.Source] != nil {
				mentions[origin.Source][origin.Name]++
			}
		}
	}
	slices.SortFunc(scans, func(a, b scan) int { return int(a.Node.Range().Start - b.Node.Range().Start) })
	return scans
}
