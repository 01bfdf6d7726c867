package sema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/dialect/builtin"
)

// Unparen strips the brackets around x.
func Unparen(x ast.Expr) ast.Expr {
	for {
		paren, ok := x.(*ast.Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}

// IsNull reports whether x is the literal NULL.
func IsNull(x ast.Expr) bool {
	literal, ok := Unparen(x).(*ast.Literal)
	return ok && literal.Kind == ast.NullLiteral
}

// Conjuncts returns the terms that AND joins in a filter, which may be nil.
func Conjuncts(filter *ast.Filter) []ast.Expr {
	if filter == nil {
		return nil
	}
	return appendConjuncts(nil, filter.Cond)
}

// HoldsOr reports whether an OR stands anywhere in term.
func HoldsOr(term ast.Expr) (found bool) {
	ast.Inspect(term, func(node ast.Node) bool {
		logical, ok := node.(*ast.Logical)
		found = found || ok && logical.Op == ast.Or
		return !found
	})
	return found
}

func appendConjuncts(terms []ast.Expr, x ast.Expr) []ast.Expr {
	and, ok := Unparen(x).(*ast.Logical)
	if !ok || and.Op != ast.And {
		return append(terms, x)
	}
	terms = slices.Grow(terms, len(and.Terms))
	for _, term := range and.Terms {
		terms = appendConjuncts(terms, term)
	}
	return terms
}

// Contains reports whether node, or any node within it, is a T.
func Contains[T ast.Node](node ast.Node) bool {
	found := false
	ast.Inspect(node, func(n ast.Node) bool {
		_, ok := n.(T)
		found = found || ok
		return !found
	})
	return found
}

// VolatilityOf names what may make two evaluations of node differ.
func (s *Script) VolatilityOf(node ast.Node) Volatility {
	var volatility Volatility
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Call:
			volatility.absorb(callVolatility(n, builtin.Lookup(n.Name)))
		case ast.Query:
			if rows := s.Relation(n); rows != nil {
				volatility.absorb(rows.Volatility)
			}
			return false
		}
		return true
	})
	return volatility
}

// Constant reports whether x has one value for the whole statement. A
// placeholder counts as a value: the guard stops a fix that an opaque one could spoil.
func (s *Script) Constant(x ast.Expr) bool {
	constant := true
	ast.Inspect(x, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Column, *ast.Star, ast.Query:
			constant = false
		case *ast.Call:
			function := builtin.Lookup(n.Name)
			constant = constant && function.Class == builtin.Scalar && function.Stability == builtin.Stable
		}
		return constant
	})
	return constant
}

// Key returns a text that two expressions share when they mean the same in
// their block, whatever their layout, letter case and qualifiers.
func (s *Script) Key(x ast.Expr) string {
	return s.Canonical(Unparen(x), func(ref *Ref) string {
		switch {
		case ref.Source != nil:
			return strconv.Itoa(int(ref.Source.Node.Range().Start)) + "." + ref.Name
		case ref.Item != nil:
			return "=" + ref.Name
		}
		return ref.Name
	})
}

// Canonical spells r without its layout, comments and letter case, with each
// column as name gives it.
func (s *Script) Canonical(r ast.Ranged, name func(*Ref) string) string {
	var out strings.Builder
	span := r.Range()
	out.Grow(8 * span.Len())
	for p := span.Start; p < span.End; p++ {
		token, text := s.File.Tokens[p], s.File.TokenText(p)
		switch ref := s.refs[p]; {
		case ref != nil && name != nil:
			text, p = name(ref), ref.Span().End-1
		case token.Flags&ast.HasPlaceholder != 0, token.Kind == ast.Word && token.Flags&ast.HasUpperCase == 0:
		case token.Kind == ast.Word, token.Kind == ast.QuotedName:
			text = strings.ToLower(strings.Trim(text, "`"))
		}
		out.WriteString(text)
		out.WriteByte(' ')
	}
	return out.String()
}

// FirstArgument returns the first argument of call, or nil.
func FirstArgument(call *ast.Call) ast.Expr {
	if len(call.Args) == 0 {
		return nil
	}
	return call.Args[0]
}

// ByNames spells an expression over one source so that it equals its twin over another.
func (s *Script) ByNames(x ast.Expr) string {
	return s.Canonical(Unparen(x), func(ref *Ref) string { return ref.Name })
}
