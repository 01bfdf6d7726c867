package workspace

import (
	"errors"
	"slices"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/engine"
	"github.com/odpsfmt/odpsfmt/internal/engine/batch"
)

// Input returns the script as the engine takes it.
func (s *Script) Input() engine.Input {
	return engine.Input{Path: s.Path, Text: s.Text, Settings: s.Settings, Native: s.native, Host: s.host}
}

// IsSchema reports whether f was given by the schema setting.
func (f *File) IsSchema() bool { return f.schema }

// Learn reads f and returns what it says about tables.
func (f *File) Learn() ([]catalog.Definition, error) { return readFor(f, (*Script).definitions) }

func (s *Script) definitions() ([]catalog.Definition, error) {
	if s.schema {
		return readSchema(s)
	}
	return engine.Learn(s.Input()), nil
}

// Sources returns the files to learn tables from, each once: the scripts, then
// whatever the flags and their odpsfmt.toml files name under schema.
func (w *Workspace) Sources(scripts []*File) (sources []*File, problems []error) {
	f := w.newFinder(isSchemaFile)
	f.everything = true // exports are often ignored by git, and DDL excluded from rewriting
	piped := slices.IndexFunc(scripts, (*File).IsStdin)
	if piped >= 0 {
		f.seen[scripts[piped].Abs] = true
	}
	for _, path := range w.schemaPaths(scripts) {
		f.addSchemaPath(path)
	}
	for _, file := range f.files {
		file.schema = true
		if !config.IsSQL(file.Path) && !embedded.IsHost(file.Path) {
			*file = *file.AsExport()
		}
	}
	for i, script := range scripts {
		if !f.seen[script.Abs] || i == piped {
			sources = append(sources, script)
		}
	}
	return append(sources, f.files...), f.problems
}

func (w *Workspace) schemaPaths(scripts []*File) []string {
	paths := slices.Clone(w.flags.Schema())
	if s := w.scope(w.dir); len(scripts) == 0 && s.err == nil {
		return s.layer.Schema()
	}
	for _, script := range scripts {
		for _, path := range script.layer.Schema() {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// Catalog learns the tables of sources on every core, calling done after each.
// The problems are those of schema files: a script's show when it is processed.
func Catalog(sources []*File, done func()) (cat *catalog.Catalog, problems []error) {
	var definitions []catalog.Definition
	schemaFound := false
	var kept budget
	Process(sources, func(script *Script) ([]catalog.Definition, error) {
		if !script.schema && kept.admits(script.Raw) {
			script.kept = script
		}
		return script.definitions()
	}, func(file *File, learnt []catalog.Definition, err error) {
		schemaFound = schemaFound || file.schema && !errors.As(err, new(*Notice))
		definitions = append(definitions, learnt...)
		if err != nil && (file.schema || errors.Is(err, batch.ErrPanic)) {
			problems = append(problems, err)
		}
		done()
	})
	if !schemaFound && slices.ContainsFunc(sources, (*File).IsSchema) {
		problems = append(problems, errors.New("no file under --schema is a schema"))
	}
	return catalog.New(definitions), problems
}
