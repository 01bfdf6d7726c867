package propose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/usage"
)

// A default needs this many scans that agree, and this share of all the table's scans.
const (
	minAgreeing = 2
	minShare    = 0.75
)

// endOfTime is the date that marks the current version of a row in a table which keeps them all.
var endOfTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^'?(9999|2999|2099|3000|4712)-?\d\d-?\d\d'?$`)
})

// doubt returns the first reason not to trust a default, or "".
func (e evidence) doubt(c *candidate) string {
	for _, scan := range c.fixes {
		if e.files[scan.Origin.Path].rebuilds(c.Name) {
			return place(scan) + " reads the table in order to write it, and may carry earlier rows forward"
		}
	}
	if endOfTime().MatchString(c.filter.Equals) {
		return c.countDoubt(0.5)
	}
	// Each partition of a snapshot holds everything, however other scans read it.
	isSnapshot := c.Name.NamesFullCopies()
	ranged := slices.IndexFunc(c.Scans, func(scan *usage.Scan) bool {
		return slices.Contains(scan.Filters, usage.Filter{Column: c.filter.Column})
	})
	switch history := e.historySign(c.Name); {
	case ranged >= 0 && !isSnapshot:
		return place(c.Scans[ranged]) + " may read several partitions, so one may not hold everything"
	case history != "":
		return history
	case !c.filter.Moves():
		return "the value is fixed; put your scheduling parameter in its place"
	case c.fromNeighbour:
		return "no script shows how its own partitions are named"
	case isSnapshot:
	case c.fromLoad:
		return "no scan filters it, so it may be meant to be read whole"
	case c.countDoubt(minShare) != "":
		return c.countDoubt(minShare)
	}
	return cmp.Or(c.readerDoubt(), e.meaningDoubt(c), e.parameterDoubt(c))
}

func (c *candidate) countDoubt(share float64) string {
	switch agreeing := c.readingOneDay(); {
	case agreeing < minAgreeing:
		return "one scan is too little evidence"
	case float64(agreeing) < share*float64(len(c.Scans)):
		return "too many scans do otherwise"
	}
	return ""
}

// readerDoubt looks for a scan that shows a use for other days than the default's.
func (c *candidate) readerDoubt() string {
	for _, scan := range c.fixes {
		if i := slices.IndexFunc(scan.Filters, picksDays); i >= 0 {
			return fmt.Sprintf("%s picks its days by %s, and they may lie in other partitions", place(scan), scan.Filters[i].Column)
		} else if scan.Gathers {
			return place(scan) + " sums up or looks for keys, for which it may need all of history"
		}
	}
	return ""
}

var date = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^'?20\d\d-?[01]\d(-?[0-3]\d)?'?$`) })

func picksDays(f usage.Filter) bool {
	return catalog.NamesATime(f.Column) || date().MatchString(f.Equals)
}

// meaningDoubt checks that each parameter of the default means one thing.
func (e evidence) meaningDoubt(c *candidate) string {
	for _, name := range usage.Parameters(c.filter.Equals) {
		meaning := ""
		for _, scan := range c.Scans {
			value, defined := e.files[scan.Origin.Path].node.Parameter(name)
			if defined && meaning != "" && value != meaning {
				return fmt.Sprintf("%s is %s in one node and %s in another", name, meaning, value)
			} else if defined {
				meaning = value
			}
		}
	}
	return ""
}

// parameterDoubt checks that the default's parameters are set wherever it would go.
func (e evidence) parameterDoubt(c *candidate) string {
	for _, scan := range c.fixes {
		f := e.files[scan.Origin.Path]
		for _, name := range parameters(cmp.Or(c.local[f.path], c.filter).Equals) {
			switch {
			case f.has(name):
			case f.node != nil:
				return fmt.Sprintf("it would go into %s, whose node has no parameter %s", place(scan), name)
			case len(f.parameters) > 0:
				return fmt.Sprintf("it would go into %s, which uses the parameter %s and not %s", place(scan), f.parameters[0], name)
			}
		}
	}
	return ""
}

var template = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^$])(\{\{.*?\}\}|\{\w+\})`) })

// parameters returns the names of the scheduling parameters in text, and each Jinja or Python template whole.
func parameters(text string) []string {
	names := usage.Parameters(text)
	for _, match := range template().FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Clone(match[1]))
	}
	return names
}

// has reports whether the script is known to be given a parameter.
func (f *File) has(name string) bool {
	_, defined := f.node.Parameter(name)
	return defined || slices.Contains(f.parameters, name) || strings.HasPrefix(name, "bdp.system.")
}

func (f *File) canSpell(filter usage.Filter) bool {
	return !slices.ContainsFunc(parameters(filter.Equals), func(name string) bool { return !f.has(name) })
}
