package scale

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odpsfmt/odpsfmt/internal/cli"
	"github.com/odpsfmt/odpsfmt/tests/harness"
)

var everyCommand = []string{
	"rewrite", "fmt --diff", "catalog", "lineage", "cost", "advise", "profile", "verify --emit", "check",
	"check --output-format json", "check --output-format sarif", "check --output-format rdjson",
	"check --output-format github", "check --output-format gitlab", "check --output-format html",
}

// work is what one command cost. All but the time repeat from run to run.
type work struct{ allocations, bytes, output, seconds float64 }

func (w *work) Write(text []byte) (int, error) {
	w.output += float64(len(text))
	return len(text), nil
}

func count(tb testing.TB, command, dir string) (w work) {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	status := cli.Run(append(strings.Fields(command), dir), nil, &w, io.Discard)
	w.seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	require.Contains(tb, []int{0, 1}, status, command)
	w.allocations, w.bytes = float64(after.Mallocs-before.Mallocs), float64(after.TotalAlloc-before.TotalAlloc)
	return w
}

// growth returns the work on large against that on small.
func growth(tb testing.TB, command, small, large string) work {
	few, many := count(tb, command, small), count(tb, command, large)
	return work{many.allocations / few.allocations, many.bytes / few.bytes, many.output / max(few.output, 1), many.seconds / few.seconds}
}

func plant(tb testing.TB, script string) string {
	return harness.Files{"a.sql": tables + script}.Plant(tb)
}

func TestTenTimesThePartsAllocateAtMostTwelveTimesAsMuch(t *testing.T) {
	for _, shape := range shapes {
		small, large := plant(t, shape.script(shape.size)), plant(t, shape.script(10*shape.size))
		commands := []string{"rewrite", "fmt --diff", "catalog", "verify --emit", "check --output-format html"}
		if shape.name == "one-line" { // where a format could repeat the line for each finding
			commands = everyCommand
		}
		for _, command := range commands {
			grown := growth(t, command, small, large)
			limit := 1.2 * max(10, grown.output)
			assert.Less(t, grown.allocations, limit, "allocations of %s on %s", command, shape.name)
			assert.Less(t, grown.bytes, limit, "bytes of %s on %s", command, shape.name)
		}
	}
}

// BenchmarkOneFile gives the same ratios for every command, on scripts ten times as large, where time tells too.
func BenchmarkOneFile(b *testing.B) {
	for _, shape := range shapes {
		small, large := plant(b, shape.script(10*shape.size)), plant(b, shape.script(100*shape.size))
		for _, command := range everyCommand {
			b.Run(shape.name+"/"+command, func(b *testing.B) {
				grown := growth(b, command, small, large)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(grown.allocations, "x-allocations")
				b.ReportMetric(grown.bytes, "x-bytes")
				b.ReportMetric(grown.output, "x-output")
				b.ReportMetric(grown.seconds, "x-time")
			})
		}
	}
}
