package storage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/edit"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// SurrogateKey is surrogate-key.
var SurrogateKey = &rule.Def{
	Name:    "surrogate-key",
	Summary: "a key is made with a global ROW_NUMBER or UUID, or SURROGATE_KEY() is misused",
	Doc: `ROW_NUMBER() without PARTITION BY numbers every row on one worker, and UUID()
makes a 36-character key that is slow to store and to join. The rule reports
them where they fill a stored column that is named like a key. A UUID is
mostly chosen on purpose, and is reported only when the rule is selected. So is a
ROW_NUMBER() over rows known to be under min-size, or one that is added to a MAX,
which numbers only the new rows.

Hive 3.1 and later has a BIGINT DEFAULT SURROGATE_KEY(), which each task makes by
itself from the write id, the task id and a row counter, in 24, 16 and 24 bits.
It needs a transactional table and Tez, and the rule checks that, the column's
type and the bit widths. Such keys have gaps, differ on a rerun and can pass
2^53: see long-id-type.

MaxCompute has no such function. It has UNIQUE_ID(), a STRING that is quicker to
make than UUID(), to which the fix changes. A numeric key there still takes
ROW_NUMBER(), best over the new rows only and added to the table's MAX.`,
	Before: `INSERT OVERWRITE TABLE dim_user
SELECT UUID() AS user_key, name FROM users;
`,
	After: `INSERT OVERWRITE TABLE dim_user
SELECT UNIQUE_ID() AS user_key, name FROM users;
`,
	Effect:      "new keys have another form, and may be longer than 36 characters",
	Independent: true,
	Handles:     sema.AnyHazard,
	Check:       rule.EachStatement(checkSurrogateKeys),
}

const surrogateFunction = "surrogate_key"

func checkSurrogateKeys(c *rule.Context, s *sema.Statement) {
	if n, ok := s.Node.(*ast.CreateTable); ok && n.Columns != nil {
		for _, column := range n.Columns.Columns {
			if call, ok := column.Default.(*ast.Call); ok && call.Name == surrogateFunction {
				checkSurrogateDefault(c, s, column, call)
			}
		}
	}
	makesKeys := false
	for _, b := range s.Blocks {
		for _, call := range b.Calls {
			makesKeys = makesKeys || makesKey(call)
			if call.Name == surrogateFunction {
				reportSurrogateCall(c, call)
			}
		}
	}
	if makesKeys {
		checkStoredKeys(c, s)
	}
	checkSurrogateEngine(c, s)
}

func makesKey(call *ast.Call) bool {
	return call.Name == "uuid" || call.Name == "row_number" && call.Over != nil && call.Over.Name.Empty() && !partitionsRows(call.Over)
}

func partitionsRows(window *ast.Window) bool {
	return window.PartitionBy != nil && slices.ContainsFunc(window.PartitionBy.Keys, func(key *ast.SortKey) bool {
		_, constant := key.X.(*ast.Literal)
		return !constant
	})
}

func reportSurrogateCall(c *rule.Context, call *ast.Call) {
	if c.Dialect.SurrogateKeys {
		c.Report(call, "SURROGATE_KEY() is meant as a column's DEFAULT, and fails without a write id: leave the column out of the INSERT")
	} else {
		c.Report(call, "MaxCompute has no SURROGATE_KEY(): UNIQUE_ID() gives a STRING key, and ROW_NUMBER() added to the table's MAX a BIGINT one")
	}
}

func checkSurrogateDefault(c *rule.Context, s *sema.Statement, column *ast.ColumnDef, call *ast.Call) {
	if !c.Dialect.SurrogateKeys {
		reportSurrogateCall(c, call)
		return
	}
	if declared := catalog.ParseType(c.File.Text(column.Type)); declared != catalog.Unknown && declared != catalog.BigInt {
		c.Report(column.Type, "SURROGATE_KEY() fills all 64 bits, so %s must be BIGINT, not %s", column.Name, declared)
	}
	if !soundKeyBits(c, call.Args) {
		c.Report(call, "SURROGATE_KEY takes no arguments, or the bits of the write id and of the task id: each 1 to 62, and at most 63 together")
	}
	if !mayBeTransactional(c, s) {
		c.Report(call, "SURROGATE_KEY() needs a write id, which only a managed table with 'transactional'='true' has")
	}
}

