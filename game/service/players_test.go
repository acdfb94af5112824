package service_test

import (
	"strings"
	"testing"
	"time"

	"kalah/game"
)

func (w *world) link(player game.Player) string {
	w.t.Helper()
	link, expiresAt, err := w.CreateLink(player.ID)
	must(w.t, err)
	equal(w.t, "the link's life", expiresAt.Sub(w.Now().Wall), 10*time.Minute)
	return link
}

func TestALinkIsGoodOnceForTenMinutes(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, first, err := w.CreatePlayer("Ada")
		must(t, err)
		link, late := w.link(ada), w.link(ada)
		w.restart(10*time.Minute - time.Second)

		_, second, err := w.RedeemLink(" " + strings.ToLower(link[:6]+"-"+link[6:]))
		must(t, err)
		for _, token := range []string{first, second} {
			holder, err := w.Authenticate(token)
			must(t, err)
			equal(t, "the holder", holder, ada)
		}
		pass(time.Second)
		equal(t, "again", refusal(w.RedeemLink(link)), game.LinkUsed)
		equal(t, "too late", refusal(w.RedeemLink(late)), game.LinkExpired)
		equal(t, "a wrong code", refusal(w.RedeemLink(game.NewLink())), game.NotFound)
		equal(t, "no code", refusal(w.RedeemLink("")), game.NotFound)
	})
}

func TestOfTwentyUsesOfALinkAtOnceOneSucceeds(t *testing.T) {
	w := newWorld(t)
	link, _, err := w.CreateLink(w.player("Ada").ID)
	must(t, err)
	codes, counts := make(chan game.Code), map[game.Code]int{}
	for range 20 {
		go func() { codes <- refusal(w.RedeemLink(link)) }()
	}
	for range 20 {
		counts[<-codes]++
	}
	equal(t, "answers", counts, map[game.Code]int{"": 1, game.LinkUsed: 19})
}

func TestEachSecretOpensOnlyItsOwnDoorUntilErasureRevokesThemAll(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, first, err := w.CreatePlayer("Ada")
		must(t, err)
		key, err := w.Remember(ada.ID, "")
		must(t, err)
		same, err := w.Remember(ada.ID, key)
		must(t, err)
		bobs, err := w.Remember(w.player("Bob").ID, key)
		must(t, err)
		equal(t, "the key is kept for Ada alone", []bool{same == key, bobs == key}, []bool{true, false})

		pass(1000 * 24 * time.Hour)
		_, linked, err := w.RedeemLink(w.link(ada))
		must(t, err)
		tokens, link := []string{first, linked}, w.link(ada)
		for range 2 {
			recalled, token, err := w.Recall(key)
			must(t, err)
			equal(t, "the recalled player", recalled, ada)
			tokens = append(tokens, token)
		}
		equal(t, "secrets in the wrong place", []game.Code{
			refusal(w.Authenticate(key)), refusal(w.Authenticate(link)), refusal(w.Recall(link)), refusal(w.RedeemLink(key)),
		}, []game.Code{game.Unauthorized, game.Unauthorized, game.Unauthorized, game.NotFound})

		w.erase(ada)
		for _, token := range tokens {
			equal(t, "a token", refusal(w.Authenticate(token)), game.Unauthorized)
		}
		equal(t, "the link", refusal(w.RedeemLink(link)), game.NotFound)
		equal(t, "the key", refusal(w.Recall(key)), game.Unauthorized)
		equal(t, "a new link", refusal(w.CreateLink(ada.ID)), game.Unauthorized)
		equal(t, "a new game", refusal(w.Create(t.Context(), ada, game.Options{}, true)), game.Unauthorized)
	})
}

func TestErasureLeavesRemoteGamesToTheOpponentUntilTheyGoToo(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada, bob := w.player("Ada"), w.player("Bob")
		running := w.remote(ada, bob, game.Options{MoveTime: time.Hour})
		games := []game.Game{running, w.create(ada, game.Options{Opponent: game.Remote})}
		var finished []game.Game
		for _, offers := range []game.Player{ada, bob} {
			last := w.resign(w.remote(ada, bob, game.Options{}), bob)
			finished, games = append(finished, last), append(games, last, w.done(w.Rematch(t.Context(), on(last, offers))))
		}

		w.erase(ada)
		equal(t, "Bob's games", w.list(bob), []game.ID{finished[1].ID, finished[0].ID, running.ID})
		equal(t, "the running game", []any{w.read(running).Forfeit, w.read(running).Names},
			[]any{game.Forfeit{Reason: game.Resigned, Loser: game.South}, [2]string{"", "Bob"}})
		for _, g := range finished {
			equal(t, "the offer", w.read(g).Rematch, game.ID{})
			equal(t, "another offer", refusal(w.Rematch(t.Context(), on(g, bob))), game.NotAvailable)
		}

		w.erase(bob)
		for _, g := range games {
			equal(t, "a stored game", refusal(w.store.Game(g.ID)), game.NotFound)
		}
	})
}

func TestAJoinDuringAnErasureIsAWinForTheJoiner(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada := w.player("Ada")
		g := w.create(ada, game.Options{Opponent: game.Remote})
		w.beforeNextSave(func() { w.done(w.Join(t.Context(), on(g, w.player("Bob")), g.Invite)) })
		w.erase(ada)
		result, _ := new(w.read(g)).Result()
		equal(t, "the result", result, game.Result{Winner: game.North, Reason: game.Resigned})
	})
}

func TestErasingManyGamesTakesShortCommitsAndSurvivesARestart(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ada := w.player("Ada")
		g := w.create(ada, game.Options{})
		changes := make([]game.Change, 1000)
		for i := range changes {
			changes[i].Game = new(g)
			changes[i].Game.ID, changes[i].Game.Revision = w.store.NewID(), 0
		}
		must(t, w.store.Save(changes...))

		var sizes []int
		w.store.beforeSave.Store(new(func(changes []game.Change) error {
			if len(sizes) == 2 {
				return errDiskFull
			}
			sizes = append(sizes, len(changes))
			return nil
		}))
		must(t, w.Erase(t.Context(), ada.ID, time.Minute))
		w.restart(0)
		pass(0)
		equal(t, "the first commits", sizes, []int{128, 128})
		erasing, err := w.store.Erasing()
		must(t, err)
		equal(t, "what is left", append(erasing, w.list(ada)...), nil)
	})
}
