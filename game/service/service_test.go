package service_test

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"kalah/game"
	"kalah/game/service"
	"kalah/storage"
)

const patience = 25 * time.Second

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got, cmp.AllowUnexported(game.Game{}), cmpopts.EquateEmpty()); difference != "" {
		t.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

// refusal takes any call's results and returns the code of its error.
func refusal(results ...any) game.Code {
	err, _ := results[len(results)-1].(error)
	return game.CodeOf(err)
}

// world is a Service on a real file, with an engine that needs no search.
type world struct {
	*service.Service
	t     testing.TB
	dir   string
	store *watchedStore
}

// watchedStore lets a test step in before a commit of games, and slow its end.
type watchedStore struct {
	*storage.Store
	beforeSave atomic.Pointer[func([]game.Change) error]
	syncTime   time.Duration
}

func (s *watchedStore) Save(changes ...game.Change) error {
	if before := s.beforeSave.Load(); before != nil {
		if err := (*before)(changes); err != nil {
			return err
		}
	}
	defer time.Sleep(s.syncTime)
	return s.Store.Save(changes...)
}

// beforeNextSave runs something between the next use case's loading and its commit.
func (w *world) beforeNextSave(meanwhile func()) {
	w.store.beforeSave.Store(new(func([]game.Change) error { //nolint:unparam // others fail the commit
		w.store.beforeSave.Store(nil)
		meanwhile()
		return nil
	}))
}

var errDiskFull = game.Refuse(game.Unavailable, "The disk is full.")

func (w *world) failSaves() (mend func()) {
	w.store.beforeSave.Store(new(func([]game.Change) error { return errDiskFull }))
	return func() { w.store.beforeSave.Store(nil) }
}

// firstPit is an engine that always sows the first pit that it can.
type firstPit struct{ service.Engine }

func (firstPit) Turn(_ context.Context, request game.TurnRequest) (pits []int, _ error) {
	for p := request.Position; !p.Over() && p.Turn == request.Position.Turn; p.Sow(pits[len(pits)-1], request.Rule) {
		pits = append(pits, p.LegalMoves()[0])
	}
	return pits, nil
}

func newWorld(t testing.TB) *world {
	w := &world{t: t, dir: t.TempDir()}
	w.start()
	t.Cleanup(w.stop)
	return w
}

// inWorld runs a test on a fake clock. It fails if any goroutine is left.
func inWorld(t *testing.T, test func(*testing.T, *world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, newWorld(t)) })
}

func (w *world) start() {
	log := slog.New(slog.DiscardHandler)
	store, err := storage.Open(w.dir, storage.Config{Logger: log})
	must(w.t, err)
	w.store = &watchedStore{Store: store}
	w.Service, err = service.Start(service.Config{Store: w.store, Engine: firstPit{}, Log: log})
	must(w.t, err)
}

func (w *world) stop() {
	w.Stop()
	must(w.t, w.store.Close())
}

func (w *world) restart(downtime time.Duration) {
	w.stop()
	pass(downtime)
	w.start()
}

// pass lets time go by, and all that it sets off.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (w *world) player(name string) game.Player {
	w.t.Helper()
	player, _, err := w.CreatePlayer(name)
	must(w.t, err)
	return player
}

func (w *world) done(outcome service.Outcome, err error) game.Game {
	w.t.Helper()
	must(w.t, err)
	return outcome.Game
}

func on(g game.Game, caller game.Player) service.Target {
	return service.Target{Game: g.ID, Caller: caller}
}

func (w *world) create(creator game.Player, options game.Options) game.Game {
	w.t.Helper()
	return w.done(w.Create(w.t.Context(), creator, options, true))
}

func (w *world) remote(south, north game.Player, options game.Options) game.Game {
	w.t.Helper()
	options.Opponent = game.Remote
	g := w.create(south, options)
	return w.done(w.Join(w.t.Context(), on(g, north), g.Invite))
}

func (w *world) read(g game.Game) game.Game {
	w.t.Helper()
	g, err := w.Game(g.ID)
	must(w.t, err)
	return g
}

// move has whoever is to move sow their first pit.
func (w *world) move(g game.Game) game.Game {
	w.t.Helper()
	mover := game.Player{ID: g.Seats[g.Position().Turn]}
	return w.done(w.Move(w.t.Context(), on(g, mover), g.Position().LegalMoves()[0], true))
}

func (w *world) playOut(g game.Game) game.Game {
	w.t.Helper()
	for g.Status() == game.Playing {
		g = w.move(g)
	}
	return g
}

func (w *world) resign(g game.Game, loser game.Player) game.Game {
	w.t.Helper()
	return w.done(w.Resign(w.t.Context(), on(g, loser)))
}

func (w *world) erase(player game.Player) {
	w.t.Helper()
	must(w.t, w.Erase(w.t.Context(), player.ID, time.Hour))
}

func (w *world) list(player game.Player) (ids []game.ID) {
	w.t.Helper()
	page, err := w.Games(game.Query{Player: player.ID, Statuses: game.Statuses[:], Limit: 100})
	must(w.t, err)
	for _, g := range page.Games {
		ids = append(ids, g.ID)
	}
	return ids
}

// gameIn returns the game that a refusal shows.
func gameIn(err error) *game.Game {
	refused, _ := errors.AsType[*game.Error](err)
	return refused.Game
}
