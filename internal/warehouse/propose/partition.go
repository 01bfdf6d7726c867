package propose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/usage"
)

// maxIdleDoubts bounds the defaults that are both doubtful and of no use today: a warehouse has hundreds.
const maxIdleDoubts = 20

// candidate is a possible default for one table.
type candidate struct {
	*usage.Table
	filter   usage.Filter
	agreeing int
	// fromLoad means that no scan shows the filter, which is the partition that a script writes.
	fromLoad bool
	// fromNeighbour means that no load shows it either, and it is that of another table in a script that reads this one.
	fromNeighbour bool
	// stamp is the column from whose filter the default follows. Such a default is for the script of its fixes alone.
	stamp string
	// local holds the filter for each script that has its own name for the day.
	local map[string]usage.Filter
	// fixes are the scans that the default would change.
	fixes []*usage.Scan
}

// evidence is what all the files say together.
type evidence struct {
	files map[string]*File
	loads map[string][]load // by the name of the table, without its project
	// unstamped are those of all the files.
	unstamped map[catalog.Name]bool
}

// Trial runs partition-filter on some scripts, each under its own defaults, and returns the scans that get one.
type Trial func(defaults map[string][]config.Partition) map[catalog.Origin]bool

// partitions writes the defaults, those that fix most scans first, and returns those for single scripts.
func (w *writer) partitions(files []*File, try Trial) (local map[string][]config.Entry) {
	e := evidence{files: map[string]*File{}, loads: map[string][]load{}, unstamped: map[catalog.Name]bool{}}
	var scans []*usage.Scan
	for _, f := range files {
		e.files[f.path], scans = f, append(scans, f.scans...)
		for _, name := range f.unstamped {
			e.unstamped[name] = true
		}
		for _, l := range f.loads {
			e.loads[l.target.Table] = append(e.loads[l.target.Table], l)
		}
	}
	var candidates []*candidate
	for _, table := range usage.ByTable(scans) {
		implied := e.implied(table)
		if c := e.candidate(table, implied); c != nil {
			candidates = append(candidates, c)
		}
		candidates = append(candidates, implied...)
	}
	keepRealFixes(candidates, try)
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return len(b.fixes) - len(a.fixes) })

	var active, doubtful []config.Entry
	idle := 0
	local = map[string][]config.Entry{}
	for _, c := range candidates {
		if c.stamp != "" {
			if len(c.fixes) > 0 {
				why := fmt.Sprintf("This script filters on %s, which every load fills with the value of %s", c.stamp, c.filter.Column)
				path := c.fixes[0].Origin.Path
				local[path] = append(local[path], config.Entry{Value: c.setting(c.filter), Comments: append([]string{why}, c.effect()...)})
				w.Active, w.Fixes = w.Active+1, w.Fixes+len(c.fixes)
			}
			continue
		}
		entry := config.Entry{Value: c.setting(c.filter), Comments: append([]string{c.support()}, c.effect()...)}
		switch doubt := e.doubt(c); {
		case c.fromLoad && len(c.fixes) == 0:
		case doubt != "" && len(c.fixes) == 0 && idle == maxIdleDoubts:
		case doubt != "":
			if len(c.fixes) == 0 {
				idle++
			}
			entry.Off, entry.Comments = true, append(entry.Comments, "Doubtful: "+doubt+".")
			doubtful, w.DoubtfulFixes = append(doubtful, entry), w.DoubtfulFixes+len(c.fixes)
		default:
			active, w.Fixes = append(active, entry), w.Fixes+len(c.fixes)
			for path, filter := range c.local {
				local[path] = append(local[path], config.Entry{Value: c.setting(filter), Comments: []string{"This script has another name for the day"}})
			}
		}
	}
	w.Active, w.Doubtful = w.Active+len(active), len(doubtful)
	fmt.Fprintf(&w.text, `
# partition-filter adds a table's default to each scan that does not filter on that
# column. This changes results: one day of an incremental table is not its history.
# Scans that these would change today: %d, and %d more with those commented out.
`, w.Fixes, w.DoubtfulFixes)
	w.text.WriteString(config.WriteList("partition", append(active, doubtful...)))
	return local
}

// candidate returns the default for all scripts but those that imply their own, or nil.
func (e evidence) candidate(table *usage.Table, implied []*candidate) *candidate {
	c := &candidate{Table: table, local: map[string]usage.Filter{}}
	if c.filter, c.agreeing = table.CommonestFilter(); c.agreeing == 0 {
		c.filter, c.fromLoad = e.loadedPartition(table), true
	}
	if c.filter.Equals == "" && table.Name.NamesFullCopies() {
		c.filter, c.fromNeighbour = e.neighboursDay(table), true
	}
	if !c.isValid() {
		return nil
	}
	c.fixes = slices.DeleteFunc(c.unfiltered(c.Scans), func(scan *usage.Scan) bool {
		return slices.ContainsFunc(implied, func(own *candidate) bool { return slices.Contains(own.fixes, scan) })
	})
	spellings := c.spellings()
	for _, scan := range c.fixes {
		f := e.files[scan.Origin.Path]
		if own := slices.DeleteFunc(slices.Clone(spellings), func(s usage.Filter) bool { return !f.canSpell(s) }); len(own) == 1 && !f.canSpell(c.filter) {
			c.local[f.path] = own[0]
		}
	}
	return c
}

