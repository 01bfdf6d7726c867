// Package castkeys holds the rules about keys that are compared as DOUBLE.
package castkeys

import (
	"slices"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// CastJoinKeys is cast-join-keys.
var CastJoinKeys = &rule.Def{
	Name:    "cast-join-keys",
	Summary: "a join compares an integer key with a STRING key",
	Doc: `MaxCompute and Hive convert both keys to DOUBLE, which is exact only up to
2^53. Near 1.2e17, sixteen neighbouring ids share one value, so long ids match
rows that are not theirs. Text that is no number becomes NULL, and goes to one
worker. The fix casts the integer to STRING, in ON, in the WHERE of a comma
join, and in IN (SELECT ...).

DOUBLE and FLOAT keys are left alone, since 8 prints as '8.0', and so are
DECIMAL keys, inequalities and keys of unknown type. USING gets a warning only:
turning it into ON would change what * returns. Keys that are named like a city,
a status or a date are too short to collide, and are left alone too, as is
text that the script itself casts to INT, pads with zeros or prints from a DOUBLE,
text that another condition compares with such a value as '007', and an INT that
meets text which is already grouped.

Text such as '2024-01-02' equals no number, with or without a cast. A join that
compares the two matches no row, and is reported as an error.`,
	Before: `CREATE TABLE orders (order_id BIGINT, item_id BIGINT);
CREATE TABLE items (item_id STRING, title STRING);

SELECT o.order_id, i.title
FROM orders o
JOIN items i ON o.item_id = i.item_id;
`,
	After: `CREATE TABLE orders (order_id BIGINT, item_id BIGINT);
CREATE TABLE items (item_id STRING, title STRING);

SELECT o.order_id, i.title
FROM orders o
JOIN items i ON CAST(o.item_id AS STRING) = i.item_id;
`,
	Effect:      "keys compare as text: long ids stop colliding, but 7 stops matching '007', ' 7' and '7.0'",
	Core:        true,
	Independent: true,
	Handles:     sema.AnyHazard,
	Check:       rule.EachBlock(checkJoinKeyTypes),
}

func checkJoinKeyTypes(c *rule.Context, b *sema.Block) {
	padded := takenForPadded(c, b)
	for _, key := range c.JoinKeys(b) {
		checkKeyPair(c, padded, key.Equality, key.Left, key.Right)
	}
	for _, join := range b.Joins {
		checkLooseEqualities(c, padded, join)
		checkUsingKeys(c, join)
	}
	if n, ok := b.Statement.Node.(*ast.Mutation); ok && b.From == ast.TableExpr(n.Table) {
		checkEqualitiesAcross(c, padded, sema.Conjuncts(n.On))
	}
	if b.Role == sema.Operand && b.Correlated && len(b.Joins) == 0 {
		checkEqualitiesAcross(c, padded, sema.Conjuncts(b.Where))
	}
	if len(b.Operands) > 0 && b.Where != nil {
		checkInSubqueries(c, b.Where.Cond)
	}
}

// checkLooseEqualities covers the equalities in ON that JoinKeys does not
// list: those under OR, and those whose columns are in unknown sources.
func checkLooseEqualities(c *rule.Context, padded paddedTest, join *sema.Join) {
	for _, term := range sema.Conjuncts(join.Node.On) {
		switch x := sema.Unparen(term).(type) {
		case *ast.Logical:
			for _, arm := range x.Terms {
				for _, term := range sema.Conjuncts(&ast.Filter{Cond: arm}) {
					if key, ok := c.JoinKey(join, term); ok {
						checkKeyPair(c, padded, key.Equality, key.Left, key.Right)
					}
				}
			}
		case *ast.Binary:
			left, right := c.ColumnRef(x.X), c.ColumnRef(x.Y)
			if x.Op == ast.Equal && left != nil && right != nil && (left.Source == nil || right.Source == nil) {
				checkKeyPair(c, padded, x, x.X, x.Y)
			}
		}
	}
}

// checkEqualitiesAcross covers joins that are not spelt JOIN: MERGE and correlated subqueries.
func checkEqualitiesAcross(c *rule.Context, padded paddedTest, terms []ast.Expr) {
	for _, term := range terms {
		if x, ok := sema.Unparen(term).(*ast.Binary); ok && (x.Op == ast.Equal || x.Op == ast.NullSafeEqual) {
			if left, right := c.SourceOf(x.X), c.SourceOf(x.Y); left != nil && right != nil && left != right {
				checkKeyPair(c, padded, x, x.X, x.Y)
			}
		}
	}
}

func checkKeyPair(c *rule.Context, padded paddedTest, equality ast.Node, number, text ast.Expr) {
	if c.TypeOf(number).IsString() {
		number, text = text, number
	}
	numberType, textType := c.TypeOf(number), c.TypeOf(text)
	switch {
	case numberType == catalog.Unknown:
		c.Decline(equality, c.UnknownType(number))
	case textType == catalog.Unknown:
		c.Decline(equality, c.UnknownType(text))
	case !textType.IsString() || !numberType.IsNumeric():
	case isDashedDate(c, text):
		c.Report(equality, "%s is a date such as '2024-01-02', which never equals the number %s: format both alike", text, number).Severity = finding.Error
	case numberType.IsInteger() && isShortCode(c, number, text):
		c.Decline(equality, c.Refuse("the key is a short code", "DOUBLE holds %s exactly, so a cast would only change which spellings match", number))
	case isParsedText(c, number):
		c.Decline(equality, c.Refuse("the key is text that the script makes a number", "%s drops leading zeros on purpose, and %s may have them too: cast that as well", number, text))
	case isPaddedNumber(c, text):
		c.Decline(equality, c.Refuse("the text is not spelt as an integer", "the script gives %s leading zeros or a fraction, so as text it would lose its matches", text))
	case padded(text):
		c.Decline(equality, c.Refuse("the text may have leading zeros", "another condition casts %s to an integer or compares it with padded text: cast it here too", text))
	case numberType.IsInteger() && numberType != catalog.BigInt && isLookup(c, text):
		c.Decline(equality, c.Refuse("the key can neither collide nor pile up", "DOUBLE holds %s exactly, and %s has one row for each value", number, text))
	case numberType.IsInteger():
		reportKeyCast(c, number, number, text)
	default:
		c.Decline(equality, c.Refuse("the numeric key is not an integer",
			"%s is %s, whose text may have a point or an exponent: cast both keys to one type by hand", number, numberType))
	}
}

// isParsedText reports whether x casts text to an integer that is too short to collide.
func isParsedText(c *rule.Context, x ast.Expr) bool {
	cast, ok := sema.Unparen(x).(*ast.Cast)
	return ok && c.TypeOf(x).IsInteger() && c.TypeOf(x) != catalog.BigInt && c.TypeOf(cast.X).IsString()
}

func reportKeyCast(c *rule.Context, at ast.Ranged, number ast.Expr, text ast.Ranged) {
	change := edit.Replace(number, "CAST(%s AS STRING)", sema.Unparen(number))
	consequence := "so long ids can collide"
	if c.TypeOf(number) != catalog.BigInt {
		consequence = "so all text that is no number shuffles as one key"
	}
	c.Report(at, "%s key %s is compared with the STRING %s as DOUBLE, %s", c.TypeOf(number), number, text, consequence).
		Fix(rule.Unsafe, "Cast the integer key to STRING", change)
}

func checkUsingKeys(c *rule.Context, join *sema.Join) {
	for _, name := range join.Node.Using {
		left, right := typeAmong(join.Left, name.Name), typeAmong(join.Right, name.Name)
		if left.IsInteger() && right.IsString() || left.IsString() && right.IsInteger() {
			c.Report(name, "USING key %s is %s on one side and %s on the other, so long ids can collide as DOUBLE", name, left, right)
			c.Decline(name, c.Refuse("the keys are in USING", "ON would change what * returns: write the join with ON"))
		}
	}
}

func typeAmong(sources []*sema.Source, name string) catalog.Type {
	for _, source := range sources {
		if column := source.Relation.Column(name); column != nil && !source.Hidden {
			return column.Type
		}
	}
	return catalog.Unknown
}

func checkInSubqueries(c *rule.Context, condition ast.Expr) {
	ast.Inspect(condition, func(node ast.Node) bool {
		if in, ok := node.(*ast.In); ok && in.Query != nil {
			checkInSubquery(c, in)
		}
		_, nested := node.(ast.Query)
		return !nested
	})
}

func checkInSubquery(c *rule.Context, in *ast.In) {
	tested, rows := []ast.Expr{in.X}, c.Relation(in.Query)
	if tuple, ok := in.X.(*ast.Tuple); ok {
		tested = tuple.Items
	}
	if rows.Open || len(rows.Columns) != len(tested) {
		return
	}
	for i, x := range tested {
		listed, own := rows.Columns[i], c.TypeOf(x)
		switch {
		case c.Constant(x):
		case own.IsInteger() && listed.Type.IsString():
			reportKeyCast(c, x, x, in.Query)
		case !own.IsString() || !listed.Type.IsInteger():
		case listed.Expr != nil && !slices.ContainsFunc(rows.Block.Calls, sema.GeneratesRows) && !rows.Limited &&
			!slices.ContainsFunc(rows.Block.Uses, func(ref *sema.Ref) bool { return ref.Item != nil }):
			reportKeyCast(c, listed.Expr, listed.Expr, x)
		default:
			c.Report(x, "STRING key %s is compared with a %s subquery as DOUBLE, so long ids can collide", x, listed.Type)
			c.Decline(x, c.Refuse("the integer is not a plain select item", "cast it to STRING inside the subquery by hand"))
		}
	}
}
