package embedded

import (
	"path"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/internal/embedded/shell"
)

// Run is a file that a launcher has a client run, as in hive -f job.sql.
type Run = shell.Run

// Engines is a set of those that run some SQL.
type Engines = shell.Engines

// Runs returns the files that the script has a client run, in the order of its text.
func (h Host) Runs() []Run { return h.script.Runs() }

// OtherRuns returns those that it has another database run.
func (h Host) OtherRuns() []Run { return h.script.OtherRuns() }

// Files finds the script that a Run means. A launcher names it as it lies on
// some server, so only the end of its path can be compared.
type Files map[string][]string

// NewFiles indexes scripts by their paths, which have slashes.
func NewFiles(paths []string) Files {
	files := Files{}
	for _, p := range paths {
		files[path.Base(p)] = append(files[path.Base(p)], p)
	}
	return files
}

// Resolve returns the path of the script that a launcher runs, or "" if that is in doubt.
// Of the scripts with its name, the one whose folders agree furthest wins, and then the nearest.
func (f Files) Resolve(launcher string, run Run) string {
	namesakes := f[path.Base(run.Path)]
	if beside := path.Join(path.Dir(launcher), run.Path); !path.IsAbs(run.Path) && slices.Contains(namesakes, beside) {
		return beside
	}
	wanted, home := strings.Split(path.Clean(run.Path), "/"), strings.Split(launcher, "/")
	slices.Reverse(wanted)
	var best string
	var bestScore []int
	for _, candidate := range namesakes {
		names := strings.Split(candidate, "/")
		nearness := sharedStart(names, home)
		slices.Reverse(names)
		score := []int{sharedStart(names, wanted), nearness, -len(names)}
		if order := slices.Compare(score, bestScore); order > 0 {
			best, bestScore = candidate, score
		} else if order == 0 {
			best = ""
		}
	}
	return best
}

func sharedStart(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
