package shell

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

const hiveExtension = ".hql"

func (f *finder) noteCalls(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.BinaryCmd:
		if n.Op == syntax.Pipe {
			f.piped[n.Y] = n.X
		}
	case *syntax.Stmt:
		if f.relaysSQL(n) {
			f.skip(n, "another shell reads it first")
		} else if args := f.clientArguments(n); args != nil {
			f.noteClient(n, args)
		}
		f.noteFiles(n)
	}
	return true
}

func (f *finder) noteClient(stmt *syntax.Stmt, args []*syntax.Word) {
	f.engines = f.enginesOf(args[0])
	readsInput := true
	for i := range args {
		switch option, value := f.option(args[i:]); {
		case option == "-e":
			f.add(value, f.readArgument(value))
			readsInput = false
		case option == "-i" && !f.written[f.fileName(value)]:
			f.addRun(stmt, value)
		case (option == "-f" || option == "-s") && f.fileName(value) != "/dev/stdin":
			f.addFile(stmt, value)
			readsInput = false
		}
	}
	if readsInput && !f.addInput(stmt) && f.piped[stmt] != nil {
		f.addOutput(f.piped[stmt])
	}
}

// option returns the first of args as an option, with what would be its value, or "" if nothing follows it.
func (f *finder) option(args []*syntax.Word) (string, *syntax.Word) {
	if flag, ok := args[0].Parts[0].(*syntax.Lit); ok && flag.Value == "-e" && len(args[0].Parts) > 1 {
		return flag.Value, &syntax.Word{Parts: args[0].Parts[1:]}
	}
	if text := strings.TrimSpace(f.roughly(args[0])); text != "" && len(args) > 1 {
		return text[len(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })):], args[1]
	}
	return "", nil
}

var unquoter = strings.NewReplacer(`"`, "", `'`, "", "{", "", "}", "")

func (f *finder) fileName(word *syntax.Word) string { return unquoter.Replace(f.text(word)) }

// noteFiles records the files that stmt writes, in case a client runs one later.
func (f *finder) noteFiles(stmt *syntax.Stmt) {
	for _, redirect := range stmt.Redirs {
		if writesFile(redirect) {
			f.files[f.fileName(redirect.Word)] = stmt
		}
	}
}

// addFile adds the SQL in a file that stmt runs if the script wrote it, and otherwise notes the run.
func (f *finder) addFile(stmt *syntax.Stmt, word *syntax.Word) {
	name := f.fileName(word)
	if writer := f.files[name]; writer != nil {
		delete(f.files, name) // a second run of it is the same SQL
		f.addWritten(name, writer)
	} else if !f.written[name] {
		f.addRun(stmt, word)
	}
}

func (f *finder) addWritten(name string, writer *syntax.Stmt) {
	outer := f.holder
	f.holder = fileHolder(name)
	f.addOutput(writer)
	f.holder = outer
}

// addHiveFiles adds the .hql files that the script writes whole for something else to run.
func (f *finder) addHiveFiles() {
	f.engines = Hive
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if writer := f.files[name]; strings.HasSuffix(name, hiveExtension) && printed(writer) != nil && !appends(writer) {
			f.addWritten(name, writer)
		}
	}
}

func appends(stmt *syntax.Stmt) bool {
	return slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool { return r.N == nil && r.Op == syntax.AppOut })
}

// addInput adds what is redirected to the input of stmt, and reports whether anything is.
func (f *finder) addInput(stmt *syntax.Stmt) (found bool) {
	for _, redirect := range stmt.Redirs {
		switch {
		case redirect.Hdoc != nil:
			f.add(redirect, f.readDocument(redirect))
		case redirect.Op == syntax.WordHdoc:
			f.add(redirect.Word, f.readWord(redirect.Word))
		case redirect.Op == syntax.RdrIn:
			f.addFile(stmt, redirect.Word)
		default:
			continue
		}
		found = true
	}
	return found
}

// addOutput adds what stmt prints, which a client goes on to run.
func (f *finder) addOutput(stmt *syntax.Stmt) {
	args := arguments(stmt)
	switch {
	case appends(stmt):
		f.skip(stmt, "its file is put together from pieces")
	case len(args) == 2 && args[0].Lit() == "echo":
		f.add(args[1], f.readArgument(args[1]))
	case len(args) == 1 && args[0].Lit() == "cat" && f.addInput(stmt):
	default:
		f.skip(stmt, "it is computed when the script runs")
	}
}

// readInto returns the variable and the here-document of a read with -r and an
// empty -d, the one form that keeps every line and backslash.
func readInto(stmt *syntax.Stmt) (string, *syntax.Redirect) {
	args := arguments(stmt)
	if len(args) < 4 || args[0].Lit() != "read" || len(stmt.Redirs) != 1 || stmt.Redirs[0].Hdoc == nil {
		return "", nil
	}
	var options strings.Builder
	for _, arg := range args[1 : len(args)-1] {
		options.WriteString(arg.Lit())
		if arg.Lit() == "" && arg.End().Offset()-arg.Pos().Offset() == uint(len(`""`)) {
			options.WriteByte('0')
		}
	}
	if !slices.Contains([]string{"-r-d0", "-rd0", "-d0-r"}, options.String()) {
		return "", nil
	}
	return args[len(args)-1].Lit(), stmt.Redirs[0]
}
