package edit

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/odpsfmt/odpsfmt/ast"
)

// listLayout is where the items of a clause go, relative to its keyword's margin.
type listLayout struct {
	stacked      bool // one item on each line
	firstBelow   bool // the first item has a line of its own
	firstMargin  string
	margin       string // of the later lines
	leadingComma string // "," or ", " if commas begin the lines
}

func layoutOf[T ast.Ranged](file *ast.File, keyword ast.Pos, items []T) listLayout {
	if len(items) == 0 {
		return listLayout{}
	}
	base := blankedOut(linePrefix(file.Source, int(file.Tokens[keyword].Start)))
	relative := func(p ast.Pos) (string, bool) {
		margin, begins := marginAt(file, p)
		return shift{from: base}.apply(margin), begins
	}
	var layout listLayout
	layout.firstMargin, layout.firstBelow = relative(items[0].Range().Start)
	layout.margin, layout.stacked = layout.firstMargin, layout.firstBelow && len(items) == 1
	sample, broken := items[1:min(len(items), 8)], 0
	for _, item := range slices.Backward(sample) {
		p := item.Range().Start
		if margin, begins := relative(p); begins {
			layout.margin, layout.leadingComma, broken = margin, "", broken+1
		} else if margin, begins := relative(p - 1); begins {
			layout.margin, layout.leadingComma, broken = margin, ",", broken+1
			if start, end := gap(file, p); start < end {
				layout.leadingComma = ", "
			}
		}
	}
	layout.stacked = layout.stacked || 3*broken > 2*len(sample)
	return layout
}

// SelectList is "SELECT items", laid out like the select list of model. The hint may be nil.
func SelectList(model *ast.Select, hint Fragment, items []Fragment) Fragment {
	head := "SELECT"
	var args []ast.Ranged
	if hint != nil {
		head, args = "SELECT %s", []ast.Ranged{hint}
	}
	return func(w *writer) {
		layout := layoutOf(w.file, model.List.Start, model.Items)
		// Items that hang right of the first were aligned with a line that has since moved.
		if !layout.firstBelow && len(layout.margin) > max(paddedWidth, columnOf(w.file, model.Items[0].Start)-columnOf(w.file, model.List.Start)) {
			layout.margin = ""
		}
		w.list(head, args, layout, items)
	}
}

func columnOf(file *ast.File, p ast.Pos) int {
	return utf8.RuneCountInString(linePrefix(file.Source, int(file.Tokens[p].Start)))
}

// KeepAligned returns changes that hold the aliases of a select list in their common column, where others change an item's length.
func KeepAligned(file *ast.File, list *ast.Select, others []Change) (changes []Change) {
	aligned := func(i, j int) bool {
		if j < 0 || j == len(list.Items) || list.Items[j].Alias.Empty() {
			return false
		}
		own, other := list.Items[i].Alias.Start, list.Items[j].Alias.Start
		padded := func(p ast.Pos) bool { return file.Tokens[p].Start-file.Tokens[p-1].End > 1 }
		return columnOf(file, own) == columnOf(file, other) && (padded(own) || padded(other))
	}
	edited := map[int]bool{}
	for _, change := range others {
		i := sort.Search(len(list.Items), func(i int) bool { return list.Items[i].End > change.span.Start })
		if i < len(list.Items) && list.Items[i].X.Range().Contains(change.span) {
			edited[i] = true
		}
	}
	for i, item := range list.Items {
		at := item.Alias.Start
		if !edited[i] || item.Alias.Empty() || file.Tokens[at].Flags&(ast.AfterNewline|ast.AfterComment) != 0 || !aligned(i, i-1) && !aligned(i, i+1) {
			continue
		}
		changes = append(changes, Change{span: ast.Span{Start: at, End: at}, extent: blanksBefore, with: func(w *writer) {
			w.write(strings.Repeat(" ", max(1, columnOf(file, at)-utf8.RuneCountInString(w.line()))))
		}})
	}
	return changes
}

// GroupList is "GROUP BY keys", laid out like the GROUP BY of model, if it has one.
func GroupList(model *ast.Select, keys []Fragment) Fragment {
	return func(w *writer) {
		var layout listLayout
		if model.GroupBy != nil {
			layout = layoutOf(w.file, model.GroupBy.Start, model.GroupBy.Keys)
		}
		if !layout.stacked {
			layout.leadingComma = layoutOf(w.file, model.List.Start, model.Items).leadingComma
		}
		w.list("GROUP BY", nil, layout, keys)
	}
}

func (w *writer) list(head string, args []ast.Ranged, layout listLayout, items []Fragment) {
	inline := SQL(head+" %s", append(args, Join(", ", items))...)
	if layout.firstBelow {
		inline = SQL(head+"%s%s", append(args, breakTo(layout.firstMargin), Join(", ", items))...)
	}
	lastLine := func(text string) string {
		if _, below, ok := strings.Cut(text, "\n"); ok && layout.firstBelow {
			return below
		}
		return text
	}
	if w.flat || len(items) == 1 || !layout.stacked && w.fits(lastLine(w.preview(inline))) {
		inline(w)
		return
	}
	if layout.firstBelow {
		SQL(head+"%s", append(args, breakTo(layout.firstMargin))...)(w)
	} else {
		SQL(head+" ", args...)(w)
	}
	margin := w.margin + layout.margin
	switch {
	case layout.margin != "" || layout.firstBelow:
	case len(args) == 0:
		margin = blankedOut(w.line())
	default:
		margin = w.margin + w.style.indent
	}
	for i, item := range items {
		if i > 0 {
			w.nextItem(margin, layout.leadingComma)
		}
		item(w)
	}
}

