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

const fixturePageSize = 4096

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
	player, err := s.PlayerByToken(token)
	must(s.t, err)
	return player
}

func describe(g *game.Game) string {
	result, _ := g.Result()
	return fmt.Sprintln(g.ID, g.Names, g.Opponent, g.Level, g.Rule, "custom", g.Custom, "assisted", g.Assisted, "seed", g.Seed,
		"version", g.Version, g.Status(), result, "clock", g.MoveTime, g.Deadline, "invite", g.Invite,
		g.CreatedAt.Format(time.RFC3339Nano), g.UpdatedAt.Format(time.RFC3339Nano), g.Start, g.History(), g.Position())
}

// matchesText compares descriptions with testdata/NAME.txt.
func matchesText(t testing.TB, name, got string) {
	t.Helper()
	want, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	must(t, err)
	equal(t, "the contents", strings.Fields(got), strings.Fields(string(want)))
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
	matchesText(t, "format-1", got.String())

	records, err := s.Records(ada.ID)
	must(t, err)
	equal(t, "records", records, game.Records{game.Easy: {Wins: 1, UnassistedWins: 1}, game.Hard: {Losses: 1}})
	ticking, err := s.Ticking()
	must(t, err)
	equal(t, "clocks", ticking, []game.ID{s.list(s.holder("Zoë"))[0].ID})
	erasing, err := s.Erasing()
	must(t, err)
	equal(t, "erasures under way", len(erasing), 1)

	s.eraseGames(erasing[0])
	must(t, s.move(&games[0]))
	s = s.reopen()
	s.holds(&games[0])
	equal(t, "keys", s.sizes(), map[string]int{"games": 6, "seats": 8, "players": 2, "tokens": 2, "records": 1, "clocks": 1})
}

// describeFormat2 also shows what format 2 added to games, and Ada's rooms.
func (s testStore) describeFormat2() string {
	var text strings.Builder
	ada := s.holder("Ada")
	for _, g := range s.list(ada) {
		fmt.Fprintln(&text, describe(&g), "deal", g.Deal, "room", g.Room, "series", g.RematchOf, g.Rematch, g.Earlier, "invited", g.Invited)
	}
	codes, err := s.RoomsOf(ada.ID)
	must(s.t, err)
	for _, code := range codes {
		room, members, games, err := s.WholeRoom(code)
		must(s.t, err)
		settings, err := room.Options.Settings()
		must(s.t, err)
		fmt.Fprintln(&text, room.Code, room.Name, room.Host, room.Closed, room.CreatedAt, room.Members, room.Running, settings, "games", len(games))
		for _, m := range members {
			fmt.Fprintf(&text, "%+v\n", m)
		}
	}
	return text.String()
}

func TestFormat2OpensAndPlaysOn(t *testing.T) {
	s := openFixture(t, "format-2")
	matchesText(t, "format-2", s.describeFormat2())
	ada := s.holder("Ada")
	equal(t, "the second device", s.holder("Ada's phone"), ada)
	link, err := s.Pass("link")
	must(t, err)
	equal(t, "the used link", []any{link.Player, link.Used, link.ExpiresAt.Year()}, []any{ada.ID, true, 2027})
	records, err := s.Records(ada.ID)
	must(t, err)
	equal(t, "records", records, game.Records{game.Strong: {Losses: 1}})

	g := s.list(ada)[0]
	must(t, s.move(&g))
	s.reopen().holds(&g)
}
