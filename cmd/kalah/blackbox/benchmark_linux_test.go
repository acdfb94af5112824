package blackbox

import (
	"strings"
	"testing"

	"kalah/cmd/kalah/kalahtest"
)

// The benchmark fails on any refusal, so this shows that it still matches the
// API. It leaves out the sections that wait for Hard, and judges no timing.
func TestServiceBenchmarkRunsInMiniature(t *testing.T) {
	sections := []string{"rates", "disk", "rooms", "start", "kills"}
	args := []string{"run", "./cmd/tools/bench-service", "--binary", kalahtest.Binary(t), "--dir", t.TempDir(), "--scale=0.005"}
	for _, flag := range kalahtest.SmallEngine {
		args = append(args, "--flag="+flag)
	}
	output := run(t, command(t, kalahtest.Root(t), "go", append(args, sections...)...))
	if strings.Count(output, "\n### ") != len(sections) {
		t.Errorf("want a heading for each of %v:\n%s", sections, output)
	}
}
