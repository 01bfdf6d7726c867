package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/embedded/words"
)

var (
	clients    = []string{"hive", "beeline", "odpscmd", "odps", "spark-sql", "spark2-sql", "spark3-sql"}
	sparkNames = []string{"spark-sql", "spark2-sql", "spark3-sql", "spark_sql", "sparksql"}
	// These run the command among their arguments, or name its path.
	wrappers   = []string{"sudo", "nohup", "exec", "command", "env", "nice", "timeout", "stdbuf", "setsid", "time", "which"}
	containers = []string{"docker", "docker-compose", "podman", "kubectl"}
	// These take a command as text, and a second shell reads it.
	relays = []string{"ssh", "su", "eval", "sh", "bash"}
	verbs  = []string{"select", "insert", "with", "from", "set", "use", "create", "drop", "alter", "load", "msck", "add", "truncate"}
)

// Engines is a set of those that some SQL may be run by.
type Engines uint8

// The engines.
const (
	Hive Engines = 1 << iota
	MaxCompute
	Spark
)

// Dialect returns that of the one engine in e, or nil. What both Hive and Spark run is HiveQL.
func (e Engines) Dialect() *dialect.Dialect {
	return map[Engines]*dialect.Dialect{Hive: dialect.Hive, MaxCompute: dialect.MaxCompute, Spark: dialect.Spark, Hive | Spark: dialect.Hive}[e]
}

func enginesIn(text string) (named Engines) {
	text = strings.ToLower(text)
	if strings.Contains(text, "hive") || strings.Contains(text, "beeline") {
		named |= Hive
	}
	if slices.ContainsFunc(sparkNames, func(name string) bool { return strings.Contains(text, name) }) {
		named |= Spark
	}
	if strings.Contains(text, "odps") {
		named |= MaxCompute
	}
	return named
}

var mentionsClient = words.New(slices.Concat(clients, sparkNames)...).AnyIn

// enginesOf returns what a client talks to. Its folder and options do not count.
func (f *finder) enginesOf(client *syntax.Word) (named Engines) {
	name := f.commandName(client)
	if fn := f.functions[name]; fn != nil && fn.engines != 0 {
		return fn.engines
	}
	if named = enginesIn(name); named == 0 {
		for _, word := range f.words(client) { // as in HIVE="sudo -u etl hive -S"
			if slices.Contains(clients, path.Base(word)) {
				named |= enginesIn(path.Base(word))
			}
		}
	}
	return named
}

func arguments(stmt *syntax.Stmt) []*syntax.Word {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		return call.Args
	}
	return nil
}

// words returns roughly what word expands to: enough to recognise a command and its -e.
func (f *finder) words(word *syntax.Word) []string { return strings.Fields(f.roughly(word)) }

func (f *finder) roughly(word *syntax.Word) string {
	text := strings.Trim(f.text(word), `"'`)
	if assigns := f.assigned[strings.Trim(text, "${}")]; len(assigns) > 0 && strings.HasPrefix(text, "$") {
		text = strings.Trim(f.text(assigns[0]), `"'`)
	}
	return strings.Trim(strings.TrimPrefix(text, "$("), "`)")
}

// commandName returns the file name of what word runs, or "".
func (f *finder) commandName(word *syntax.Word) string {
	for first := range strings.FieldsSeq(f.roughly(word)) {
		return path.Base(first)
	}
	return ""
}

// clientArguments returns the words of stmt from the client's name on, or nil if it runs none.
func (f *finder) clientArguments(stmt *syntax.Stmt) []*syntax.Word {
	args := arguments(stmt)
	for i := range args {
		if (f.isClient(args[i]) || f.looksLikeClient(args[i:])) && (i == 0 || isWrapped(args, i)) {
			return args[i:]
		}
		if i == 0 && !f.isWrapper(args) {
			break
		}
	}
	return nil
}

