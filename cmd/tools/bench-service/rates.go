package main

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
	"kalah/game"
)

// rates measures reads and writes, and those of another binary beside them.
func (b *bench) rates(ctx context.Context) error {
	server, err := b.serve(noLimits)
	if err != nil {
		return err
	}
	servers, columns := []*program.Server{server}, []string{"work", "connections", "a second", "99th percentile"}
	if b.Beside != "" {
		other, err := b.prepare(noLimits, "--cache-dir", filepath.Join(b.scratch, "other-cache"))
		if err != nil {
			return err
		}
		other.Binary = b.Beside
		if err := startIdle(other); err != nil {
			return err
		}
		servers, columns = append(servers, other), append(columns, "the other binary, a second", "its 99th percentile")
	}

	const local = `{"opponent":"local","seedsPerPit":6}`
	longGame := playOut(game.Start(game.UsualPits, 6, game.South), game.Standard, dawdling(game.Standard))
	type work = func() error
	reading := func(moves int) func(*client.Conn) work {
		return func(c *client.Conn) work {
			g, err := c.Create(local)
			for i := 0; i < moves && err == nil; i++ {
				g, err = c.Move(g, longGame[i])
			}
			return func() error { return errors.Join(err, get(c, client.GamePath(g.ID))()) }
		}
	}
	moving := func(c *client.Conn) work { return replayer(c, local, longGame) }

	heading("Reads and durable writes (`rates`)", columns...)
	for _, load := range []struct {
		name        string
		connections int
		prepare     func(*client.Conn) work
	}{
		{"Reading a new game", 64, reading(0)},
		{"Reading a game of 60 moves", 64, reading(60)},
		{"Moves", 64, moving},
		{"Moves with Medium's reply", 64, func(c *client.Conn) work { return randomPlayer(c, `{"level":"medium"}`) }},
		{"Moves of a lone writer", 1, moving},
	} {
		each := make([][]work, len(servers))
		for i, server := range servers {
			players, err := signUp(ctx, server, 1, load.connections)
			if err != nil {
				return err
			}
			each[i] = make([]work, len(players))
			_ = together(len(players), func(n int) error { each[i][n] = load.prepare(players[n]); return nil })
		}
		cells, err := inTurns(scaled(b, time.Second/2), each)
		if err != nil {
			return err
		}
		row(append([]string{load.name, count(load.connections)}, cells...)...)
	}
	return nil
}

// inTurns gives each load's rate and 99th percentile. They take turns in short
// bursts, so that a machine whose speed drifts favours none of them.
func inTurns(burst time.Duration, loads [][]func() error) (cells []string, _ error) {
	done, elapsed := make([]timings, len(loads)), make([]time.Duration, len(loads))
	for turn := range 4 * len(loads) {
		i, began := turn%len(loads), time.Now()
		more, err := flatOut(burst, loads[i])
		if err != nil {
			return nil, err
		}
		done[i], elapsed[i] = append(done[i], more...), elapsed[i]+time.Since(began)
	}
	for i := range loads {
		cells = append(cells, count(float64(len(done[i]))/elapsed[i].Seconds()), duration(done[i].quantile(0.99)))
	}
	return cells, nil
}
