package game_test

import (
	"math/rand/v2"
	"testing"

	"kalah/game"
)

// walk plays, resigns and undoes at random, and shows each accepted change.
func walk(t *testing.T, seed uint64, visit func(action string, before, after game.Game)) {
	t.Helper()
	dice, ada := rand.New(rand.NewPCG(seed, 0)), game.Player{ID: game.ID{1}, Name: "Ada"}
	anyPit := func(p game.Position) int { return p.LegalMoves()[dice.IntN(len(p.LegalMoves()))] }
	g, err := game.New(game.ID{2}, game.Settings{
		Opponent: game.Opponents[dice.IntN(2)], Rule: game.Rules[dice.IntN(2)], Start: game.Start(game.UsualPits, 3+dice.IntN(4), game.Sides[dice.IntN(2)]),
	}, ada, game.ID{}, game.Moment{})

	for range 150 {
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		before := g
		var action string
		switch roll := dice.IntN(20); {
		case g.Status() == game.Finished || roll < 3 && g.CanUndo():
			action, err = "undo", g.Undo(game.Moment{})
		case roll == 3:
			action, err = "resign", g.Resign(ada.ID, game.Moment{})
		case g.ComputerToMove():
			var pits []int
			for p := g.Position(); !p.Over() && p.Turn == game.ComputerSide; p = p.Play(pits[len(pits)-1], g.Rule).After {
				pits = append(pits, anyPit(p))
			}
			action, err = "reply", g.PlayComputerTurn(pits, game.Moment{})
		default:
			action, err = "move", g.Play(ada.ID, anyPit(g.Position()), game.Moment{})
		}
		visit(action, before, g)
	}
}

func TestUndoRestoresTheGameAsItWasBeforeTheCallersLastAction(t *testing.T) {
	reopened := 0
	for seed := range uint64(200) {
		var earlier []game.Game
		walk(t, seed, func(action string, before, after game.Game) {
			switch action {
			case "move", "resign":
				earlier = append(earlier, before)
			case "undo":
				want := earlier[len(earlier)-1]
				earlier = earlier[:len(earlier)-1]
				if after.Position() != want.Position() || after.Status() != game.Playing || !after.Assisted ||
					len(after.History()) != len(want.History()) || after.SharedHistory(&want) != len(want.History()) {
					t.Fatalf("seed %d: undo gave %+v, want %+v", seed, after, want)
				}
				if before.Position().Over() {
					reopened++
				}
			}
			if after.CanUndo() != (len(earlier) > 0) || after.Version <= before.Version {
				t.Fatalf("seed %d: %s led from %+v to %+v", seed, action, before, after)
			}
		})
	}
	if reopened == 0 {
		t.Error("no game was played out and then reopened")
	}
}

func TestEverySnapshotKeepsAHistoryThatLeadsToItsBoard(t *testing.T) {
	for seed := range uint64(50) {
		var snapshots []game.Game
		walk(t, seed, func(_ string, _, after game.Game) { snapshots = append(snapshots, after) })
		for _, g := range snapshots {
			var pits []byte
			for _, ply := range g.History() {
				pits = append(pits, ply.Pit)
			}
			restored := g
			if err := restored.Restore(pits); err != nil || restored.Position() != g.Position() || restored.SharedHistory(&g) != len(pits) {
				t.Fatalf("seed %d: %+v was restored as %+v: %v", seed, g, restored, err)
			}
		}
	}
}

func TestTallyCountsOnlyOwnedStandardGamesAgainstTheComputer(t *testing.T) {
	for _, c := range []struct {
		name   string
		south  int // seeds out of 48 at the end
		change func(*game.Game)
		want   game.Record
	}{
		{"a win", 25, func(*game.Game) {}, game.Record{Wins: 1, UnassistedWins: 1}},
		{"an assisted win", 25, func(g *game.Game) { g.Assisted = true }, game.Record{Wins: 1}},
		{"a draw", 24, func(*game.Game) {}, game.Record{Draws: 1}},
		{"a loss", 23, func(*game.Game) {}, game.Record{Losses: 1}},
		{"a set position", 25, func(g *game.Game) { g.Custom = true }, game.Record{}},
		{"a local game", 25, func(g *game.Game) { g.Opponent = game.Local }, game.Record{}},
		{"no token", 25, func(g *game.Game) { g.Seats = [2]game.ID{} }, game.Record{}},
	} {
		settings := game.Settings{Level: game.Hard, Start: game.Position{Stores: [2]int{c.south, 48 - c.south}}}
		g, err := game.New(game.ID{2}, settings, game.Player{ID: game.ID{1}}, game.ID{}, game.Moment{})
		if c.change(&g); err != nil || g.Tally() != (game.Records{game.Hard: c.want}) {
			t.Errorf("%s: got %v and %v, want %v", c.name, g.Tally(), err, c.want)
		}
	}
}

func TestTheComputerMustPlayExactlyItsTurn(t *testing.T) {
	for _, pits := range [][]int{nil, {3}, {3, 3}, {1, 1}, {7}} {
		g, err := game.New(game.ID{2}, game.Settings{Start: game.Start(game.UsualPits, 4, game.North)}, game.Player{}, game.ID{}, game.Moment{})
		if err != nil || g.PlayComputerTurn(pits, game.Moment{}) == nil {
			t.Errorf("the turn %v was accepted", pits)
		}
	}
}