func (c *candidate) isValid() bool {
	_, err := config.ParsePartition(c.setting(c.filter))
	return c.filter.Equals != "" && err == nil
}

// unfiltered returns those of some scans that have no condition on the default's column.
func (c *candidate) unfiltered(scans []*usage.Scan) []*usage.Scan {
	return slices.DeleteFunc(slices.Clone(scans), func(scan *usage.Scan) bool {
		return slices.ContainsFunc(scan.Filters, func(f usage.Filter) bool { return f.Column == c.filter.Column })
	})
}

// loadedPartition returns the partition that every load of a table writes, if there is one that moves with the day.
func (e evidence) loadedPartition(table *usage.Table) (written usage.Filter) {
	for _, l := range e.loads[table.Name.Table] {
		if !l.target.MayBe(table.Name) {
			continue
		}
		if !l.partition.Moves() || written.Equals != "" && l.partition.Column != written.Column {
			return usage.Filter{}
		}
		written = cmp.Or(written, l.partition)
	}
	return written
}

// neighboursDay returns how the first script that reads a table picks the day of another with the same partition column.
func (e evidence) neighboursDay(table *usage.Table) usage.Filter {
	for _, scan := range e.files[table.Scans[0].Origin.Path].scans {
		for _, f := range scan.Filters {
			if f.Moves() && table.Known != nil && slices.Contains(table.PartitionColumns(), f.Column) {
				return f
			}
		}
	}
	return usage.Filter{}
}

// spellings returns each way in which a scan picks the one partition of its day.
func (c *candidate) spellings() []usage.Filter {
	var all []usage.Filter
	for _, scan := range c.Scans {
		for _, f := range scan.Filters {
			if c.picksADay(f) && !slices.Contains(all, f) {
				all = append(all, f)
			}
		}
	}
	return all
}

func (c *candidate) picksADay(f usage.Filter) bool { return f.Column == c.filter.Column && f.Moves() }

// keepRealFixes leaves out the scans that the rule would not edit, such as that of MAX(ds) or one in a view.
func keepRealFixes(candidates []*candidate, try Trial) {
	defaults := map[string][]config.Partition{}
	for _, c := range candidates {
		for _, scan := range c.fixes {
			path := scan.Origin.Path
			if p, err := config.ParsePartition(c.setting(cmp.Or(c.local[path], c.filter))); err == nil && !slices.Contains(defaults[path], p) {
				defaults[path] = append(defaults[path], p)
			}
		}
	}
	if try == nil {
		return
	}
	edited := try(defaults)
	for _, c := range candidates {
		c.fixes = slices.DeleteFunc(c.fixes, func(scan *usage.Scan) bool { return !edited[scan.Origin] })
		maps.DeleteFunc(c.local, func(path string, _ usage.Filter) bool {
			return !slices.ContainsFunc(c.fixes, func(scan *usage.Scan) bool { return scan.Origin.Path == path })
		})
	}
}

// localPartitions writes a section for each script that has defaults of its own.
func (w *writer) localPartitions(local map[string][]config.Entry, given Given) {
	for _, path := range slices.Sorted(maps.Keys(local)) {
		fmt.Fprintf(&w.text, "\n[[override]]\npaths = [%s]\n", config.Quote(literalGlob(given.inside(path))))
		w.text.WriteString(config.WriteList("partition", local[path]))
	}
}

func (c *candidate) setting(filter usage.Filter) string {
	return c.Name.String() + " " + filter.Predicate()
}

func (c *candidate) support() string {
	if c.fromNeighbour {
		return "It is named as a full copy, and read beside a table with " + c.filter.Predicate()
	} else if c.fromLoad {
		return "It is written with " + c.filter.Predicate()
	}
	text := fmt.Sprintf("%d of %d scans use %s", c.agreeing, len(c.Scans), c.filter.Predicate())
	if others := c.readingOneDay() - c.agreeing; others > 0 {
		text += fmt.Sprintf(", and %d more name one day otherwise", others)
	}
	return text
}

// readingOneDay counts the scans that agree, whatever their scripts call the day.
func (c *candidate) readingOneDay() (n int) {
	for _, scan := range c.Scans {
		if slices.ContainsFunc(scan.Filters, func(f usage.Filter) bool { return f == c.filter || c.filter.Moves() && c.picksADay(f) }) {
			n++
		}
	}
	return n
}

func (c *candidate) effect() []string {
	const most = 5
	var lines []string
	for _, scan := range c.fixes[:min(len(c.fixes), most)] {
		lines = append(lines, "No filter at "+place(scan))
	}
	if len(c.fixes) > most {
		lines = append(lines, fmt.Sprintf("and at %d more places", len(c.fixes)-most))
	}
	return lines
}

func place(scan *usage.Scan) string { return fmt.Sprintf("%s:%d", scan.Origin.Path, scan.Origin.Line) }
