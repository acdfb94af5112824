package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"kalah/cmd/internal/client"
	"kalah/game"
)

// movers is how many games have a move in flight at any moment.
const movers = 8

// openStream returns a stream whose first event, the current state, has been read.
func openStream(c *client.Conn, id string) (*client.Stream, error) {
	stream, err := c.Events(id)
	if err != nil {
		return nil, err
	}
	return stream, nextEvent(stream)
}

func nextEvent(stream *client.Stream) error {
	event, err := stream.Next()
	if event == nil && err == nil {
		return io.ErrUnexpectedEOF
	}
	return err
}

// table is a remote game, playing out longGame, with a stream for each side.
type table struct {
	id       string
	position game.Position
	played   int
	streams  [2]*client.Stream
}

// move times a move from sending it to the opponent's stream showing it.
func (t *table) move(players [2]*client.Conn, deliveries *timings) error {
	side, pit := t.position.Turn, longGame()[t.played]
	t.position, t.played = t.position.Play(int(pit), game.Standard).After, t.played+1
	var answered func() ([]byte, error)
	err := deliveries.measure(func() error {
		answered = players[side].Later("POST", client.GamePath(t.id)+"/moves", moveBody(pit))
		return nextEvent(t.streams[side.Other()])
	})
	if _, errAnswer := answered(); err != nil || errAnswer != nil {
		return errors.Join(err, errAnswer)
	}
	return nextEvent(t.streams[side])
}

// club is the tables of one pair of players, who go round them making a move at each.
type club struct {
	players [2]*client.Conn
	tables  []*table
}

// dialer remembers connections, to close them together.
type dialer struct {
	url string
	load
}

func (d *dialer) dial() *client.Conn {
	d.conns = append(d.conns, client.New(d.url))
	return d.conns[len(d.conns)-1]
}

func newClub(d *dialer, tables int) (club, error) {
	c := club{players: [2]*client.Conn{d.dial(), d.dial()}}
	if err := errors.Join(c.players[0].SignUp(), c.players[1].SignUp()); err != nil {
		return c, err
	}
	for range tables {
		g, err := c.players[game.South].Create(`{"opponent":"remote","seedsPerPit":6,"moveTimeMs":3600000}`)
		if err != nil {
			return c, err
		}
		if _, err := c.players[game.North].Act(g.ID, "join", fmt.Sprintf(`{"invite":%q}`, g.Invite)); err != nil {
			return c, err
		}
		t := &table{id: g.ID, position: game.Start(game.UsualPits, 6, game.South)}
		for side, player := range c.players {
			watcher := d.dial()
			watcher.Token = player.Token
			if t.streams[side], err = openStream(watcher, g.ID); err != nil {
				return c, err
			}
		}
		c.tables = append(c.tables, t)
	}
	return c, nil
}

// streams measures what open streams cost, and how soon a move shows on them.
func (b *bench) streams(ctx context.Context) error {
	server, err := b.serve()
	if err != nil {
		return err
	}
	var failed error
	metric := func(series string) float64 {
		value, err := client.Metric(server.AdminURL, series)
		failed = errors.Join(failed, err)
		return value
	}
	memoryBefore, goroutinesBefore := metric(residentBytes), metric(goroutines)

	d := &dialer{url: server.URL}
	defer func() { d.close() }()
	deliveries, err := playInClubs(ctx, d, max(b.Streams/2/movers, 1))
	if err != nil {
		return err
	}
	memoryOpen, goroutinesOpen := metric(residentBytes), metric(goroutines)
	d.close()

	lastSpectator, err := playBeforeSpectators(d, b.Streams)
	if err != nil {
		return err
	}
	d.close()
	for range 50 {
		if metric(goroutines) > goroutinesBefore {
			time.Sleep(100 * time.Millisecond)
		}
	}
	goroutinesAfter := metric(goroutines)
	if failed != nil {
		return failed
	}

	heading(count(b.Streams)+" open streams", append([]string{"from sending a move until it reaches", "count"}, spreadColumns...)...)
	row(append([]string{fmt.Sprintf("The opponent; two streams a game, %d moves at a time", movers), count(len(deliveries))}, deliveries.spread()...)...)
	row(append([]string{"The last spectator; every stream on one game", count(len(lastSpectator))}, lastSpectator.spread()...)...)
	fmt.Printf("\nThe games, their streams and their moves added %s of resident memory. The server had %s goroutines before,\n%s with the streams open, and %s after their clients left.\n",
		megabytes(memoryOpen-memoryBefore), count(goroutinesBefore), count(goroutinesOpen), count(goroutinesAfter))
	return nil
}

func playInClubs(ctx context.Context, d *dialer, tablesEach int) (_ timings, err error) {
	const rounds = 10
	var clubs [movers]club
	for i := range clubs {
		if clubs[i], err = newClub(d, tablesEach); err != nil {
			return nil, err
		}
	}
	var deliveries [movers]timings
	playing, ctx := errgroup.WithContext(ctx)
	for i, c := range clubs {
		playing.Go(func() error {
			for _, t := range slices.Repeat(c.tables, rounds) {
				if err := errors.Join(ctx.Err(), t.move(c.players, &deliveries[i])); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = playing.Wait()
	return slices.Concat(deliveries[:]...), err
}

func playBeforeSpectators(d *dialer, spectators int) (deliveries timings, err error) {
	player := d.dial()
	g, err := player.Create(localGame)
	streams := make([]*client.Stream, spectators)
	for i := 0; i < spectators && err == nil; i++ {
		streams[i], err = openStream(d.dial(), g.ID)
	}
	for move := 0; move < 20 && err == nil; move++ {
		err = deliveries.measure(func() (err error) {
			g, err = player.Move(g, int(longGame()[move]))
			for i := 0; i < spectators && err == nil; i++ {
				err = nextEvent(streams[i])
			}
			return err
		})
	}
	return deliveries, err
}
