// Package workspace finds, reads and writes scripts.
//
// A command calls Find for its files, Catalog for their tables, and Process to
// work on each. Past the first few megabytes, files are read again when processed,
// so that memory does not follow their number.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/dialect"
	"github.com/odpsfmt/odpsfmt/internal/embedded"
)

// Workspace resolves paths and settings. It reads each odpsfmt.toml once, so
// make a new one to see a change. It is safe for concurrent use.
type Workspace struct {
	dir   string // absolute, with no symbolic link
	flags *config.Layer
	bare  *scope // for folders under no odpsfmt.toml

	mu     sync.Mutex
	scopes map[string]*scope // by absolute folder
	// launched holds, by absolute path, the launch that Find last saw of a file.
	launched *sync.Map
}

// A scope is the flags laid over one odpsfmt.toml.
type scope struct {
	layer *config.Layer
	err   error

	flags, file *config.Layer
	overridden  sync.Map // the flags over each result of file.For
}

// layerFor returns the layer of one path, with the overrides that cover it.
func (s *scope) layerFor(abs string) *config.Layer {
	if s.file == nil {
		return s.layer
	}
	own := s.file.For(abs)
	if own == s.file {
		return s.layer
	}
	layer, known := s.overridden.Load(own)
	if !known {
		layer, _ = s.overridden.LoadOrStore(own, s.flags.Over(own))
	}
	return layer.(*config.Layer)
}

// New returns the workspace whose relative paths start at dir. The rule names
// in each odpsfmt.toml are checked by flags.CheckRules.
func New(dir string, flags *config.Layer) *Workspace {
	return &Workspace{dir: RealPath(dir), flags: flags, bare: &scope{layer: flags}, scopes: map[string]*scope{}, launched: &sync.Map{}}
}

// RealPath makes path absolute and follows the links in the part that exists.
func RealPath(path string) string {
	path, _ = filepath.Abs(path) // without a working directory, opening it will say why
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// File is a script that has not been read, with its settings.
type File struct {
	Path     string // with slashes, relative to the working directory
	Abs      string // with no symbolic link
	Settings *config.Settings
	Encoding config.Encoding
	// Launched is the dialect of the clients that shell scripts run it with, or nil.
	Launched *dialect.Dialect

	layer     *config.Layer
	named     bool          // given by name, not met in a folder
	schema    bool          // given by --schema
	export    bool          // a saved result, not a script
	fixed     bool          // no setting gives its encoding
	described bool          // a DataWorks node gives its dialect
	stdin     *string       // its bytes, if it was piped in
	kept      *Script       // by Catalog, for the next Read
	searched  embedded.Host // by Find, for the next Read
}

// IsStdin reports whether the file was piped in.
func (f *File) IsStdin() bool { return f.stdin != nil }

// Resolve returns the settings of a path, which need not exist. A fault in an
// odpsfmt.toml is a *config.FileError.
func (w *Workspace) Resolve(path string) (*File, error) {
	file, _, err := w.resolveNode(w.abs(path), true)
	return file, err
}

func (w *Workspace) resolveNode(abs string, mayHaveSpec bool) (*File, node, error) {
	s := w.scope(filepath.Dir(abs))
	if s.err != nil {
		return nil, node{}, s.err
	}
	var facts node
	if mayHaveSpec {
		var err error
		if facts, err = w.readNode(abs); err != nil {
			return nil, node{}, err
		}
	}
	layer := s.layerFor(abs)
	settings := layer.Settings(abs)
	// What is known of this one file yields only to the flag.
	settings.Dialect = cmp.Or(w.flags.Dialect(), facts.dialect, settings.Dialect)
	settings.DialectForced = w.flags.Dialect() != nil
	settings.Parameters, settings.Variables = facts.parameters, config.WithVariables(settings.Variables, facts.values)
	return &File{Path: w.Display(abs), Abs: abs, Settings: &settings, Encoding: layer.Encoding(), layer: layer, described: facts.dialect != nil}, facts, nil
}

func (w *Workspace) abs(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.dir, path)
	}
	return RealPath(path)
}

// Display spells an absolute path as messages and diffs show it.
func (w *Workspace) Display(abs string) string {
	if inside, ok := strings.CutPrefix(abs, w.dir+string(filepath.Separator)); ok {
		return filepath.ToSlash(inside)
	}
	if relative, err := filepath.Rel(w.dir, abs); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(abs)
}

func (w *Workspace) scope(dir string) *scope {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.nearestScope(dir)
}

func (w *Workspace) nearestScope(dir string) *scope {
	if s := w.scopes[dir]; s != nil {
		return s
	}
	s := w.bare
	path := filepath.Join(dir, config.FileName)
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		s = w.loadScope(path)
	} else if parent := filepath.Dir(dir); parent != dir {
		s = w.nearestScope(parent)
	}
	w.scopes[dir] = s
	return s
}

func (w *Workspace) loadScope(path string) *scope {
	text, err := os.ReadFile(path)
	if err != nil {
		return &scope{err: pathError(w.Display(path), err)}
	}
	if decoded, err := DecodeText(path, string(text)); err == nil { // the parser says what is wrong otherwise
		text = []byte(decoded)
	}
	layer, err := config.ParseFile(path, string(text), w.flags.CheckRules)
	if err != nil {
		if inFile, ok := errors.AsType[*config.FileError](err); ok {
			inFile.Path = w.Display(path)
		}
		return &scope{err: err}
	}
	return &scope{layer: w.flags.Over(layer), flags: w.flags, file: layer}
}

// pathError names a file once, as the user knows it.
func pathError(path string, err error) error { return fmt.Errorf("%s: %w", path, cause(err)) }

func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	if inner, ok := errors.AsType[*os.LinkError](err); ok {
		return inner.Err
	}
	return err
}

// Notice is a problem that does not make a run fail, such as a skipped file.
type Notice struct{ Path, Message string }

func (n *Notice) Error() string { return n.Path + ": " + n.Message }
