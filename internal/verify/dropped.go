package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/sqltext"
)

// mostCounted bounds the queries for one change, each of which repeats most of its text.
const mostCounted = 50

func allDroppedMatches(place string, v version, keys []ast.Span) string {
	var out strings.Builder
	for _, key := range keys[:min(len(keys), mostCounted)] {
		out.WriteString(droppedMatches(place, v, key))
	}
	if len(keys) > mostCounted {
		fmt.Fprintf(&out, "-- The matches of only the first %d of %d keys are counted.\n", mostCounted, len(keys))
	}
	return out.String()
}

// droppedMatches returns a query that counts the pairs of rows that match now,
// and will not once a key is cast to STRING.
func droppedMatches(place string, v version, key ast.Span) string {
	isKey := func(x ast.Expr) bool { return x.Range() == key }
	for _, s := range v.sides("old") {
		for _, block := range s.statement.Blocks {
			if pairs, found := s.joinPairs(block, isKey); found {
				return s.countDropped(place, pairs)
			}
			if pairs, found := s.inPairs(block, isKey); found {
				return s.countDropped(place, pairs)
			}
		}
	}
	return "-- The matches of " + sqltext.OneLine(v.File.Text(key)) + " cannot be counted apart from the query around them.\n"
}

// keyPairs is the rows in which an integer key meets a STRING key.
type keyPairs struct {
	from         string
	filters      []string
	number, text string
	shown        string
}

func (s *side) countDropped(place string, p keyPairs) string {
	p.filters = append(p.filters, fmt.Sprintf("(%s) = (%s)", p.number, p.text), fmt.Sprintf("CAST(%s AS STRING) <> (%s)", p.number, p.text))
	return fmt.Sprintf("%sSELECT %s AS checked, COUNT(*) AS dropped_matches\nFROM %s\nWHERE %s;\n",
		withClause(s), sqltext.String(place+" "+strings.Join(strings.Fields(p.shown), " ")), p.from, strings.Join(p.filters, "\n    AND "))
}

func (s *side) joinPairs(block *sema.Block, isKey func(ast.Expr) bool) (keyPairs, bool) {
	for _, key := range s.script.JoinKeys(block) {
		number, text := key.Left, key.Right
		if isKey(text) {
			number, text = text, number
		}
		if !isKey(number) || block.Correlated {
			continue
		}
		join := key.Join
		if join.Node.Kind == ast.SemiJoin || join.Node.Kind == ast.AntiJoin {
			s.replace(ast.Span{Start: join.Node.Start, End: join.Node.Right.Range().Start}, "JOIN")
			s.qualify(block, join)
		}
		return keyPairs{
			from:    s.text(ast.Span{Start: join.Chain.Start, End: join.Node.End}),
			filters: s.filtersOn(block, slices.Concat(join.Left, join.Right)),
			number:  s.text(number), text: s.text(text), shown: s.file.Text(key.Equality),
		}, true
	}
	return keyPairs{}, false
}

// qualify keeps bare columns unambiguous once the right side of a semi join is visible.
func (s *side) qualify(block *sema.Block, join *sema.Join) {
	for _, ref := range block.Uses {
		if !ref.Qualified() && join.SideOf(ref.Source) != sema.Neither && ref.Source.Alias != "" {
			s.replace(ref.Node, sqltext.Name(ref.Source.Alias)+"."+s.text(ref.Node))
		}
	}
}

// filtersOn returns the terms of WHERE that prune the given sources. It leaves
// out null tests, which may keep only the rows that found no match.
func (s *side) filtersOn(block *sema.Block, sources []*sema.Source) []string {
	var filters []string
	for _, term := range sema.Conjuncts(block.Where) {
		outside := slices.ContainsFunc(s.script.RefsIn(term), func(ref *sema.Ref) bool { return !slices.Contains(sources, ref.Source) })
		if !outside && !sema.Contains[*ast.IsNull](term) {
			filters = append(filters, "("+s.text(term)+")")
		}
	}
	return filters
}

func (s *side) inPairs(block *sema.Block, isKey func(ast.Expr) bool) (keyPairs, bool) {
	for _, term := range sema.Conjuncts(block.Where) {
		in, ok := sema.Unparen(term).(*ast.In)
		if !ok || in.Query == nil || block.Correlated || block.Shared != nil || block.From == nil {
			continue
		}
		rows := s.script.Relation(in.Query)
		if len(rows.Columns) != 1 || rows.Block != nil && rows.Block.Correlated {
			continue
		}
		number, text := "tested.k", "listed."
		if listed := rows.Columns[0].Expr; !isKey(in.X) && (listed == nil || !isKey(listed)) {
			continue
		}
		columns := s.nameColumns(in.Query)
		if columns == nil {
			continue
		}
		if text += sqltext.Name(columns[0].Name); !isKey(in.X) {
			number, text = text, number
		}
		where := strings.Join(append(s.filtersOn(block, block.Sources), "TRUE"), " AND ")
		from := fmt.Sprintf("(SELECT %s AS k FROM %s WHERE %s) tested\nJOIN (%s) listed ON %s = %s", s.text(in.X), s.text(block.From), where, s.text(in.Query), number, text)
		return keyPairs{from: from, number: number, text: text, shown: s.file.Text(in.X) + " IN (...)"}, true
	}
	return keyPairs{}, false
}
