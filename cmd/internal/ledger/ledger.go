// Package ledger puts a server under write load, remembers what it
// acknowledged, and later checks that none of it was lost.
package ledger

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"kalah/cmd/internal/client"
)

// Ledger holds the last acknowledged state of every game of some players.
type Ledger struct {
	mu      sync.Mutex
	games   map[string]map[string]client.Game // by token, then id
	rooms   map[string]string                 // by token, for those who play in a room
	changes int
}

// New signs up players who will play the computer, and a few more who will play
// each other in rooms. The server must have its rate limits off.
func New(url string, players int) (*Ledger, error) {
	c := client.New(url)
	defer c.Close()
	l := &Ledger{games: map[string]map[string]client.Game{}, rooms: map[string]string{}}
	for range players {
		if err := l.signUp(c); err != nil {
			return nil, err
		}
	}
	return l, l.openRooms(c)
}

func (l *Ledger) signUp(c *client.Conn) error {
	err := c.SignUp()
	l.games[c.Token] = map[string]client.Game{}
	return err
}

// Changes returns the number of changes acknowledged so far.
func (l *Ledger) Changes() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changes
}

// Await returns once this many more changes have been acknowledged.
func (l *Ledger) Await(changes int) error {
	deadline := time.Now().Add(time.Minute)
	for target := l.Changes() + changes; l.Changes() < target; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("the server has stopped acknowledging changes")
		}
	}
	return nil
}

// Snapshot returns a copy that no longer changes.
func (l *Ledger) Snapshot() *Ledger {
	l.mu.Lock()
	defer l.mu.Unlock()
	snapshot := &Ledger{games: maps.Clone(l.games), rooms: l.rooms, changes: l.changes}
	for token, games := range l.games {
		snapshot.games[token] = maps.Clone(games)
	}
	return snapshot
}

// Write has every player play flat out until the server goes away. wait
// then returns any refusal other than the 503 of a server that is stopping.
func (l *Ledger) Write(url string) (wait func() error) {
	var players errgroup.Group
	for token := range l.games {
		players.Go(func() error {
			c := client.New(url)
			defer c.Close()
			c.Token = token
			refusal, ok := errors.AsType[*client.StatusError](l.play(c))
			if ok && refusal.Status != http.StatusServiceUnavailable {
				return refusal
			}
			return nil
		})
	}
	return players.Wait
}

func (l *Ledger) play(c *client.Conn) (err error) {
	for g := (client.Game{}); ; {
		if code := l.rooms[c.Token]; code != "" {
			g, err = playInRoom(c, code, g)
		} else {
			g, err = playEasy(c, g)
		}
		if err != nil {
			return err
		}
		l.note(c.Token, g)
	}
}

func playEasy(c *client.Conn, g client.Game) (client.Game, error) {
	switch {
	case len(g.LegalMoves) == 0:
		return c.Create(`{"level":"easy","seedsPerPit":3}`)
	case rand.IntN(10) == 0: // so that records change often
		return c.Act(g.ID, "resign", "")
	}
	return c.Move(g, g.LegalMoves[rand.IntN(len(g.LegalMoves))])
}

// note keeps a state that a player was shown. It counts as a change unless somebody had seen it.
func (l *Ledger) note(token string, g client.Game) {
	l.mu.Lock()
	defer l.mu.Unlock()
	seen := 0
	for _, games := range l.games {
		seen = max(seen, games[g.ID].Version)
	}
	if g.Version > seen {
		l.games[token][g.ID] = g
		l.changes++
	}
}

// Verify checks that an idle server holds everything in the ledger, and that its
// records, standings and ratings equal a recount of its games. The server may
// hold more: changes that it stored but had no time to acknowledge.
func (l *Ledger) Verify(url string) error {
	c := client.New(url)
	defer c.Close()
	inRoom := map[string][][]client.Game{}
	var miscount error
	for token, acknowledged := range l.Snapshot().games {
		c.Token = token
		stored, err := c.Games()
		if err == nil {
			err = verifyKept(stored, acknowledged)
		}
		if err != nil {
			return err
		}
		if code := l.rooms[token]; code != "" {
			inRoom[code] = append(inRoom[code], stored)
		} else {
			miscount = errors.Join(miscount, verifyRecords(c, stored))
		}
	}
	for code, lists := range inRoom {
		miscount = errors.Join(miscount, verifyRoom(c, code, lists))
	}
	return miscount
}

func verifyKept(stored []client.Game, unseen map[string]client.Game) error {
	for _, g := range stored {
		if acknowledged := unseen[g.ID]; !continues(g, acknowledged) {
			return fmt.Errorf("lost: acknowledged %+v, but stored %+v", acknowledged, g)
		}
		delete(unseen, g.ID)
	}
	if len(unseen) > 0 {
		return fmt.Errorf("lost: %d acknowledged games of one player", len(unseen))
	}
	return nil
}

func verifyRecords(c *client.Conn, stored []client.Game) error {
	winners := map[string]int{}
	for _, g := range stored {
		winners[g.Result.Winner]++
	}
	records, err := c.Records()
	if err != nil {
		return err
	}
	if recount := (client.Record{Wins: winners["south"], Losses: winners["north"], Draws: winners["draw"]}); records["easy"] != recount {
		return fmt.Errorf("the record is %+v, but the games add up to %+v", records["easy"], recount)
	}
	return nil
}

// RoomResults returns the number of games in rooms whose ending was acknowledged.
func (l *Ledger) RoomResults() (results int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for token := range l.rooms {
		for _, g := range l.games[token] {
			if g.Finished() {
				results++
			}
		}
	}
	return results
}

// continues reports whether a game is an earlier state or a continuation of it.
func continues(g, earlier client.Game) bool {
	return g.Version >= earlier.Version &&
		len(g.History) >= len(earlier.History) && slices.Equal(g.History[:len(earlier.History)], earlier.History) &&
		(!earlier.Finished() || g.Result == earlier.Result)
}
