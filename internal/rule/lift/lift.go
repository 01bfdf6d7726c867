// Package lift carries columns out of a FROM clause that a pass turns into a
// subquery, and points the rest of the query at them.
package lift

import (
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
)

// Projection is the select list of the new subquery.
type Projection struct {
	Alias string
	Items []edit.Fragment

	context *rule.Context
	fresh   *edit.Names // avoids every word of the original
	taken   *edit.Names // the names in Items
	carried map[column]string
	// Qualifier names the sources of another statement with the same FROM. By default it is the source's alias.
	Qualifier func(*sema.Source) ast.Ranged
	// Compute, if set, gives the value of a column whose source the subquery no longer has, or nil.
	Compute func(source *sema.Source, name string) edit.Fragment
}

type column struct {
	source int // -1 if unknown
	name   string
}

// New starts an empty projection whose column names clash with nothing in ranges.
func New(c *rule.Context, alias string, ranges ...ast.Ranged) *Projection {
	p := &Projection{
		Alias:     alias,
		context:   c,
		fresh:     edit.NamesAvoiding(c.File, ranges...),
		taken:     edit.NamesAvoiding(c.File),
		carried:   map[column]string{},
		Qualifier: Qualifier,
	}
	p.fresh.Claim(alias)
	return p
}

// AliasFor returns the first candidate that can name the subquery which
// replaces moved. The aliases within moved are hidden there, so they are free.
func AliasFor(c *rule.Context, owner ast.Ranged, moved ast.Span, candidates ...string) string {
	whole := owner.Range()
	names := edit.NamesAvoiding(c.File)
	for _, above := range []ast.Span{{Start: whole.Start, End: moved.Start}, {Start: moved.End, End: whole.End}} {
		for p := above.Start; p < above.End; p++ {
			// A qualifier is either pointed at the subquery, or declared above too.
			if c.File.Tokens[p+1].Kind != ast.Dot {
				names.Claim(strings.Trim(c.File.TokenText(p), "`"))
			}
		}
		for _, ref := range c.RefsIn(above) {
			names.Claim(ref.Name)
		}
	}
	return names.Fresh(candidates...)
}

// Columns returns the select list, which has a constant if nothing was carried, as for COUNT(*).
func (p *Projection) Columns() []edit.Fragment {
	if len(p.Items) == 0 {
		p.Items = []edit.Fragment{edit.SQL("1 AS %s", edit.Text(p.Fresh("one")))}
	}
	return p.Items
}

// Qualifier returns what stands before the dot in a source's columns. It is empty if nothing can.
func Qualifier(source *sema.Source) ast.Ranged {
	switch n := source.Node.(type) {
	case *ast.TableRef:
		if n.Alias.Empty() {
			return n.Name.Last()
		}
		return n.Alias.Name
	case *ast.Derived:
		return n.Alias.Name
	case *ast.LateralView:
		return n.Name
	case *ast.ParenTable:
		return n.Alias.Name
	case *ast.Pivot:
		return n.Alias.Name
	case *ast.TableCall:
		return n.Alias.Name
	}
	return ast.Span{}
}

// Alias is Qualifier where it is declared anew, or first written: a table's
// own name may be a keyword, or hold its project within one pair of backticks.
func Alias(source *sema.Source) ast.Ranged {
	table, ok := source.Node.(*ast.TableRef)
	if ok && table.Alias.Empty() && (table.Name.Last().Name != source.Alias || lexer.IsKeyword(source.Alias)) {
		return edit.Name(source.Alias)
	}
	return Qualifier(source)
}

// Reserve keeps a name for the first column that has it without a qualifier,
// since such a column must go on answering to it.
func (p *Projection) Reserve(refs []*sema.Ref) {
	for _, ref := range refs {
		if !ref.Qualified() {
			p.taken.Claim(ref.Name)
			if key := columnOf(ref.Source, ref.Name); p.carried[key] == "" {
				p.carried[key] = ""
			}
		}
	}
}

