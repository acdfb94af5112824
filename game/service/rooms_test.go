package service_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"kalah/game"
)

type room struct {
	*world
	code game.RoomCode
	host game.Player
}

func (w *world) openRoom(options game.Options) room {
	w.t.Helper()
	if options.Deal == nil {
		options.Deal = new(game.EvenDeal)
	}
	host := w.player("Host")
	view, err := w.CreateRoom(host, "Club", options)
	must(w.t, err)
	return room{w, view.Code, host}
}

// seek is a request that is open, or has been answered.
type seek struct {
	hangUp   func()
	answered chan struct{}
	game     *game.Game
	err      error
}

// seek returns once the request is waiting or answered.
func (r room) seek(player game.Player) *seek {
	ctx, hangUp := context.WithCancel(r.t.Context())
	s := &seek{hangUp: hangUp, answered: make(chan struct{})}
	go func() {
		defer close(s.answered)
		s.game, s.err = r.Seek(ctx, r.code, player, patience)
	}()
	pass(0)
	return s
}

// state does not wait. It names the players, first to move first, or what else became of the seek.
func (s *seek) state() string {
	select {
	case <-s.answered:
	default:
		return "waiting"
	}
	switch {
	case s.err != nil:
		return string(game.CodeOf(s.err))
	case s.game == nil:
		return "ask again"
	}
	return s.game.Names[s.game.Start.Turn] + " v " + s.game.Names[s.game.Start.Turn.Other()]
}

func (r room) pair(earlier, later game.Player) game.Game {
	r.t.Helper()
	first, second := r.seek(earlier), r.seek(later)
	if first.state() != second.state() || second.game == nil {
		r.t.Fatalf("%s got %q, and %s got %q", earlier.Name, first.state(), later.Name, second.state())
	}
	equal(r.t, "the two answers", first.game, second.game)
	return *first.game
}

func (r room) view() game.RoomView {
	r.t.Helper()
	view, err := r.Room(r.code)
	must(r.t, err)
	equal(r.t, "the count of running games", view.Running, len(view.Games))
	return view
}

func describe(view game.RoomView) string {
	var parts []string
	for _, m := range view.Standings {
		parts = append(parts, fmt.Sprintf("%s %.0f %d-%d-%d", m.Name, m.Rating, m.Wins, m.Draws, m.Losses))
	}
	for _, player := range view.Waiting {
		parts = append(parts, player.Name+" waits")
	}
	parts = append(parts, fmt.Sprint(len(view.Games), " running"))
	if view.Closed {
		parts = append(parts, "closed")
	}
	return strings.Join(parts, ", ")
}

func TestEveryEndingEntersTheStandingsOnceInTheGamesOwnCommit(t *testing.T) {
	const bobWins, adaIsGone = "Bob 1516 1-0-0, Ada 1484 0-0-1, 0 running", "Bob 1516 1-0-0, 0 running"
	type ending func(r room, g game.Game, ada game.Player)
	playOut := func(r room, g game.Game, _ game.Player) { r.playOut(g) }
	for name, c := range map[string]struct {
		seeds int
		end   ending
		want  string
	}{
		"a draw":        {1, playOut, "Ada 1500 0-1-0, Bob 1500 0-1-0, 0 running"},
		"a loss":        {2, playOut, bobWins},
		"a resignation": {2, func(r room, g game.Game, ada game.Player) { r.resign(g, ada) }, bobWins},
		"a timeout":     {2, func(room, game.Game, game.Player) { pass(time.Minute) }, bobWins},
		"an erasure":    {2, func(r room, _ game.Game, ada game.Player) { r.erase(ada) }, adaIsGone},
		"a removal": {2, func(r room, _ game.Game, ada game.Player) {
			must(r.t, r.RemoveMember(r.t.Context(), r.code, r.host.ID, ada.ID))
		}, adaIsGone},
		"a resignation that the clock overtakes": {2, func(r room, g game.Game, ada game.Player) {
			r.beforeNextSave(func() { pass(time.Minute) })
			equal(r.t, "the resignation", refusal(r.Resign(r.t.Context(), on(g, ada))), game.GameOver)
		}, bobWins},
		"a second try after a full disk": {2, func(r room, g game.Game, ada game.Player) {
			mend := r.failSaves()
			equal(r.t, "the first try", refusal(r.Resign(r.t.Context(), on(g, ada))), game.Unavailable)
			equal(r.t, "the room", describe(r.view()), "Ada 1500 0-0-0, Bob 1500 0-0-0, 1 running")
			mend()
			r.resign(g, ada)
		}, bobWins},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				r := w.openRoom(game.Options{Pits: 1, SeedsPerPit: c.seeds, MoveTime: time.Minute})
				ada, bob := w.player("Ada"), w.player("Bob")
				g := r.pair(ada, bob)
				c.end(r, g, ada)
				equal(t, "the room", describe(r.view()), c.want)

				// None of these may count it again.
				_, _ = w.Rematch(t.Context(), on(g, bob))
				if outcome, err := w.Rematch(t.Context(), on(g, ada)); err == nil {
					w.resign(outcome.Game, ada)
				}
				w.restart(time.Hour)
				pass(time.Hour)
				equal(t, "the room later", describe(r.view()), c.want)
			})
		})
	}
}

