package service_test

import (
	"fmt"
	"testing"
	"time"

	"kalah/game"
	"kalah/game/service"
)

// follower reads a Watch as a stream does: only when it is woken.
type follower struct {
	*service.Watch
	t testing.TB
}

func (w *world) follow(watch *service.Watch, err error) follower {
	w.t.Helper()
	must(w.t, err)
	w.t.Cleanup(watch.Close)
	return follower{watch, w.t}
}

// next returns the first news within ten seconds.
func (f follower) next() (news service.News, err error) {
	timeout := time.After(10 * time.Second)
	for woken := true; woken && err == nil && len(news.Games)+len(news.Rooms) == 0; {
		if woken, err = f.Wait(f.t.Context(), timeout); woken {
			news, err = f.News()
		}
	}
	return news, err
}

// hears checks the next news: each game's state, and how many moves come with it.
func (f follower) hears(what string, want ...string) {
	f.t.Helper()
	news, err := f.next()
	must(f.t, err)
	var got []string
	for _, outcome := range news.Games {
		got = append(got, event(outcome.Game, len(outcome.Game.History())-outcome.From))
	}
	equal(f.t, what, got, want)
}

func event(g game.Game, moves int) string { return fmt.Sprint(g.ID, g.Status(), g.Version, moves) }

func TestAPlayersWatchHearsOfAllTheirGamesAndNoOthers(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		old := w.resign(w.remote(ada, bob, game.Options{}), ada)
		running, waiting := w.move(w.remote(bob, ada, game.Options{})), w.create(ada, game.Options{Opponent: game.Remote})
		watched, other := w.create(bob, game.Options{}), w.create(bob, game.Options{})
		f := w.follow(w.WatchPlayer(ada.ID, []game.ID{watched.ID, {1}}, nil))
		f.hears("at first", event(running, 0), event(waiting, 0), event(watched, 0))

		w.move(other)
		f.hears("of another's game")
		running = w.move(w.move(running))
		f.hears("of two quick moves", event(running, 2))
		waiting = w.done(w.Join(t.Context(), on(waiting, bob), waiting.Invite))
		f.hears("of a join", event(waiting, 0))
		watched = w.resign(watched, bob)
		f.hears("of the watched game", event(watched, 0))

		offer := w.done(w.Rematch(t.Context(), on(old, bob)))
		f.hears("of an offer", event(w.read(old), 0), event(offer, 0))
		offer = w.resign(offer, bob)
		f.hears("of its withdrawal", event(w.read(old), 0), event(offer, 0))

		w.erase(ada)
		equal(t, "after her erasure", refusal(f.next()), game.Unauthorized)
	})
}

func TestAPlayersWatchGoesOnBeyondTheGamesThatItRemembers(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		ada := w.player("Ada")
		running := w.create(ada, game.Options{Opponent: game.Local})
		f := w.follow(w.WatchPlayer(ada.ID, nil, nil))
		f.hears("at first", event(running, 0))
		for range 300 {
			over := w.create(ada, game.Options{Position: &game.Position{Pits: 1}})
			f.hears("of a new game", event(over, 0))
		}
		f.hears("of the running game's move", event(w.move(running), 1))
	})
}

func TestPresenceIsNewsToAPlayerButOutlastsAShortGap(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		g := w.remote(ada, bob, game.Options{})
		f, spectator := w.follow(w.WatchPlayer(ada.ID, nil, nil)), w.follow(w.WatchGame(g.ID, game.ID{}), nil)
		f.hears("at first", event(g, 0))
		spectator.hears("at first", event(g, 0))
		equal(t, "connected", []bool{w.Connected(ada.ID), w.Connected(bob.ID), w.Connected(game.ID{})}, []bool{true, false, false})

		go func() {
			for range 3 {
				_, _ = w.Await(t.Context(), g.ID, bob.ID, g.Version, 4*time.Second)
				time.Sleep(time.Second)
			}
		}()
		f.hears("of Bob's coming", event(g, 0))
		f.hears("between his long polls")
		equal(t, "Bob is connected", w.Connected(bob.ID), true)
		f.hears("of his leaving", event(g, 0))
		equal(t, "Bob is connected", w.Connected(bob.ID), false)
		spectator.hears("a game's own stream")
	})
}

func TestFollowersOfACancelledGameHearOfItLast(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada := w.player("Ada")
		g := w.create(ada, game.Options{Opponent: game.Remote})
		f := w.follow(w.WatchGame(g.ID, game.ID{}), nil)
		f.hears("at first", event(g, 0))
		time.AfterFunc(time.Second, func() { w.resign(g, ada) })

		cancelled, err := w.Await(t.Context(), g.ID, game.ID{}, g.Version, patience)
		must(t, err)
		_, over := cancelled.Result()
		equal(t, "the long poll's status, and a result", []any{cancelled.Status(), over}, []any{game.Cancelled, false})
		f.hears("last", event(cancelled, 0))
		equal(t, "then", refusal(f.next()), game.NotFound)

		_, err = w.Join(t.Context(), on(g, w.player("Bob")), g.Invite)
		equal(t, "a late guest", []any{game.CodeOf(err), gameIn(err).Status()}, []any{game.NotFound, game.Cancelled})
		equal(t, "a late stream", refusal(w.follow(w.WatchGame(g.ID, game.ID{}), nil).next()), game.NotFound)
	})
}

func TestARoomsWatchHearsOfEveryChangeToIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		ada, bob := w.player("Ada"), w.player("Bob")
		f := w.follow(w.WatchRoom(r.code, game.ID{}))
		shows := func(want string) {
			t.Helper()
			pass(0)
			news, err := f.next()
			must(t, err)
			equal(t, "the room", describe(news.Rooms[0]), want)
		}
		shows("0 running")
		r.seek(ada)
		shows("Ada 1500 0-0-0, Ada waits, 0 running")
		pass(patience)
		shows("Ada 1500 0-0-0, 0 running")
		g := r.pair(ada, bob)
		shows("Ada 1500 0-0-0, Bob 1500 0-0-0, 1 running")
		g = w.move(g)
		news, err := f.next()
		if err != nil || len(news.Rooms) == 0 {
			t.Fatalf("a move brought no news of the room: %v", err)
		}
		equal(t, "the game in progress", news.Rooms[0].Games[0].Position(), g.Position())
		w.resign(g, ada)
		shows("Bob 1516 1-0-0, Ada 1484 0-0-1, 0 running")
		must(t, w.Rename(game.Player{ID: bob.ID, Name: "Rob"}))
		shows("Rob 1516 1-0-0, Ada 1484 0-0-1, 0 running")
		w.erase(bob)
		shows("Ada 1484 0-0-1, 0 running")
		must(t, w.RemoveMember(t.Context(), r.code, r.host.ID, ada.ID))
		shows("0 running")
		must(t, w.CloseRoom(r.code, r.host.ID))
		shows("0 running, closed")

		equal(t, "a wrong code", refusal(w.WatchPlayer(ada.ID, nil, []game.RoomCode{r.code, "00000000"})), game.NotFound)
		equal(t, "open watches", w.Watchers(), 1)
	})
}
