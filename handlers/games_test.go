package handlers

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"kalah/handlers/wire"
)

// nearlyWon is a game that south wins by sowing pit 6.
const nearlyWon = `{"position":"0,0,0,0,0,1,30/1,0,0,0,0,0,16/s"}`

func TestANewGameHasTheDefaults(t *testing.T) {
	ada := newSite(t).player("Ada")
	answer := ada.post(games, "").want(201)
	got := decode[wire.Outcome](answer)
	g, start := got.Game, "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"
	row := wire.Row{Pits: []int{4, 4, 4, 4, 4, 4}}
	equal(t, "the answer", got, wire.Outcome{Moves: []wire.Move{}, Game: wire.Game{
		ID: g.ID, Version: 1, Status: "playing", State: wire.State{
			Turn: "south", LegalMoves: []int{1, 2, 3, 4, 5, 6}, Previews: g.Previews,
			Board: wire.Board{South: row, North: row}, Position: start,
		},
		Start: start, History: []wire.Ply{},
		Opponent: "computer", Level: "medium", Players: wire.Seats{South: &wire.Seat{Player: ada.Player}}, You: []string{"south"},
		Setup: wire.Setup{Pits: 6, SeedsPerPit: 4, Deal: "even"}, Counted: true, CreatedAt: g.CreatedAt, UpdatedAt: g.CreatedAt,
	}})
	equal(t, "Location", answer.header.Get("Location"), at(g, ""))
	equal(t, "the game read back", ada.read(g), g)
}

func TestSettingsChooseTheStart(t *testing.T) {
	guest := newSite(t).guest()
	for settings, start := range map[string]string{
		`{"seedsPerPit":3}`: "3,3,3,3,3,3,0/3,3,3,3,3,3,0/s",
		`{"seedsPerPit":6,"first":"north","reply":false}`:   "6,6,6,6,6,6,0/6,6,6,6,6,6,0/n",
		`{"position":" 1, 2,3,4,5,6,7 / 6,5,4,3,2,1,0 /S"}`: "1,2,3,4,5,6,7/6,5,4,3,2,1,0/s",
		`{"position":"0,0,0,0,0,0,7/1,2,0,0,0,0,0/n"}`:      "0,0,0,0,0,0,7/0,0,0,0,0,0,3/n",
	} {
		equal(t, settings, guest.create(settings).Position, start)
	}
	firsts := map[string]bool{}
	for seed := range 16 {
		firsts[guest.create(fmt.Sprintf(`{"first":"random","reply":false,"randomSeed":%d}`, seed)).Turn] = true
	}
	equal(t, "who went first", firsts, map[string]bool{"south": true, "north": true})
}

func TestKnownMoves(t *testing.T) {
	text, err := os.ReadFile("../game/testdata/moves.json")
	must(t, err)
	var cases []struct {
		Case, Position, After, Winner, Turn string
		EmptyCapture                        bool
		Pit                                 int
	}
	must(t, json.Unmarshal(text, &cases)) //nolint:musttag // the names match but for their case
	guest := newSite(t).guest()
	for _, c := range cases {
		before := guest.create(fmt.Sprintf(`{"opponent":"local","position":%q,"emptyCapture":%t}`, c.Position, c.EmptyCapture))
		got := guest.act(before, "moves", pit(c.Pit))
		g, move := got.Game, got.Moves[0]
		equal(t, c.Case+": board", g.Position[:len(g.Position)-2], c.After)
		equal(t, c.Case+": turn", g.Turn, c.Turn)
		equal(t, c.Case+": steps", replay(before.Board, got.Moves), g.Board)
		preview := before.Previews[slices.Index(before.LegalMoves, c.Pit)]
		last := move.Steps[move.Steps[0].Seeds]
		equal(t, c.Case+": preview", preview, wire.Preview{
			Pit: c.Pit, Lands: wire.Place{Side: last.Side, Pit: last.Pit}, ExtraTurn: move.ExtraTurn, Captured: move.Captured,
		})
		if c.Winner != "" {
			equal(t, c.Case+": result", g.Result, &wire.Result{Winner: c.Winner, Reason: "played"})
			equal(t, c.Case+": legal moves", g.LegalMoves, []int{})
		}
	}
}

