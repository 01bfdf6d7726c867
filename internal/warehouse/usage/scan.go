// Package usage tells how scripts read their tables: with which filters, and joined on which keys.
package usage

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/sqltext"
)

// Scan is one reading of a stored table. It holds nothing of the script's text or tree.
type Scan struct {
	Name    catalog.Name
	Table   *catalog.Table // nil if unknown
	Origin  catalog.Origin
	Filters []Filter
	// Keys are the columns on which it is joined with all its rows kept or probed for.
	Keys []string
	// Pins are the equalities with a constant that hold of every row that is used, for a partitioned table.
	Pins []Filter
	// Gathers means that its rows are summed up or searched for a key, which any partition may hold.
	Gathers bool
}

// Filter is a condition on one column of a scan, in its own block or in one above.
type Filter struct {
	Column string
	// Equals is the constant in "Column = constant", or "" for any other condition.
	Equals string
	// Joined marks an equality with another column, which reads whatever that does.
	Joined bool
}

// Predicate returns f as SQL, if it is an equality with a constant.
func (f Filter) Predicate() string { return sqltext.Name(f.Column) + " = " + f.Equals }

// Scans lists the scans of a script, in the order of its statements.
func Scans(script *sema.Script) []*Scan {
	c := collector{script: script, scans: map[*sema.Source]*Scan{}, origins: map[passedColumn][]origin{}}
	var scans []*Scan
	for _, statement := range script.Statements {
		for _, block := range statement.Blocks {
			for _, source := range block.Sources {
				if !source.Stored() || c.scans[source] != nil || sema.HasPlaceholder(source.Name.Table) {
					continue
				}
				start, _ := script.File.Offsets(source.Node)
				scan := &Scan{Name: source.Name.Detached(), Table: source.Likely, Origin: script.Locate(start), Gathers: c.gathers(source)}
				if source.Table != nil && len(source.Table.Partitions) > 0 {
					scan.Pins = c.pins(source)
				}
				c.scans[source], scans = scan, append(scans, scan)
			}
		}
		for _, block := range statement.Blocks {
			c.filters(block)
			c.keys(block)
		}
	}
	return scans
}

type collector struct {
	script  *sema.Script
	scans   map[*sema.Source]*Scan
	origins map[passedColumn][]origin
}

// eachOrigin visits the stored columns that ref repeats, through subqueries and unions.
func (c collector) eachOrigin(ref *sema.Ref, visit func(scan *Scan, column string)) {
	for _, o := range c.originsOf(ref) {
		visit(o.scan, o.column)
	}
}

type origin struct {
	scan   *Scan
	column string
}

// maxOrigins keeps a chain of unions linear: past it, a column's further tables are not listed.
const maxOrigins = 256

// originsOf remembers its answers, since each CTE of a chain asks about all those before it.
func (c collector) originsOf(ref *sema.Ref) []origin {
	if ref == nil || ref.Unsure {
		return nil
	}
	if scan := c.scans[ref.Source]; scan != nil {
		return []origin{{scan, strings.Clone(ref.Name)}}
	}
	key := passedColumn{column: ref.Column, name: ref.Name}
	if ref.Column == nil && ref.Source != nil {
		key.rows = ref.Source.Relation
	}
	origins, known := c.origins[key]
	if !known {
		for _, copied := range ref.Copies() {
			for _, o := range c.originsOf(copied) {
				if len(origins) < maxOrigins && !slices.Contains(origins, o) {
					origins = append(origins, o)
				}
			}
		}
		c.origins[key] = origins
	}
	return origins
}

// passedColumn is a column of a query, or one that a star passes on from a table without DDL.
type passedColumn struct {
	column *sema.Column
	rows   *sema.Relation
	name   string
}

func (c collector) filters(block *sema.Block) {
	terms := slices.Clone(sema.Conjuncts(block.Where))
	for _, join := range block.Joins {
		terms = append(terms, sema.Conjuncts(join.Node.On)...)
	}
	for _, term := range terms {
		equality, _ := sema.Unparen(term).(*ast.Binary)
		for _, ref := range c.script.RefsIn(term) {
			if ref.Block != block {
				continue
			}
			filter := c.filterOf(ref, equality)
			c.eachOrigin(ref, func(scan *Scan, column string) {
				if filter.Column = column; !slices.Contains(scan.Filters, filter) {
					scan.Filters = append(scan.Filters, filter)
				}
			})
		}
	}
}

func (c collector) filterOf(ref *sema.Ref, equality *ast.Binary) Filter {
	if equality == nil || equality.Op != ast.Equal {
		return Filter{}
	}
	own, other := equality.X, equality.Y
	if c.script.ColumnRef(own) != ref {
		own, other = other, own
	}
	switch {
	case c.script.ColumnRef(own) != ref:
		return Filter{}
	case c.script.ColumnRef(other) != nil:
		return Filter{Joined: true}
	case len(c.script.RefsIn(other)) > 0:
		return Filter{}
	}
	return Filter{Equals: oneLine(c.script.File, other)}
}

// oneLine spells x without its comments and layout, so that equal filters count together.
func oneLine(file *ast.File, x ast.Expr) string {
	var text strings.Builder
	span := x.Range()
	for p := span.Start; p < span.End; p++ {
		token := file.Tokens[p]
		if p > span.Start && token.Kind != ast.Comma && token.Kind != ast.RightParen && file.Tokens[p-1].Kind != ast.LeftParen &&
			(file.Tokens[p-1].Kind == ast.Comma || file.Tokens[p-1].End < token.Start) {
			text.WriteByte(' ')
		}
		word := file.TokenText(p)
		if token.Kind == ast.Word && token.Flags&ast.HasPlaceholder == 0 {
			word = strings.ToUpper(word)
		} else if token.Kind == ast.StringToken && word[0] == '"' && !strings.ContainsAny(word, `'\`) {
			word = "'" + word[1:len(word)-1] + "'"
		}
		text.WriteString(word)
	}
	return text.String()
}

func (c collector) keys(block *sema.Block) {
	for _, key := range c.script.JoinKeys(block) {
		kind := key.Join.Node.Kind
		if kind != ast.RightJoin && kind != ast.FullJoin {
			c.key(key.Left)
		}
		if kind == ast.RightJoin || key.Join.Inner() {
			c.key(key.Right)
		}
	}
}

func (c collector) key(x ast.Expr) {
	if cast, ok := sema.Unparen(x).(*ast.Cast); ok {
		x = cast.X
	}
	c.eachOrigin(c.script.ColumnRef(x), func(scan *Scan, column string) {
		if !slices.Contains(scan.Keys, column) {
			scan.Keys = append(scan.Keys, column)
		}
	})
}
