// Package kalahtest runs the real program in tests. A package that uses it needs
//
//	func TestMain(m *testing.M) { kalahtest.Main(m) }
package kalahtest

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"kalah/cmd/internal/program"
)

// SmallEngine holds the flags that keep the engine's memory and start-up work small.
var SmallEngine = []string{"--hash-mb=4", "--endgame-seeds=4", "--threads=1"}

var (
	buildDir string
	build    = sync.OnceValues(func() (string, error) { return program.Build(context.Background(), buildDir) })
)

// Main runs the tests, then removes the binary that they shared.
func Main(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "kalahtest"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// Root returns the top folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("go env GOMOD: %v", err)
	}
	return filepath.Dir(strings.TrimSpace(string(goMod)))
}

// Binary returns the path of the program, built on first use.
func Binary(t testing.TB) string {
	t.Helper()
	if buildDir == "" {
		t.Fatal("call kalahtest.Main from TestMain")
	}
	dependOnSources(t)
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// dependOnSources lists every source folder. go test does not see what another
// process reads, and would otherwise reuse a result from before a change.
func dependOnSources(t testing.TB) {
	err := fs.WalkDir(os.DirFS(Root(t)), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Server is the program serving from temporary folders on a free port. Its
// URL, AdminURL, DataDir, Database, Log and Kill come from program.Server.
type Server struct {
	*program.Server
	t testing.TB
}

// Start serves with a small engine and any further flags, until the test ends.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	s := New(t, flags...)
	s.Start()
	return s
}

// New prepares a server without starting it.
func New(t testing.TB, flags ...string) *Server {
	t.Helper()
	s := &Server{&program.Server{Binary: Binary(t), Dir: t.TempDir()}, t}
	s.Flags = append(append(s.Flags, SmallEngine...), flags...)
	t.Cleanup(func() {
		s.Kill()
		if t.Failed() {
			log := s.Log()
			t.Logf("the server's log ends:\n%s", log[max(0, len(log)-2000):])
		}
	})
	return s
}

// Start runs the server; after Stop or Kill, with the same URL and data.
func (s *Server) Start() {
	s.t.Helper()
	if err := s.Server.Start(); err != nil {
		s.t.Fatal(err)
	}
}

// Stop sends SIGTERM, and fails the test unless the server exits cleanly.
func (s *Server) Stop() {
	s.t.Helper()
	if err := s.Server.Stop(); err != nil {
		s.t.Fatalf("stopping kalah: %v", err)
	}
}

// Need returns the path of the first of these programs that is installed.
// Without one the test is skipped, or in CI fails.
func Need(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0]+" is not on the PATH")
	return ""
}

// Missing skips the test for the given reason, or fails it if CI is set.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s, and CI must run this test", reason)
	}
	t.Skipf("skipped: %s", reason)
}
