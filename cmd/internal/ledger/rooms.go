package ledger

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"

	"kalah/cmd/internal/client"
)

// roomSizes are odd and even, as players are paired differently in each.
var roomSizes = []int{3, 4}

func (l *Ledger) openRooms(c *client.Conn) error {
	for _, size := range roomSizes {
		var code string
		for range size {
			err := l.signUp(c)
			if err == nil && code == "" {
				code, err = c.CreateRoom(`{"pits":3,"seedsPerPit":2,"deal":"random"}`)
			}
			if err != nil {
				return err
			}
			l.rooms[c.Token] = code
		}
	}
	return nil
}

// playInRoom takes the next step of a player who seeks one game after another.
func playInRoom(c *client.Conn, code string, g client.Game) (next client.Game, err error) {
	switch {
	case len(g.LegalMoves) == 0:
		return c.Seek(code)
	case rand.IntN(10) == 0:
		next, err = c.Act(g.ID, "resign", "")
	case g.MyTurn():
		next, err = c.Move(g, g.LegalMoves[rand.IntN(len(g.LegalMoves))])
	default:
		return c.Await(g)
	}
	if refusal, ok := errors.AsType[*client.StatusError](err); ok && refusal.Status == http.StatusConflict {
		return c.Game(g.ID) // the opponent has just resigned
	}
	return next, err
}

// verifyRoom compares a room with its members' games, which are listed newest first.
func verifyRoom(c *client.Conn, code string, lists [][]client.Game) error {
	room, err := c.Room(code)
	if err != nil {
		return err
	}
	running, listed := map[string]bool{}, map[string]bool{}
	for _, games := range lists {
		for age, g := range games {
			if !g.Finished() && age > 0 {
				return fmt.Errorf("a player began another game during %+v", g)
			} else if !g.Finished() {
				running[g.ID] = true
			}
		}
	}
	for _, g := range room.Games {
		listed[g.ID] = true
	}
	if !maps.Equal(listed, running) {
		return fmt.Errorf("the room lists the games %v, but %v are running", listed, running)
	}

	tallies := recount(lists)
	for _, standing := range room.Standings {
		tally := tallies[standing.Player.ID]
		if standing.Record != tally.Record || standing.Rating != int(math.Round(1500+tally.gain)) {
			return fmt.Errorf("the standing is %+v, but the games add up to %+v", standing, tally)
		}
		delete(tallies, standing.Player.ID)
	}
	if len(tallies) > 0 {
		return fmt.Errorf("the standings lack %v", tallies)
	}
	return nil
}

// tally is a player's results, and the rating that they have gained by them.
type tally struct {
	client.Record
	gain float64
}

// recount scores the games afresh. A rating depends on their order, so a game is
// taken only when it is the oldest that is left to both of its players.
func recount(lists [][]client.Game) map[string]tally {
	tallies := map[string]tally{}
	for progress := true; progress; {
		progress = false
		oldestOf := map[string]int{}
		for i, games := range lists {
			if len(games) == 0 {
				continue
			}
			g := games[len(games)-1]
			if other, both := oldestOf[g.ID]; both {
				score(tallies, g)
				lists[i], lists[other], progress = games[:len(games)-1], lists[other][:len(lists[other])-1], true
			}
			oldestOf[g.ID] = i
		}
	}
	return tallies
}

// score restates Elo's formula with the server's constants, so that a change to either shows.
func score(tallies map[string]tally, g client.Game) {
	if !g.Finished() {
		return
	}
	before := [2]tally{tallies[g.Players["south"].ID], tallies[g.Players["north"].ID]}
	for i, side := range []string{"south", "north"} {
		own, points := before[i], 0.0
		switch g.Result.Winner {
		case side:
			own.Wins, points = own.Wins+1, 1
		case "draw":
			own.Draws, points = own.Draws+1, 0.5
		default:
			own.Losses++
		}
		own.gain += 32 * (points - 1/(1+math.Pow(10, (before[1-i].gain-own.gain)/400)))
		tallies[g.Players[side].ID] = own
	}
}
