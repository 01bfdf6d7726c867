// Package propose writes a first odpsfmt.toml from what scripts already do.
package propose

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/config/dataworks"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/warehouse/usage"
)

// File is the evidence of one file. It holds nothing of its text or tree.
type File struct {
	path       string
	node       *dataworks.Node
	dialect    *dialect.Dialect // nil if nothing shows it
	launched   bool             // a shell script runs it, and so gives the dialect
	habits     habits
	parameters []string
	scans      []*usage.Scan
	loads      []load
	// unstamped are the tables to which the file may give rows otherwise than by a load.
	unstamped []catalog.Name
	// readFirst says, of each table that the file inserts into or reads, whether it reads it before any insert.
	readFirst map[string]bool
}

// load is one insert into a partitioned table.
type load struct {
	target    catalog.Name
	dynamic   bool
	partition usage.Filter // the value of its first partition column, unless dynamic
	reads     []catalog.Name
	stamps    []string
	declared  catalog.Name // of the table whose DDL gave the stamps
}

// Survey gathers the evidence of one file. node may be nil.
func Survey(path string, scripts iter.Seq[*sema.Script], node *dataworks.Node) *File {
	f := &File{path: path, node: node, readFirst: map[string]bool{}}
	lean, setsSpark := 0, false
	var first *dialect.Dialect
	for script := range scripts {
		first, lean = cmp.Or(first, script.Dialect), lean+settingsLean(script.File)
		setsSpark = setsSpark || slices.ContainsFunc(script.File.Statements, setsSparkSQL)
		f.scans = append(f.scans, usage.Scans(script)...)
		f.findLoads(script)
		if !script.Continues { // each part has all the tokens
			lean += textLean(script.File)
			f.habits.count(script.File)
			f.findParameters(script.File)
		}
	}
	switch {
	case node != nil && node.Dialect() != nil:
		f.dialect = node.Dialect()
	case embedded.IsHost(path) && first != nil:
		f.dialect = first
	case setsSpark && lean <= 0:
		f.dialect = dialect.Spark
	case f.namedHive(), lean < 0:
		f.dialect = dialect.Hive
	case lean > 0:
		f.dialect = dialect.MaxCompute
	}
	return f
}

// LaunchedAs records the dialect of the client that runs f, if that is not nil.
func (f *File) LaunchedAs(d *dialect.Dialect) *File {
	if d != nil {
		f.dialect, f.launched = d, true
	}
	return f
}

func (f *File) namedDialect() *dialect.Dialect {
	return (&config.Layer{}).Settings(filepath.Base(f.path)).Dialect
}

func (f *File) namedHive() bool { return f.namedDialect() == dialect.Hive }

func setsSparkSQL(statement ast.Stmt) bool {
	set, ok := statement.(*ast.Set)
	return ok && strings.HasPrefix(strings.ToLower(set.Key), "spark.sql.")
}

func (f *File) findParameters(file *ast.File) {
	for p, token := range file.Tokens {
		if token.Flags&ast.HasPlaceholder != 0 {
			f.parameters = append(f.parameters, parameters(file.TokenText(ast.Pos(p)))...)
		}
	}
	slices.Sort(f.parameters)
	f.parameters = slices.Compact(f.parameters)
}

func (f *File) findLoads(script *sema.Script) {
	for _, statement := range script.Statements {
		var reads []catalog.Name
		for _, name := range statement.Reads {
			reads = append(reads, name.Detached())
			f.meet(name, true)
		}
		f.unstamped = append(f.unstamped, unstamped(script, statement)...)
		for _, write := range statement.Writes {
			if write.Target == nil || len(write.Target.Partition) == 0 && (write.Table == nil || len(write.Table.Partitions) == 0) {
				continue
			}
			f.meet(write.Name, false)
			parts := write.Target.Partition
			l := load{target: write.Name.Detached(), dynamic: len(parts) == 0 || parts[0].Value == nil, reads: reads}
			if !l.dynamic {
				l.partition = usage.Filter{Column: strings.Clone(parts[0].Name.Name), Equals: strings.Clone(script.File.Text(parts[0].Value))}
				if l.stamps = stamps(script, statement, write); l.stamps != nil {
					l.declared = write.Table.Name.Detached()
				}
			}
			f.loads = append(f.loads, l)
		}
	}
}

func (f *File) meet(name catalog.Name, reading bool) {
	if _, met := f.readFirst[name.Table]; !met {
		f.readFirst[strings.Clone(name.Table)] = reading
	}
}

// rebuilds reports whether the file reads a table and then, or in the same statement, writes it.
func (f *File) rebuilds(name catalog.Name) bool {
	return f.readFirst[name.Table] && slices.ContainsFunc(f.loads, func(l load) bool { return l.target.MayBe(name) })
}

// settingsLean is positive for statements that set more flags of MaxCompute than of Hive.
func settingsLean(file *ast.File) (lean int) {
	for _, statement := range file.Statements {
		if set, ok := statement.(*ast.Set); ok {
			switch prefix, _, _ := strings.Cut(strings.ToLower(set.Key), "."); prefix {
			case "odps":
				lean++
			case "hive", "mapred", "mapreduce", "tez":
				lean--
			}
		}
	}
	return lean
}

// textLean is settingsLean for the other marks of an engine.
func textLean(file *ast.File) (lean int) {
	if banner, _, _ := strings.Cut(strings.ToLower(file.Source[:min(len(file.Source), 40)]), "\n"); strings.Contains(banner, "--") &&
		(strings.Contains(banner, "odps sql") || strings.Contains(banner, "maxcompute sql")) {
		lean++
	}
	for p, token := range file.Tokens {
		switch token.Kind {
		case ast.VariableToken:
			lean++
		case ast.Word:
			lean += wordLean(file.TokenText(ast.Pos(p)), token.Flags&ast.UsedAsKeyword != 0)
		}
	}
	return lean
}

func wordLean(word string, isKeyword bool) int {
	switch strings.ToLower(word) {
	case "max_pt", "wm_concat", "getdate", "aliorc":
		return 1
	case "orc", "parquet", "textfile", "sequencefile", "rcfile", "inpath":
		return -1
	case "lifecycle":
		if isKeyword {
			return 1
		}
	case "delimited":
		if isKeyword {
			return -1
		}
	}
	return 0
}
