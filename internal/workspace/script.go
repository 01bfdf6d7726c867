package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"

	"github.com/odpsfmt/odpsfmt/internal/config"
	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
)

// The largest files that are read, in bytes. An export of a million columns
// is larger than any script, and needs no tree.
const (
	MaxSize       = parser.MaxSize
	MaxSchemaSize = 256 << 20
)

// tooLarge is the limit that a file has passed.
type tooLarge int64

func (limit tooLarge) Error() string {
	return fmt.Sprintf("larger than the limit of %d MiB; split it, or leave it out with --exclude", int64(limit)>>20)
}

// Script is a file that has been read.
type Script struct {
	*File
	Text string // decoded, with any BOM and CRs still in it
	Raw  string // as stored
	// Encoding is that of its byte-order mark, or else the file's.
	Encoding config.Encoding

	native bool // it is known to hold no other engine's SQL
	host   embedded.Host
}

// Read reads and decodes f. A binary file met in a folder gives a *Notice.
func (f *File) Read() (*Script, error) {
	if f.stdin != nil {
		return f.Decode(*f.stdin)
	}
	if kept := f.kept; kept != nil {
		f.Forget()
		return kept, nil
	}
	limit := int64(MaxSize)
	if f.schema {
		limit = MaxSchemaSize
	}
	raw, err := readFile(f.Abs, limit)
	if err != nil {
		return nil, readError{pathError(f.Path, err), Unreadable}
	}
	script, err := f.Decode(raw)
	if err == nil && embedded.IsHost(f.Path) {
		script.host, f.searched = f.searched, embedded.Host{}
	}
	if err == nil && !f.schema && config.IsSQL(f.Path) {
		script.native = embedded.ForeignIn(script.Text).Engine == ""
	}
	return script, err
}

// Forget makes the next Read go to the disk, and not take the text that Catalog saw.
func (f *File) Forget() { f.kept = nil }

func readFile(path string, limit int64) (string, error) {
	// O_NONBLOCK spares the four calls in which os would set and clear it.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	// Most scripts fit in one buffer, which spares asking for their size.
	buffer := readBuffers.Get().(*[64 << 10]byte)
	defer readBuffers.Put(buffer)
	n, err := io.ReadFull(file, buffer[:])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return string(buffer[:n]), nil
	}
	info, statErr := file.Stat()
	if err = cmp.Or(err, statErr); err != nil {
		return "", err
	}
	return readLimited(io.MultiReader(bytes.NewReader(buffer[:]), file), info.Size(), limit)
}

var readBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func readLimited(r io.Reader, size, limit int64) (string, error) {
	if size > limit {
		return "", tooLarge(limit)
	}
	var text strings.Builder
	text.Grow(int(size))
	if _, err := io.Copy(&text, io.LimitReader(r, limit+1)); err != nil {
		return "", err
	}
	if int64(text.Len()) > limit {
		return "", tooLarge(limit)
	}
	return text.String(), nil
}
