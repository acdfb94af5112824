package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"kalah/ai/suite"
	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
	"kalah/game"
)

// The hosts in 127.0.0.x of the two clients.
const bystander, greedy = 2, 66

// greedy measures what one address gets while another does its worst.
func (b *bench) greedy(ctx context.Context) error {
	server, err := b.serve()
	if err != nil {
		return err
	}
	stalls := scaled(b, 10_000)
	heading("While one address stalls "+count(stalls)+" connections (`greedy`)",
		"their heads", "another address's games, each on a new connection", "median", "longest", "peak memory")
	for _, padding := range []int{0, 30 << 10} {
		var took timings
		attack, stop := context.WithCancel(ctx)
		stalled := make(chan error, 1)
		go func() {
			defer stop()
			stalled <- stall(attack, server, stalls, padding)
			pause(attack, scaled(b, 2*time.Second))
		}()
		for more := true; more && err == nil; more = pause(attack, 20*time.Millisecond) {
			c := connect(ctx, server, bystander)
			err = took.measure(request(c, "POST", client.API+"/games", ""))
			c.Close()
		}
		stop()
		if err := errors.Join(err, <-stalled); err != nil {
			return err
		}
		row(fmt.Sprintf("%d KB of padding", padding>>10), count(len(took)), duration(took.median()), duration(took.quantile(1)), peakMemory(server))
	}

	heading("Hard's turns for one address while another searches (`greedy`)",
		"the other address keeps up", "its refusals", "positions", "refused", "wrong moves", "median", "longest")
	for _, load := range []struct {
		name     string
		searches int
		search   func(*client.Conn, game.Rule) error
	}{{"Hard turns", 700, playHard}, {"analyses of 10 s", 200, analyse}} {
		// A new server has an empty hash, which would otherwise remember the answers.
		server.Kill()
		if err := startIdle(server); err != nil {
			return err
		}
		attack, stop := context.WithCancel(ctx)
		var refusals atomic.Int64
		for range scaled(b, load.searches) {
			go keepSearching(attack, connect(attack, server, greedy), game.Standard, load.search, &refusals)
		}
		pause(ctx, scaled(b, time.Second))
		cells, err := b.judgeHard(connect(ctx, server, bystander))
		stop()
		if err != nil {
			return err
		}
		row(append([]string{count(scaled(b, load.searches)) + " " + load.name, count(int(refusals.Load()))}, cells...)...)
	}
	return nil
}

// stall opens connections that each send a head and part of a body, and holds
// them until the context ends.
func stall(ctx context.Context, server *program.Server, connections, padding int) error {
	half := "POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\nCookie: " + strings.Repeat("x", padding) + "\r\n\r\n{"
	for range connections {
		conn, err := client.Dialer(address(greedy)).DialContext(ctx, "tcp", strings.TrimPrefix(server.URL, "http://"))
		if err != nil {
			return err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		_, _ = io.WriteString(conn, half) // the server may have turned it away already
	}
	return nil
}

func playHard(c *client.Conn, rule game.Rule) error {
	return request(c, "POST", client.API+"/games", hardTurn(unprovable(), rule))()
}

func analyse(c *client.Conn, rule game.Rule) error {
	return get(c, client.API+"/analysis"+positionQuery(unprovable(), rule)+"&timeMs=10000")()
}

// keepSearching asks again at once, or soon after a refusal, until the context ends.
func keepSearching(ctx context.Context, c *client.Conn, rule game.Rule, search func(*client.Conn, game.Rule) error, refusals *atomic.Int64) {
	for ctx.Err() == nil {
		if err := search(c, rule); err != nil && pause(ctx, time.Second/2) {
			refusals.Add(1)
		}
	}
}

// judgeHard has Hard move in the suite's early positions, whose best moves are known.
func (b *bench) judgeHard(c *client.Conn) (cells []string, _ error) {
	var took timings
	refused, wrong := 0, 0
	for _, rule := range []game.Rule{game.Standard, game.EmptyCapture} {
		cases := suite.Cases(rule, suite.Early)
		for _, known := range cases[:min(scaled(b, len(cases)), len(cases))] {
			var g client.Game
			err := took.measure(func() (err error) {
				g, err = c.Create(hardTurn(forComputer(known.Position), rule))
				return err
			})
			switch {
			case statusOf(err) != 0:
				refused++
			case err != nil:
				return nil, err
			case known.Scores[g.History[0].Pit] != known.Best:
				wrong++
			}
		}
	}
	return []string{count(len(took)), count(refused), count(wrong), duration(took.median()), duration(took.quantile(1))}, nil
}
