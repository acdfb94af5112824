// Package program builds the real kalah binary and runs it as a server, for
// the black-box tests and the service benchmark.
package program

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// patience bounds starting and stopping. It only turns a hang into an error.
const patience = time.Minute

var urlPattern = regexp.MustCompile(`http://[\w.:\[\]-]+:\d+`)

// Build compiles the program into dir and returns its path. The working
// directory must be inside the module.
func Build(ctx context.Context, dir string) (string, error) {
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", dir, "kalah/cmd/kalah").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return In(dir), nil
}

// In returns the path that the program has once built or installed into dir.
func In(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "kalah.exe")
	}
	return filepath.Join(dir, "kalah")
}

// Environ is this process's environment without the variables that configure kalah.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "KALAH_") })
}

// Server is one installation of the program: it can be started again after it ends.
type Server struct {
	Binary string
	Dir    string   // the working directory; holds the data, the cache and the log
	Flags  []string // come last, so they override

	URL      string // set by Start, and the same after a restart
	AdminURL string

	process *os.Process
	exited  chan struct{}
	exitErr error
}

// DataDir is the server's --data-dir.
func (s *Server) DataDir() string { return filepath.Join(s.Dir, "data") }

// Database is the path of the server's bbolt file.
func (s *Server) Database() string { return filepath.Join(s.DataDir(), "kalah.db") }

func (s *Server) logPath() string { return filepath.Join(s.Dir, "kalah.log") }

// Log returns what the server has written to standard error, over all its runs.
func (s *Server) Log() string {
	log, err := os.ReadFile(s.logPath())
	if err != nil {
		return err.Error()
	}
	return string(log)
}

// Pid is the process id of the latest run.
func (s *Server) Pid() int { return s.process.Pid }

// Start runs the server on free loopback ports, and returns once it listens.
func (s *Server) Start() error {
	log, err := os.OpenFile(s.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	addr := "127.0.0.1:0"
	if s.URL != "" {
		addr = strings.TrimPrefix(s.URL, "http://")
	}
	cmd := exec.Command(s.Binary, append([]string{
		"--addr", addr, "--admin-addr", "127.0.0.1:0",
		"--data-dir", s.DataDir(), "--cache-dir", filepath.Join(s.Dir, "cache"),
	}, s.Flags...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = s.Dir, Environ(), log
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.process, s.exited = cmd.Process, make(chan struct{})

	watchdog := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	defer watchdog.Stop()
	urls := readURLs(stdout, 2)
	go func() {
		_, _ = io.Copy(io.Discard, stdout)
		s.exitErr = cmd.Wait()
		close(s.exited)
	}()
	if len(urls) < 2 {
		<-s.exited
		return errors.Join(errors.New("kalah ended before printing its addresses"), s.exitErr, errors.New(s.Log()))
	}
	s.URL, s.AdminURL = urls[0], urls[1]
	return nil
}

// readURLs returns the first URL of each of the next lines that have one.
func readURLs(output io.Reader, count int) (urls []string) {
	for lines := bufio.NewScanner(output); len(urls) < count && lines.Scan(); {
		if url := urlPattern.FindString(lines.Text()); url != "" {
			urls = append(urls, url)
		}
	}
	return urls
}

// Stop sends SIGTERM and waits. It fails unless the server exits cleanly.
func (s *Server) Stop() error {
	if runtime.GOOS == "windows" { // which has no such signal
		s.Kill()
		return nil
	}
	watchdog := time.AfterFunc(patience, s.Kill)
	defer watchdog.Stop()
	_ = s.process.Signal(syscall.SIGTERM) // fails only if it has already exited
	<-s.exited
	return s.exitErr
}

// Kill sends SIGKILL and waits. It does nothing to a server that is not running.
func (s *Server) Kill() {
	if s.process != nil {
		_ = s.process.Kill()
		<-s.exited
	}
}
