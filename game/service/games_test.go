package service_test

import (
	"errors"
	"testing"
	"time"

	"kalah/game"
)

func TestEveryKindOfGameIsPlayedOutAndKept(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada := w.player("Ada")
		var played []game.Game
		for _, options := range []game.Options{
			{Pits: 1, SeedsPerPit: 1},
			{Pits: 12, SeedsPerPit: 12, Rule: game.Avalanche, First: game.NorthFirst},
			{Pits: 7, SeedsPerPit: 2, Rule: game.EmptyCapture, Deal: new(game.RandomDeal)},
			{Position: new(game.NewPosition([]int{1, 2}, []int{280, 1}, game.North))},
		} {
			played = append(played, w.playOut(w.create(ada, options)))
		}
		w.restart(time.Hour)
		for _, g := range played {
			equal(t, "the game", w.read(g), g)
		}
		records, err := w.Records(ada.ID)
		must(t, err)
		equal(t, "records", records, game.Records{})

		_, err = w.Create(t.Context(), ada, game.Options{Pits: 7, Deal: new(game.FairDeal)}, true)
		equal(t, "a deal that does not exist is refused", errors.As(err, new(*game.SetupError)), true)
	})
}

func TestEachLevelHasItsRecordAndUndoTakesAResultBack(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada := w.player("Ada")
		var want game.Records
		for i, level := range game.Levels {
			for range i + 1 {
				w.resign(w.create(ada, game.Options{Level: &level}), ada)
			}
			want[level].Losses = i + 1
		}
		w.done(w.Undo(t.Context(), on(w.resign(w.create(ada, game.Options{}), ada), ada)))
		records, err := w.Records(ada.ID)
		must(t, err)
		equal(t, "records", records, want)
	})
}

func TestAMoveThatLosesARaceIsRefusedWithTheWinner(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada := w.player("Ada")
		g := w.create(ada, game.Options{})
		w.beforeNextSave(func() { g = w.move(g) })
		_, err := w.Move(t.Context(), on(g, ada), 2, true)
		equal(t, "the refusal", game.CodeOf(err), game.VersionConflict)
		equal(t, "its game", gameIn(err), &g)
	})
}

func TestAClockStandsStillWhileNoMoveCanBeStored(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		g := w.remote(ada, bob, game.Options{MoveTime: time.Hour})
		pass(20 * time.Minute)
		w.restart(24 * time.Hour)
		equal(t, "the time left after a day's downtime", new(w.read(g)).Remaining(w.Now()), 40*time.Minute)

		pass(40*time.Minute - time.Second)
		mend := w.failSaves()
		equal(t, "a move on a full disk", refusal(w.Move(t.Context(), on(g, ada), 1, true)), game.Unavailable)
		mend()
		pass(59 * time.Second)
		equal(t, "within the grace", new(w.read(g)).Status(), game.Playing)
		pass(time.Second)
		equal(t, "after it", w.read(g).Forfeit, game.Forfeit{Reason: game.Timeout, Loser: game.South})
	})
}

func TestARematchChangesSidesAndKeepsTheScore(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		g := w.remote(ada, bob, game.Options{Deal: new(game.RandomDeal), MoveTime: time.Minute})
		equal(t, "during the game", refusal(w.Rematch(t.Context(), on(g, ada))), game.GameNotOver)

		for _, turn := range []struct{ offers, accepts game.Player }{{ada, bob}, {ada, bob}, {bob, ada}} {
			last := w.resign(g, bob)
			offer := w.done(w.Rematch(t.Context(), on(last, turn.offers)))
			pass(time.Hour)
			equal(t, "a repeat", w.done(w.Rematch(t.Context(), on(last, turn.offers))), offer)
			equal(t, "the offer waits", offer.Status(), game.Waiting)
			equal(t, "the last game's rematch", w.read(last).Rematch, offer.ID)
			equal(t, "the opponent's newest game", w.list(turn.accepts)[0], offer.ID)
			eve := w.player("Eve")
			equal(t, "a stranger's rematch", refusal(w.Rematch(t.Context(), on(offer, eve))), game.Forbidden)
			equal(t, "a stranger's join", refusal(w.Join(t.Context(), on(offer, eve), offer.Invite)), game.Forbidden)

			g = w.done(w.Rematch(t.Context(), on(last, turn.accepts)))
			equal(t, "the accepted game", []any{g.ID, g.Settings, g.Remaining(w.Now())}, []any{offer.ID, last.Settings, time.Minute})
			equal(t, "sides", g.Seats, [2]game.ID{last.Seats[game.North], last.Seats[game.South]})
			equal(t, "a repeat", w.done(w.Rematch(t.Context(), on(last, turn.accepts))), g)
		}
		score, _ := new(w.resign(g, ada)).Series()
		equal(t, "Bob's and Ada's score", score, game.Score{Wins: [2]int{1, 3}})
	})
}

func TestTwoOffersAtOnceStartOneGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		last := w.resign(w.remote(ada, bob, game.Options{}), ada)
		var bobs game.Game
		w.beforeNextSave(func() { bobs = w.done(w.Rematch(t.Context(), on(last, bob))) })
		g := w.done(w.Rematch(t.Context(), on(last, ada)))
		equal(t, "status", g.Status(), game.Playing)
		equal(t, "Ada's games", w.list(ada), []game.ID{bobs.ID, last.ID})
	})
}

func TestAnOfferThatIsWithdrawnOrDeclinedCanBeMadeAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		last := w.resign(w.remote(ada, bob, game.Options{}), ada)
		for _, canceller := range []game.Player{ada, bob} {
			offer := w.done(w.Rematch(t.Context(), on(last, ada)))
			equal(t, "status", new(w.resign(offer, canceller)).Status(), game.Cancelled)
			equal(t, "the last game's rematch", w.read(last).Rematch, game.ID{})
			equal(t, "both players' games", append(w.list(ada), w.list(bob)...), []game.ID{last.ID, last.ID})
		}
	})
}