func columnOf(source *sema.Source, name string) column {
	if source == nil {
		return column{-1, name}
	}
	return column{source.Index, name}
}

func (p *Projection) spell(source *sema.Source, name ast.Ranged, qualified bool) edit.Fragment {
	if qualified && source != nil && !p.Qualifier(source).Range().Empty() {
		return edit.SQL("%s.%s", p.Qualifier(source), name)
	}
	return edit.SQL("%s", name)
}

// carry adds value as a column, once. It returns the column's name in the
// subquery, which is spelling unless that was taken.
func (p *Projection) carry(source *sema.Source, name string, spelling ast.Ranged, value edit.Fragment) (outer ast.Ranged, renamed bool) {
	key := columnOf(source, name)
	as, reserved := p.carried[key]
	if as == "" {
		var computed edit.Fragment
		if p.Compute != nil {
			computed = p.Compute(source, name)
		}
		if computed != nil {
			value = computed
		}
		if as = name; !reserved && !p.taken.Claim(name) {
			as = p.Fresh(prefixOf(source) + name)
			value = edit.SQL("%s AS %s", value, edit.Text(as))
		} else if computed != nil {
			value = edit.SQL("%s AS %s", value, spelling)
		}
		p.fresh.Claim(as)
		p.carried[key] = as
		p.Items = append(p.Items, value)
	}
	if as == name {
		return spelling, false
	}
	return edit.Text(as), true
}

func prefixOf(source *sema.Source) string {
	if source == nil || source.Alias == "" {
		return ""
	}
	return source.Alias + "_"
}

// Fresh returns a name that neither the original nor the projection uses.
func (p *Projection) Fresh(candidates ...string) string {
	name := p.fresh.Fresh(candidates...)
	p.taken.Claim(name)
	return name
}

// Avoid keeps Fresh from returning a name.
func (p *Projection) Avoid(name string) { p.fresh.Claim(name) }

// Claim takes a name that the original may use, unless the projection has it.
func (p *Projection) Claim(name string) bool { return p.taken.Claim(name) }

// Carry adds a column, once, and returns how the query above refers to it.
func (p *Projection) Carry(ref *sema.Ref) (outer edit.Fragment, renamed bool) {
	name, renamed := p.carry(ref.Source, ref.Name, ref.NameSpan(), p.spell(ref.Source, ref.NameSpan(), ref.Qualified()))
	if ref.Qualified() {
		return edit.SQL("%s.%s", edit.Text(p.Alias), name), renamed
	}
	return edit.SQL("%s", name), renamed
}

// CarryBare is Carry for a query above that has no other source, and so needs no qualifier.
func (p *Projection) CarryBare(ref *sema.Ref) edit.Fragment {
	name, _ := p.carry(ref.Source, ref.Name, ref.NameSpan(), p.spell(ref.Source, ref.NameSpan(), ref.Qualified()))
	return edit.SQL("%s", name)
}

// CarryFrom passes on a column that a projection below has carried, under the same name.
func (p *Projection) CarryFrom(below *Projection, ref *sema.Ref) {
	key := columnOf(ref.Source, ref.Name)
	if p.carried[key] == "" {
		p.Items = append(p.Items, below.CarryBare(ref))
		p.carried[key] = below.carried[key]
		p.fresh.Claim(p.carried[key])
		p.taken.Claim(p.carried[key])
	}
}

// Redirect carries a column and returns the change that points ref at it.
func (p *Projection) Redirect(ref *sema.Ref) []edit.Change {
	outer, renamed := p.Carry(ref)
	if renamed {
		return Rename(ref, outer)
	}
	return []edit.Change{edit.Replace(ref.Span(), "%s", outer)}
}

// Rename points ref at a column of another name. A select item keeps the name it had.
func Rename(ref *sema.Ref, column edit.Fragment) []edit.Change {
	if output := sortedOutput(ref); !output.Empty() {
		column = edit.Copy(output)
	}
	changes := []edit.Change{edit.Replace(ref.Span(), "%s", column)}
	if item := bareItem(ref); item != nil {
		changes = append(changes, edit.InsertAfter(item, " AS %s", ref.NameSpan()))
	}
	return changes
}

