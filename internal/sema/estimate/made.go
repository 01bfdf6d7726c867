package estimate

import (
	"slices"
	"sort"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

// These bound the views and tables of other scripts that one script's estimates analyse. The bytes are beyond its own.
const (
	maxRecipes     = 64
	maxRecipeBytes = 32 << 10
)

// recipes is shared by an Estimator and those that it starts for other scripts' queries.
type recipes struct {
	cat  *catalog.Catalog
	made map[string]*recipe // by text
	room int                // for more text
}

// recipe is the query that makes a table or a view.
type recipe struct {
	*Estimator
	statement *sema.Statement
	busy      bool // it is being estimated, and so leads back to itself
}

// recipesOf returns all the statements that may give a source's table its rows, or none if any is unknown.
func (e *Estimator) recipesOf(source *sema.Source) (texts []string) {
	if e.cat == nil || e.script.WroteInEarlierPart(source.Name) {
		return nil
	}
	if table := source.Likely; table != nil && table.Recipe != "" {
		texts = append(texts, table.Recipe)
	} else if table != nil && table.Disputed {
		return nil
	}
	for fill := range e.cat.Fills(source.Name) {
		if texts = append(texts, fill.Recipe); fill.Recipe == "" || fill.Name != source.Name || len(texts) > catalog.MostRecipes {
			return nil
		}
	}
	return texts
}

// through calls use with the analysis of a recipe, unless that is in use or one too many.
func (e *Estimator) through(text string, use func(*recipe)) {
	r := e.recipes.made[text]
	if r == nil && len(e.recipes.made) < maxRecipes && len(text) <= e.room {
		e.room -= len(text)
		script := sema.Analyze(parser.Parse(text), e.cat.Lookup, e.script.Dialect)
		r = &recipe{Estimator: newEstimator(script, e.recipes), statement: script.Statements[len(script.Statements)-1]}
		e.recipes.made[text] = r
	}
	if r != nil && !r.busy {
		r.busy = true
		use(r)
		r.busy = false
	}
}

// writingOf returns how a recipe fills a table. It reports false unless it does so just once.
func (r *recipe) writingOf(name catalog.Name) (w writing, once bool) {
	for i, write := range r.statement.Writes {
		if write.Name.MayBe(name) {
			w, once = writing{r.statement, &r.statement.Writes[i]}, w.write == nil
		}
	}
	return w, once
}

// yields returns what a table holds after a recipe.
func (r *recipe) yields(name catalog.Name, filters []filter) Size {
	w, once := r.writingOf(name)
	switch _, inserts := r.statement.Node.(*ast.MultiInsert); {
	case once && w.write.Target != nil:
		return r.content([]writing{w}, filters)
	case inserts || r.statement.Result == nil || slices.ContainsFunc(r.statement.Writes, func(w sema.Write) bool { return w.Target != nil }):
		return Size{Missing: sizeUnknown(name)}
	}
	return r.output(r.statement.Result, filters)
}

// writing is a statement of the script that fills, makes or drops a table.
type writing struct {
	statement *sema.Statement
	write     *sema.Write
}

// writtenBefore returns the writings of a source's table that precede its statement.
func (e *Estimator) writtenBefore(source *sema.Source) []writing {
	if e.written == nil {
		e.written = map[string][]writing{}
		for _, statement := range e.script.Statements {
			for i, write := range statement.Writes {
				e.written[write.Name.Table] = append(e.written[write.Name.Table], writing{statement, &statement.Writes[i]})
			}
			if name, _ := e.unmodelledWrite(statement); name.Table != "" {
				e.written[name.Table] = append(e.written[name.Table], writing{statement, &sema.Write{Name: name}})
			}
		}
	}
	all := e.written[source.Name.Table]
	before := all[:sort.Search(len(all), func(i int) bool { return all[i].statement.Index >= source.Block.Statement.Index })]
	if len(before) == 0 || before[len(before)-1].write.Name != source.Name {
		return nil
	}
	return before
}

// unmodelledWrite returns the table of a TRUNCATE or LOAD, and whether that leaves it empty.
func (e *Estimator) unmodelledWrite(s *sema.Statement) (name catalog.Name, empties bool) {
	file, span := e.script.File, s.Node.Range()
	truncates := file.Tokens[span.Start].Keyword == keyword.Truncate
	if len(s.Writes) > 0 || !truncates && !strings.EqualFold(file.TokenText(span.Start), "load") {
		return name, false
	}
	for p := span.Start; p < span.End; p++ {
		if file.Tokens[p].Keyword == keyword.Table {
			path := sema.PathAt(file, p+1)
			return s.TableName(path), truncates && int(span.End-p) == 2*len(path)
		}
	}
	return name, false
}

// made sizes a table that no export measured, by the queries that fill it.
func (e *Estimator) made(source *sema.Source, filters []filter) Size {
	size := Size{Missing: sizeUnknown(source.Name)}
	if before := e.writtenBefore(source); len(before) > 0 {
		size = e.content(before, filters)
	} else {
		for i, text := range e.recipesOf(source) {
			one := Size{Missing: sizeUnknown(source.Name)}
			e.through(text, func(r *recipe) { one = r.yields(source.Name, filters) })
			if i == 0 {
				size = one
			}
			size = size.orLarger(one)
		}
	}
	// A table that is seeded with literals may be filled from elsewhere too.
	if size.Literal || size.Bytes == 0 && size.Known() {
		return Size{Missing: sizeUnknown(source.Name)}
	}
	return size
}

// unlessStale doubts the measure of a table that the script writes both before and after
// this reading, as when it empties a staging table at its end: the export saw the later rows.
func (e *Estimator) unlessStale(source *sema.Source, filters []filter, measured Size) Size {
	if before := e.writtenBefore(source); len(before) == 0 || len(before) == len(e.written[source.Name.Table]) {
		return measured
	}
	return measured.orLarger(e.made(source, filters))
}

func (e *Estimator) rowsOf(w writing) *sema.Relation {
	if multi, ok := w.statement.Node.(*ast.MultiInsert); ok {
		return e.script.Relation(multi.Branches[slices.IndexFunc(multi.Branches, func(n *ast.Insert) bool { return n.Target == w.write.Target })].Query)
	}
	return w.statement.Result
}

// content returns what a table holds after the last of its writings.
func (e *Estimator) content(writings []writing, filters []filter) Size {
	last := writings[len(writings)-1]
	size, ok := e.contents[last.write]
	if ok {
		return size
	}
	size = Size{Missing: sizeUnknown(last.write.Name)}
	rows, target := e.rowsOf(last), last.write.Target
	created, _ := last.statement.Node.(*ast.CreateTable)
	_, truncates := e.unmodelledWrite(last.statement)
	switch {
	case last.statement.Nested:
	case truncates, rows == nil && created != nil && !created.IfNotExists && !created.External:
		size = Size{Literal: true}
	case rows == nil:
	case target == nil || target.Overwrite && len(target.Partition) == 0:
		size = e.Output(rows)
	case target.Overwrite && e.readsOnly(target, filters):
		return e.Output(rows)
	case len(writings) > 1 && writings[len(writings)-2].write.Name == last.write.Name:
		size = e.content(writings[:len(writings)-1], nil).Plus(e.Output(rows))
	}
	if len(filters) == 0 || target == nil || len(target.Partition) == 0 {
		e.contents[last.write] = size
	}
	return size
}

// readsOnly reports whether filters pick one partition, as target does. The days of a table are taken to be alike, but not its other partitions.
func (e *Estimator) readsOnly(target *ast.Target, filters []filter) bool {
	return !slices.ContainsFunc(target.Partition, func(part *ast.Assignment) bool {
		column := part.Name.Name
		return part.Value == nil || valueCount(filters, column) != 1 || !catalog.NamesATime(column) &&
			!slices.ContainsFunc(on(filters, column), func(f filter) bool { return slices.Equal(f.values, []string{e.literalValue(part.Value)}) })
	})
}

// madeValues counts the values of a column in the one query that fills its table.
func (e *Estimator) madeValues(source *sema.Source, name string) (n int64) {
	e.madeBy(source, func(in *Estimator, rows *sema.Relation) {
		if i := slices.IndexFunc(source.Likely.Columns, func(c catalog.Column) bool { return c.Name == name }); i >= 0 && i < len(rows.Columns) {
			n = in.values(&sema.Ref{Name: name, Column: &rows.Columns[i]})
		}
	})
	return n
}

// madeBy calls use with the one query whose rows a source's table holds, column for column, if there is one.
func (e *Estimator) madeBy(source *sema.Source, use func(in *Estimator, rows *sema.Relation)) {
	try := func(in *Estimator, w writing) {
		if !w.replacesAll() {
			return
		}
		if rows := in.rowsOf(w); rows != nil && !rows.Open && !in.Output(rows).Literal {
			use(in, rows)
		}
	}
	if source.Likely == nil || source.Likely.Partial {
		return
	}
	if last, found := e.lastFilling(source); found {
		if last.write.Name == source.Name {
			try(e, last)
		}
	} else if texts := e.recipesOf(source); len(texts) == 1 {
		e.through(texts[0], func(r *recipe) {
			if w, once := r.writingOf(source.Name); once {
				try(r.Estimator, w)
			}
		})
	}
}

// lastFilling returns the last writing before a source, but for a CREATE TABLE IF NOT EXISTS ... AS that may have done nothing.
func (e *Estimator) lastFilling(source *sema.Source) (last writing, found bool) {
	before := e.writtenBefore(source)
	drops := func(w writing) bool {
		_, ok := w.statement.Node.(*ast.DropTable)
		return ok && w.write.Name == source.Name
	}
	for i, w := range slices.Backward(before) {
		if create, ok := w.statement.Node.(*ast.CreateTable); !ok || !create.IfNotExists || create.Query == nil || i > 0 && drops(before[i-1]) {
			return w, true
		}
	}
	return last, false
}

// replacesAll reports whether the table then holds the statement's rows and no others, column for column.
func (w writing) replacesAll() bool {
	target := w.write.Target
	return !w.statement.Nested && (target == nil || target.Overwrite && len(target.Partition)+len(target.Columns) == 0)
}
