package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/odpsfmt/odpsfmt/internal/embedded/words"
)

// Scripts reuse a variable such as $sql for Hive and for MySQL. What another
// database receives must not be read as HiveQL, let alone rewritten.

var mentionsOtherDatabase = words.New("mysql", "mariadb", "psql", "gsql", "sqlplus", "sqlcmd", "sqlite", "sqoop", "impala", "presto", "trino", "clickhouse").AnyIn

// receivers is a set of those who get the value of a variable.
type receivers uint8

const (
	toClient receivers = 1 << iota
	toOtherDatabase
	toEither = toClient | toOtherDatabase
)

// A handover is one place where a variable is given to a database, or to another variable.
type handover struct {
	node     *syntax.ParamExp
	to       receivers
	variable string // instead of to
}

// noteHandovers records who receives the variables in node. to is who runs it.
func (f *finder) noteHandovers(node syntax.Node, to receivers, variable string) {
	syntax.Walk(node, func(n syntax.Node) bool {
		if n == node {
			return true
		}
		switch n := n.(type) {
		case *syntax.ParamExp:
			if n.Param != nil && n.Param.Value != variable && (to != 0 || variable != "") {
				name := f.variableOf(n)
				f.handovers[name] = append(f.handovers[name], handover{n, to, variable})
			}
		case *syntax.Assign:
			if n.Name != nil {
				f.noteHandovers(n, 0, n.Name.Value)
				return false
			}
		case *syntax.Stmt:
			if receiver := f.receiver(n); receiver != 0 {
				f.noteHandovers(n, receiver, "")
				return false
			}
		}
		return true
	})
}

// receiver returns the databases that stmt runs, by itself, at the end of a pipe or in a function.
func (f *finder) receiver(stmt *syntax.Stmt) receivers {
	if pipe, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && pipe.Op == syntax.Pipe {
		return f.receiver(pipe.Y)
	}
	args := arguments(stmt)
	switch {
	case len(args) == 0:
		return 0
	case f.clientArguments(stmt) != nil:
		return toClient
	case f.functions[args[0].Lit()] != nil:
		return f.functions[args[0].Lit()].runs
	case !f.isWrapper(args) && !slices.Contains(relays, args[0].Lit()):
		args = args[:1]
	}
	if slices.ContainsFunc(args, func(arg *syntax.Word) bool { return mentionsOtherDatabase(f.commandName(arg)) }) {
		return toOtherDatabase
	}
	return 0
}

// reachesOtherDatabase reports whether another database gets any value of a variable.
func (f *finder) reachesOtherDatabase(name string, seen map[string]bool) bool {
	if seen[name] {
		return false
	}
	seen[name] = true
	return slices.ContainsFunc(f.handovers[name], func(h handover) bool {
		return h.to&toOtherDatabase != 0 || h.variable != "" && f.reachesOtherDatabase(h.variable, seen)
	})
}

// escapesOrder reports whether a function, which can be called from anywhere,
// hands a variable that it does not assign to anything but a client.
func (f *finder) escapesOrder(name string) bool {
	return slices.ContainsFunc(f.handovers[name], func(h handover) bool {
		fn := f.functionAt(h.node)
		return fn != nil && h.to != toClient && !slices.ContainsFunc(f.assigned[name], func(a syntax.Node) bool { return contains(fn, a) })
	})
}

// receiversOf returns who gets one value of a variable: those that it is next
// handed to in the text, until it is assigned again.
func (f *finder) receiversOf(name string, value syntax.Node) (to receivers) {
	handovers, assigns := f.handovers[name], f.assigned[name]
	first := slices.IndexFunc(handovers, func(h handover) bool { return h.node.Pos().After(value.Pos()) })
	if first < 0 {
		return toEither
	}
	next := slices.IndexFunc(assigns, func(a syntax.Node) bool { return a.Pos().After(handovers[first].node.Pos()) })
	for _, h := range handovers[first:] {
		if next >= 0 && h.node.Pos().After(assigns[next].Pos()) {
			break
		}
		to |= cmp.Or(h.to, toEither)
	}
	return to
}