func (f *finder) isWrapper(args []*syntax.Word) bool {
	name := f.commandName(args[0])
	if slices.Contains(containers, name) {
		return slices.ContainsFunc(args, func(arg *syntax.Word) bool { return arg.Lit() == "exec" })
	}
	return slices.Contains(wrappers, name) || f.functions[name] != nil && f.functions[name].runsArguments
}

// isWrapped reports whether args[i] can be a wrapper's command. Users and containers are called hive too.
func isWrapped(args []*syntax.Word, i int) bool {
	if slices.Contains([]string{"-u", "-g", "--user"}, args[i-1].Lit()) ||
		slices.ContainsFunc(args[i:], func(arg *syntax.Word) bool { return arg.Lit() == "--" }) {
		return false
	}
	return i+1 == len(args) || args[i+1].Lit() == "" || strings.HasPrefix(args[i+1].Lit(), "-")
}

func (f *finder) isClient(word *syntax.Word) bool {
	words := f.words(word)
	if len(words) == 0 {
		return false
	}
	command := path.Base(words[0])
	if function := f.functions[command]; function != nil {
		return function.forwardsToClient || slices.Contains(clients, command)
	}
	if slices.Contains(wrappers, command) { // as in HIVE="sudo -u etl hive -S"
		for i := 1; i < len(words); i++ {
			if slices.Contains(clients, path.Base(words[i])) && words[i-1] != "-u" {
				return true
			}
		}
	}
	return slices.Contains(clients, command) || strings.HasPrefix(command, "$") && mentionsClient(command)
}

// looksLikeClient reports whether args are like run_hive.sh -e "SELECT ...": a
// site's own launcher, known by its name and by the SQL that it is given.
func (f *finder) looksLikeClient(args []*syntax.Word) bool {
	if name := f.commandName(args[0]); !mentionsClient(name) || mentionsOtherDatabase(name) {
		return false
	}
	for i := range args {
		option, value := f.option(args[i:])
		if option == "-f" && f.files[f.fileName(value)] != nil {
			value = printed(f.files[f.fileName(value)])
		} else if option != "-e" {
			continue
		}
		if value != nil {
			words := f.words(value)
			return len(words) > 1 && slices.Contains(verbs, strings.ToLower(words[0]))
		}
	}
	return false
}

// printed returns the one word or here-document that stmt would print, or nil.
func printed(stmt *syntax.Stmt) *syntax.Word {
	args := arguments(stmt)
	if len(args) == 2 && args[0].Lit() == "echo" {
		return args[1]
	}
	for _, redirect := range stmt.Redirs {
		if redirect.Hdoc != nil && len(args) == 1 && args[0].Lit() == "cat" {
			return redirect.Hdoc
		}
	}
	return nil
}

// isRelay reports whether a command has a second shell read its arguments. sudo does if it is asked for one.
func isRelay(args []*syntax.Word) bool {
	if args[0].Lit() != "sudo" {
		return slices.Contains(relays, path.Base(args[0].Lit()))
	}
	for i, arg := range args[1:] {
		switch option := arg.Lit(); {
		case slices.Contains([]string{"-i", "-iu", "-s", "--login", "--shell"}, option):
			return true
		case !strings.HasPrefix(option, "-") && args[i].Lit() != "-u" && args[i].Lit() != "-g":
			return slices.Contains(relays, path.Base(option))
		}
	}
	return false
}

// relaysSQL reports whether stmt is like ssh host "hive -e '...'".
func (f *finder) relaysSQL(stmt *syntax.Stmt) bool {
	args := arguments(stmt)
	if len(args) == 0 || !isRelay(args) {
		return false
	}
	words := strings.Fields(f.text(stmt.Cmd))
	client := slices.IndexFunc(words, func(word string) bool { return slices.Contains(clients, path.Base(strings.Trim(word, `"'`))) })
	return client >= 0 && slices.Contains(words[client:], "-e")
}
