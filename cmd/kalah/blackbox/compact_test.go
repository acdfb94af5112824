package blackbox

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kalah/cmd/kalah/kalahtest"
)

func TestCompactSurvivesKillsAndDeletesOnlyOnRequest(t *testing.T) {
	server, acknowledged := startWithLedger(t)
	_, err := connect(t, server.URL).Create("")
	check(t, err)
	wait := acknowledged.Write(server.URL)
	check(t, acknowledged.Await(500))
	server.Kill()
	check(t, wait())

	args := []string{"compact", "--data-dir", server.DataDir()}
	files := func() []string {
		names, err := filepath.Glob(filepath.Join(server.DataDir(), "*"))
		check(t, err)
		return names
	}
	for range 3 {
		before, killed, ended := files(), command(t, "", kalahtest.Binary(t), args...), make(chan error, 1)
		check(t, killed.Start())
		go func() { ended <- killed.Wait() }()
		// It is killed as soon as its own scratch file appears.
		for now := before; len(ended) == 0 && (len(now) == 1 || slices.Equal(now, before)); {
			now = files()
		}
		_ = killed.Process.Kill()
		<-ended
	}

	for _, step := range [][2]string{{"", "deleted: 0."}, {"--drop-ownerless=30d", "deleted: 0."}, {"--drop-ownerless=0s", "deleted: 1."}} {
		output := run(t, command(t, "", kalahtest.Binary(t), append(args, strings.Fields(step[0])...)...))
		if !strings.Contains(output, step[1]) {
			t.Errorf("with %q it printed %q, want %q", step[0], output, step[1])
		}
	}
	if left := files(); len(left) != 1 {
		t.Errorf("the data folder holds %v", left)
	}
	server.Start()
	check(t, acknowledged.Verify(server.URL))
}
