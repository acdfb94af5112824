package service_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kalah/game"
)

func TestPlayersTakeTurnsToMoveFirstWhoeverSeeksFirst(t *testing.T) {
	for _, first := range game.Firsts {
		inWorld(t, func(t *testing.T, w *world) {
			r := w.openRoom(game.Options{First: first})
			ada, bob := w.player("Ada"), w.player("Bob")
			for _, want := range []game.Player{ada, bob, ada, bob, ada} {
				g := r.pair(ada, bob)
				equal(t, "who starts", g.Seats[g.Start.Turn], want.ID)
				w.resign(g, ada)
			}
		})
	}
}

func TestThoseWhoKeepMeetingWaitALittleForOtherOpponents(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		ada, bob, cy, di := w.player("Ada"), w.player("Bob"), w.player("Cy"), w.player("Di")
		other := r.pair(cy, di)
		for range 2 {
			w.resign(r.pair(ada, bob), ada)
		}
		adas, bobs := r.seek(ada), r.seek(bob)
		pass(9 * time.Second)
		equal(t, "waiting", r.view().Waiting, []game.Player{ada, bob})
		pass(time.Second)
		equal(t, "when nobody comes", []string{adas.state(), bobs.state()}, []string{"Ada v Bob", "Ada v Bob"})

		w.resign(*adas.game, ada)
		r.seek(ada)
		r.seek(bob)
		w.resign(other, cy)
		equal(t, "when others come", []string{r.seek(di).state(), r.seek(cy).state()}, []string{"Di v Ada", "Bob v Cy"})
	})
}

func TestTheLastOpponentIsPassedOverThoughTheyHaveWaitedLonger(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		ada, bob, cy := w.player("Ada"), w.player("Bob"), w.player("Cy")
		r.pair(w.player("Di"), w.player("Eve"))
		w.resign(r.pair(cy, ada), ada)
		for range 2 {
			w.resign(r.pair(ada, bob), ada)
		}
		adas := r.seek(ada)
		r.seek(bob)
		equal(t, "seeks", []string{r.seek(cy).state(), adas.state()}, []string{"Bob v Cy", "waiting"})
	})
}

func TestNobodyIsPairedWhoseSeekHasEnded(t *testing.T) {
	for name, end := range map[string]func(r room, ada game.Player, s *seek){
		"hung up":                             func(_ room, _ game.Player, s *seek) { s.hangUp() },
		"timed out":                           func(room, game.Player, *seek) { time.Sleep(patience + time.Nanosecond) },
		"erased":                              func(r room, ada game.Player, _ *seek) { r.erase(ada) },
		"hung up as the pairing is committed": func(r room, _ game.Player, s *seek) { r.beforeNextSave(s.hangUp) },
		"removed as the pairing is committed": func(r room, ada game.Player, _ *seek) {
			r.beforeNextSave(func() { must(r.t, r.RemoveMember(r.t.Context(), r.code, r.host.ID, ada.ID)) })
		},
		"erased as the pairing is committed": func(r room, ada game.Player, _ *seek) {
			r.beforeNextSave(func() { r.erase(ada) })
		},
	} {
		inWorld(t, func(t *testing.T, w *world) {
			r := w.openRoom(game.Options{})
			ada, bob := w.player("Ada"), w.player("Bob")
			adas := r.seek(ada)
			end(r, ada, adas)
			bobs := r.seek(bob)
			equal(t, name+": waiting", r.view().Waiting, []game.Player{bob})
			pass(patience)
			equal(t, name+": Bob's seek", bobs.state(), "ask again")
			equal(t, name+": Ada's game", adas.game, nil)
		})
	}
}

func TestASeekThatIsClaimedAsItsTimeRunsOutGetsItsGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		adas := r.seek(w.player("Ada"))
		pass(patience - time.Second)
		w.store.syncTime = 2 * time.Second
		r.seek(w.player("Bob"))
		pass(2 * time.Second)
		equal(t, "Ada's seek", adas.state(), "Ada v Bob")
	})
}

func TestAllOfAPlayersSeeksGetTheSameGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		r := w.openRoom(game.Options{})
		ada := w.player("Ada")
		seeks := []*seek{r.seek(ada), r.seek(ada)}
		equal(t, "waiting", r.view().Waiting, []game.Player{ada})
		seeks = append(seeks, r.seek(w.player("Bob")))
		w.restart(0)
		for _, s := range append(seeks, r.seek(ada)) {
			equal(t, "a seek", s.state(), "Ada v Bob")
		}
		cys := r.seek(w.player("Cy"))
		w.Stop()
		pass(0)
		equal(t, "a seek when the server stops", cys.state(), "ask again")
	})
}

func TestConcurrentSeeksNeverPutAPlayerInTwoGames(t *testing.T) {
	const players, devices, results = 9, 3, 150
	w := newWorld(t)
	r := w.openRoom(game.Options{})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var everyone []game.Player
	var ended atomic.Int64
	var seekers sync.WaitGroup
	for i := range players {
		player := w.player(fmt.Sprint("Bot ", i))
		everyone = append(everyone, player)
		for device := range devices {
			dice := rand.New(rand.NewPCG(uint64(i), uint64(device)))
			seekers.Go(func() {
				for ctx.Err() == nil {
					g, err := w.Seek(ctx, r.code, player, time.Duration(dice.IntN(20))*time.Millisecond)
					if err != nil || g == nil || dice.IntN(3) > 0 {
						continue
					}
					page, err := w.Games(game.Query{Player: player.ID, Statuses: []game.Status{game.Playing}, Limit: 2})
					if err != nil || len(page.Games) > 1 || g.Seats[game.South] == g.Seats[game.North] {
						t.Errorf("%s is in %+v: %v", player.Name, page.Games, err)
					}
					if _, err := w.Resign(t.Context(), on(*g, player)); err == nil && ended.Add(1) >= results {
						stop()
					}
				}
			})
		}
	}
	seekers.Wait()

	view, wins := r.view(), 0
	for _, m := range view.Standings {
		page, err := w.Games(game.Query{Player: m.ID, Statuses: []game.Status{game.Finished}, Limit: 10 * results})
		must(t, err)
		equal(t, "a player's results", m.Wins+m.Losses, len(page.Games))
		wins += m.Wins
	}
	equal(t, "members, wins and waiting", []int{view.Members, wins, len(view.Waiting)}, []int{len(everyone), int(ended.Load()), 0})
}
