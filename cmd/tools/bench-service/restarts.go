package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/ledger"
	"kalah/storage"
)

// start times starting and stopping with a large data file in the system's cache.
func (b *bench) start(ctx context.Context) error {
	games := scaled(b, 1_000_000)
	server, err := b.serveStored(func(store *storage.Store) error { return storeGames(ctx, store, games) })
	if err != nil {
		return err
	}
	var stop, answer, write timings
	for i := 0; i < 5 && err == nil; i++ {
		err = stop.measure(server.Stop)
		c, began := connect(ctx, server, 1), time.Now()
		err = errors.Join(err, server.Start(), get(c, "/healthz")())
		answer = append(answer, time.Since(began))
		err = errors.Join(err, request(c, "POST", client.API+"/games", "")())
		write = append(write, time.Since(began))
	}
	file, errFile := os.Stat(server.Database())
	if err := errors.Join(err, errFile); err != nil {
		return err
	}
	heading("With "+count(games)+" games stored, medians of five (`start`)",
		"size of `kalah.db`", "from starting to the first answer", "to the first stored game", "from SIGTERM to exit")
	row(megabytes(float64(file.Size())), duration(answer.median()), duration(write.median()), duration(stop.median()))
	return nil
}

// kills fails at the first round that loses anything.
func (b *bench) kills(ctx context.Context) error {
	const players = 16
	// Easy needs no tables, and loading them again in every round would take most of the time.
	server, err := b.serve(noLimits, "--endgame-seeds=4")
	if err != nil {
		return err
	}
	acknowledged, err := ledger.New(server.URL, players)
	if err != nil {
		return err
	}
	rounds := scaled(b, 100)
	for round := range rounds {
		if err := errors.Join(ctx.Err(), acknowledged.KillRound(server)); err != nil {
			return fmt.Errorf("round %d: %w", round+1, err)
		}
	}
	fmt.Printf("\n### SIGKILL under write load (`kills`)\n\nIn %d rounds with %d players, %s changes were acknowledged. After every round all of them were there,\n"+
		"the records and the room's standings equalled a recount of the games, and bbolt's check passed.\n", rounds, players, count(acknowledged.Changes()))
	return nil
}
