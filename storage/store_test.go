package storage

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"kalah/game"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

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

func fails(t testing.TB, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got the error %v, want %v", what, got, want)
	}
}

// testStore is a Store whose helpers fail the test.
type testStore struct {
	*Store
	t testing.TB
}

func openIn(t testing.TB, dir string) testStore {
	t.Helper()
	s, err := Open(dir, Config{Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return testStore{s, t}
}

func openNew(t testing.TB) testStore { return openIn(t, t.TempDir()) }

func (s testStore) reopen() testStore {
	s.t.Helper()
	must(s.t, s.Close())
	return openIn(s.t, s.dir)
}

// Now stands in for the service's clock.
func (s testStore) Now() game.Moment {
	return game.Moment{Wall: time.Now().UTC().Truncate(time.Millisecond), Uptime: s.Uptime()}
}

// addPlayer uses the name as the token.
func (s testStore) addPlayer(name string) game.Player {
	s.t.Helper()
	player := game.Player{ID: s.NewID(), Name: name}
	must(s.t, s.CreatePlayer(player, name))
	return player
}

func (s testStore) unsaved(creator game.Player, settings game.Settings) *game.Game {
	if settings.Start == (game.Position{}) {
		settings.Start = game.Start(game.UsualPits, 4, game.South)
	}
	g, err := game.New(s.NewID(), settings, creator, game.ID{1}, s.Now())
	must(s.t, err)
	return &g
}

var local = game.Settings{Opponent: game.Local}

func (s testStore) addGame(creator game.Player, settings game.Settings) *game.Game {
	s.t.Helper()
	g := s.unsaved(creator, settings)
	s.save(g)
	return g
}

// addMany stores local games quickly, thousands to a commit.
func (s testStore) addMany(creator game.Player, count int) {
	s.t.Helper()
	for ; count > 0; count -= 2000 {
		must(s.t, s.submit(&write{apply: func(t *tables) (err error) {
			for range min(count, 2000) {
				g := s.unsaved(creator, local)
				err = errors.Join(err, t.putGame(s.keyOf(g.ID), encodeGame(g), g))
			}
			return err
		}}))
	}
}

func (s testStore) save(g *game.Game) {
	s.t.Helper()
	must(s.t, s.Save(game.Change{Game: g, Records: g.Tally()}))
}

// move plays the first legal pit of a local game, which changes only if that is saved.
func (s testStore) move(g *game.Game) error {
	next := *g
	err := next.Play(g.Seats[game.South], g.Position().LegalMoves()[0], s.Now())
	if err == nil {
		err = s.Save(game.Change{Game: &next})
	}
	if err == nil {
		*g = next
	}
	return err
}

// holds checks that the store has exactly these versions of these games.
func (s testStore) holds(games ...*game.Game) {
	s.t.Helper()
	for _, want := range games {
		got, err := s.Game(want.ID)
		must(s.t, err)
		equal(s.t, "the stored game", got, *want)
	}
}

func (s testStore) list(player game.Player) []game.Game {
	s.t.Helper()
	page, err := s.Games(game.Query{Player: player.ID, Statuses: game.Statuses[:], Limit: 100})
	must(s.t, err)
	return page.Games
}

// sizes runs bbolt's check, and counts the keys of each bucket that has any.
func (s testStore) sizes() map[string]int {
	s.t.Helper()
	sizes := map[string]int{}
	must(s.t, s.db.Update(func(tx *bolt.Tx) (err error) {
		for fault := range tx.Check() {
			err = errors.Join(err, fault)
		}
		for _, name := range tableNames[gamesTable:] {
			if keys := tx.Bucket(name).Stats().KeyN; keys > 0 {
				sizes[string(name)] = keys
			}
		}
		return err
	}))
	return sizes
}

func (s testStore) overwrite(which table, k, value []byte) {
	s.t.Helper()
	must(s.t, s.submit(&write{apply: func(t *tables) error { return t.in(which).Put(k, value) }}))
}
