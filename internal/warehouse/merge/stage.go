package merge

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/graph"
)

// stage marks a load that is an aggregate inside a larger statement. A branch can only
// fill a table, so its rows go into a new one, which that statement then reads.
type stage struct {
	query digest
	key   []string     // the placeholders that name its partition
	unfit string       // why it cannot be stored
	table catalog.Name // empty until a merge is tried
}

// runColumn partitions a stage, so that a run for one day never reads the rows of another.
const runColumn = "run_key"

// stagesOf returns the aggregates within a statement that could be stored first.
func (r *reading) stagesOf(s *sema.Statement) (loads []*placed) {
	if len(s.Blocks) < 2 || s.Opaque || s.Templated || s.Result == nil {
		return nil
	}
	// A stage is named after its target, and outlives the session.
	if create, ok := s.Node.(*ast.CreateTable); ok && create.Temporary || sema.HasPlaceholder(s.Writes[0].Name.Table) {
		return nil
	}
	// Going down from the result leaves out a CTE that nothing reads.
	pending, seen := s.Result.Blocks(), map[*sema.Block]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		b := pending[0]
		if seen[b] {
			continue
		}
		seen[b] = true
		for _, source := range b.Sources {
			if !source.Stored() && source.Relation != nil {
				pending = append(slices.Clip(pending), source.Relation.Blocks()...)
			}
		}
		if b != s.Result.Block && r.aggregatesOneRun(b) {
			loads = append(loads, r.stageOf(b))
		}
	}
	return loads
}

// aggregatesOneRun reports whether b sums up the partitions that a placeholder picks, and means the same as a statement of its own.
// The engine writes such rows out between its steps anyway, so storing them costs little.
func (r *reading) aggregatesOneRun(b *sema.Block) bool {
	n := b.Select
	if n == nil || n.From == nil || !n.Distinct && !b.Grouped() || n.Sorts != nil || n.Limit != nil || b.Correlated || b.Operands != nil {
		return false
	}
	return b.Cause() == "" && r.Hazards(b)&^(sema.AliasUse|sema.OpaquePlaceholder) == 0 && b.Sources[0].Stored() &&
		!slices.ContainsFunc(b.Sources, func(source *sema.Source) bool { return !source.Stored() && !source.IsLateralView() }) &&
		r.keyOf(b) != nil
}

// keyOf returns the placeholders that pick the partitions of b, as they are written. Any other, such as the time of loading, may differ between two jobs of one run.
func (r *reading) keyOf(b *sema.Block) (key []string) {
	for _, term := range sema.Conjuncts(b.Where) {
		if r.mayPickPartitions(term) {
			key = union(key, r.speltPlaceholders(term))
		}
	}
	return key
}

var timeOfDay = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i:now|time|stamp|hour|minute|hh|(\b|_)(ts|hr)(\b|_))|%[HMSTs]`)
})

// whyNotStaged is empty if a stage can be stored, and its own job will find it. That job starts later than the host, so a clock may have moved on.
func (l *load) whyNotStaged() string {
	if slices.ContainsFunc(l.stage.key, func(name string) bool { return timeOfDay().MatchString(name + " " + l.meaning(name)) }) {
		return "a subquery is picked by a time of day, which may differ between two jobs"
	}
	return l.stage.unfit
}

func (r *reading) stageOf(b *sema.Block) *placed {
	var reads []catalog.Name
	for _, source := range b.Sources {
		if source.Stored() {
			if reads = append(reads, source.Name); source.Table != nil {
				reads = append(reads, source.Table.Reads...)
			}
		}
	}
	l := r.newLoad(b, []*sema.Block{b}, nil, reads)
	start, _ := r.File.Offsets(b.Select)
	l.at, l.needs = r.Locate(start), union(r.placeholders(b.Select), r.placeholders(targetPath(b.Statement)))
	l.stage = &stage{query: digestOf(r.Canonical(b.Select, func(ref *sema.Ref) string { return ref.Name })), key: namesOfPlaceholders(r.keyOf(b)), unfit: r.whyNotStored(b)}
	return l
}

func targetPath(s *sema.Statement) ast.Path {
	if create, ok := s.Node.(*ast.CreateTable); ok {
		return create.Name
	}
	return s.Writes[0].Target.Table
}

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z]\w*$`) })

// whyNotStored says why no table could give back the rows of b exactly, or is empty.
func (r *reading) whyNotStored(b *sema.Block) string {
	if len(b.Placeholders) > 0 {
		return "a subquery has a placeholder outside quotes, which cannot name a partition"
	}
	names := columnNames(b)
	for i, column := range b.Result.Columns {
		if !plainName().MatchString(names[i]) || names[i] == runColumn || slices.Contains(names[:i], names[i]) {
			return "a column of a subquery needs a plain name of its own to be stored"
		}
		if !r.hasExactType(b, column) {
			return unknownType
		}
	}
	if b.Result.Open {
		return unknownType
	}
	return ""
}

