package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
	"kalah/game"
)

// memory fills every documented capacity at once, from many addresses.
func (b *bench) memory(ctx context.Context) error {
	heading("Memory with every capacity reached at once (`memory`)",
		"waiting for games", "most open", "most searches", "stalled connections tried", "peak memory")
	for _, longPolls := range []bool{false, true} {
		server, err := b.serve()
		if err != nil {
			return err
		}
		crowd, leave := context.WithCancel(ctx)
		cells, err := b.crowd(crowd, server, longPolls)
		leave()
		if server.Kill(); err != nil {
			return err
		}
		row(cells...)
	}
	return nil
}

func (b *bench) crowd(ctx context.Context, server *program.Server, longPolls bool) (cells []string, _ error) {
	const addresses, openers = 10, 50
	streams, stalls := scaled(b, 5000/openers), scaled(b, 10_000)
	err := together(openers, func(i int) error {
		c := connect(ctx, server, 10+i%addresses)
		err := c.SignUp()
		for n := 0; n < streams && err == nil; n++ {
			var g client.Game
			if g, err = c.Create(`{"opponent":"local"}`); err == nil && longPolls {
				go keepWaiting(ctx, connect(ctx, server, 10+i%addresses), g)
			} else if err == nil {
				err = follow(c, g.ID)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	// These are more than the engine admits, under every rule so that every table is in use.
	var refusals atomic.Int64
	for i := range scaled(b, 700) {
		search := playHard
		if i%5 == 0 {
			search = analyse
		}
		go keepSearching(ctx, connect(ctx, server, 20+i%addresses), game.Rules[i%len(game.Rules)], search, &refusals)
	}

	var open, searches float64
	watch := func(length time.Duration) error {
		for end := time.Now().Add(length); ; pause(ctx, 100*time.Millisecond) {
			streams, errStreams := client.Metric(server.AdminURL, "kalah_streams_open")
			waiting, errWaiting := client.Metric(server.AdminURL, "kalah_searches_waiting")
			running, errRunning := client.Metric(server.AdminURL, "kalah_searches_running")
			open, searches = max(open, streams), max(searches, waiting+running)
			if err := errors.Join(errStreams, errWaiting, errRunning, ctx.Err()); err != nil || time.Now().After(end) {
				return err
			}
		}
	}
	err = errors.Join(watch(scaled(b, 3*time.Second)), stall(ctx, server, stalls, 30<<10), watch(scaled(b, 5*time.Second)))
	name := "Event streams"
	if longPolls {
		name = "Long polls"
	}
	return []string{name, count(open), count(searches), count(stalls), peakMemory(server)}, err
}

func keepWaiting(ctx context.Context, c *client.Conn, g client.Game) {
	for ctx.Err() == nil {
		if _, err := c.Await(g); err != nil {
			pause(ctx, time.Second)
		}
	}
}