func soundKeyBits(c *rule.Context, args []ast.Expr) bool {
	total := 0
	for _, arg := range args {
		if sema.HasPlaceholder(c.File.Text(arg)) {
			return true
		}
		width, err := strconv.Atoi(c.File.Text(arg))
		if err != nil || width < 1 || width > 62 {
			return false
		}
		total += width
	}
	return len(args) == 0 || len(args) == 2 && total <= 63
}

func mayBeTransactional(c *rule.Context, s *sema.Statement) bool {
	n := s.Node.(*ast.CreateTable)
	for _, property := range n.Properties {
		if strings.EqualFold(property.Key, "transactional") {
			return !n.External && !strings.EqualFold(property.Value, "false")
		}
	}
	return !n.External && (strings.EqualFold(c.File.TokenText(n.Start+1), "transactional") ||
		c.Setting(s, "hive.create.as.acid") == "true" || c.Setting(s, "hive.create.as.insert.only") == "true")
}

func checkSurrogateEngine(c *rule.Context, s *sema.Statement) {
	for _, write := range s.Writes {
		if !c.Dialect.SurrogateKeys || write.Target == nil || len(write.Target.Columns) == 0 {
			continue
		}
		key, engine := write.Table.SurrogateColumn(), c.Setting(s, "hive.execution.engine")
		if key != nil && (engine == "mr" || engine == "spark") && !slices.ContainsFunc(write.Target.Columns, func(id ast.Ident) bool { return id.Name == key.Name }) {
			c.Report(write.Target, "%s defaults to SURROGATE_KEY(), which runs only on Tez, and this script chose %s", key.Name, engine)
		}
	}
}

// checkStoredKeys follows each written column down to the call that makes it.
func checkStoredKeys(c *rule.Context, s *sema.Statement) {
	seen := map[*sema.Column]bool{}
	for _, b := range s.Blocks {
		if b.Role != sema.Inserted && b.Role != sema.Created || len(s.Reads) == 0 { // seed data has few rows
			continue
		}
		for i := range b.Result.Columns {
			column := &b.Result.Columns[i]
			if name := storedName(b, i); namesAKey(name) || name == "" && i == 0 {
				traceKey(c, column, name, true, seen)
			}
		}
	}
}

// storedName returns the name under which a block's column is stored, or failing that its own.
func storedName(b *sema.Block, position int) string {
	write := b.Write()
	switch {
	case b.Result.Open || write.Target == nil:
	case position < len(write.Target.Columns):
		return write.Target.Columns[position].Name
	case write.Table != nil && !write.Table.Partial && position < len(write.Table.Columns):
		return write.Table.Columns[position].Name
	}
	return b.Result.Columns[position].Name
}

func namesAKey(column string) bool {
	last := column[strings.LastIndexByte(column, '_')+1:]
	return slices.Contains([]string{"id", "key", "sk", "pk", "uid", "uuid", "guid"}, last) && !strings.Contains(column, "rank")
}

func traceKey(c *rule.Context, column *sema.Column, name string, whole bool, seen map[*sema.Column]bool) {
	if column == nil || seen[column] {
		return
	}
	seen[column] = true
	if column.Expr == nil {
		for _, copied := range column.Copies {
			traceKey(c, copied.Column, name, whole, seen)
		}
		return
	}
	ast.Inspect(column.Expr, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Call:
			if makesKey(n) && (c.AskedFor() || !numbersFewRows(c, n)) {
				reportMadeKey(c, n, name, whole && keepsWhole(c, column.Expr, n))
			}
			return n.Over == nil
		case *ast.Column:
			if ref := c.Ref(n); ref != nil {
				traceKey(c, ref.Column, name, whole && keepsWhole(c, column.Expr, n), seen)
			}
		case *ast.Binary:
			return !n.Op.Boolean() // a value that is only compared is no part of the key
		case ast.Query:
			return false
		}
		return true
	})
}

