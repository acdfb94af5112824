package handlers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kalah/handlers/wire"
)

func TestEverySizeAndRuleIsPlayedToTheEnd(t *testing.T) {
	ada := newSite(t).player("Ada")
	for i, size := range [][2]int{{1, 1}, {1, 12}, {2, 3}, {4, 3}, {6, 4}, {10, 2}, {12, 1}, {12, 12}} {
		rule := []wire.Rule{{}, {Avalanche: true}, {EmptyCapture: true}, {Avalanche: true}}[i%4]
		settings := fmt.Sprintf(`{"level":"easy","randomSeed":1,"pits":%d,"seedsPerPit":%d,"emptyCapture":%t,"avalanche":%t}`,
			size[0], size[1], rule.EmptyCapture, rule.Avalanche)
		start := ada.create(settings)
		equal(t, settings, start.Setup, wire.Setup{Pits: size[0], SeedsPerPit: size[1], Deal: "even", Rule: rule})
		equal(t, settings+": counted", start.Counted, size == [2]int{6, 4})
		hint := decode[wire.Analysis](ada.post(at(start, "/hint"), "").want(200))
		equal(t, settings+": the hint", []any{hint.Position, hint.Rule}, []any{start.Position, rule})

		end, moves := ada.playOut(start)
		equal(t, settings+": the board from the steps", replay(start.Board, moves), end.Board)
		equal(t, settings+": the seeds", end.Board.South.Store+end.Board.North.Store, 2*size[0]*size[1])
		equal(t, settings+": read back", ada.read(end), end)
	}
	easy := ada.records().Easy
	equal(t, "games in the records", easy.Wins+easy.Losses+easy.Draws, 1)
}

func TestPitsPastNineAreNumbers(t *testing.T) {
	guest := newSite(t).guest()
	g := guest.create(`{"opponent":"local","pits":12,"seedsPerPit":1}`)
	equal(t, "the preview", g.Previews[11], wire.Preview{Pit: 12, Lands: wire.Place{Side: "south", Pit: 13}, ExtraTurn: true})
	equal(t, "history", guest.act(g, "moves", pit(12)).Game.History, []wire.Ply{{Side: "south", Pit: 12}})
}

func TestAPitBeyondTheBoardIsInvalid(t *testing.T) {
	guest := newSite(t).guest()
	g := guest.create(`{"pits":4}`)
	guest.post(at(g, "/moves"), pit(5)).refused(422, invalid, "pit must be from 1 to 4, not 5")
	guest.post(at(g, "/moves"), `{"pit":5,"version":9}`).refused(422, invalid)
}

func TestDeals(t *testing.T) {
	ada := newSite(t).player("Ada")
	for _, deal := range []string{"random", "fair"} {
		settings := func(seed int) string { return fmt.Sprintf(`{"deal":%q,"randomSeed":%d}`, deal, seed) }
		g := ada.create(settings(1))
		equal(t, deal, []any{g.Deal, g.Counted, g.Start == usualStart}, []any{deal, true, false})
		equal(t, "the same seed", ada.create(settings(1)).Start, g.Start)
		equal(t, "other seeds", ada.create(settings(2)).Start == g.Start && ada.create(settings(3)).Start == g.Start, false)
	}
	custom := ada.create(`{"position":"3,3,3,3,0/3,3,3,3,0"}`)
	equal(t, "from a position", []any{custom.Setup, custom.Counted}, []any{wire.Setup{Pits: 4}, false})
}

func TestASettingThatDoesNotExistIsRefusedWithThoseThatDo(t *testing.T) {
	ada := newSite(t).player("Ada")
	for body, want := range map[string][2]string{
		`{"pits":0}`:                              {"pits", "from 1 to 12"},
		`{"pits":13}`:                             {"pits", "from 1 to 12"},
		`{"seedsPerPit":13}`:                      {"seedsPerPit", "from 1 to 12"},
		`{"deal":"odd"}`:                          {"deal", "even, random, fair"},
		`{"deal":"fair","pits":7}`:                {"deal", "6 pits, 3 to 5 seeds"},
		`{"deal":"fair","avalanche":true}`:        {"deal", "a capture rule"},
		`{"avalanche":true,"emptyCapture":true}`:  {"avalanche", "does not go with emptyCapture"},
		`{"position":"1,0/1,0","pits":1}`:         {"pits", "does not go with position"},
		`{"position":"1,0/1,0","deal":"even"}`:    {"deal", "does not go with position"},
		`{"position":"1,0/1,0","seedsPerPit":12}`: {"seedsPerPit", "does not go with position"},
	} {
		for _, path := range []string{games, rooms} {
			equal(t, body, ada.post(path, body).refused(422, invalid, want[1]).Errors[0].Field, want[0])
		}
	}
}

func TestAnAvalancheIsOneMoveOfManyLaps(t *testing.T) {
	guest := newSite(t).guest()
	g := guest.create(`{"opponent":"local","avalanche":true,"position":"1,1,0,0/2,0,1,0"}`)
	var steps []string
	for _, step := range guest.replay(g.Start + "&avalanche=true&moves=1").Moves[0].Steps {
		steps = append(steps, fmt.Sprint(step.Type, step.Pit))
	}
	equal(t, "steps", steps, []string{"pickup1", "sow2", "pickup2", "sow3", "sow4"})
	contains(t, guest.post(at(g, "/moves?format=text"), pit(1)).want(200).body, ", Avalanche\n", "South sows pit 1 in 2 laps and moves again.")
}

func TestTextDrawsAnySize(t *testing.T) {
	guest := newSite(t).guest()
	lines := func(position string) []string {
		text := guest.post(games+"?format=text", fmt.Sprintf(`{"opponent":"local","position":%q}`, position)).want(201).body
		return strings.Split(text, "\n")[3:8]
	}
	equal(t, "hundreds", lines("1,120,3/4,5,100"), []string{
		"    pit     2     1",
		"         (  5) (  4)",
		"  [100]              [  3]",
		"         (  1) (120)",
		"    pit     1     2",
	})
	twelve := lines("1,2,3,4,5,6,7,8,9,10,11,12,0/1,1,1,1,1,1,1,1,1,1,1,1,0")
	equal(t, "pit 12 is over its seeds", strings.Index(twelve[4], "12"), strings.Index(twelve[3], "12"))
	equal(t, "it fits a terminal", slices.ContainsFunc(twelve, func(line string) bool { return len(line) > 80 }), false)
}
