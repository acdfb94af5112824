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
	"sync"

	"kalah/ai"
	"kalah/game"
	"kalah/game/service"
	"kalah/handlers"
	"kalah/handlers/admin"
	"kalah/handlers/ports"
	"kalah/storage"
)

func (c *serveCmd) Run(ctx context.Context) error {
	// With more Ps than search threads, a request never waits for a search to be preempted.
	cores := runtime.GOMAXPROCS(0)
	c.Threads = cmp.Or(c.Threads, cores)
	runtime.GOMAXPROCS(max(c.Threads, cores) + 2)
	c.limits().PaceCollector()
	return c.serve(ctx, os.Stdout, c.logger())
}

// serve runs until ctx ends or the disk fails.
func (c *serveCmd) serve(ctx context.Context, out io.Writer, log *slog.Logger) (err error) {
	metrics := admin.NewMetrics()

	store, err := storage.Open(c.DataDir, storage.Config{Logger: log, Observe: metrics.ObserveCommit})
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

	useCases, err := service.Start(service.Config{Store: store, Engine: engine, Log: log})
	if err != nil {
		return err
	}
	defer useCases.Stop()
	metrics.Watch(engine, useCases, store)

	listening := ports.NewGroup(c.AllowedHosts)
	defer listening.Drain()
	url, err := listening.Open(ctx, c.Addr, func(hosts ports.Hosts) ports.Server {
		return handlers.New(handlers.Config{
			Service: useCases, Writable: store.Writable, Logger: log, Observe: metrics.ObserveRequest,
			Limits: c.limits(), Hosts: hosts, TrustedProxies: c.proxies, CORSOrigins: c.origins,
		})
	})
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	banner := fmt.Sprintf("Play Kalah at %s\nGames are kept in %s\n", url, filepath.Join(c.DataDir, storage.FileName))
	if c.AdminAddr != "" {
		url, err = listening.Open(ctx, c.AdminAddr, func(hosts ports.Hosts) ports.Server { return admin.New(metrics, store, hosts, log) })
		if err != nil {
			return fmt.Errorf("%w; choose another address with --admin-addr", err)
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
	case err = <-listening.Failed():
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