const unknownType = "the type of a subquery's column is not known well enough to store it: pass --schema, or cast it"

// columnNames makes up a name only for a column that a set operation takes by its position.
func columnNames(b *sema.Block) []string {
	names := make([]string, len(b.Result.Columns))
	for i, column := range b.Result.Columns {
		if names[i] = column.Name; column.Name == "" && b.SetOp != nil && !b.NamesMatter() {
			names[i] = "col_" + strconv.Itoa(i+1)
		}
	}
	return names
}

// hasExactType reports whether every version of the engine gives a column the type that it is known by.
func (r *reading) hasExactType(b *sema.Block, column sema.Column) bool {
	_, cast := sema.Unparen(column.Expr).(*ast.Cast)
	stated := cast || len(column.Copies) > 0
	switch typ := column.Type; {
	case typ == catalog.Unknown || typ == catalog.Null || typ.IsComplex():
		return false
	case typ.IsDecimal():
		return stated && typ != typ.Base()
	case typ.IsTime(): // TO_DATE and DATE_ADD give a STRING in older versions
		return stated || r.isUnread(b, column.Name)
	case typ == catalog.Int:
		return stated || !r.Dialect.IntMayBeBigInt
	}
	return true
}

// isUnread reports whether the statement around b ignores one of its columns.
func (r *reading) isUnread(b *sema.Block, column string) bool {
	return b.SetOp == nil && len(b.Result.Readers) > 0 && !slices.ContainsFunc(b.Result.Readers, func(reader *sema.Source) bool {
		uses, complete := r.UsesOf(reader)
		return !complete || slices.ContainsFunc(uses, func(ref *sema.Ref) bool { return ref.Name == column })
	})
}

// storing returns the script in which a new statement fills a stage, and its own statement reads that.
func (r *reading) storing(l *placed, table string) (string, error) {
	path, query := targetPath(l.statement), l.block.Select
	name := edit.Name(table)
	if len(path) > 1 {
		name = edit.SQL("%s.%s", path[:len(path)-1], name)
	}
	var names, columns []edit.Fragment
	for i, column := range columnNames(l.block) {
		names = append(names, edit.Name(column))
		columns = append(columns, edit.SQL("\n\t%s %s", names[i], edit.Type(string(l.block.Result.Columns[i].Type))))
	}
	holes := edit.Holes{
		"name": name, "columns": edit.Join(",", columns), "run": edit.Text(runColumn), "query": edit.Copy(query), "format": nil,
		"key": edit.Text("'" + strings.Join(r.keyOf(l.block), "-") + "'"), "select": edit.SelectList(query, nil, names),
	}
	if format := r.Dialect.ExactFormat; format != "" {
		holes["format"] = edit.SQL("\nSTORED AS %s", edit.Type(format))
	}
	style := edit.StyleOf(r.File, l.statement.Node.Range(), cmp.Or(r.in.Settings.Layout.Width, config.Default().Layout.Width), r.Dialect.ClientKeepsComments)
	edits, _ := edit.Render(r.File, style, []edit.Change{
		edit.InsertBefore(l.statement.Node, "%s", edit.Fill("CREATE TABLE IF NOT EXISTS {name} ({columns}\n)\nPARTITIONED BY ({run} STRING){format};\n\n"+
			"INSERT OVERWRITE TABLE {name} PARTITION ({run} = {key})\n{query};\n\n", holes)),
		edit.Replace(query, "%s", edit.Fill("{select}\nFROM {name}\nWHERE {run} = {key}", holes)),
	})
	// The comments above the statement stay with it.
	edits[0].Start = r.extentOf(l.statement).start
	edits[0].End = edits[0].Start
	for i := range edits {
		edits[i].Text = strings.ReplaceAll(edits[i].Text, "\r\n", "\n")
	}
	return r.apply(edits)
}

// nameStage gives a stage a name beside the target of its statement, which no other table has.
func (p *planner) nameStage(l *load) {
	for n := 1; l.stage.table.Table == ""; n++ {
		name := catalog.Name{Project: l.target.Project, Table: l.target.Table + "_agg"}
		if n > 1 {
			name.Table += strconv.Itoa(n)
		}
		named := func(table *graph.Table) bool { return table.Name.Table == name.Table }
		if !p.stages[name.Table] && !slices.ContainsFunc(p.Graph.Find(name), named) && p.Catalog.Lookup(name) == nil {
			l.stage.table, p.stages[name.Table] = name, true
		}
	}
}
