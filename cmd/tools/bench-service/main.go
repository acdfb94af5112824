// Command bench-service measures the real kalah binary over loopback and prints
// Markdown. Run it from the repository on an idle Linux machine:
//
//	go run ./cmd/tools/bench-service               # every section
//	go run ./cmd/tools/bench-service memory rooms
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
)

// bench is the settings of a run, and what its present section has started.
type bench struct {
	Sections []string `arg:"" optional:"" enum:"${sections}" help:"Any of: ${enum}. Default: all."`

	Binary string   `type:"existingfile" help:"The kalah to measure. Default: build it."`
	Beside string   `type:"existingfile" help:"Another kalah, whose rates are measured in the same run."`
	Flag   []string `sep:"none" help:"A flag for every server, as in --flag=--hash-mb=64."`
	Dir    string   `type:"existingdir" help:"Where to put the servers' files, which must be a real disk. Default: the temporary folder."`
	Scale  float64  `default:"1" help:"Multiplies every count and duration, for a quick trial."`

	scratch string
	servers []*program.Server
}

type section struct {
	name string
	run  func(*bench, context.Context) error
}

var sections = []section{
	{"rates", (*bench).rates},
	{"routes", (*bench).routes},
	{"greedy", (*bench).greedy},
	{"disk", (*bench).disk},
	{"memory", (*bench).memory},
	{"rooms", (*bench).rooms},
	{"start", (*bench).start},
	{"kills", (*bench).kills},
}

func main() {
	var b bench
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	parser := kong.Parse(&b, kong.Vars{"sections": strings.Join(names, ",")}, kong.Description("Measures the kalah service and prints Markdown."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser.FatalIfErrorf(b.run(ctx))
}

// run goes on after a section fails, so that the others' figures are not lost.
func (b *bench) run(ctx context.Context) (err error) {
	if b.scratch, err = os.MkdirTemp(b.Dir, "bench-service"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.Binary == "" {
		if b.Binary, err = program.Build(ctx, b.scratch); err != nil {
			return err
		}
	}

	fmt.Printf("%s, %s/%s, %d cores shared by the server and the load.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, s := range sections {
		if ctx.Err() != nil || len(b.Sections) > 0 && !slices.Contains(b.Sections, s.name) {
			continue
		}
		began := time.Now()
		// Every caller that the section has made is closed with this context.
		sectionCtx, end := context.WithCancel(ctx)
		failure := s.run(b, sectionCtx)
		end()
		if failure = errors.Join(failure, b.removeServers()); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
		}
		fmt.Fprintf(os.Stderr, "%s took %s\n", s.name, duration(time.Since(began)))
	}
	return errors.Join(err, ctx.Err())
}

// scaled applies --scale to a count or a duration.
func scaled[N int | time.Duration](b *bench, n N) N { return max(N(float64(n)*b.Scale), 1) }

// noLimits is for the sections whose load stands for many clients, but comes from one address.
const noLimits = "--rate-limit=0"

// prepare returns a server that lasts until the section ends. Unless a flag says
// otherwise its settings are the defaults, request log included.
func (b *bench) prepare(flags ...string) (*program.Server, error) {
	dir, err := os.MkdirTemp(b.scratch, "server")
	if err != nil {
		return nil, err
	}
	cache := []string{"--cache-dir", filepath.Join(b.scratch, "cache")}
	server := &program.Server{Binary: b.Binary, Dir: dir, Flags: slices.Concat(cache, b.Flag, flags)}
	b.servers = append(b.servers, server)
	return server, nil
}

// serve starts a server with no games, and waits until it is idle.
func (b *bench) serve(flags ...string) (*program.Server, error) {
	server, err := b.prepare(flags...)
	if err != nil {
		return nil, err
	}
	return server, startIdle(server)
}

// startIdle starts a server and waits for it to finish its endgame tables.
func startIdle(server *program.Server) error {
	if err := server.Start(); err != nil {
		return err
	}
	for before := -1.0; ; time.Sleep(200 * time.Millisecond) {
		used, err := client.Metric(server.AdminURL, "process_cpu_seconds_total")
		// On a busy machine, work that is under way may get no time at all for a while.
		working, errWorking := client.Metric(server.AdminURL, "kalah_searches_running")
		if err := errors.Join(err, errWorking); err != nil || used-before < 0.025 && working == 0 {
			return err
		}
		before = used
	}
}

func (b *bench) removeServers() (err error) {
	for _, server := range b.servers {
		server.Kill()
		err = errors.Join(err, os.RemoveAll(server.Dir))
	}
	b.servers = nil
	return err
}

// peakMemory returns the most resident memory that a server has had since it started.
func peakMemory(server *program.Server) string {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Pid()))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, errScan := fmt.Sscan(peak, &kibibytes); err != nil || errScan != nil {
		return "unknown"
	}
	return megabytes(kibibytes * 1024)
}
