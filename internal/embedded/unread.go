package embedded

import (
	"path"
	"strings"

	"github.com/odpsfmt/odpsfmt/internal/embedded/shell"
	"github.com/odpsfmt/odpsfmt/internal/embedded/words"
)

// IsPython reports whether a file's name is that of a Python script or a notebook, whose SQL is only counted.
func IsPython(name string) bool {
	return strings.EqualFold(path.Ext(name), ".py") || strings.EqualFold(path.Ext(name), ".ipynb")
}

var (
	sqlHints = words.New("select", "insert", "create", "alter", "drop", "merge", "_sql(", "spark.sql(")
	// Prose has "Select a row from", so a query counts only in one letter case.
	sqlShape = later(`(?s)(^|["';])\s*(select\s.*?\sfrom\s|SELECT\s.*?\sFROM\s)|\b(execute_sql|run_sql|spark\.sql)\(` +
		`|(^|["';\n])[ \t]*(?i:insert\s+(overwrite|into)\s|merge\s+into\s|(alter|drop|create(\s+external|\s+temporary)?)\s+table\s|with\s+\w+\s+as\s*\(\s*select\s)`)
)

// HoldsSQL reports whether text of another language seems to have a statement in it.
func HoldsSQL(text string) bool { return sqlHints.AnyIn(text) && sqlShape().MatchString(text) }

// Unread says what SQL of a host script Find does not return.
type Unread = shell.Unread

// Unread looks for SQL that Find leaves out, whether or not it reports a Skip.
func (h Host) Unread() Unread { return h.script.Unread(HoldsSQL) }
