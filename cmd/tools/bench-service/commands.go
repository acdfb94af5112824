package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/ledger"
	"kalah/cmd/internal/program"
)

// commands times starting, stopping, the admin address and the subcommands.
func (b *bench) commands(ctx context.Context) error {
	sites, err := b.serveBothSizes(ctx)
	if err != nil {
		return err
	}
	var costs [2][]string
	for i, site := range sites {
		if costs[i], err = operatingCosts(site.Server); err != nil {
			return err
		}
	}
	heading("Operating (medians of five)", "", count(smallStore)+" games stored", count(b.Stored))
	for i, name := range []string{"Start, to the first answer", "Stop, from SIGTERM", "`/metrics`", "`/backup`", "Size of `kalah.db`", "Resident memory when idle"} {
		row(name, costs[0][i], costs[1][i])
	}

	heading("Subcommands, tables cached (medians of three)", "command", "time")
	engine := func(args string) []string { return append(strings.Fields(args), b.Flag...) }
	batch := engine("solve")
	for seed := range uint64(100) {
		batch = append(batch, positionAfter(3, 8, seed).String())
	}
	for _, command := range []struct {
		name string
		args []string
	}{
		{"`kalah --version`", []string{"--version"}},
		{"`kalah health`", []string{"health", "--addr", strings.TrimPrefix(sites[0].URL, "http://")}},
		{"`kalah solve`, 3 seeds, move 10", engine("solve " + positionAfter(3, 10, 1).String())},
		{"`kalah solve`, 4 seeds, move 4", engine("solve " + positionAfter(4, 4, 1).String())},
		{"`kalah solve`, 100 positions of 3 seeds, move 8", batch},
		{"`kalah match medium easy --games 2`", engine("match medium easy --games 2")},
		{"`kalah match medium easy --games 200`", engine("match medium easy --games 200")},
		{"`kalah match hard:10ms medium --games 4`", engine("match hard:10ms medium --games 4 --random-seed 1")},
	} {
		var took timings
		for range 3 {
			cmd := exec.CommandContext(ctx, b.Binary, command.args...)
			cmd.Env = program.Environ()
			if err := took.measure(cmd.Run); err != nil {
				return fmt.Errorf("%s: %w", command.name, err)
			}
		}
		row(command.name, duration(took.median()))
	}
	return nil
}

// operatingCosts leaves the server running and idle, as it found it.
func operatingCosts(server *program.Server) ([]string, error) {
	memory, err := client.Metric(server.AdminURL, residentBytes)
	var start, stop, metrics, backup timings
	for range 5 {
		err = errors.Join(err,
			metrics.measure(download(server.AdminURL+"/metrics")),
			backup.measure(download(server.AdminURL+"/backup")),
			stop.measure(server.Stop),
			start.measure(func() error { return errors.Join(server.Start(), download(server.URL+"/healthz")()) }),
			awaitIdle(server))
	}
	file, errFile := os.Stat(server.Database())
	if err := errors.Join(err, errFile); err != nil {
		return nil, err
	}
	return []string{
		duration(start.median()), duration(stop.median()), duration(metrics.median()), duration(backup.median()),
		megabytes(float64(file.Size())), megabytes(memory),
	}, nil
}

// download is a GET whose answer may be too large to keep.
func download(url string) func() error {
	return func() error {
		response, err := http.Get(url)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return &client.StatusError{Status: response.StatusCode}
		}
		_, err = io.Copy(io.Discard, response.Body)
		return err
	}
}

// kills fails at the first round that loses anything.
func (b *bench) kills(ctx context.Context) error {
	const players = 16
	// Easy needs no tables, and loading them again in every round would take most of the time.
	server, err := b.serve("--endgame-seeds=4")
	if err != nil {
		return err
	}
	acknowledged, err := ledger.New(server.URL, players)
	if err != nil {
		return err
	}
	for round := range b.Kills {
		if err := errors.Join(ctx.Err(), acknowledged.KillRound(server)); err != nil {
			return fmt.Errorf("round %d: %w", round+1, err)
		}
	}
	fmt.Printf("\n### SIGKILL under write load\n\nIn %d rounds with %d writers, %s changes were acknowledged. After every round all of them were\n"+
		"there, the records equalled a recount of the games, and bbolt's check passed.\n", b.Kills, players, count(acknowledged.Changes()))
	return nil
}
