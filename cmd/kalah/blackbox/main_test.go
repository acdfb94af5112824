// Package blackbox tests the built program from outside: the manual's
// examples, installing, signals, crashes, backups and matches.
package blackbox

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
	"kalah/cmd/kalah/kalahtest"
)

func TestMain(m *testing.M) {
	kalahtest.Main(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, url string) *client.Conn {
	c := client.New(url)
	t.Cleanup(c.Close)
	return c
}

// playOut plays the first legal pit until the game ends.
func playOut(t *testing.T, c *client.Conn, g client.Game) {
	t.Helper()
	for !g.Finished() {
		var err error
		g, err = c.Move(g, g.LegalMoves[0])
		check(t, err)
	}
	if g.Result.Reason != "played" {
		t.Errorf("the game ended with %+v", g.Result)
	}
}

// command ends with the test, or after two minutes.
func command(t *testing.T, dir, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(program.Environ(), "no_proxy=127.0.0.1"), time.Second
	cmd.Stderr = new(bytes.Buffer)
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s\n%s", cmd.Args, err, output, cmd.Stderr)
	}
	return string(output)
}

// background starts a command, and returns a function that waits for its next line.
func background(t *testing.T, cmd *exec.Cmd) (nextLine func() string) {
	t.Helper()
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	lines := bufio.NewScanner(stdout)
	return func() string {
		t.Helper()
		if !lines.Scan() {
			t.Fatalf("%v ended early: %v\n%s", cmd.Args, cmd.Wait(), cmd.Stderr)
		}
		return lines.Text()
	}
}

// saveExample writes the code block whose fence names a file, as in
// "```sh bot.sh", from a page of the manual into dir.
func saveExample(t *testing.T, page, name, dir string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(kalahtest.Root(t), page))
	check(t, err)
	fence := regexp.MustCompile("(?s)```\\w+ " + regexp.QuoteMeta(name) + "\n(.*?)```")
	block := fence.FindStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"))
	if block == nil {
		t.Fatalf("%s has no code block named %s", page, name)
	}
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(block[1]), 0o600))
	return block[1]
}
