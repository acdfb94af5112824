package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"kalah/ai"
	"kalah/game"
	"kalah/game/service"
	"kalah/handlers"
	"kalah/handlers/admin"
	"kalah/storage"
)

// spareConnections is how many connections are served besides the streams.
const spareConnections = 5000

func (c *serveCmd) Run(ctx context.Context) error {
	// With more Ps than search threads, a request never waits for a search to be preempted.
	cores := runtime.GOMAXPROCS(0)
	c.Threads = cmp.Or(c.Threads, cores)
	runtime.GOMAXPROCS(max(c.Threads, cores) + 2)

	// By default garbage may grow as large as what is live: too little for an
	// idle server, which then collects without pause, and too much beside
	// thousands of streams. This makes it 16 MB and a quarter of what is live.
	// The ballast is never touched, so it takes no memory.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		defer runtime.KeepAlive(make([]byte, 64<<20))
		debug.SetGCPercent(25)
	}
	return c.serve(ctx, os.Stdout, c.logger())
}

// serve runs until ctx ends or the disk fails.
func (c *serveCmd) serve(ctx context.Context, out io.Writer, log *slog.Logger) (err error) {
	proxies, err := c.proxies()
	if err != nil {
		return err
	}
	metrics := admin.NewMetrics()

	store, err := storage.Open(c.DataDir, storage.Config{MaxBatch: c.MaxCommitSize, Logger: log, Observe: metrics.ObserveCommit})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	engineConfig := c.config()
	engineConfig.Logger, engineConfig.Observe = log, metrics.ObserveSearch
	engine, err := ai.New(engineConfig)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()

	useCases, err := service.Start(store, engine, log)
	if err != nil {
		return err
	}
	defer useCases.Stop()
	metrics.Watch(engine, useCases)

	public, err := handlers.New(handlers.Config{
		Service: useCases, Logger: log, Limits: c.limits(), Observe: metrics.ObserveRequest,
		TrustedProxies: proxies, CORSOrigins: c.CORSOrigins,
	})
	if err != nil {
		return err
	}
	ports := ports{failed: make(chan error, 2), maxConnections: c.MaxStreams + spareConnections}
	defer ports.drain()
	url, err := ports.open(ctx, public, c.Addr, "--addr")
	if err != nil {
		return err
	}
	banner := fmt.Sprintf("Play Kalah at %s\nGames are kept in %s\n", url, filepath.Join(c.DataDir, storage.FileName))
	if c.AdminAddr != "" {
		if url, err = ports.open(ctx, admin.New(metrics, store, log), c.AdminAddr, "--admin-addr"); err != nil {
			return err
		}
		banner += fmt.Sprintf("Metrics, backups and profiles are at %s\n", url)
	}
	_, _ = io.WriteString(out, banner)
	defer loadTables(ctx, engine, log)()

	select {
	case <-ctx.Done():
		log.Info("shutting down")
	case <-store.Failed():
		err = store.Err()
	case err = <-ports.failed:
	}
	engine.Hurry()
	useCases.Stop()
	return err
}

// loadTables loads or builds the endgame tables in the background.
func loadTables(ctx context.Context, engine *ai.Engine, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var loading sync.WaitGroup
	loading.Go(func() {
		for _, rule := range game.Rules {
			if err := engine.LoadTables(ctx, rule, nil); err != nil && ctx.Err() == nil {
				log.Warn("playing without a full endgame table", "rule", rule, "error", err)
			}
		}
	})
	return func() {
		cancel()
		loading.Wait()
	}
}