// sortedOutput returns the name of the select item that a sort key repeats.
// Under DISTINCT, only that name still leads to a renamed column.
func sortedOutput(ref *sema.Ref) ast.Ident {
	if ref.Clause != sema.InSort || slices.ContainsFunc(ref.Block.Aggregates, func(call *ast.Call) bool { return call.Contains(ref.Node.Span) }) {
		return ast.Ident{}
	}
	return OutputName(ref.Block, func(output sema.Column) bool {
		copied := output.Copies
		return len(copied) == 1 && copied[0].Source == ref.Source && copied[0].Name == ref.Name
	})
}

// OutputName returns the name of b's first select item that matches, if it has one of its own.
func OutputName(b *sema.Block, matches func(sema.Column) bool) ast.Ident {
	for _, output := range b.Result.Columns {
		if output.Expr != nil && !output.Repeated && matches(output) {
			if !output.Item.Alias.Empty() {
				return output.Item.Alias.Name
			}
			return sema.OwnName(output.Expr)
		}
	}
	return ast.Ident{}
}

// bareItem returns the select item that takes its name from ref, or nil.
func bareItem(ref *sema.Ref) *ast.SelectItem {
	if ref.Clause != sema.InSelect || ref.Block.Select == nil || len(ref.Fields) > 0 {
		return nil
	}
	items := ref.Block.Select.Items
	i, _ := slices.BinarySearchFunc(items, ref.Node.Start, func(item *ast.SelectItem, p ast.Pos) int { return int(item.End - 1 - p) })
	if i < len(items) && items[i].Alias.Empty() && sema.Unparen(items[i].X) == ast.Expr(ref.Node) {
		return items[i]
	}
	return nil
}

// expandStars spells out the stars of b that cover sources which move into the subquery.
func (p *Projection) expandStars(b *sema.Block, moves func(*sema.Source) bool) ([]edit.Change, *rule.Refusal) {
	c := p.context
	if b.Select.Transform != nil {
		return nil, c.Refuse("the block is not SELECT ... FROM ...", "put the join in a subquery below TRANSFORM")
	}
	var changes []edit.Change
	for _, item := range b.Select.Items {
		if c.MayHideColumns(item.X) {
			return nil, c.Refuse("a select item may stand for several columns", "spell out %s", item)
		}
		star, ok := item.X.(*ast.Star)
		if !ok || len(b.Starred(star)) > 0 && !slices.ContainsFunc(b.Starred(star), moves) {
			continue
		}
		items, why := p.starItems(b, star, moves)
		if why != nil {
			return nil, why
		}
		expanded, _ := edit.ExpandItem(c.File, b.Select, item, items)
		changes = append(changes, expanded)
	}
	return changes, nil
}

func (p *Projection) starItems(b *sema.Block, star *ast.Star, moves func(*sema.Source) bool) ([]edit.Fragment, *rule.Refusal) {
	c, sources := p.context, b.Starred(star)
	if len(sources) == 0 || b.MergesColumns() || len(star.Except)+len(star.Replace) > 0 {
		return nil, c.Refuse("a star cannot be expanded", "list the columns of %s", star)
	}
	var items []edit.Fragment
	for _, source := range sources {
		unlisted := source.Relation.Open || slices.ContainsFunc(source.Relation.Columns, func(column sema.Column) bool {
			return column.Name == "" || column.Repeated
		})
		switch {
		case !moves(source) && source.Alias != "":
			items = append(items, edit.SQL("%s.*", Qualifier(source)))
		case unlisted || !moves(source):
			return nil, c.Refuse("a star cannot be expanded", "the columns of %s are not all known: list them%s", source.Node, OrPassSchema(source))
		default:
			for _, column := range source.Relation.Columns {
				items = append(items, p.starItem(source, column.Name))
			}
		}
	}
	return items, nil
}

