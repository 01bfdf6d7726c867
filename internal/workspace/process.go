package workspace

import (
	"sync/atomic"

	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/engine/batch"
)

// Process reads each file and calls work on it, as batch.Each does. Every error names its file.
func Process[T any](files []*File, work func(*Script) (T, error), deliver func(*File, T, error)) {
	batch.Each(files, func(file *File) (T, error) { return readFor(file, work) }, deliver)
}

func readFor[T any](file *File, work func(*Script) (T, error)) (result T, err error) {
	script, err := file.Read()
	if err != nil {
		return result, err
	}
	defer batch.Admit(script.Text)()
	if embedded.IsHost(script.Path) {
		script.host = script.host.For(script.Text)
	}
	return work(script)
}

// mostKept is how many bytes of scripts one pass keeps for the next, to spare reading and searching them again.
const mostKept = 8 << 20

// A budget counts the bytes that were offered for keeping.
type budget struct{ offered atomic.Int64 }

func (b *budget) admits(raw string) bool { return b.offered.Add(int64(len(raw))) <= mostKept }

func (f *File) String() string { return f.Path }
