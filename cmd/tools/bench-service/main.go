// Command bench-service times the real kalah binary over loopback and prints
// Markdown tables. Run it from the repository on an idle machine:
//
//	go run ./cmd/tools/bench-service               # every section
//	go run ./cmd/tools/bench-service crowd streams
package main

import (
	"cmp"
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

	"kalah/cmd/internal/program"
)

// bench is the settings of a run, and the servers that its present section has started.
type bench struct {
	Sections []string `arg:"" optional:"" enum:"${sections}" help:"Any of: ${enum}. The first only fills --dir. Default: all."`

	Dir     string        `type:"path" help:"Keep the filled databases and endgame tables here for later runs. It must be on a real disk. Default: a temporary folder."`
	Binary  string        `type:"existingfile" help:"The kalah to time. Default: build it."`
	Flag    []string      `sep:"none" help:"An engine flag for every run of kalah, as in --flag=--hash-mb=64."`
	Time    time.Duration `default:"1s" help:"The length of one burst of load; longer measurements are multiples of it."`
	Stored  int           `default:"1000000" help:"Games in the large database. One player has a tenth of them."`
	Crowd   int           `default:"100" help:"Simultaneous games against Hard."`
	Streams int           `default:"2000" help:"Open event streams."`
	Kills   int           `default:"100" help:"Rounds of SIGKILL."`

	BareEcho bool `hidden:"" help:"Be the server that the reads section uses as its floor."`

	scratch string // removed after the run
	servers []*program.Server
}

type section struct {
	name string
	run  func(*bench, context.Context) error
}

var sections = []section{
	{"prepare", (*bench).prepare},
	{"routes", (*bench).routes},
	{"searches", (*bench).searches},
	{"commands", (*bench).commands},
	{"reads", (*bench).reads},
	{"writes", (*bench).writes},
	{"erase", (*bench).erase},
	{"crowd", (*bench).crowd},
	{"streams", (*bench).streams},
	{"kills", (*bench).kills},
}

func main() {
	var b bench
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	parser := kong.Parse(&b, kong.Vars{"sections": strings.Join(names, ",")}, kong.Description("Times the kalah service and prints Markdown tables."))
	if b.BareEcho {
		parser.FatalIfErrorf(serveBareEcho())
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser.FatalIfErrorf(b.run(ctx))
}

func (b *bench) run(ctx context.Context) (err error) {
	if b.Dir != "" {
		if err := os.MkdirAll(b.Dir, 0o700); err != nil {
			return err
		}
	}
	if b.scratch, err = os.MkdirTemp(b.Dir, "bench-service"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	b.Dir = cmp.Or(b.Dir, b.scratch)
	b.Flag = append(b.Flag, "--cache-dir", filepath.Join(b.Dir, "cache"))
	if b.Binary == "" {
		if b.Binary, err = program.Build(ctx, b.scratch); err != nil {
			return err
		}
	}

	fmt.Printf("%s, %s/%s, %d cores shared by the server and the load.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, s := range sections {
		if len(b.Sections) > 0 && !slices.Contains(b.Sections, s.name) {
			continue
		}
		fmt.Fprintf(os.Stderr, "section %s\n", s.name)
		if err := errors.Join(s.run(b, ctx), b.removeServers(), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// newServer prepares a server that lasts until the section ends. Its settings
// are the defaults, request log included, but for the rate limit: all of the
// load comes from one address.
func (b *bench) newServer(flags ...string) (*program.Server, error) {
	dir, err := os.MkdirTemp(b.scratch, "server")
	if err != nil {
		return nil, err
	}
	server := &program.Server{Binary: b.Binary, Dir: dir, Flags: slices.Concat([]string{"--rate-limit=0"}, b.Flag, flags)}
	b.servers = append(b.servers, server)
	return server, nil
}

// serve starts a server with no games, and waits until it is idle.
func (b *bench) serve(flags ...string) (*program.Server, error) {
	server, err := b.newServer(flags...)
	if err != nil {
		return nil, err
	}
	return server, startIdle(server)
}

func (b *bench) removeServers() (err error) {
	for _, server := range b.servers {
		server.Kill()
		err = errors.Join(err, os.RemoveAll(server.Dir))
	}
	b.servers = nil
	return err
}
