package storage

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kalah/game"
)

// Each testdata/format-N.db.gz was written by the release with that format, and
// is never written again. Its tokens are its players' names.

func openFixture(t testing.TB, name string) testStore {
	t.Helper()
	packed, err := os.Open(filepath.Join("testdata", name+".db.gz"))
	must(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	must(t, err)
	file, err := io.ReadAll(unpacked)
	must(t, err)
	return openIn(t, folderWith(t, file))
}

func (s testStore) holder(token string) game.Player {
	s.t.Helper()
	player, err := s.PlayerByToken(HashToken(token))
	must(s.t, err)
	return player
}

func describe(g *game.Game) string {
	result, _ := g.Result()
	return fmt.Sprintln(g.ID, g.Names, g.Opponent, g.Level, g.Rule, "custom", g.Custom, "assisted", g.Assisted, "seed", g.Seed,
		"version", g.Version, g.Status(), result, "clock", g.MoveTime, g.Deadline, "invite", g.Invite,
		g.CreatedAt.Format(time.RFC3339Nano), g.UpdatedAt.Format(time.RFC3339Nano), g.Start, g.History(), g.Position())
}

func TestThePresentFormatHasAFixture(t *testing.T) {
	openFixture(t, fmt.Sprint("format-", formatVersion))
}

func TestFormat1OpensAndPlaysOn(t *testing.T) {
	s := openFixture(t, "format-1")
	ada := s.holder("Ada")
	games := s.list(ada)
	var got strings.Builder
	for i := range games {
		got.WriteString(describe(&games[i]))
	}
	want, err := os.ReadFile("testdata/format-1.txt")
	must(t, err)
	equal(t, "games", strings.Fields(got.String()), strings.Fields(string(want)))

	records, err := s.Records(ada.ID)
	must(t, err)
	equal(t, "records", records, game.Records{game.Easy: {Wins: 1, UnassistedWins: 1}, game.Hard: {Losses: 1}})
	ticking, err := s.Ticking()
	must(t, err)
	equal(t, "clocks", ticking, []game.ID{s.list(s.holder("Zoë"))[0].ID})
	erasing, err := s.Erasing()
	must(t, err)
	equal(t, "erasures under way", len(erasing), 1)

	s.eraseGames(game.Player{ID: erasing[0]}, func([]game.ID) {})
	must(t, s.move(&games[0]))
	s = s.reopen()
	s.holds(&games[0])
	equal(t, "keys", s.sizes(), map[string]int{"games": 6, "seats": 8, "players": 2, "tokens": 2, "records": 1, "clocks": 1})
}