// numbersFewRows reports whether a call is in a block of few rows, or goes on from the largest key so far.
func numbersFewRows(c *rule.Context, call *ast.Call) bool {
	s := c.StatementAt(call.Start)
	at := slices.IndexFunc(s.Blocks, func(b *sema.Block) bool { return slices.Contains(b.Calls, call) })
	if at < 0 {
		return false
	}
	b := s.Blocks[at]
	numbered := c.Estimate().Input(b)
	if b.Result != nil && !b.Result.Limited {
		numbered = c.Estimate().Output(b.Result)
	}
	return numbered.Under(c.Settings.MinSize) || addsToLargest(c, s, call)
}

// addsToLargest reports whether a statement has "ROW_NUMBER() + MAX(...)", with either side perhaps from a subquery.
func addsToLargest(c *rule.Context, s *sema.Statement, number *ast.Call) (found bool) {
	holds := func(x ast.Expr, wanted func(*ast.Call) bool) (held bool) {
		var visit func(ast.Node) bool
		visit = func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.Call:
				held = held || wanted(n)
			case *ast.Column:
				if ref := c.Ref(n); ref != nil && ref.Column != nil && ref.Column.Expr != nil && x.Range().Contains(n.Span) {
					ast.Inspect(ref.Column.Expr, visit)
				}
			}
			return !held
		}
		ast.Inspect(x, visit)
		return held
	}
	ast.Inspect(s.Node, func(node ast.Node) bool {
		if sum, ok := node.(*ast.Binary); ok && sum.Op == ast.Plus {
			found = found || holds(sum, func(call *ast.Call) bool { return call == number }) && holds(sum, func(call *ast.Call) bool { return call.Name == "max" })
		}
		return !found
	})
	return found
}

// keepsWhole reports whether x holds all of part. A piece or a hash
// of UUID() is random, but the same piece of UNIQUE_ID() need not be.
func keepsWhole(c *rule.Context, x, part ast.Expr) bool {
	call, ok := sema.Unparen(x).(*ast.Call)
	if !ok || call == part {
		return sema.Unparen(x) == part
	}
	dropsDashes := strings.HasSuffix(call.Name, "replace") && len(call.Args) == 3 && strings.Trim(c.File.Text(call.Args[1]), `'"`) == "-"
	return (dropsDashes || slices.Contains([]string{"concat", "concat_ws", "upper", "lower"}, call.Name)) &&
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return keepsWhole(c, arg, part) })
}

func reportMadeKey(c *rule.Context, call *ast.Call, name string, whole bool) {
	const onHive = "on Hive 3.1 or later, declare the column BIGINT DEFAULT SURROGATE_KEY() and leave it out of the INSERT"
	key := strings.TrimSpace("the key " + name)
	switch {
	case call.Name == "uuid" && !c.AskedFor():
	case call.Name == "uuid" && c.Dialect.SurrogateKeys:
		c.Once(call, "UUID() makes %s a long random STRING: %s", key, onHive)
	case call.Name == "uuid":
		if whole && c.Dialect.UniqueID {
			c.Report(call, "UUID() makes %s a long random STRING: MaxCompute has no numeric generator, but UNIQUE_ID() is quicker", key).
				Intending(rule.Intent{Changes: rule.Calls}).Fix(rule.Unsafe, "Use UNIQUE_ID()", edit.Replace(call, "UNIQUE_ID()"))
		}
	case c.Dialect.SurrogateKeys:
		c.Once(call, "ROW_NUMBER() without PARTITION BY makes %s on one reducer: %s", key, onHive)
	case !c.Dialect.UniqueID:
		c.Once(call, "ROW_NUMBER() without PARTITION BY makes %s in one task", key)
	default:
		c.Once(call, "ROW_NUMBER() without PARTITION BY makes %s on one worker: MaxCompute has no numeric generator, but UNIQUE_ID() makes a STRING key in parallel", key)
	}
}
