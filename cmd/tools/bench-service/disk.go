package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
	"kalah/game"
)

const (
	// dayMB is the default --disk-limit, and atOnce the part of it that a client
	// can spend on new things without waiting.
	dayMB  = 225
	atOnce = 0.8 * 0.98
)

// disk lets an address store each kind of thing until a small --disk-limit stops
// it. It measures what the file really gained, and scales that to the default limit.
func (b *bench) disk(ctx context.Context) error {
	longest := playOut(game.Start(12, 12, game.South), game.Standard, dawdling(game.Standard))
	name := fmt.Sprintf(`{"name":%q}`, strings.Repeat("𝕂", 24))
	post := func(path, body string) func(_, _ *client.Conn) error {
		return func(c, _ *client.Conn) error { return request(c, "POST", client.API+path, body)() }
	}

	heading("What one address can store in a day (`disk`)", "it keeps making", "bytes each", "it can make at once", "the file's growth in a day")
	for _, kind := range []struct {
		name string
		// limitMB is smaller where a byte takes more requests.
		limitMB float64
		make    func(c, friend *client.Conn) error
	}{
		{"Games that it never plays", 1, post("/games", "")},
		{"Invitations on 12 pits of 12", 1, post("/games", `{"opponent":"remote","pits":12,"seedsPerPit":12,"moveTimeMs":3600000}`)},
		{"Whole games against Easy", 0.3, func(c, _ *client.Conn) error { return wholeGame(c) }},
		{fmt.Sprintf("Games of %s moves on 12 pits", count(len(longest))), 0.2, func(c, _ *client.Conn) (err error) {
			move := replayer(c, `{"opponent":"local","pits":12,"seedsPerPit":12}`, longest)
			for i := 0; i < len(longest) && err == nil; i++ {
				err = move()
			}
			return err
		}},
		{"Remote games, joined and resigned", 0.6, remoteGame},
		{"Players with long names", 1, post("/players", name)},
		{"Device links", 1, post("/players/me/links", "")},
		{"Rooms with long names", 1, post("/rooms", name)},
		{"Rooms with two members and a game", 1, roomWithGame},
	} {
		limitMB := max(b.Scale*kind.limitMB, 0.05)
		server, err := b.serve(fmt.Sprint("--disk-limit=", limitMB), "--game-limit=0", "--player-limit=0", "--endgame-seeds=4")
		if err != nil {
			return err
		}
		made, grown, err := fillShare(ctx, server, kind.make)
		if server.Kill(); err != nil {
			return fmt.Errorf("%s: %w", kind.name, err)
		}
		row(kind.name, count(grown/made), count(made*dayMB/limitMB), megabytes(grown/atOnce*dayMB/limitMB))
	}

	server, err := b.serve()
	if err != nil {
		return err
	}
	bot, length := connect(ctx, server, 1), scaled(b, 2*time.Second)
	err = bot.SignUp()
	games, errGames := flatOut(length, []func() error{func() error { return wholeGame(bot) }})
	fmt.Printf("\nA bot that plays Easy flat out on one connection finishes %s games an hour.\n", count(float64(len(games))*float64(time.Hour/length)))
	return errors.Join(err, errGames)
}

// fillShare returns how many things were made before the 429, and the bytes that they took.
func fillShare(ctx context.Context, server *program.Server, makeOne func(c, friend *client.Conn) error) (made, grown float64, _ error) {
	const writers = 16
	used := func() (float64, error) {
		all, errAll := client.Metric(server.AdminURL, "kalah_data_bytes")
		free, errFree := client.Metric(server.AdminURL, "kalah_data_free_bytes")
		return all - free, errors.Join(errAll, errFree)
	}
	before, errBefore := used()
	players, err := signUp(ctx, server, greedy, 2)
	if err := errors.Join(err, errBefore); err != nil {
		return 0, 0, err
	}
	var done atomic.Int64
	err = together(writers, func(int) error {
		c, friend := connect(ctx, server, greedy), connect(ctx, server, greedy)
		c.Token, friend.Token = players[0].Token, players[1].Token
		for ; done.Load() < 100_000; done.Add(1) {
			if err := makeOne(c, friend); statusOf(err) == http.StatusTooManyRequests {
				return nil
			} else if err != nil {
				return err
			}
		}
		return errors.New("no limit stops this")
	})
	after, errAfter := used()
	return float64(max(done.Load(), 1)), after - before, errors.Join(err, errAfter)
}

func remoteGame(c, friend *client.Conn) error {
	g, err := c.Create(`{"opponent":"remote"}`)
	if err == nil {
		_, err = friend.Act(g.ID, "join", fmt.Sprintf(`{"invite":%q}`, g.Invite))
	}
	if err == nil {
		_, err = c.Act(g.ID, "resign", "")
	}
	return err
}

func roomWithGame(c, friend *client.Conn) error {
	code, err := c.CreateRoom("")
	if err == nil {
		err = pair(c, friend, code)
	}
	return err
}