// replay applies steps as a client does, with no rules.
func replay(board wire.Board, moves []wire.Move) wire.Board {
	board.South.Pits, board.North.Pits = slices.Clone(board.South.Pits), slices.Clone(board.North.Pits)
	rows := map[string]*wire.Row{"south": &board.South, "north": &board.North}
	for _, move := range moves {
		for _, step := range move.Steps {
			place := &rows[step.Side].Store
			if step.Pit <= len(board.South.Pits) {
				place = &rows[step.Side].Pits[step.Pit-1]
			}
			if step.Type == "sow" {
				*place += step.Seeds
			} else if *place -= step.Seeds; step.To != "" {
				rows[step.To].Store += step.Seeds
			}
		}
	}
	return board
}

func TestTheChainOfSeventeenMoves(t *testing.T) {
	guest := newSite(t).guest()
	g := guest.create(`{"position":"6,4,2,3,1,1,0/1,1,1,1,1,1,0/s"}`)
	for i := range 17 {
		// The rightmost pit whose last seed reaches the store keeps the chain alive.
		rightmost := 6
		for g.Board.South.Pits[rightmost-1] != 7-rightmost {
			rightmost--
		}
		got := guest.act(g, "moves", pit(rightmost))
		equal(t, "moves played", len(got.Moves), 1)
		equal(t, "index", got.Moves[0].Index, i)
		equal(t, "extra turn", got.Moves[0].ExtraTurn, i < 16)
		g = got.Game
	}
	equal(t, "the end", g.Position, "0,0,0,0,0,0,17/0,0,0,0,0,0,6/s")
	equal(t, "result", g.Result, &wire.Result{Winner: "south", Reason: "played"})
}

// playOut plays the first legal pit until the game ends, and returns every move.
func (c caller) playOut(g wire.Game) (_ wire.Game, moves []wire.Move) {
	c.site.t.Helper()
	for g.Status == "playing" {
		got := c.act(g, "moves", pit(g.LegalMoves[0]))
		g, moves = got.Game, append(moves, got.Moves...)
	}
	return g, moves
}

func TestAWholeGameAtEachLevel(t *testing.T) {
	guest := newSite(t).guest()
	for _, level := range []string{"easy", "novice", "casual", "medium", "skilled", "strong", "hard"} {
		start := guest.create(fmt.Sprintf(`{"level":%q,"seedsPerPit":3}`, level))
		end, moves := guest.playOut(start)
		equal(t, "the board from the steps", replay(start.Board, moves), end.Board)
		equal(t, "version", end.Version, int64(1+len(moves)))
		equal(t, "the move list", decode[wire.MoveList](guest.get(at(end, "/moves")).want(200)).Moves, moves)
		equal(t, "its tail", decode[wire.MoveList](guest.get(at(end, "/moves?from=3")).want(200)).Moves, moves[3:])
		equal(t, "past its end", guest.get(at(end, "/moves?from=999")).want(200).body, `{"moves":[]}`+"\n")
	}
}

func TestASeedRepeatsTheComputersMoves(t *testing.T) {
	guest, elsewhere := newSite(t).guest(), newSite(t).guest()
	for _, level := range []string{"easy", "medium"} {
		settings := fmt.Sprintf(`{"level":%q,"first":"random","randomSeed":0}`, level)
		one, _ := guest.playOut(guest.create(settings))
		two, _ := elsewhere.playOut(elsewhere.create(settings))
		equal(t, level, one.History, two.History)
	}
}

func TestTheComputersTurnCanBeAskedForSeparately(t *testing.T) {
	guest := newSite(t).guest()
	g := guest.create("")
	equal(t, "a reply that is not due", guest.act(g, "reply", "").Moves, []wire.Move{})

	own := guest.act(g, "moves", `{"pit":1,"reply":false}`)
	equal(t, "turn", own.Game.Turn, "north")
	guest.post(at(g, "/moves"), pit(2)).refused(409, "not_your_turn", "/reply")
	guest.post(at(g, "/hint"), "").refused(409, "not_your_turn")

	computers := guest.act(g, "reply", "")
	equal(t, "turn", computers.Game.Turn, "south")
	equal(t, "index", computers.Moves[0].Index, 1)
	equal(t, "a second reply", guest.act(g, "reply", ""), wire.Outcome{Game: computers.Game, Moves: []wire.Move{}})
}

