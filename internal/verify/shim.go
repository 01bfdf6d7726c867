package verify

import (
	"fmt"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/lexer"
	"github.com/odpsfmt/odpsfmt/internal/verify/local"
)

// shim stops the clock, and spells a function that the engine lacks in those
// that it has. It returns "" for a call that stays as it is.
func (t *translator) shim(n *ast.Call) string {
	if n.Over != nil || n.Filter != nil || n.OrderBy != nil {
		return ""
	}
	name, now := fmt.Sprintf("%s/%d", n.Name, len(n.Args)), "CAST('"+today().Format(dashedDay)+" 12:00:00' AS TIMESTAMP)" // Hive refuses a typed literal in ON
	switch name {
	case "getdate/0", "now/0", "current_timestamp/0":
		return now
	case "current_date/0":
		return "to_date(" + now + ")"
	case "unix_timestamp/0":
		return "unix_timestamp(" + now + ")"
	}
	if t.native() {
		return ""
	}
	call := t.call(n)
	switch args := call.Args; {
	case name == "max_pt/1":
		return local.QuoteString(today().Format(compactDay))
	case name == "tolower/1", name == "toupper/1":
		return strings.TrimPrefix(n.Name, "to") + "(" + args[0] + ")"
	case name == "lastday/1":
		return "CAST(last_day(" + args[0] + ") AS TIMESTAMP)"
	case name == "to_char/1":
		return "CAST(" + args[0] + " AS STRING)"
	case name == "to_char/2" && call.Pattern != "":
		return fmt.Sprintf("date_format(%s, %s)", args[0], call.Pattern)
	case name == "datepart/2" && call.Unit != "":
		return fmt.Sprintf("CAST(%s(%s) AS BIGINT)", call.Unit, args[0])
	}
	return t.engine.Call(call)
}

func (t *translator) call(n *ast.Call) local.Call {
	call := local.Call{Name: n.Name, Distinct: n.Distinct}
	for _, arg := range n.Args {
		call.Args = append(call.Args, t.sql(arg))
	}
	if len(n.Args) < 2 {
		return call
	}
	if last, ok := n.Args[len(n.Args)-1].(*ast.Literal); ok && last.Kind == ast.StringLiteral {
		word := strings.ToLower(lexer.StringValue(t.File.TokenText(last.Start)))
		if call.Unit = dateUnits[word]; t.Dialect.SQLDatePatterns {
			call.Pattern = local.QuoteString(strings.NewReplacer("mm", "MM", "hh", "HH", "mi", "mm", "ff3", "SSS").Replace(word))
		}
	}
	return call
}

var dateUnits = map[string]string{
	"yyyy": "YEAR", "year": "YEAR", "mm": "MONTH", "mon": "MONTH", "month": "MONTH",
	"dd": "DAY", "day": "DAY", "hh": "HOUR", "hour": "HOUR", "mi": "MINUTE", "ss": "SECOND",
}