func TestErasingBothPlayersOfAGameEmptiesTheRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		ada, bob := w.player("Ada"), w.player("Bob")
		g := r.pair(ada, bob)
		w.beforeNextSave(func() { w.erase(bob) })
		w.erase(ada)
		stored, members, _, err := w.store.WholeRoom(r.code)
		must(t, err)
		equal(t, "counts, and stored members", []int{stored.Members, stored.Running, len(members)}, []int{0, 0, 0})
		equal(t, "the game", refusal(w.Game(g.ID)), game.NotFound)
	})
}

func TestErasingTheHostClosesTheRoom(t *testing.T) {
	for _, hostPlays := range []bool{false, true} {
		inWorld(t, func(t *testing.T, w *world) {
			r := w.openRoom(game.Options{})
			if hostPlays {
				r.seek(r.host).hangUp()
			}
			ada, bob := w.player("Ada"), w.player("Bob")
			g, eves := r.pair(ada, bob), r.seek(w.player("Eve"))
			w.erase(r.host)
			pass(0)
			equal(t, "Eve's seek", eves.state(), "room_closed")

			w.resign(g, bob)
			view := r.view()
			equal(t, "the room", describe(view), "Ada 1516 1-0-0, Eve 1500 0-0-0, Bob 1484 0-0-1, 0 running, closed")
			rooms, err := w.store.RoomsOf(r.host.ID)
			must(t, err)
			equal(t, "what is left of the host", []any{view.Host, view.Name, len(rooms)}, []any{game.ID{}, "", 0})
			equal(t, "a room opened too late", refusal(w.CreateRoom(r.host, "", view.Options)), game.Unauthorized)
		})
	}
}

func TestOnlyTheHostRemovesMembersAndClosesTheRoom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		ada, bob, eve := w.player("Ada"), w.player("Bob"), w.player("Eve")
		g, eves := r.pair(ada, bob), r.seek(eve)
		equal(t, "a member's removal", refusal(w.RemoveMember(t.Context(), r.code, ada.ID, eve.ID)), game.Forbidden)
		equal(t, "a member's closing", refusal(w.CloseRoom(r.code, ada.ID)), game.Forbidden)
		equal(t, "removing a stranger", refusal(w.RemoveMember(t.Context(), r.code, r.host.ID, game.ID{})), game.NotFound)

		for range 2 {
			must(t, w.RemoveMember(t.Context(), r.code, r.host.ID, eve.ID))
		}
		pass(0)
		equal(t, "Eve's seeks", []string{eves.state(), r.seek(eve).state()}, []string{"forbidden", "forbidden"})
		equal(t, "members", r.view().Members, 2)

		hosts := r.seek(r.host)
		must(t, w.CloseRoom(r.code, r.host.ID))
		pass(0)
		equal(t, "seeks in a closed room", []string{hosts.state(), r.seek(ada).state()}, []string{"room_closed", "Ada v Bob"})
		w.resign(g, bob)
		equal(t, "after the game", r.seek(ada).state(), "room_closed")
		equal(t, "the room", describe(r.view()), "Ada 1516 1-0-0, Host 1500 0-0-0, Bob 1484 0-0-1, 0 running, closed")
	})
}

func TestAFullRoomRefusesOnlyNewcomers(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		must(t, w.store.EditRoom(r.code, func(room *game.Room, _ []game.Member) error {
			room.Members = game.MaxMembers - 2
			return nil
		}))
		ada, bob, eve := w.player("Ada"), w.player("Bob"), w.player("Eve")
		w.resign(r.pair(ada, bob), ada)
		equal(t, "a newcomer", r.seek(eve).state(), "room_full")
		w.resign(r.pair(ada, bob), ada)
		w.erase(bob)
		r.pair(ada, eve)
		equal(t, "a wrong code", room{world: w, code: "00000000"}.seek(eve).state(), "not_found")
	})
}