func (p *Projection) starItem(source *sema.Source, name string) edit.Fragment {
	outer, renamed := p.carry(source, name, edit.Name(name), p.spell(source, edit.Name(name), true))
	if renamed {
		return edit.SQL("%s.%s AS %s", edit.Text(p.Alias), outer, edit.Name(name))
	}
	return edit.SQL("%s.%s", edit.Text(p.Alias), outer)
}

// Needed picks the refs that point into sources which move, from those that
// stay above the subquery. b is the block whose FROM moves, wholly or in part.
func Needed(c *rule.Context, b *sema.Block, refs []*sema.Ref, moves func(*sema.Source) bool) ([]*sema.Ref, *rule.Refusal) {
	allMove := !slices.ContainsFunc(b.Sources, func(s *sema.Source) bool { return !moves(s) })
	open := slices.ContainsFunc(b.Sources, func(s *sema.Source) bool { return s.Relation.Open })
	var needed []*sema.Ref
	for _, ref := range refs {
		own := ref.Block == b || ref.Block.Shared == b
		switch {
		case MadeAbove(ref):
		case ref.Item != nil && own:
			return nil, AmbiguousAlias(c, ref)
		case ref.Unsure, ref.Source == nil && !own && ref.Block.Correlated, ref.Source == nil && own && (!allMove || !open || len(ref.Fields) > 0):
			return nil, c.Refuse("a column's table is unknown", "qualify %s%s", ref.Node, OrPassSchema(visibleFrom(ref.Block)...))
		case ref.Source == nil && own, ref.Source != nil && moves(ref.Source):
			needed = append(needed, ref)
		}
	}
	return needed, nil
}

// MadeAbove reports whether a name stands for something that its own block makes, and not for a column of FROM.
func MadeAbove(ref *sema.Ref) bool {
	return ref.IsAlias() || ref.Name == "grouping__id" && ref.Block.Grouped()
}

// visibleFrom lists the sources that a name in b may belong to.
func visibleFrom(b *sema.Block) []*sema.Source {
	var sources []*sema.Source
	for ; b != nil; b = b.Outer {
		sources = append(sources, b.Sources...)
	}
	return sources
}

// AmbiguousAlias is the refusal for a name that may be an alias or a column.
func AmbiguousAlias(c *rule.Context, ref *sema.Ref) *rule.Refusal {
	return c.Refuse("a name may be an alias or a column", "write out the expression for %s%s", ref.Node, OrPassSchema(ref.Block.Sources...))
}

// OrPassSchema ends a refusal's advice, if DDL would tell more about one of sources.
func OrPassSchema(sources ...*sema.Source) string {
	if slices.ContainsFunc(sources, func(s *sema.Source) bool { return s.Relation.NeedsDDL }) {
		return ", or pass --schema"
	}
	return ""
}

// RedirectAll expands the stars of readers and redirects refs, so that the
// projection lists its columns in the order of their first use.
func (p *Projection) RedirectAll(readers []*sema.Block, refs []*sema.Ref, moves func(*sema.Source) bool) ([]edit.Change, *rule.Refusal) {
	p.Reserve(refs)
	if why := p.keepSortedNames(refs); why != nil {
		return nil, why
	}
	var changes []edit.Change
	for _, reader := range readers {
		expanded, why := p.expandStars(reader, moves)
		if why != nil {
			return nil, why
		}
		changes = append(changes, expanded...)
	}
	for _, ref := range refs {
		changes = append(changes, p.Redirect(ref)...)
	}
	return changes, nil
}

// keepSortedNames gives the first claim on a name to the sort keys that no output name leads to.
func (p *Projection) keepSortedNames(refs []*sema.Ref) *rule.Refusal {
	c := p.context
	for _, ref := range refs {
		if ref.Clause == sema.InSort && (c.Dialect.SortsByOutputOnly || ref.Block.Select.Distinct) && sortedOutput(ref).Empty() {
			if _, renamed := p.Carry(ref); renamed {
				return c.Refuse("a sort key shares its name with another column", "only the names in the select list can be sorted by here: give %s an alias there", ref.Node)
			}
		}
	}
	return nil
}