func breakTo(margin string) Fragment {
	return func(w *writer) { w.softBreak(w.margin+margin, " ") }
}

// ExpandItem replaces one item of a select list by several, laid out like their neighbours. If they take
// a line each, so does the next item, and breakFrom starts one at a FROM that shares the last item's line.
func ExpandItem(file *ast.File, list *ast.Select, old *ast.SelectItem, items []Fragment) (change Change, breakFrom []Change) {
	beside := func(p ast.Pos) bool { return file.Tokens[p].Flags&(ast.AfterNewline|ast.AfterComment) == 0 }
	between := func(from, to ast.Pos) string { return file.Source[file.Tokens[from-1].End:file.Tokens[to].Start] }
	change, stacked, clauses := Change{span: old.Span}, false, ""
	takesComma := old != list.Items[len(list.Items)-1] && beside(old.End) && beside(old.End+1)
	if takesComma {
		change.span.End, change.extent = old.End+1, blanksAfter
	}
	change.with = func(w *writer) {
		layout, inline := layoutOf(file, list.List.Start, list.Items), Join(", ", items)
		if stacked = layout.stacked || !w.fits(w.preview(inline)); !stacked {
			if inline(w); takesComma {
				w.write(between(old.End, old.End+1))
			}
			return
		}
		var margin string
		clauses, margin = w.listMargins(list, layout)
		for i, item := range items {
			if item(w); i < len(items)-1 || takesComma {
				w.nextItem(margin, layout.leadingComma)
			}
		}
	}
	if list.From != nil && list.From.Start > old.Start && beside(list.From.Start) {
		at := list.From.Start
		breakFrom = []Change{{span: ast.Span{Start: at, End: at}, extent: blanksBefore, with: func(w *writer) {
			if stacked {
				w.newline(clauses)
			} else {
				w.write(between(at, at))
			}
		}}}
	}
	return change, breakFrom
}

// listMargins returns where the clauses of a block stand, and where new lines of its select list do.
func (w *writer) listMargins(list *ast.Select, layout listLayout) (clauses, items string) {
	before := linePrefix(w.file.Source, int(w.file.Tokens[list.List.Start].Start))
	clauses = indentation(before)
	switch {
	case layout.leadingComma != "" || layout.firstBelow || layout.stacked:
		return clauses, blankedOut(before) + layout.margin
	case len(before)-len(clauses) > paddedWidth: // too far right to align with
		return clauses, clauses + w.style.indent
	}
	return blankedOut(before), blankedOut(linePrefix(w.file.Source, int(w.file.Tokens[list.Items[0].Start].Start)))
}

// AppendItem adds an item at the end of a select list.
func AppendItem(list *ast.Select, item Fragment) Change {
	last := list.Items[len(list.Items)-1]
	return InsertAfter(last, "%s", Fragment(func(w *writer) {
		layout := layoutOf(w.file, list.List.Start, list.Items)
		if !layout.stacked {
			SQL(", %s%s", item, CommentAfter(last))(w)
			return
		}
		if layout.leadingComma == "" {
			w.write(",")
		}
		CommentAfter(last)(w)
		w.newline(blankedOut(linePrefix(w.file.Source, int(w.file.Tokens[list.List.Start].Start))) + layout.margin)
		w.write(layout.leadingComma)
		item(w)
	})).ThroughComment()
}

func (w *writer) nextItem(margin, leadingComma string) {
	switch {
	case leadingComma != "":
	case w.afterComment && w.commentAt > w.kept:
		w.out = slices.Insert(w.out, w.commentAt, ',')
	default:
		w.write(",")
	}
	w.commentAt = 0
	w.newline(margin)
	w.write(leadingComma)
}

// Wrapped parts items with commas, and starts an indented line before one that would pass the width.
func Wrapped[T ast.Ranged](items []T) Fragment {
	return func(w *writer) {
		margin := indentation(w.line()) + w.style.indent
		for i, item := range items {
			switch {
			case i == 0:
			case w.flat || w.fits(w.preview(SQL(", %s),", item))):
				w.write(", ")
			default:
				w.nextItem(margin, "")
			}
			w.part(item)
		}
	}
}

// Case is "CASE subject arms END", with a line for each arm unless all fit on one.
func Case(subject Fragment, arms []Fragment) Fragment {
	return func(w *writer) {
		if inline := SQL("CASE %s %s END", subject, Join(" ", arms)); w.flat || w.fits(w.preview(inline)) {
			inline(w)
			return
		}
		outer := w.margin
		w.margin = indentation(w.line())
		SQL("CASE %s\n\t%s\nEND", subject, Join("\n\t", arms))(w)
		w.margin = outer
	}
}
