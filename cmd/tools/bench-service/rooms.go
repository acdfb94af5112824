package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"kalah/cmd/internal/client"
	"kalah/game"
	"kalah/storage"
)

// thinking is the mean time that a bot in a room takes for a move.
const thinking = 250 * time.Millisecond

// rooms measures pairing among many bots, and reading a room with a long past.
func (b *bench) rooms(ctx context.Context) error {
	bots := 2 * scaled(b, 500)
	heading(count(bots)+" bots in rooms (`rooms`)", "rooms", "moves a second", "pairings", "median", "99th percentile", "longest", "peak memory")
	for _, rooms := range []int{1, scaled(b, 100)} {
		if err := b.ladder(ctx, bots, rooms); err != nil {
			return err
		}
	}
	fmt.Printf("\nA pairing is timed from the later of its two seeks until both bots have the game. The bots play on four pits of\n"+
		"three seeds, take %s a move on average, and wait for each other with long polls.\n", duration(thinking))
	return b.readRooms(ctx)
}

// pair has two players seek in a room, and returns once either is refused or both are answered.
func pair(a, b *client.Conn, code string) error {
	answers := make(chan error, 2)
	for _, c := range []*client.Conn{a, b} {
		go func() {
			_, err := c.Seek(code)
			answers <- err
		}()
	}
	if err := <-answers; err != nil {
		return err
	}
	return <-answers
}

// ladder is what the bots note as they play.
type ladder struct {
	mu       sync.Mutex
	sought   map[string]time.Time // when the first to be answered had asked, by game
	pairings timings
	moves    int
}

func (b *bench) ladder(ctx context.Context, bots, rooms int) error {
	server, err := b.serve(noLimits)
	if err != nil {
		return err
	}
	defer server.Kill()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	players, err := signUp(ctx, server, 1, bots)
	codes := make([]string, rooms)
	for i := 0; i < rooms && err == nil; i++ {
		codes[i], err = players[i].CreateRoom(`{"pits":4,"seedsPerPit":3}`)
	}
	if err != nil {
		return err
	}

	l, length := ladder{sought: map[string]time.Time{}}, max(scaled(b, 12*time.Second), time.Second)
	defer time.AfterFunc(length, stop).Stop()
	err = together(bots, func(i int) error {
		pause(ctx, rand.N(length/6))
		for {
			if err := l.playOnce(ctx, players[i], codes[i%rooms]); ctx.Err() != nil {
				return nil //nolint:nilerr // the end of the run cuts every request short
			} else if err != nil {
				return err
			}
		}
	})
	row(count(rooms), count(float64(l.moves)/length.Seconds()), count(len(l.pairings)),
		duration(l.pairings.median()), duration(l.pairings.quantile(0.99)), duration(l.pairings.quantile(1)), peakMemory(server))
	return err
}

func (l *ladder) playOnce(ctx context.Context, c *client.Conn, code string) error {
	asked := time.Now()
	g, err := c.Seek(code)
	if err != nil || g.ID == "" {
		return err
	}
	l.mu.Lock()
	if other, isSecond := l.sought[g.ID]; isSecond {
		l.pairings = append(l.pairings, min(time.Since(asked), time.Since(other)))
	}
	l.sought[g.ID] = asked
	l.mu.Unlock()

	for err == nil && !g.Finished() {
		if !g.MyTurn() {
			g, err = c.Await(g)
		} else if pause(ctx, rand.N(2*thinking)); ctx.Err() == nil {
			g, err = randomMove(c, g)
			l.mu.Lock()
			l.moves++
			l.mu.Unlock()
		} else {
			err = ctx.Err()
		}
	}
	return err
}

// readRooms compares two rooms that differ only in the number of finished games.
func (b *bench) readRooms(ctx context.Context) error {
	const pairs = 100
	rounds, codes := [2]int{1, scaled(b, 1000)}, [2]game.RoomCode{game.NewRoomCode(), game.NewRoomCode()}
	server, err := b.serveStored(func(store *storage.Store) error {
		return errors.Join(storeRoom(ctx, store, codes[0], pairs, rounds[0]), storeRoom(ctx, store, codes[1], pairs, rounds[1]))
	})
	if err != nil {
		return err
	}
	c := connect(ctx, server, 1)
	var took [2]timings
	for i := 0; i < 2*scaled(b, 500) && err == nil; i++ {
		err = took[i%2].measure(get(c, client.RoomPath(string(codes[i%2]))))
	}
	fmt.Printf("\nReading a room of %d members takes %s with %s finished games, and %s with %s (medians).\n",
		2*pairs, duration(took[0].median()), count(pairs*rounds[0]), duration(took[1].median()), count(pairs*rounds[1]))
	return err
}
