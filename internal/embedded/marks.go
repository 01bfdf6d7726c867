package embedded

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/embedded/words"
)

// A mark is syntax that only one engine has.
type mark struct {
	engine string
	// pattern matches a statement as outline spells it.
	pattern func() *regexp.Regexp
	// One of its hints is in every statement that matches. They are far quicker to look for.
	hints []string
}

// The queries of these look like anyone's, so one mark stands for the whole file.
const (
	flink  = "Flink"
	impala = "Impala"
)

const inTable = `^create (\w+ ){0,3}table .*`

var marks = []mark{
	{flink, later(inTable + `( with \( (.* )?'connector[\w.]*' =| watermark for | proctime \( \))`), []string{"connector", "watermark", "proctime"}},
	{flink, later(`^create catalog \S+ with \(|^(begin|execute) statement set`), []string{"catalog ", "statement"}},
	{flink, later(` (tumble|hop|cumulate) \( table | group by (.* )?tumble \( `), []string{"tumble", "hop(", "cumulate"}},
	{
		flink,
		later(`^set '?(table\.(exec|optimizer|dml-sync|sql-dialect)|execution\.(checkpointing|runtime-mode|savepoint)|pipeline\.name|parallelism\.default|state\.backend|sql-client\.)`),
		[]string{
			"table.exec", "table.optimizer", "table.dml", "table.sql", "execution.checkpointing", "execution.runtime", "execution.savepoint",
			"pipeline.", "parallelism.", "state.backend", "sql-client",
		},
	},
	{impala, later(`^invalidate metadata|^compute (incremental )?stats |^set var:|\$\{var:`), []string{"invalidate m", "compute stats", "incremental stats", "var:"}},
	{"ClickHouse", later(inTable + `\) engine = (\w*mergetree|distributed)\b`), []string{"engine"}},
	{"ClickHouse", later(`^(create|alter|drop) (\S+ ){2,6}on cluster `), []string{"on cluster"}},
	{
		"ClickHouse",
		later(` (todatetime|toyyyymm|toyyyymmdd|tounixtimestamp|tostartof\w+|uniqexact|splitbychar|splitbystring|arrayjoin) \( `),
		[]string{"todatetime", "toyyyymm", "tounixtimestamp", "tostartof", "uniqexact", "splitby", "arrayjoin"},
	},
	{"Doris or StarRocks", later(inTable + `\) engine = olap\b`), []string{"engine"}},
	{"MySQL", later(inTable + `\) (\S+ ){0,6}(engine = \w+|default charset|charset =|auto_increment =)`), []string{"engine", "charset", "auto_increment"}},
	{"MySQL", later(inTable + `( (null|unsigned) auto_increment | auto_increment primary key)`), []string{"auto_increment"}},
	{
		"MySQL",
		later(`^set @\w+ ?:?=|^insert .* on duplicate key update |^lock tables \S+ write $|^delimiter |^create (definer = |trigger \S+ (before|after) )`),
		[]string{"set @", "duplicate", "lock tables", "delimiter ", "definer", "trigger "},
	},
	{"Teradata", later(`^create multiset |^\.?logon `), []string{"multiset", "logon "}},
	{"Oracle", later(`^(create (\w+ ){0,3}table|declare) .* (varchar2 \(|varchar \( \d+ byte \)) `), []string{"varchar2", " byte"}},
	{"Oracle", later(` \( \+ \) |^create materialized view \S+ refresh (\w+ )?start with `), []string{"(+)", "( + )", "start with"}},
	{"PostgreSQL or Oracle", later(`^create sequence |^drop table .* cascade (constraints )?$`), []string{"sequence ", "cascade"}},
	{"PostgreSQL or Redshift", later(inTable + `( character varying | (distkey|sortkey) \( )`), []string{"varying", "distkey", "sortkey"}},
}

// mySQLHabits are a display width and a date format, which are MySQL's unless the rest of the statement shows that they were only left in a copy.
var mySQLHabits = []mark{
	{"MySQL", later(`^create table .* (tiny|small|medium|big)?int \( \d+ \) `), []string{"int("}},
	{"MySQL", later(` (date_format|str_to_date) \( ([^()]|\([^()]*\))* , '%y\W?%m`), []string{"'%y"}},
}

var warehouseMark = later(`^set (hive|odps|spark|mapred|mapreduce|tez)\.|^create external |\binsert overwrite |^msck |^load data (local )?inpath ` +
	`| (partitioned by|stored as|row format|tblproperties|lateral view) | lifecycle \d| (max_pt|wm_concat) \( |^insert into table |^@\w+ := |bizdate`)

var foreignHints = func() *words.Set {
	var all []string
	for _, m := range slices.Concat(marks, mySQLHabits) {
		all = append(all, m.hints...)
	}
	slices.Sort(all)
	return words.New(slices.Compact(all)...)
}()

// later compiles a pattern when it is first used.
func later(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func engineOf(text string, statement []ast.Token) string {
	if len(statement) == 0 || !foreignHints.AnyIn(text[statement[0].Start:statement[len(statement)-1].End]) {
		return ""
	}
	spelt := outline(text, statement)
	if strings.HasPrefix(spelt, "create ") && !strings.Contains(spelt, " ( + ) ") {
		spelt, _, _ = strings.Cut(spelt, " select ") // a query may have a column called engine
	}
	tight := strings.ReplaceAll(spelt, " (", "(")
	matches := func(m mark) bool {
		return slices.ContainsFunc(m.hints, func(hint string) bool { return strings.Contains(tight, hint) }) && m.pattern().MatchString(spelt)
	}
	if i := slices.IndexFunc(marks, matches); i >= 0 {
		return marks[i].engine
	}
	if !strings.Contains(spelt, " string ") && slices.ContainsFunc(mySQLHabits, matches) && !warehouseMark().MatchString(spelt) {
		return "MySQL"
	}
	return ""
}

// outline spells a statement in lower case, with a blank after each token but
// none around a dot. Of its quoted text, only what is one word remains, and the start of a date format.
func outline(text string, statement []ast.Token) string {
	var spelt strings.Builder
	for i, token := range statement {
		word := text[token.Start:token.End]
		if token.Kind == ast.QuotedName || token.Kind == ast.StringToken && strings.ContainsAny(word, " \t\r\n") {
			if word = "''"; strings.HasPrefix(text[token.Start:], "'%") {
				word = strings.Fields(text[token.Start:token.End])[0]
			}
		}
		spelt.WriteString(strings.ToLower(word))
		if token.Kind != ast.Dot && (i+1 == len(statement) || statement[i+1].Kind != ast.Dot) {
			spelt.WriteByte(' ')
		}
	}
	return spelt.String()
}