func TestUndo(t *testing.T) {
	guest := newSite(t).guest()
	opening := decode[wire.Outcome](guest.post(games, `{"first":"north"}`).want(201))
	g := opening.Game
	equal(t, "the computer's opening", len(opening.Moves), len(g.History))
	guest.post(at(g, "/undo"), "").refused(409, "nothing_to_undo")

	end, _ := guest.playOut(g)
	undone := guest.act(g, "undo", "").Game
	equal(t, "a finished game reopens", undone.Status+" "+undone.Turn, "playing south")
	equal(t, "version", undone.Version, end.Version+1)
	equal(t, "assisted", undone.Assisted, true)

	resigned := guest.act(g, "resign", "").Game
	equal(t, "result", resigned.Result, &wire.Result{Winner: "north", Reason: "resigned"})
	guest.post(at(g, "/resign"), "").refused(409, "game_over")
	equal(t, "only the resignation is taken back", guest.act(g, "undo", "").Game.History, undone.History)

	for undone.CanUndo {
		undone = guest.act(g, "undo", "").Game
	}
	equal(t, "back at the first choice", undone.Position, g.Position)
}

func TestALocalGameUndoesOneMoveAndTheSideToMoveResigns(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.create(localGame)
	equal(t, "you", g.You, []string{"south", "north"})
	first := ada.act(g, "moves", pit(1)).Game
	equal(t, "the second mover", ada.act(g, "moves", pit(1)).Moves[0].Side, "north")
	equal(t, "after undo", ada.act(g, "undo", "").Game.Position, first.Position)
	equal(t, "winner", ada.act(g, "resign", "").Game.Result.Winner, "south")
}

func TestAVersionMakesARetryHarmless(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.create("")
	played := ada.act(g, "moves", `{"pit":1,"version":1}`).Game
	for action, body := range map[string]string{"moves": `{"pit":1,"version":1}`, "undo": `{"version":1}`, "resign": `{"version":0}`} {
		equal(t, action, ada.post(at(g, "/"+action), body).refused(409, "version_conflict").Game, &played)
	}
}

func TestChecksRunInOrder(t *testing.T) {
	s := newSite(t)
	ada, eve := s.player("Ada"), s.player("Eve")
	g := ada.act(ada.create(`{"position":"0,0,0,0,0,2,0/0,0,0,0,0,2,0/n","reply":false}`), "resign", "").Game
	moves := at(g, "/moves")
	s.guest().post(moves, `{"pit":9,"version":7}`).refused(401, "unauthorized")
	eve.post(moves, `{"pit":9,"version":7}`).refused(403, "forbidden")
	ada.post(moves, `{"pit":9,"version":7}`).refused(422, "invalid_request")
	ada.post(moves, `{"pit":1,"version":7}`).refused(409, "version_conflict")
	ada.post(moves, pit(1)).refused(409, "game_over")
	ada.act(g, "undo", "")
	ada.post(moves, pit(1)).refused(409, "not_your_turn")
}

func TestTextDrawsTheBoard(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.create(`{"opponent":"local","position":"1,0,3,4,5,6,7/8,9,0,0,2,11,12/s"}`)
	want := "Game " + g.ID + `, version 2
South sows pit 1 and captures 3.

        <- north: Ada (you)
   pit    6    5    4    3    2    1
        (11) ( 0) ( 0) ( 0) ( 9) ( 8)
  [12]                                [10]
        ( 0) ( 0) ( 3) ( 4) ( 5) ( 6)
   pit    1    2    3    4    5    6
        south: Ada (you) ->

North to move: pit 1, 2, 6.
`
	equal(t, "after a move", ada.post(at(g, "/moves?format=text"), pit(1)).want(200).body, want)
	equal(t, "on reading", ada.get(at(g, "?format=TEXT")).want(200).body, want)
	contains(t, ada.post(at(g, "/resign?format=text"), "").want(200).body, "South wins by resignation.")
	contains(t, ada.post(at(ada.create(nearlyWon), "/moves?format=text"), pit(6)).want(200).body,
		"north takes the last 1", "South wins, 31 to 17.", "north: the computer, medium")
	contains(t, ada.post(games+"?format=text", remoteGame).want(201).body, "join with the invite")
	waiting := ada.create(remoteGame)
	equal(t, "on cancelling", ada.post(at(waiting, "/resign?format=text"), "").want(200).body,
		"Game "+waiting.ID+" is cancelled, as nobody had joined it.\n")
}

func TestAGameSurvivesARestart(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	g := ada.act(ada.create(`{"emptyCapture":true,"level":"easy"}`), "moves", pit(2)).Game
	s.stop()
	s.start()
	equal(t, "the game", ada.read(g), g)
	equal(t, "its id in capitals", ada.read(wire.Game{ID: strings.ToUpper(g.ID)}), g)
}
