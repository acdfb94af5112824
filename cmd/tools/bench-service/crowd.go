package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"kalah/cmd/internal/client"
)

// crowd has many people play Hard at once, with no pause for thought. Their
// six-seed games are the ones that Hard cannot finish early by a proof.
func (b *bench) crowd(ctx context.Context) error {
	server, err := b.serve()
	if err != nil {
		return err
	}
	players, err := newLoad(server.URL, b.Crowd, func(c *client.Conn) func() error {
		return randomPlayer(c, `{"level":"hard","seedsPerPit":6}`)
	})
	if err != nil {
		return err
	}
	defer players.close()
	reader := client.New(server.URL)
	defer reader.Close()
	watched, err := playLocal(reader, localGame, longGame()[:20])
	if err != nil {
		return err
	}

	ctx, stop := context.WithTimeout(ctx, 20*b.Time)
	defer stop()
	var reads timings
	var peak float64
	var observers errgroup.Group
	observers.Go(func() error {
		return every(ctx, 5*time.Millisecond, func() error { return reads.measure(get(reader, client.GamePath(watched.ID))) })
	})
	observers.Go(func() error {
		return every(ctx, 250*time.Millisecond, func() error {
			resident, err := client.Metric(server.AdminURL, residentBytes)
			peak = max(peak, resident)
			return err
		})
	})
	turns, err := players.until(ctx)
	stop()
	if err := errors.Join(err, observers.Wait()); err != nil {
		return err
	}

	heading(count(b.Crowd)+" simultaneous games against Hard", append([]string{"request", "count"}, spreadColumns...)...)
	row(append([]string{"A move and Hard's turn", count(len(turns.timings))}, turns.spread()...)...)
	row(append([]string{"Reading a game meanwhile", count(len(reads))}, reads.spread()...)...)
	fmt.Printf("\nNo request failed in %s. Resident memory peaked at %s.\n", duration(turns.elapsed), megabytes(peak))
	return nil
}

// every repeats work with pauses until the context ends.
func every(ctx context.Context, pause time.Duration, work func() error) error {
	for {
		if err := work(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}
