package blackbox

import (
	"path/filepath"
	"strings"
	"testing"

	"kalah/cmd/internal/program"
	"kalah/cmd/kalah/kalahtest"
)

func TestReadmeCurlSession(t *testing.T) {
	bash := kalahtest.Need(t, "bash")
	kalahtest.Need(t, "curl")
	kalahtest.Need(t, "jq")
	server, dir := kalahtest.Start(t), t.TempDir()

	const defaultURL = "http://127.0.0.1:8080"
	session := saveExample(t, "README.md", "session.sh", dir)
	if !strings.Contains(session, defaultURL) {
		t.Fatalf("the session does not call %s", defaultURL)
	}
	script := `set -euo pipefail; curl() { command curl --fail --show-error "$@"; }` + "\n" +
		strings.ReplaceAll(session, defaultURL, server.URL) + `echo; echo "$game"`
	output := strings.Fields(run(t, command(t, dir, bash, "-c", script)))

	g, err := connect(t, server.URL).Game(filepath.Base(output[len(output)-1]))
	check(t, err)
	if g.Result.Reason != "played" {
		t.Errorf("the session left its game unfinished: %+v", g)
	}
}

func TestInstalledProgramPlaysFromAnotherFolder(t *testing.T) {
	bin := t.TempDir()
	install := command(t, kalahtest.Root(t), "go", "install", "./cmd/kalah")
	install.Env = append(install.Env, "GOBIN="+bin)
	run(t, install)

	server := kalahtest.New(t)
	server.Binary = program.In(bin)
	server.Start()
	c := connect(t, server.URL)
	for _, embedded := range []string{"/", "/static/main.js", "/openapi.yaml"} {
		_, err := c.Do("GET", embedded, "")
		check(t, err)
	}
	g, err := c.Create("")
	check(t, err)
	playOut(t, c, g)
}
